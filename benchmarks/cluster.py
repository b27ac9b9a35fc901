"""What several workers cost, and what replacing them does to the players.

    python -m benchmarks.cluster [--tables 100] [--private 25] [--seconds 15] [RUN ...]

A run is a number of workers on a PostgreSQL of its own. After its cost is measured, every worker
is replaced in turn: a new one starts, and an old one gets SIGTERM. The load is that
of `benchmarks.load`, with private panels at `--private` of the tables. Needs Linux.
"""

import argparse
import asyncio
import sys
import time
from contextlib import closing
from math import nan
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.figures import percentile, print_table
from benchmarks.harness.postgres import Postgres
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from benchmarks.harness.workers import Bot, wait_for
from benchmarks.load import ARRIVALS_A_SECOND, LATENCY, Tally, cpu_seconds, habits, warm_up
from ladder.storage.database import Database
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Press, Quirks, Server, Telegram

TARGETS = [
    Target("taps while replacing", least=1),
    Target("unanswered", most=0),
    Target("429s", most=0),
    Target("errors", most=0),
    Target("cost against the first run", most=2, is_timing=True),
    Target("exclusive lock held %", most=25, is_timing=True),
    Target("longest wait, s", most=5, is_timing=True),
]
_OVERLAP_SECONDS = 1.5
_IS_EXCLUSIVE = """
    SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 1
    AND objid = x'4D414B41'::int AND mode = 'ExclusiveLock' AND granted
"""


def sample_lock(url: str, seconds: float) -> float:
    """The share of random moments at which a writer holds everything."""
    rng, samples, end = Random(0), [], time.monotonic() + seconds
    with closing(Database(url)) as database, database.engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        while time.monotonic() < end:
            time.sleep(rng.uniform(0, 0.05))
            samples.append(connection.exec_driver_sql(_IS_EXCLUSIVE).scalar_one())
    return sum(samples) / len(samples)


async def cost(bots: list[Bot], postgres: Postgres, tally: Tally, seconds: float) -> Row:
    """The sampler's session begins after the server's processes are listed, so it is left out."""
    workers, server = [bot.pid for bot in bots], postgres.pids()
    before, moves = {pid: cpu_seconds(pid) for pid in workers + server}, tally.moves
    tally.latencies.clear()
    exclusive = await asyncio.to_thread(sample_lock, postgres.url, seconds)
    still_there = workers + postgres.pids()
    used = {pid: cpu_seconds(pid) - cpu for pid, cpu in before.items() if pid in still_there}
    moves, by_workers = tally.moves - moves, sum(used[pid] for pid in workers)
    return {
        "moves/s": f"{moves / seconds:.1f}",
        "CPU ms a move": round(1000 * sum(used.values()) / moves, 2),
        "of that in workers": f"{1000 * by_workers / moves:.2f}",
        "shares": " ".join(f"{used[pid] / by_workers:.0%}" for pid in workers),
        "exclusive lock held %": round(100 * exclusive, 1),
        "p99 ms": f"{1000 * percentile(tally.latencies, 99):.0f}",
    }


async def replace_each(bots: list[Bot], url: str, crowds: list[Crowd]) -> Row:
    taps: list[Press] = []
    for crowd in crowds:
        crowd.on_tap.append(taps.append)
    with closing(Database(url)) as database:
        for old in bots.copy():
            bots.append(new := Bot(old.settings, old.log))
            await new.start()
            await wait_for(lambda new=new: new.entry(database), 30)
            await asyncio.sleep(_OVERLAP_SECONDS)
            bots.remove(old)
            await old.stop()
            await asyncio.sleep(_OVERLAP_SECONDS)
    made = taps.copy()
    await wait_for(lambda: all(tap.answered_at for tap in made), 20)
    waits = [tap.answered_at - tap.pressed_at for tap in made if tap.answered_at]
    return {
        "taps while replacing": len(made),
        "unanswered": len(made) - len(waits),
        "longest wait, s": round(max(waits, default=nan), 2),
    }


async def measure(count: int, postgres: Postgres, folder: Path, options: argparse.Namespace):
    telegram, tally = Telegram(time.time, quirks=Quirks(ephemeral_counted=False)), Tally()
    telegram.recording = False
    telegram.on_answer.append(tally.on_answer)
    crowds = [Crowd(telegram, Clock(), habits(options, private=each)) for each in (False, True)]
    for number in range(options.tables):
        is_private = number * options.private % options.tables < options.private
        crowds[is_private].add_party(4, delay=3 + number / ARRIVALS_A_SECOND)
    async with Server(telegram, latency=LATENCY) as server:
        settings = {"token": telegram.token, "api_url": server.url, "database_url": postgres.url}
        settings["ephemeral"] = "free"
        bots = [Bot(settings | {"cluster": "on"}, folder / "bots.log") for _ in range(count)]
        try:
            for bot in bots:
                await bot.start()
            await warm_up(crowds, options.settle)
            figures = await cost(bots, postgres, tally, options.seconds)
            figures |= await replace_each(bots, postgres.url, crowds)
        finally:
            for bot in bots:
                await bot.kill()
    errors = (folder / "bots.log").read_text().count("Traceback")
    return {"workers": count} | figures | {"429s": telegram.floods_caused, "errors": errors}


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("runs", nargs="*", type=int, default=[1, 4])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--private", type=int, default=25)
    parser.add_argument("--settle", type=float, default=4, help="seconds, once all play")
    parser.add_argument("--seconds", type=float, default=15, help="measured, after that")
    options, rows = read_options(parser, runs=[2], tables=3, private=1, settle=0, seconds=3), []
    for count in options.runs:
        with Postgres() as postgres, TemporaryDirectory() as folder:
            rows.append(asyncio.run(measure(count, postgres, Path(folder), options)))
        ratio = rows[-1]["CPU ms a move"] / rows[0]["CPU ms a move"]
        rows[-1]["cost against the first run"] = round(ratio, 2)
        print(rows[-1], file=sys.stderr, flush=True)
    print_table(rows)
    conclude(TARGETS, rows, options)


if __name__ == "__main__":
    main()
