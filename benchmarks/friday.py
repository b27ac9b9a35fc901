"""Many groups start a Swiss in the same minute, beside ordinary tables and a ranked queue.

    python -m benchmarks.friday [--groups 250] [--tables 100] [--ranked 40] [--minutes 3]
                                [--absent 75]

The real bot plays over HTTP against the sandbox, under Telegram's allowances, on a simulated clock
that stands still while the bot works. Everyone answers what they are shown within seconds, so any
timeout, cooldown or withdrawal is for time that they could not use.

The bot's own speed is measured in the CPU time of the whole process, the sandbox and the players
included: from each tap on a hand to its answer, and the same for a visitor who presses a button
that needs a transaction while the bot is in the middle of other work. The wait for /help is the
simulated time plus that CPU time.

On a second evening, `--absent` groups tap Ready and then never move. Their nudges and timeouts must
not hold up the deal of the tables that come after them.
"""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from benchmarks.harness.crowd import Crowd, Habits
from benchmarks.harness.figures import Collections, new_database, print_figures, spread
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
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
from tgbot.process.garbage import collect_garbage_rarely
from tgbot.sandbox.model import Chat, Message, Press, User

GROUP_SIZE = 8
TURN_SECONDS = 20
CHECK_IN_AT, START_AT = 60, 660
"""Seconds on the simulated clock."""
BUSY, ABSENT = {"evening": "all play"}, {"evening": "nobody moves"}
TARGETS = [
    *(
        Target(harm, most=0, where=BUSY)
        for harm in ("moves by timeout", "withdrawn", "left out", "cooldowns", "unanswered")
    ),
    Target("429s", most=0),
    Target("entrants who saw no hand", most=0),
    Target("first hand, s after the start, worst", most=100, where=BUSY),
    # The broadcasts take 24 s, and the last of them queue with the first timeouts.
    Target("first hand, s after the start, worst", most=35, where=ABSENT),
    Target("/help, s, worst", most=3, where=BUSY, is_timing=True),
    Target("a visitor's press, CPU s, worst", most=0.5, where=BUSY, is_timing=True),
    Target("a tap on a hand, CPU s, worst", most=0.5, where=BUSY, is_timing=True),
]
_WARM_UP_SECONDS = 60
_LONGEST_DEAL_SECONDS = 300
_VISITOR_PAUSE = 0.1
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
        self.move_waits: list[float] = []
        self.unanswered: dict[str, tuple[float, list[float]]] = {}
        self.cpu_by_second: list[float] = []
        self.collections = Collections()
        self.cooldowns = 0
        self._answering: set[tuple[int, int, str]] = set()
        self.help_asked: dict[int, float] = {}
        self.telegram.on_message.append(self._on_message)
        self.telegram.on_answer.append(self._on_answer)
        self.crowd.on_tap.append(partial(self._time, self.move_waits))

    async def set_up(self, group_count: int) -> None:
        for number in range(group_count):
            users = [self.crowd.add_player().user for _ in range(GROUP_SIZE)]
            self.entrants.update(user.id for user in users)
            await self.stage.write(schedule, self.stage.group(users, f"Club {number + 1}"), users)
        self.stage.app.services.events.on(Notice, self._count_cooldown)

    def add_others(self, tables: int, seekers: int) -> None:
        for number in range(tables):
            self.crowd.add_party(4, delay=number * _WARM_UP_SECONDS / 2 / tables)
        self.seekers = [self.crowd.add_player().user for _ in range(seekers)]

    async def run_until(self, second: float) -> None:
        while (now := self.clock.seconds()) < second:
            self.cpu_by_second.append(time.process_time())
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
        while True:
            press = self.telegram.press(visitor, menu, "Polish")
            self._time(self.press_waits, press)
            while press.answered_at is None:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            rested = time.process_time() + _VISITOR_PAUSE
            while time.process_time() < rested:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    def _time(self, waits: list[float], press: Press) -> None:
        self.unanswered[press.id] = time.process_time(), waits

    def _on_answer(self, press: Press) -> None:
        if press.id in self.unanswered:
            pressed, waits = self.unanswered.pop(press.id)
            waits.append(time.process_time() - pressed)

    def _ask_for_help(self) -> None:
        user = self.telegram.add_user("Newcomer", started=True)
        for chat in (user.private, self.stage.group([user], "Quiet group")):
            self.help_asked[chat.id] = self.clock.seconds() + time.process_time()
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
            self.help_waits.append(now + time.process_time() - asked)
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


