"""What one core carries.

    python -m benchmarks.load [--seconds 25] [RUN ...]

A run is `stock` or `limit` (see bare_bot), or a number of four-player tables, which may be followed
by `,private` for private panels or `,million` for a database with a million results. The bot is a
process of its own, held to one core. The sandbox and the players, who think for 2 to 6 s, are in
this one, 50 ms away. Ephemeral calls are free, which lets a table make the most moves. Needs Linux.
`limit` is the yardstick for the runs that follow it.
"""

import argparse
import asyncio
import gc
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlmodel import func, select

from benchmarks import standings
from benchmarks.harness.crowd import Crowd, Habits
from benchmarks.harness.figures import new_database, percentile, print_table
from benchmarks.harness.takeovers import IS_TURN_MOVE
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from benchmarks.harness.workers import wait_for
from ladder.matches.models import Cause, LoggedMove
from ladder.storage.database import Database
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Allowances, Quirks, Server, Telegram
from tgbot.sandbox.model import Content, Press

LATENCY = 0.05
TARGETS = [
    Target("moves", least=1),
    Target("lost", most=0),
    Target("429s", most=0),
    Target("moves/s", least=60, where={"run": "300"}, is_timing=True),
    Target("of the yardstick", least=0.45, where={"run": "300"}, is_timing=True),
    Target("p99 ms", most=250, where={"run": "300"}, is_timing=True),
    Target("peak MB", most=250, where={"run": "300"}),
]
_YARDSTICK_TABLES = 300
ARRIVALS_A_SECOND = 15
_LONGEST_WARM_UP_SECONDS = 180
_CONFIRMATIONS = ("You played", "You drew", "You passed", "There was nothing")


@dataclass
class Tally:
    moves: int = 0
    latencies: list[float] = field(default_factory=list)

    def on_answer(self, press: Press) -> None:
        self.moves += press.text.startswith(_CONFIRMATIONS)
        # A press that opens a hand is answered when the group's allowance lets it be opened.
        if press.answered_at and not press.data.startswith(("1|j|", "1|h|", "1|go|")):
            self.latencies.append(press.answered_at - press.pressed_at - LATENCY)


def habits(options: argparse.Namespace, *, private: bool) -> Habits:
    return Habits((0.1, 0.3), (0.1, 0.2), private, 0.5) if options.toy else Habits(private=private)


async def warm_up(crowds: list[Crowd], seconds: float) -> None:
    """Until all play, and then for as long as it takes the first deals' messages to go out."""
    for _ in range(_LONGEST_WARM_UP_SECONDS):
        await asyncio.sleep(1)
        if all(crowd.has_dealt_everywhere for crowd in crowds):
            return await asyncio.sleep(seconds)
    raise SystemExit("Not every table was dealt.")


@asynccontextmanager
async def on_one_core(*command: str, folder: str, **settings: str) -> AsyncIterator[int]:
    environment = {name: value for name, value in os.environ.items() if "MAKAO_" not in name}
    environment |= {"PYTHONPATH": str(Path.cwd()), **settings}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", *command, cwd=folder, env=environment
    )
    *others, last = sorted(cores := os.sched_getaffinity(0))
    os.sched_setaffinity(process.pid, {last})
    os.sched_setaffinity(0, others or {last})
    try:
        yield process.pid
    finally:
        os.sched_setaffinity(0, cores)
        process.kill()
        await process.wait()


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


async def observe(pid: int, tally: Tally, seconds: float) -> Row:
    moves, cpu, own_cpu = tally.moves, cpu_seconds(pid), time.process_time()
    tally.latencies.clear()
    gc.disable()  # a collection in this process would pass for a slow answer
    await asyncio.sleep(seconds)
    gc.enable()
    moves, cpu = tally.moves - moves, cpu_seconds(pid) - cpu
    return {
        "moves": moves,
        "moves/s": round(moves / seconds),
        "moves per CPU s": round(moves / max(cpu, 0.01)),
        "core used": f"{cpu / seconds:.0%}",
        "p50 ms": round(1000 * percentile(tally.latencies, 50), 0),
        "p99 ms": round(1000 * percentile(tally.latencies, 99), 0),
        "peak MB": round(peak_megabytes(pid)),
        "sandbox's core": f"{(time.process_time() - own_cpu) / seconds:.0%}",
    }


