"""What several workers cost, and what replacing them does to the players.

    python -m benchmarks.cluster [--tables 200] [--private 50] [--seconds 180] [RUN ...]

A run is a number of workers on a PostgreSQL of its own. After its cost is measured, every worker
is replaced in turn: a new one starts, and an old one gets SIGTERM. The load is that
of `benchmarks.load`, with private panels at `--private` of the tables. Needs Linux.
"""

import argparse
import asyncio
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.crowd import Crowd, Habits
from benchmarks.figures import percentile, print_table
from benchmarks.load import LATENCY, Tally, cpu_seconds
from benchmarks.postgres import Postgres
from benchmarks.workers import Bot, wait_for
from ladder.storage.database import Database
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Press, Quirks, Server, Telegram

_ARRIVAL_SECONDS = 30
_WARM_UP_SECONDS = 90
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


async def cost(bots: list[Bot], postgres: Postgres, tally: Tally, seconds: float) -> dict[str, str]:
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
        "CPU ms a move": f"{1000 * sum(used.values()) / moves:.2f}",
        "of that in workers": f"{1000 * by_workers / moves:.2f}",
        "shares": " ".join(f"{used[pid] / by_workers:.0%}" for pid in workers),
        "exclusive lock held": f"{exclusive:.1%}",
        "p99 ms": f"{1000 * percentile(tally.latencies, 99):.0f}",
    }


async def replace_each(bots: list[Bot], url: str, crowds: list[Crowd]) -> dict[str, object]:
    taps: list[Press] = []
    for crowd in crowds:
        crowd.on_tap.append(taps.append)
    with closing(Database(url)) as database:
        for old in bots.copy():
            bots.append(new := Bot(old.settings, old.log))
            await new.start()
            await wait_for(lambda new=new: new.entry(database), 30)
            await asyncio.sleep(5)
            bots.remove(old)
            await old.stop()
            await asyncio.sleep(5)
    made = taps.copy()
    await asyncio.sleep(20)
    waits = [tap.answered_at - tap.pressed_at for tap in made if tap.answered_at]
    return {
        "taps while replacing": len(made),
        "unanswered": len(made) - len(waits),
        "longest wait, s": f"{max(waits):.2f}",
    }


async def measure(count: int, postgres: Postgres, folder: Path, options: argparse.Namespace):
    telegram, tally = Telegram(time.time, quirks=Quirks(ephemeral_counted=False)), Tally()
    telegram.recording = False
    telegram.on_answer.append(tally.on_answer)
    crowds = [Crowd(telegram, Clock(), Habits(private=each)) for each in (False, True)]
    for number in range(options.tables):
        is_private = number * options.private % options.tables < options.private
        crowds[is_private].add_party(4, delay=8 + _ARRIVAL_SECONDS * number / options.tables)
    async with Server(telegram, latency=LATENCY) as server:
        settings = {"token": telegram.token, "api_url": server.url, "database_url": postgres.url}
        settings["ephemeral"] = "free"
        bots = [Bot(settings | {"cluster": "on"}, folder / "bots.log") for _ in range(count)]
        try:
            for bot in bots:
                await bot.start()
            await asyncio.sleep(_WARM_UP_SECONDS)
            figures = await cost(bots, postgres, tally, options.seconds)
            figures |= await replace_each(bots, postgres.url, crowds)
        finally:
            for bot in bots:
                await bot.kill()
    errors = (folder / "bots.log").read_text().count("Traceback")
    return {"workers": count} | figures | {"429s": telegram.floods_caused, "errors": errors}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", type=int, default=[1, 4])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--private", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=180, help="measured, after the warm-up")
    options, rows = parser.parse_args(), []
    for count in options.runs:
        with Postgres() as postgres, TemporaryDirectory() as folder:
            rows.append(asyncio.run(measure(count, postgres, Path(folder), options)))
        print(rows[-1], file=sys.stderr, flush=True)
    print_table(rows)


if __name__ == "__main__":
    main()
