"""What one core carries.

    python -m benchmarks.load [--seconds 40] [RUN ...]

A run is `stock` or `limit` (see bare_bot), or a number of four-player tables, which may be followed
by `,private` for private panels or `,million` for a database with a million results. The bot is a
process of its own, held to one core. The sandbox and the players, who think for 2 to 6 s, are in
this one, 50 ms away. Ephemeral calls are free, which lets a table make the most moves. Needs Linux.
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

from sqlmodel import col, func, select

from benchmarks import standings
from benchmarks.crowd import Crowd, Habits
from benchmarks.figures import new_database, percentile, print_table
from ladder.matches.models import Cause, LoggedMove
from ladder.storage.database import Database
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Allowances, Quirks, Server, Telegram
from tgbot.sandbox.model import Content, Press

LATENCY = 0.05
_RUNS = "stock limit 30 300 300,million 600 750 300,private 400,private"
_YARDSTICK_TABLES = 300
_ARRIVAL_SECONDS = 30
_WARM_UP_SECONDS = 70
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


async def observe(pid: int, tally: Tally, seconds: float) -> dict[str, object]:
    moves, cpu, own_cpu = tally.moves, cpu_seconds(pid), time.process_time()
    tally.latencies.clear()
    gc.disable()  # a collection in this process would pass for a slow answer
    await asyncio.sleep(seconds)
    gc.enable()
    moves, cpu = tally.moves - moves, cpu_seconds(pid) - cpu
    return {
        "moves/s": f"{moves / seconds:.0f}",
        "moves per CPU s": f"{moves / cpu:.0f}",
        "core used": f"{cpu / seconds:.0%}",
        "p50 ms": f"{1000 * percentile(tally.latencies, 50):.0f}",
        "p99 ms": f"{1000 * percentile(tally.latencies, 99):.0f}",
        "peak MB": f"{peak_megabytes(pid):.0f}",
        "sandbox's core": f"{(time.process_time() - own_cpu) / seconds:.0%}",
    }


async def yardstick(transport: str, seconds: float, folder: str) -> dict[str, object]:
    telegram, tally, rng = Telegram(time.time, allowances=Allowances(999, 999)), Tally(), Random(0)
    telegram.recording = False
    loop = asyncio.get_running_loop()

    def press_again(press: Press) -> None:
        loop.call_later(
            rng.uniform(2, 6), telegram.send_data, press.user, press.message, press.data
        )

    telegram.on_answer += [tally.on_answer, press_again]
    for _ in range(_YARDSTICK_TABLES):
        user = telegram.add_user("Player", started=True)
        group = telegram.add_group("Group", [user])
        board, panel = (telegram.post(c, telegram.bot, Content("x")) for c in (group, user.private))
        loop.call_later(
            rng.uniform(4, 8), telegram.send_data, user, panel, f"{group.id} {board.id}"
        )
    async with Server(telegram, latency=LATENCY) as server:
        command = "benchmarks.bare_bot", transport, telegram.token, server.url
        async with on_one_core(*command, folder=folder) as pid:
            await asyncio.sleep(12)
            return await observe(pid, tally, seconds / 2) | {"lost": "", "429s": ""}


async def whole_bot(tables: int, flags: str, seconds: float, folder: str) -> dict[str, object]:
    url = new_database(folder)
    if "million" in flags:
        await asyncio.to_thread(_fill, url)
    telegram, tally = Telegram(time.time, quirks=Quirks(ephemeral_counted=False)), Tally()
    telegram.recording = False
    telegram.on_answer.append(tally.on_answer)
    crowd = Crowd(telegram, Clock(), Habits(private="private" in flags))
    for number in range(tables):
        crowd.add_party(4, delay=4 + _ARRIVAL_SECONDS * number / tables)
    async with Server(telegram, latency=LATENCY) as server:
        settings = {
            "MAKAO_TOKEN": telegram.token,
            "MAKAO_API_URL": server.url,
            "MAKAO_DATABASE_URL": url,
            "MAKAO_EPHEMERAL": "free",
        }
        async with on_one_core("tgbot.cli", folder=folder, **settings) as pid:
            await asyncio.sleep(_WARM_UP_SECONDS)
            figures = await observe(pid, tally, seconds)
            crowd.is_playing = False
            await _quiet(tally)
    return figures | {
        "lost": max(0, tally.moves - _stored_moves(url)),
        "429s": telegram.floods_caused,
    }


def _fill(url: str) -> None:
    database = Database(url)
    standings.fill(database, 100_000, 1_000_000)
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
            col(LoggedMove.move).regexp_match("^(play|draw|pass)"),
        )
        stored = session.exec(by_players).one()
    database.close()
    return stored


async def measure(run: str, seconds: float) -> dict[str, object]:
    tables, _, flags = run.partition(",")
    with TemporaryDirectory() as folder:
        if tables.isdecimal():
            return await whole_bot(int(tables), flags, seconds, folder)
        return await yardstick("ours" if run == "limit" else "stock", seconds, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", default=_RUNS.split())
    parser.add_argument("--seconds", type=float, default=40, help="measured, after the warm-up")
    arguments = parser.parse_args()
    rows = []
    for each in arguments.runs:
        rows.append({"run": each} | asyncio.run(measure(each, arguments.seconds)))
        print(rows[-1], file=sys.stderr, flush=True)
    print_table(rows)
