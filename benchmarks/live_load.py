"""What one core carries at the live table, with every move stored before it is shown.

    python -m benchmarks.live_load [--seconds 30] [RUN ...]

A run is `empty` (see bare_sockets) or a number of four-player tables, each in a group of its own.
The bot is a process of its own on one core, with default settings and SQLite on disk. The players
think for 2 to 6 s, send heartbeats and play rematches. Tables arrive over about a game's length,
so that some end in every second. A wait runs from a tap to the last of four sockets. Needs Linux.
"""

import argparse
import asyncio
import gc
import resource
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmodel import func, select

from benchmarks.harness.crowd import Crowd, Habits
from benchmarks.harness.figures import new_database, percentile, print_table
from benchmarks.harness.live_crowd import LiveCrowd, LiveParty, LivePlayer
from benchmarks.harness.live_socket import Json, visiting
from benchmarks.harness.takeovers import IS_TURN_MOVE
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from benchmarks.harness.workers import wait_for
from benchmarks.load import LATENCY, cpu_seconds, on_one_core, peak_megabytes
from ladder.matches.models import Cause, LoggedMove
from ladder.storage.database import Database
from tgbot.delivery.listening import free_endpoint
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Server, Telegram

TARGETS = [
    Target("moves", least=1),
    Target("tables that stood still", most=0, is_timing=True),
    Target("timeouts", most=0),
    Target("429s", most=0),
    Target("p99 ms", most=30, where={"run": "300"}, is_timing=True),
    Target("p99 ms", most=100, where={"run": "1000"}, is_timing=True),
    Target("peak MB", most=350, where={"run": "1000"}),
]
SEATS = 4
_YARDSTICK_TABLES = 300
_GRACE_SECONDS = 60


class Tally:
    """Times each tap that changes the table, until every player of its party has been shown it."""

    def __init__(self, live: LiveCrowd) -> None:
        self.waits: list[float] = []
        self.moving: set[LiveParty] = set()
        self.endings = 0
        self._taps: dict[LiveParty, tuple[float, set[LivePlayer]]] = {}
        self._last: dict[LivePlayer, object] = {}
        live.on_tap.append(self._note_tap)
        live.on_message.append(self._note_view)

    def _note_tap(self, player: LivePlayer, _request: Json) -> None:
        self._taps[player.party] = time.perf_counter(), set(player.party.players)

    def _note_view(self, player: LivePlayer, view: Json) -> None:
        if not (game := (view.get("table") or {}).get("game")):
            return
        state, party = [game.get(key) for key in ("mover", "laid", "stock", "story")], player.party
        if state != self._last.get(player) and party in self._taps:
            tapped_at, waiting = self._taps[party]
            waiting.discard(player)
            if not waiting:
                del self._taps[party]
                self.waits.append(time.perf_counter() - tapped_at)
                self.moving.add(party)
                self.endings += "mover" not in game
        self._last[player] = state


async def observe(pid: int, tally: Tally, tables: int, seconds: float) -> dict[str, float]:
    tally.waits, tally.moving, tally.endings = [], set(), 0
    cpu, own_cpu = cpu_seconds(pid), time.process_time()
    gc.disable()  # a collection in this process would pass for a slow answer
    await asyncio.sleep(seconds)
    gc.enable()
    return {
        "CPU s": round(max(cpu_seconds(pid) - cpu, 0.01), 2),
        "turns": len(tally.waits),
        "games ended": tally.endings,
        "tables that stood still": tables - len(tally.moving),
        "p50 ms": round(1000 * percentile(tally.waits, 50), 1),
        "p99 ms": round(1000 * percentile(tally.waits, 99), 1),
        "peak MB": round(peak_megabytes(pid)),
        "players' core %": round(100 * (time.process_time() - own_cpu) / seconds),
    }


def habits(options: argparse.Namespace) -> Habits:
    return Habits((0.05, 0.1), (0.05, 0.1)) if options.toy else Habits()


async def yardstick(options: argparse.Namespace, folder: str) -> Row:
    at, tables = free_endpoint(), 2 if options.toy else _YARDSTICK_TABLES
    crowd = Crowd(Telegram(time.time), Clock(), habits(options))
    async with (
        on_one_core("benchmarks.harness.bare_sockets", str(at.port), folder=folder) as pid,
        visiting([f"http://{at}/"], crowd.clock) as site,
    ):
        site.build, live = "none", LiveCrowd(crowd, site)
        tally = Tally(live)
        for number in range(tables):
            for player in live.add_party(SEATS, delay=None).players:
                player.open(str(number))
            await asyncio.sleep(site.heartbeat_seconds / _YARDSTICK_TABLES)
        await wait_for(lambda: len(tally.moving) == tables, _GRACE_SECONDS)
        figures = await observe(pid, tally, tables, options.seconds / 2)
    return {"moves": figures["turns"], **figures}


async def whole_bot(tables: int, options: argparse.Namespace, folder: str) -> Row:
    url, at, telegram = new_database(folder), free_endpoint(), Telegram(time.time)
    telegram.recording, telegram.main_web_app = False, f"http://{at}/"
    crowd = Crowd(telegram, Clock(), habits(options))
    async with Server(telegram, latency=LATENCY) as server:
        settings = {
            "MAKAO_TOKEN": telegram.token,
            "MAKAO_API_URL": server.url,
            "MAKAO_SANDBOX_URL": server.url,
            "MAKAO_DATABASE_URL": url,
            "MAKAO_METRICS_LISTEN": "off",
            "MAKAO_PUBLIC_URL": telegram.main_web_app,
            "MAKAO_PUBLIC_LISTEN": str(at),
        }
        async with (
            on_one_core("tgbot.cli", folder=folder, **settings) as pid,
            visiting([telegram.main_web_app], crowd.clock) as site,
        ):
            tally = Tally(live := LiveCrowd(crowd, site))
            for number in range(tables):
                live.add_party(SEATS, delay=3 + options.arrival * number / tables)
            await wait_for(lambda: len(tally.moving) == tables, options.arrival + _GRACE_SECONDS)
            moves = _stored(url, Cause.PLAYER)
            figures = await observe(pid, tally, tables, options.seconds)
            moves = _stored(url, Cause.PLAYER) - moves
    faults = {"timeouts": _stored(url, Cause.TIMEOUT), "429s": telegram.floods_caused}
    return {"moves": moves, **figures, **faults}


def _stored(url: str, cause: Cause) -> int:
    with closing(Database(url)) as database, database.read() as session:
        moves = select(func.count()).where(LoggedMove.cause == cause, IS_TURN_MOVE)
        return session.exec(moves).one()


async def measure(run: str, options: argparse.Namespace) -> Row:
    # The usual temporary folder may be in memory, where a commit costs nothing.
    with TemporaryDirectory(dir=Path.cwd()) as folder:
        if run == "empty":
            figures = await yardstick(options, folder)
        else:
            figures = await whole_bot(int(run), options, folder)
    return {"run": run, "moves per CPU s": round(figures["moves"] / figures["CPU s"]), **figures}


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("runs", nargs="*", default=["empty", "300", "1000"])
    parser.add_argument("--arrival", type=float, default=120, help="seconds over which tables come")
    parser.add_argument("--seconds", type=float, default=30, help="measured, once all play")
    arguments = read_options(parser, runs=["empty", "2"], arrival=0, seconds=4)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    rows = []
    for each in arguments.runs:
        rows.append(asyncio.run(measure(each, arguments)))
        print(rows[-1], file=sys.stderr, flush=True)
    print_table(rows)
    conclude(TARGETS, rows, arguments)
