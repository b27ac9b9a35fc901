"""A Swiss of 256 players, from the announcement to the champion, under Telegram's allowances.

    python -m benchmarks.swiss [--players 256] [--round-seconds 30]

The real bot plays over HTTP against the sandbox on a simulated clock, with the limit of 30
unprompted messages a second switched on. After `--round-seconds` of a round, whoever is on turn
resigns; with 600 or more, every game is played to its end or its time cap, which takes far longer.
A step is a transaction or a read, with the garbage collections that fall into it. Here those also
walk the objects of the sandbox and its players.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.harness.crowd import Crowd, Habits
from benchmarks.harness.figures import Collections, new_database, print_figures, spread
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from ladder.storage.database import Database
from ladder.tournaments import running, views
from ladder.tournaments.models import Phase
from ladder.tournaments.views import TournamentView
from tests.harness.play import is_on_turn
from tests.harness.stage import Stage
from tgbot.delivery.buttons import decode, encode
from tgbot.process.garbage import collect_garbage_rarely
from tgbot.sandbox.model import Chat
from tgbot.table.buttons.actions import AskToResign, Resign

TARGETS = [
    Target("429s", most=0),
    Target("withdrawn", most=0),
    Target("not told the winner", most=0),
    Target("threads that pairing shares with moves", most=0),
    Target("a step, CPU ms, worst", most=250, is_timing=True),
    Target("a garbage collection, CPU ms, worst", most=250, is_timing=True),
    Target("a pairing, CPU s, worst", most=1, is_timing=True),
]
_STEP_SECONDS = 5
_LONGEST_EVENING_SECONDS = 3 * 3600


@dataclass
class Stopwatch:
    """The CPU seconds of each call of a function, and the threads that it ran on."""

    seconds: list[float] = field(default_factory=list)
    threads: set[int] = field(default_factory=set)

    def watch(self, owner: object, name: str) -> AbstractContextManager[object]:
        function: Callable[..., object] = getattr(owner, name)

        def timed(*args: Any) -> object:
            began = time.thread_time()
            result = function(*args)
            self.seconds.append(time.thread_time() - began)
            self.threads.add(threading.get_ident())
            return result

        return patch.object(owner, name, timed)

    def watch_database(self, name: str) -> AbstractContextManager[object]:
        """Each transaction or read on the store's thread."""
        opened = getattr(Database, name)

        @contextmanager
        def timed(*args: Any) -> Iterator[object]:
            began = time.thread_time()
            with opened(*args) as session:
                yield session
            if threading.current_thread().name.startswith("database"):
                self.seconds.append(time.thread_time() - began)
                self.threads.add(threading.get_ident())

        return patch.object(Database, name, timed)


async def fill(stage: Stage, crowd: Crowd, players: int) -> Chat:
    """Everyone signs up in the group, and taps Ready on their reminder."""
    users = [crowd.add_player().user for _ in range(players)]
    admin, group = users[0], stage.group(users)
    await stage.say(admin, group, "/tournament swiss today 18:20")
    for label in ("UTC", "Save"):
        setup = await stage.until(lambda label=label: stage.find(admin, group, label))
        await stage.press(admin, setup, label)
    announcement = await stage.until(lambda: stage.find(admin, group, "Sign up"))
    for user in users:
        await stage.press(user, announcement, "Sign up")
        await stage.advance(0.25)
    await stage.until(lambda: stage.find(users[-1], users[-1].private, "Ready"), 900, step=10)
    for user in users:
        reminder = await stage.until(lambda user=user: stage.find(user, user.private, "Ready"))
        await stage.press(user, reminder, "Ready")
    return group


def resign_everywhere(crowd: Crowd) -> None:
    for player in crowd.players.values():
        if player.panel and is_on_turn(player.panel):
            action = decode(player.panel.button("Resign").data or "")
            if isinstance(action, AskToResign):
                crowd.telegram.send_data(player.user, player.panel, encode(Resign(action.match)))


async def play(stage: Stage, crowd: Crowd, round_seconds: float) -> TournamentView:
    number, began = 0, 0.0
    for _ in range(_LONGEST_EVENING_SECONDS // _STEP_SECONDS):
        await stage.advance(_STEP_SECONDS)
        tournament: TournamentView = stage.read(views.tournament, 1)
        if tournament.phase is Phase.FINISHED:
            await stage.advance(60)
            return tournament
        if len(tournament.rounds) > number:
            number, began = len(tournament.rounds), stage.clock.seconds()
        elif stage.clock.seconds() - began >= round_seconds:
            resign_everywhere(crowd)
    raise RuntimeError("the tournament did not end")


async def measure(players: int, round_seconds: float) -> Row:
    pairing, steps, collections = Stopwatch(), Stopwatch(), Collections()
    taps: list[object] = []
    with (
        TemporaryDirectory() as folder,
        pairing.watch(running.RoundToPair, "pair"),
        steps.watch_database("write"),
        steps.watch_database("read"),
    ):
        async with Stage(new_database(folder), paced=True) as stage:
            stage.telegram.allowances.broadcasts_per_second = 30
            stage.telegram.recording = False
            collect_garbage_rarely()  # as the bot's process does, and the harness does not
            collections.start()
            crowd = Crowd(stage.telegram, stage.clock, Habits(private=True))
            crowd.on_tap.append(taps.append)
            group = await fill(stage, crowd, players)
            tournament = await play(stage, crowd, round_seconds)
            users = [player.user for player in crowd.players.values()]
            news = [stage.last(user, user.private).text for user in users]
            told = sum("champion!" in text or "comes first." in text for text in news)
            floods, in_group = stage.telegram.floods_caused, len(stage.seen(users[0], group))
    return {
        "players": tournament.starters,
        "rounds": len(tournament.rounds),
        "games": sum(len(table.seats) > 1 for tables in tournament.rounds for table in tables),
        "taps": len(taps),
        "withdrawn": sum(entrant.withdrawn for entrant in tournament.entrants),
        "not told the winner": players - told,
        "messages left in the group": in_group,
        "429s": floods,
        "threads that pairing shares with moves": len(
            pairing.threads & (steps.threads | {threading.get_ident()})
        ),
        **spread("a pairing, CPU s", pairing.seconds, 2),
        "steps": len(steps.seconds),
        **spread("a step, CPU ms", [1000 * each for each in steps.seconds]),
        **spread("a garbage collection, CPU ms", [1000 * each for each in collections.seconds]),
    }


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--players", type=int, default=256)
    parser.add_argument("--round-seconds", type=float, default=30)
    options = read_options(parser, players=6)
    print_figures(figures := asyncio.run(measure(options.players, options.round_seconds)))
    conclude(TARGETS, [figures], options)