async def yardstick(transport: str, options: argparse.Namespace, folder: str) -> Row:
    telegram, tally, rng = Telegram(time.time, allowances=Allowances(999, 999)), Tally(), Random(0)
    telegram.recording = False
    loop, think = asyncio.get_running_loop(), habits(options, private=False).think

    def press_again(press: Press) -> None:
        loop.call_later(
            rng.uniform(*think), telegram.send_data, press.user, press.message, press.data
        )

    telegram.on_answer += [tally.on_answer, press_again]
    for _ in range(2 if options.toy else _YARDSTICK_TABLES):
        user = telegram.add_user("Player", started=True)
        group = telegram.add_group("Group", [user])
        board, panel = (telegram.post(c, telegram.bot, Content("x")) for c in (group, user.private))
        loop.call_later(
            rng.uniform(*think), telegram.send_data, user, panel, f"{group.id} {board.id}"
        )
    async with Server(telegram, latency=LATENCY) as server:
        command = "benchmarks.harness.bare_bot", transport, telegram.token, server.url
        async with on_one_core(*command, folder=folder) as pid:
            await wait_for(lambda: tally.moves, _LONGEST_WARM_UP_SECONDS)
            await asyncio.sleep(options.settle)
            return await observe(pid, tally, options.seconds / 2)


async def whole_bot(tables: int, flags: str, options: argparse.Namespace, folder: str) -> Row:
    url = new_database(folder)
    if "million" in flags:
        await asyncio.to_thread(_fill, url, 1000 if options.toy else 1_000_000)
    telegram, tally = Telegram(time.time, quirks=Quirks(ephemeral_counted=False)), Tally()
    telegram.recording = False
    telegram.on_answer.append(tally.on_answer)
    crowd = Crowd(telegram, Clock(), habits(options, private="private" in flags))
    for number in range(tables):
        crowd.add_party(4, delay=2 + number / ARRIVALS_A_SECOND)
    async with Server(telegram, latency=LATENCY) as server:
        settings = {
            "MAKAO_TOKEN": telegram.token,
            "MAKAO_API_URL": server.url,
            "MAKAO_DATABASE_URL": url,
            "MAKAO_EPHEMERAL": "free",
            "MAKAO_METRICS_LISTEN": "off",
        }
        async with on_one_core("tgbot.cli", folder=folder, **settings) as pid:
            await warm_up([crowd], options.settle)
            figures = await observe(pid, tally, options.seconds)
            crowd.is_playing = False
            await _quiet(tally)
    return figures | {
        "lost": max(0, tally.moves - _stored_moves(url)),
        "429s": telegram.floods_caused,
    }


def _fill(url: str, results: int) -> None:
    database = Database(url)
    standings.fill(database, results // 10, results)
    with database.engine.begin() as connection:
        # The made-up results have no matches; new matches must not take their ids.
        connection.exec_driver_sql(
            "INSERT INTO matches (id, kind, status, ending_owed, has_board, variant, options,"
            " rated, turn_seconds, best_of, game_number, version, turn, logged_moves, created_at)"
            " SELECT match_id, kind, 'finished', 0, 0, variant, '{}', 1, 60, 1, 1, 1, 1, 0,"
            " ended_at FROM results"
        )
    database.close()


async def _quiet(tally: Tally) -> None:
    for _ in range(30):
        moves = tally.moves
        await asyncio.sleep(2)
        if tally.moves == moves:
            return


def _stored_moves(url: str) -> int:
    database = Database(url)
    with database.read() as session:
        by_players = select(func.count()).where(
            LoggedMove.cause == Cause.PLAYER,
            IS_TURN_MOVE,
        )
        stored = session.exec(by_players).one()
    database.close()
    return stored


async def measure(run: str, options: argparse.Namespace) -> Row:
    tables, _, flags = run.partition(",")
    with TemporaryDirectory() as folder:
        if tables.isdecimal():
            return await whole_bot(int(tables), flags, options, folder)
        return await yardstick("ours" if run == "limit" else "stock", options, folder)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("runs", nargs="*", default=["limit", "300"])
    parser.add_argument("--settle", type=float, default=8, help="seconds, once all play")
    parser.add_argument("--seconds", type=float, default=25, help="measured, after that")
    arguments = read_options(parser, runs=["limit", "2,private,million"], settle=0, seconds=4)
    rows: dict[str, Row] = {}
    for each in arguments.runs:
        rows[each] = row = {"run": each, **asyncio.run(measure(each, arguments))}
        if each[0].isdecimal() and "limit" in rows:
            share = row["moves per CPU s"] / rows["limit"]["moves per CPU s"]
            row["of the yardstick"] = round(share, 2)
        print(row, file=sys.stderr, flush=True)
    print_table([*rows.values()])
    conclude(TARGETS, [*rows.values()], arguments)
