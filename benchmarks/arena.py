"""One group plays an arena, with every game played out, until it has its champion.

    python -m benchmarks.arena [--players 200] [--minutes 30] [--think 4 8]

The real bot plays over HTTP against the sandbox, under Telegram's allowances, on a simulated clock
that stands still while the bot works. Three quarters of the players are there at the start, and
the rest drift in. After one game in twenty a player pauses, for one to three minutes.

A wait is what a player sees: from the start, their tap or their last ending, to their next hand.
"""

import asyncio
import sys
import time
from collections import Counter
from datetime import timedelta
from functools import partial
from itertools import groupby
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, func, select

from benchmarks.harness.crowd import Crowd, Habits
from benchmarks.harness.figures import new_database, percentile, print_figures, spread
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from ladder import groups, players
from ladder.matches.models import Cause, LoggedMove, Match
from ladder.storage.database import Transaction
from ladder.tournaments import drafts, entries, queries
from ladder.tournaments.arena.models import ArenaGame
from ladder.tournaments.arena.scoring import Score
from ladder.tournaments.plan import ARENA_MINUTES, Plan, System
from tests.harness.clock import START
from tests.harness.sight import has_button
from tests.harness.stage import Stage
from tgbot.process.garbage import collect_garbage_rarely
from tgbot.sandbox.model import Chat, Message, User

TARGETS = [
    Target("429s", most=0),
    Target("moves by timeout", most=0),
    Target("players who never played", most=0),
    Target("not told of the champion", most=0),
    Target("first hand, s after the start, worst", most=15),
    Target("wait for a game, s, median", most=15),
    Target("wait for a game, s, worst", most=60, where={"players": 200}),
]
START_AT = 120
"""Seconds on the simulated clock."""
_PAUSES_A_GAME = 0.05
_LONGEST_OVERTIME_SECONDS = 15 * 60


def schedule(tx: Transaction, chat: Chat, users: list[User], minutes: int) -> None:
    """What /tournament, Save and Ready do."""
    draft = drafts.begin(tx, groups.meet(tx, chat.id, chat.title, "en").id, None, None)
    plan = Plan(draft.plan.rules, System.ARENA, minutes=minutes)
    when = f"{START + timedelta(seconds=START_AT):%Y-%m-%d %H:%M}"
    drafts.update(tx, draft.id, plan=plan, zone=ZoneInfo("UTC"), schedule=when)
    tournament = queries.coming(tx.session, drafts.save(tx, draft.id))
    for user in users:
        person = players.meet(tx, players.Profile(user.id, user.name, None, "en"), in_private=True)
        entries.confirm(tx, tournament.id, person.id)


