"""Many groups start a Swiss in the same minute, beside ordinary tables and a ranked queue.

    python -m benchmarks.friday [--groups 250] [--tables 100] [--ranked 40] [--minutes 3]

The real bot plays over HTTP against the sandbox, under Telegram's allowances, on a simulated clock
that stands still while the bot works. Everyone answers what they are shown within seconds, so any
timeout, cooldown or withdrawal is for time that they could not use.

The bot's own speed is seen by a visitor who keeps pressing a button that needs a transaction, in
real time. Their wait is the CPU time of the whole process, the sandbox and the players included.
"""

import argparse
import asyncio
import time
from collections import Counter
from datetime import timedelta
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, func, select

from benchmarks.crowd import Crowd, Habits
from benchmarks.figures import new_database, percentile, print_table
from ladder import groups, players
from ladder.matches.models import Cause, Kind, LoggedMove, Match
from ladder.notices import Notice
from ladder.ranked.models import NoticeKind
from ladder.storage.database import Transaction
from ladder.tournaments import drafts, entries, queries
from ladder.tournaments.models import Entrant, Tournament
from ladder.tournaments.plan import Plan, System
from tests.harness.clock import START
from tests.harness.sight import has_button
from tests.harness.stage import Stage
from tgbot.process.serving import collect_garbage_rarely
from tgbot.sandbox.model import Chat, Message, Press, User

GROUP_SIZE = 8
TURN_SECONDS = 20
CHECK_IN_AT, START_AT = 60, 660
"""Seconds on the simulated clock."""
_WARM_UP_SECONDS = 60
_OFFENCES = (NoticeKind.MISSED, NoticeKind.DECLINED, NoticeKind.LEFT)


def schedule(tx: Transaction, chat: Chat, users: list[User]) -> None:
    """What /tournament, Save and Sign up do."""
    draft = drafts.begin(tx, groups.meet(tx, chat.id, chat.title, "en").id, None, None)
    plan = Plan(draft.plan.rules, System.SWISS, turn_seconds=TURN_SECONDS)
    when = f"every monday {START + timedelta(seconds=START_AT):%H:%M}"
    drafts.update(tx, draft.id, plan=plan, zone=ZoneInfo("UTC"), schedule=when)
    tournament = queries.coming(tx.session, drafts.save(tx, draft.id))
    for user in users:
        person = players.meet(tx, players.Profile(user.id, user.name, None, "en"), in_private=True)
        entries.sign_up(tx, tournament.id, person.id)


class Evening:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.telegram, self.clock = stage, stage.telegram, stage.clock
        self.crowd = Crowd(self.telegram, self.clock, Habits(think=(4, 8)))
        self.entrants: set[int] = set()
        self.seekers: list[User] = []
        self.asked_at: dict[int, float] = {}
        self.dealt_at: dict[int, float] = {}
        self.help_waits: list[float] = []
        self.press_waits: list[float] = []
        self.cooldowns = 0
        self._answering: set[tuple[int, int, str]] = set()
        self.help_asked: dict[int, float] = {}
        self.telegram.on_message.append(self._on_message)

    async def set_up(self, group_count: int) -> None:
        for number in range(group_count):
            users = [self.crowd.add_player().user for _ in range(GROUP_SIZE)]
            self.entrants.update(user.id for user in users)
            await self.stage.write(schedule, self.stage.group(users, f"Club {number + 1}"), users)
        self.stage.app.services.store.watch(Notice, self._count_cooldown)

    def add_others(self, tables: int, seekers: int) -> None:
        for number in range(tables):
            self.crowd.add_party(4, delay=number * _WARM_UP_SECONDS / 2 / tables)
        self.seekers = [self.crowd.add_player().user for _ in range(seekers)]

    async def run_until(self, second: float) -> None:
        while (now := self.clock.seconds()) < second:
            if round(now) % 10 == 0:
                self._ask_for_help()
                self._queue_up()
            # Whatever falls into the same twentieth of a second is done together, as in life.
            for tick in range(1, 21):
                while self.clock.step(now + tick / 20):
                    pass
                await self.stage.idle()

    async def keep_pressing(self) -> None:
        visitor = self.telegram.add_user("Visitor", started=True)
        self.telegram.say(visitor, visitor.private, "/ranked")
        while not (menu := self.stage.find(visitor, visitor.private, "Polish")):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        answered = asyncio.Event()

        def hear(press: Press) -> None:
            if press.user is visitor:
                self.press_waits.append(time.process_time() - pressed)
                answered.set()

        self.telegram.on_answer.append(hear)
        while True:
            pressed = time.process_time()
            answered.clear()
            self.telegram.press(visitor, menu, "Polish")
            await answered.wait()
            await asyncio.sleep(0.2)

    def _ask_for_help(self) -> None:
        user = self.telegram.add_user("Newcomer", started=True)
        for chat in (user.private, self.stage.group([user], "Quiet group")):
            self.help_asked[chat.id] = self.clock.seconds()
            self.telegram.say(user, chat, "/help")

    def _queue_up(self) -> None:
        """Two at a time, so that offers are made all through the evening."""
        for user in self.seekers[:2]:
            self.telegram.say(user, user.private, "/ranked")
        del self.seekers[:2]

    def _count_cooldown(self, notice: Notice) -> None:
        self.cooldowns += notice.kind in _OFFENCES

    def _on_message(self, message: Message) -> None:
        user, now = message.chat.user, self.clock.seconds()
        if message.sender is not self.telegram.bot or message.deleted:
            return
        if (asked := self.help_asked.pop(message.chat.id, None)) is not None:
            self.help_waits.append(now - asked)
        if user is None or user.id not in self.crowd.players:
            return
        for label in ("Ready", "Find a match"):
            if has_button(message, label) and (message.id, user.id, label) not in self._answering:
                self._answering.add((message.id, user.id, label))
                tap = partial(self._tap, user, message, label)
                self.clock.call_later(self.crowd.rng.uniform(2, 20), tap)
        if user.id in self.entrants and has_button(message, "Ready"):
            self.asked_at.setdefault(user.id, now - CHECK_IN_AT)
        if user.id in self.entrants and has_button(message, "Resign"):
            self.dealt_at.setdefault(user.id, now - START_AT)

    def _tap(self, user: User, message: Message, label: str) -> None:
        if not message.deleted and has_button(message, label):
            self.telegram.press(user, message, label)


