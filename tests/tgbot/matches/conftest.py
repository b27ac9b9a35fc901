"""The least that a front end needs: `matches` on a database and a clock, with no chat."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import pytest

from core.record import read_record
from ladder import players, shards
from ladder.matches import lobby
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Kind
from tests.harness.clock import ManualAlarm, ManualClock
from tgbot.matches.deadlines import MatchDeadlines
from tgbot.matches.moves import ForTurn, Moves, Tap
from tgbot.matches.open_matches import OpenMatches
from tgbot.matches.projections import Projection
from tgbot.matches.search_pool import SearchPool
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks
from tgbot.runtime.timekeeper import Timekeeper


@dataclass(frozen=True)
class Handed:
    at: datetime
    seat: int | None
    projection: Projection


class FrontEnd:
    """Shows every projection at once, and keeps them all."""

    def __init__(self, database):
        self.clock, self.tasks = clock, tasks = ManualClock(), Tasks()
        self.store = store = Store(database, clock, tasks)
        share = Share()
        self.timekeeper = Timekeeper(store, share, clock, ManualAlarm(clock), tasks)
        self.matches = OpenMatches(store, share, self.timekeeper.prompts, clock, tasks)
        self.moves = Moves(self.matches, store, clock, SearchPool())
        deadlines = MatchDeadlines(self.matches, self.timekeeper, store, clock, SearchPool())
        self.handed, self.nudges = [], []
        deadlines.on_nudge = lambda match_id: self.nudges.append((match_id, clock.now()))
        self.matches.viewers.append(self._show)

    def _show(self, seat, projection):
        self.handed.append(Handed(self.clock.now(), seat, projection))
        self.matches.prompt_arrived(projection.match.id, projection.prompt)

    def latest(self, match_id, seat=None):
        theirs = (each.projection for each in reversed(self.handed) if each.seat == seat)
        return next(each for each in theirs if each.match.id == match_id)

    def tap(self, match_id, seat):
        """On the newest screen of that seat."""
        shown = self.latest(match_id, seat)
        return Tap(match_id, shown.match.seats[seat].person.id, ForTurn(shown.turn))

    async def people(self, count):
        profiles = (players.Profile(number, f"P{number}") for number in range(1, count + 1))
        return [(await self.store.write(players.meet, each)).id for each in profiles]

    async def deal(self, rules, player_ids, computers=0):
        setup = lobby.Setup(kind=Kind.GROUP, rules=rules, turn_seconds=60, rated=False)
        host, write = player_ids[0], self.store.write
        match_id = (await write(lobby.open_lobby, setup, host)).id
        for player_id in player_ids[1:]:
            await write(lobby.join, match_id, player_id)
        for count in range(1, computers + 1):
            await write(lobby.set_computers, match_id, host, count)
        await write(lobby.start, match_id, host)
        return match_id

    async def put(self, match_id, game, *, is_new_turn=False):
        def replace_game(tx):
            loaded = LoadedMatch.load(tx.session, match_id)
            loaded.replace_game(game)
            if is_new_turn:
                loaded.match.turn += 1
                loaded.start_turn(tx.now)
            loaded.save(tx)

        await self.store.write(replace_game)

    async def arrange(self, match_id, **position):
        game = read_record({"variant": self.latest(match_id).match.rules.name, **position}).start
        await self.put(match_id, game, is_new_turn=True)

    async def game(self, match_id):
        return await self.store.read(lambda session: LoadedMatch.load(session, match_id).game)

    async def wait(self, seconds):
        limit = self.clock.seconds() + seconds
        await self.tasks.idle()
        while self.clock.step(limit):
            await self.tasks.idle()


@pytest.fixture
async def front(database, same_deals, caplog):
    front = FrontEnd(database)
    await front.timekeeper.take_over(shards.ALL, timedelta(0), timedelta(0))
    front.timekeeper.start()
    yield front
    front.timekeeper.stop()
    await front.tasks.cancel()
    await front.store.close()
    assert [each for each in caplog.get_records("call") if each.levelname == "ERROR"] == []