class Evening:
    def __init__(self, stage: Stage, count: int, think: tuple[float, float]) -> None:
        self.stage, self.telegram, self.clock = stage, stage.telegram, stage.clock
        self.crowd = Crowd(self.telegram, self.clock, Habits(think=think))
        self.users = [self.crowd.add_player().user for _ in range(count)]
        self.group = stage.group(self.users)
        self.waiting_since: dict[int, float] = {}
        self.waits: list[float] = []
        self.first_waits: list[float] = []
        self.pauses = 0
        self.told_of_champion: set[int] = set()
        self.sends, self.edits, self.in_group = Counter[int](), Counter[int](), Counter[int]()
        """By the second, and the last by the minute."""
        self._seen: set[tuple[int, int]] = set()
        self.telegram.on_message.append(self._on_message)

    async def set_up(self, minutes: int) -> None:
        punctual = self.users[: len(self.users) * 3 // 4]
        await self.stage.write(schedule, self.group, punctual, minutes)
        self.waiting_since = dict.fromkeys((user.id for user in punctual), START_AT)
        for user in self.users[len(punctual) :]:
            self.telegram.say(user, user.private, "/start")
            delay = START_AT + self.crowd.rng.uniform(10, 300)
            self.clock.call_later(delay, partial(self._tap, user, self.group, "Join"))

    async def run(self, seconds: float) -> None:
        while (now := self.clock.seconds()) < seconds:
            # Whatever falls into the same twentieth of a second is done together, as in life.
            for tick in range(1, 21):
                while self.clock.step(now + tick / 20):
                    pass
                await self.stage.idle()
            if self.waits and round(now) % 60 == 0:
                self._report_progress()
            if len(self.told_of_champion) == len(self.users):
                return

    def _report_progress(self) -> None:
        minute, floods = (self.clock.seconds() - START_AT) // 60, self.telegram.floods_caused
        waits = f"{len(self.waits)} waits, of up to {max(self.waits):.0f} s"
        print(f"minute {minute:.0f}: {waits}, {floods} 429s", file=sys.stderr, flush=True)

    def _on_message(self, message: Message) -> None:
        user, now, rng = message.chat.user, self.clock.seconds(), self.crowd.rng
        if message.sender is not self.telegram.bot or message.deleted:
            return
        is_new = (message.chat.id, message.id) not in self._seen
        self._seen.add((message.chat.id, message.id))
        (self.sends if is_new else self.edits)[int(now)] += 1
        if user is None:
            self.in_group[int(now // 60)] += 1
        elif is_new and has_button(message, "Resign"):
            if (since := self.waiting_since.pop(user.id, None)) is not None:
                (self.first_waits if since == START_AT else self.waits).append(now - since)
        elif is_new and has_button(message, "Pause"):
            self.waiting_since[user.id] = now
            if rng.random() < _PAUSES_A_GAME:
                self.clock.call_later(rng.uniform(2, 8), partial(self._pause, user))
        elif "the champion" in message.text:
            self.told_of_champion.add(user.id)

    def _pause(self, user: User) -> None:
        if user.id not in self.waiting_since:  # a latecomer may be dealt in at once
            return
        self._tap(user, user.private, "Pause")
        self.pauses += 1
        del self.waiting_since[user.id]
        come_back = partial(self._tap, user, user.private, "Come back")
        self.clock.call_later(self.crowd.rng.uniform(60, 180), come_back)

    def _tap(self, user: User, chat: Chat, label: str) -> None:
        if message := self.stage.find(user, chat, label):
            self.telegram.press(user, message, label)
            self.waiting_since[user.id] = self.clock.seconds()


def tally(session: Session, players: int) -> dict[str, object]:
    def count(row: type, *conditions: object) -> int:
        return session.exec(select(func.count()).select_from(row).where(*conditions)).one()

    scores: dict[int, Score] = {}
    last_met: dict[int, int] = {}
    gaps, repeats = [], 0
    games = session.exec(select(ArenaGame).order_by(col(ArenaGame.id))).all()
    for _, (one, other) in groupby(games, key=lambda game: game.match_id):
        before = [scores.get(each.seed, Score()) for each in (one, other)]
        gaps.append(abs(before[0].points - before[1].points))
        repeats += last_met.get(one.seed) == other.seed or last_met.get(other.seed) == one.seed
        last_met[one.seed], last_met[other.seed] = other.seed, one.seed
        for each, score in zip((one, other), before, strict=True):
            scores[each.seed] = score.after(each.verdict, each.ended_at)
    return {
        "games dealt, scored": f"{count(Match)}, {len(gaps)}",
        "players": players,
        "players who never played": players - len(scores),
        "moves by players": count(LoggedMove, LoggedMove.cause == Cause.PLAYER),
        "moves by timeout": count(LoggedMove, LoggedMove.cause == Cause.TIMEOUT),
        "games ended by the time cap": count(LoggedMove, LoggedMove.cause == Cause.TIME_CAP),
        "the same opponent twice running": repeats,
        "points between opponents: mean, p99": f"{mean(gaps):.1f}, {percentile(gaps, 99):.0f}",
        "the champion's points": max(score.points for score in scores.values()),
    }


def rate(by_second: Counter[int], minutes: int) -> str:
    in_play = [by_second[second] for second in range(START_AT, START_AT + minutes * 60)]
    return f"{mean(in_play):.1f}, {max(by_second.values())}"


async def measure(count: int, minutes: int, think: tuple[float, float]) -> Row:
    with TemporaryDirectory() as folder:
        async with Stage(new_database(folder), paced=True) as stage:
            stage.telegram.recording = False
            stage.telegram.allowances.broadcasts_per_second = 30
            evening = Evening(stage, count, think)
            await evening.set_up(minutes)
            collect_garbage_rarely()
            began = time.process_time()
            await evening.run(START_AT + minutes * 60 + _LONGEST_OVERTIME_SECONDS)
            return stage.read(tally, count) | {
                "pauses": evening.pauses,
                "429s": stage.telegram.floods_caused,
                **spread("first hand, s after the start", evening.first_waits),
                **spread("wait for a game, s", evening.waits),
                "new messages a second: mean, most": rate(evening.sends, minutes),
                "edits a second: mean, most": rate(evening.edits, minutes),
                "calls to the group in a minute, most": max(evening.in_group.values()),
                "not told of the champion": count - len(evening.told_of_champion),
                "minutes to the champion": f"{(stage.clock.seconds() - START_AT) / 60:.1f}",
                "CPU, s, with the sandbox and the players": f"{time.process_time() - began:.0f}",
            }


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--minutes", type=int, default=30, choices=ARENA_MINUTES)
    parser.add_argument("--think", type=float, nargs=2, default=(4, 8), help="seconds, from and to")
    arguments = read_options(parser, players=8, minutes=20)
    deals = Random(0)
    with (
        patch("secrets.token_hex", lambda size: deals.randbytes(size).hex()),
        patch("tests.harness.stage._PATIENCE_SECONDS", 600),
    ):
        figures = asyncio.run(measure(arguments.players, arguments.minutes, tuple(arguments.think)))
    print_figures(figures)
    conclude(TARGETS, [figures], arguments)
