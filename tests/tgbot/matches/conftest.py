"""The least that a front end needs: `matches` on a database and a clock, with no chat."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

import pytest

from core.record import read_record
from ladder import players, shards
from ladder.matches import lobby
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import DEADLINES, Kind
from tests.harness.clock import ManualAlarm, ManualClock
from tgbot.matches.deadlines import MatchDeadlines
from tgbot.matches.projections import Projection
from tgbot.matches.running_matches import MatchSeen, RunningMatches
from tgbot.matches.search_pool import SearchPool
from tgbot.matches.submissions import ForTurn, Makao, Make, Pick
from tgbot.runtime.events import Events
from tgbot.runtime.outages import Outages
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks
from tgbot.runtime.timekeeper import Timekeeper


@dataclass(frozen=True)
class Handed:
    at: datetime
    seat: int | None
    projection: Projection


@dataclass(frozen=True)
class Tap:
    matches: RunningMatches
    match_id: int
    player_id: int
    made: ForTurn

    async def pick(self, card):
        return await self._submit(Pick(self.made, card, 1))

    async def make(self, move):
        return await self._submit(Make(self.made, move))

    async def makao(self):
        return await self._submit(Makao())

    async def _submit(self, submission):
        return await self.matches.get(self.match_id).submit(self.player_id, submission)


async def in_reach():
    return None


class FrontEnd:
    """Follows every match as the public and as each player, shows all at once, and keeps it."""

    def __init__(self, database):
        self.clock, self.tasks = clock, tasks = ManualClock(), Tasks()
        share, events = Share(shards.ALL, leads=True), Events()
        outages = Outages(share, clock, events)
        self.store = store = Store(database, events, share, outages, clock, tasks)
        self.timekeeper = Timekeeper(store, share, outages, clock, ManualAlarm(clock), tasks)
        self.timekeeper.on_deadline(DEADLINES, MatchDeadlines(store, SearchPool(), in_reach).wake)
        self.matches = RunningMatches(store, share, clock, tasks, SearchPool())
        self.handed, self.nudges, self._people = [], [], []
        events.on(MatchSeen, self._follow)

    def _follow(self, seen):
        if seen.running.subscriptions:
            return
        for player_id in (None, *self._people):
            seen.running.subscribe(player_id, partial(self._show, seen.running, player_id))

    def _show(self, running, player_id, projection):
        match, now = projection.match, self.clock.now()
        if player_id is None:
            if match.nudges > sum(nudged == match.id for nudged, _ in self.nudges):
                self.nudges.append((match.id, now))
            self.handed.append(Handed(now, None, projection))
        elif seat := match.seat_of(player_id):
            self.handed.append(Handed(now, seat.number, projection))
            if seat is match.mover:
                running.was_shown(match.prompt)

    def latest(self, match_id, seat=None):
        theirs = (each.projection for each in reversed(self.handed) if each.seat == seat)
        return next(each for each in theirs if each.match.id == match_id)

    def tap(self, match_id, seat):
        """On the newest screen of that seat."""
        shown = self.latest(match_id, seat)
        return Tap(self.matches, match_id, shown.match.seats[seat].person.id, ForTurn(shown.turn))

    async def people(self, count):
        profiles = (players.Profile(number, f"P{number}") for number in range(1, count + 1))
        self._people = [(await self.store.write(players.meet, each)).id for each in profiles]
        return self._people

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
    front.timekeeper.start()
    yield front
    front.timekeeper.stop()
    await front.tasks.cancel()
    await front.store.close()
    assert [each for each in caplog.get_records("call") if each.levelname == "ERROR"] == []