def tally(session: Session) -> tuple[dict[str, object], dict[str, int]]:
    """What was played, and the harm done to players."""

    def count(row: type, *conditions: object) -> int:
        return session.exec(select(func.count()).select_from(row).where(*conditions)).one()

    def by_kind(rows: SelectOfScalar[Kind]) -> str:
        kinds = Counter(session.exec(rows))
        return ", ".join(str(kinds[kind]) for kind in (Kind.TOURNAMENT, Kind.GROUP, Kind.RANKED))

    dealt = select(Match.kind).where(col(Match.snapshot).is_not(None))
    played = {
        "tournaments under way": count(Tournament, Tournament.starters > 0),
        "games dealt: tournament, group, ranked": by_kind(dealt),
        "moves by players": by_kind(dealt.join(LoggedMove).where(LoggedMove.cause == Cause.PLAYER)),
        "games ended by the time cap": count(LoggedMove, LoggedMove.cause == Cause.TIME_CAP),
    }
    return played, {
        "moves by timeout": count(LoggedMove, LoggedMove.cause == Cause.TIMEOUT),
        "withdrawn": count(Entrant, col(Entrant.withdrawn)),
    }


def report(evening: Evening) -> Row:
    played, harm = evening.stage.read(tally)
    starters = select(func.sum(Tournament.starters))
    started = evening.stage.read(lambda session: session.exec(starters).one())
    harm |= {
        "left out": len(evening.entrants) - started,
        "cooldowns": evening.cooldowns,
        "429s": evening.telegram.floods_caused,
        "unanswered": len(evening.help_asked) + len(evening.unanswered),
    }
    cpu = evening.cpu_by_second
    busiest = max(later - earlier for earlier, later in zip(cpu, cpu[10:], strict=False))
    waits = {
        **spread("call to tap Ready, s", [*evening.asked_at.values()]),
        **spread("/help, s", evening.help_waits, 2),
        **spread("a visitor's press, CPU s", evening.press_waits, 3),
        **spread("a tap on a hand, CPU s", evening.move_waits, 3),
        **spread("a garbage collection, CPU s", evening.collections.seconds, 3),
        "CPU in the busiest 10 simulated seconds, s": f"{busiest:.1f}",
    }
    return BUSY | played | harm | deals(evening) | waits


def deals(evening: Evening) -> Row:
    return {
        "entrants who saw no hand": len(evening.entrants) - len(evening.dealt_at),
        **spread("first hand, s after the start", [*evening.dealt_at.values()]),
    }


@asynccontextmanager
async def evening_of(group_count: int) -> AsyncIterator[Evening]:
    with TemporaryDirectory() as folder:
        async with Stage(new_database(folder), paced=True) as stage:
            stage.telegram.recording = False
            stage.telegram.allowances.broadcasts_per_second = 30
            evening = Evening(stage)
            await evening.set_up(group_count)
            collect_garbage_rarely()
            yield evening


async def all_play(group_count: int, tables: int, seekers: int, minutes: int) -> Row:
    async with evening_of(group_count) as evening:
        evening.collections.start()
        visitor = asyncio.create_task(evening.keep_pressing())
        await evening.run_until(CHECK_IN_AT - 10)
        evening.add_others(0, seekers)
        await evening.run_until(START_AT - _WARM_UP_SECONDS)
        evening.add_others(tables, seekers)
        for minute in range(minutes + 1):
            await evening.run_until(START_AT + minute * 60)
            print(f"Minute {minute}: {deals(evening)}", file=sys.stderr)
        visitor.cancel()
        await evening.stage.idle()
        return report(evening)


async def nobody_moves(group_count: int) -> Row:
    async with evening_of(group_count) as evening:
        evening.crowd.is_playing = False
        for second in range(START_AT, START_AT + _LONGEST_DEAL_SECONDS):
            await evening.run_until(second)
            if len(evening.dealt_at) == len(evening.entrants):
                break
        return ABSENT | deals(evening) | {"429s": evening.telegram.floods_caused}


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--groups", type=int, default=250, help=f"of {GROUP_SIZE} entrants each")
    parser.add_argument("--tables", type=int, default=100, help="of four, in other groups")
    parser.add_argument("--ranked", type=int, default=40, help="at the check-in, and at the start")
    parser.add_argument("--minutes", type=int, default=3, help="of play after the start")
    parser.add_argument("--absent", type=int, default=75, help="groups on the second evening")
    arguments = read_options(parser, groups=2, tables=1, ranked=2, minutes=1, absent=2)
    seeds = Random(0)
    with (
        patch("secrets.token_hex", lambda size: seeds.randbytes(size).hex()),
        patch("tests.harness.stage._PATIENCE_SECONDS", 600),
    ):
        size = arguments.groups, arguments.tables, arguments.ranked, arguments.minutes
        rows = [asyncio.run(all_play(*size))] if arguments.groups else []
        rows += [asyncio.run(nobody_moves(arguments.absent))] if arguments.absent else []
    for row in rows:
        print_figures(row)
        print()
    conclude(TARGETS, rows, arguments)