def tally(session: Session) -> dict[str, object]:
    def count(row: type, *conditions: object) -> int:
        return session.exec(select(func.count()).select_from(row).where(*conditions)).one()

    kinds = Counter(session.exec(select(Match.kind).where(col(Match.snapshot).is_not(None))))
    return {
        "tournaments under way": count(Tournament, Tournament.starters > 0),
        "games dealt: tournament, group, ranked": ", ".join(
            str(kinds[kind]) for kind in (Kind.TOURNAMENT, Kind.GROUP, Kind.RANKED)
        ),
        "moves by players": count(LoggedMove, LoggedMove.cause == Cause.PLAYER),
        "moves by timeout": count(LoggedMove, LoggedMove.cause == Cause.TIMEOUT),
        "games ended by the time cap": count(LoggedMove, LoggedMove.cause == Cause.TIME_CAP),
        "withdrawn": count(Entrant, col(Entrant.withdrawn)),
    }


def spread(values: list[float], digits: int = 0) -> str:
    return ", ".join(f"{percentile(values, percent):.{digits}f}" for percent in (50, 99, 100))


async def measure(group_count: int, tables: int, seekers: int, minutes: float) -> None:
    with TemporaryDirectory() as folder:
        async with Stage(new_database(folder), paced=True) as stage:
            stage.telegram.recording = False
            evening = Evening(stage)
            await evening.set_up(group_count)
            collect_garbage_rarely()
            visitor = asyncio.create_task(evening.keep_pressing())
            await evening.run_until(CHECK_IN_AT - 10)
            evening.add_others(0, seekers)
            await evening.run_until(START_AT - _WARM_UP_SECONDS)
            evening.add_others(tables, seekers)
            await evening.run_until(START_AT + minutes * 60)
            visitor.cancel()
            figures = stage.read(tally) | {
                "cooldowns": evening.cooldowns,
                "429s": stage.telegram.floods_caused,
                "entrants who saw a hand": f"{len(evening.dealt_at)} of {len(evening.entrants)}",
                "call to tap Ready, s: median, p99, worst": spread([*evening.asked_at.values()]),
                "first hand, s after the start": spread([*evening.dealt_at.values()]),
                f"/help, s ({len(evening.help_waits)} asked)": spread(evening.help_waits, 2),
                "/help unanswered": len(evening.help_asked),
                f"a press, s of CPU ({len(evening.press_waits)})": spread(evening.press_waits, 3),
            }
    print_table([{"figure": name, "value": value} for name, value in figures.items()])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=250, help=f"of {GROUP_SIZE} entrants each")
    parser.add_argument("--tables", type=int, default=100, help="of four, in other groups")
    parser.add_argument("--ranked", type=int, default=40, help="at the check-in, and at the start")
    parser.add_argument("--minutes", type=float, default=3, help="of play after the start")
    arguments = parser.parse_args()
    deals = Random(0)
    with (
        patch("secrets.token_hex", lambda size: deals.randbytes(size).hex()),
        patch("tests.harness.stage._PATIENCE_SECONDS", 600),
    ):
        asyncio.run(
            measure(arguments.groups, arguments.tables, arguments.ranked, arguments.minutes)
        )
