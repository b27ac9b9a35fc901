"""`makao copy` of a large club, and of a tenth of it: from SQLite to PostgreSQL, and back.

    python -m benchmarks.copying [--players 100000] [--results 1000000]

The club is that of benchmarks.standings, with a match for each result, but no seats or moves.
Seconds are the real command's, from its start until it has verified the copy. Memory is its peak
resident size, without the server's. After each copy, both exports are held against the original's.
"""

import hashlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import insert, literal, select
from sqlmodel import col

from benchmarks.harness.figures import print_table
from benchmarks.harness.postgres import Postgres
from benchmarks.harness.targets import Target, conclude, new_parser, read_options
from benchmarks.load import peak_megabytes
from benchmarks.standings import fill, fill_season
from ladder.matches.models import Match, Status
from ladder.ratings.models import Result
from ladder.storage.database import Database

TARGETS = [
    Target("peak MB", most=150),
    Target("MB above a tenth", most=15),
    Target("exports that differ", most=0),
    Target("results lost", most=0),
]
Row = dict[str, object]


def fill_club(url: str, players: int, results: int) -> None:
    with closing(Database(url)) as database:
        fill(database, players, results)
        fill_season(database)
        match = {
            "id": col(Result.match_id),
            "kind": col(Result.kind),
            "variant": col(Result.variant),
            "ending": col(Result.ending),
            "created_at": col(Result.ended_at),
            "ended_at": col(Result.ended_at),
            "status": literal(Status.FINISHED.value),
            "options": literal("{}"),
            "rated": literal(1),
            "turn_seconds": literal(60),
        }
        with database.migrating() as connection:
            connection.execute(insert(Match).from_select(list(match), select(*match.values())))


def makao(folder: str, url: str, *arguments: str) -> "subprocess.Popen[bytes]":
    others = {name: value for name, value in os.environ.items() if not name.startswith("MAKAO_")}
    command = [Path(sys.executable).with_name("makao"), *arguments]
    environment = others | {"MAKAO_DATABASE_URL": url}
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE)


def export(folder: str, url: str, sheet: str) -> tuple[bytes, int]:
    """Its digest, and how many rows it has."""
    digest, rows = hashlib.sha256(), -1
    with makao(folder, url, "ladder", "export", sheet) as process:
        for line in process.stdout:
            digest.update(line)
            rows += 1
    if process.returncode:
        raise SystemExit("An export failed.")
    return digest.digest(), rows


def copy(folder: str, source: str, target: str) -> Row:
    began, peak = time.monotonic(), 0.0
    with makao(folder, source, "copy", target) as process:
        while process.poll() is None:
            with suppress(IndexError):  # it has just ended
                peak = peak_megabytes(process.pid)
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit("A copy failed.")
    return {"seconds": round(time.monotonic() - began, 1), "peak MB": round(peak)}


def there_and_back(players: int, results: int) -> Iterator[Row]:
    with TemporaryDirectory() as folder, Postgres() as server:
        first, last = (f"sqlite:///{folder}/{name}.db" for name in ("first", "last"))
        fill_club(first, players, results)
        originals = {sheet: export(folder, first, sheet) for sheet in ("ratings", "results")}
        ways = {"PostgreSQL": (first, server.url), "SQLite": (server.url, last)}
        for name, (source, target) in ways.items():
            figures = copy(folder, source, target)
            copies = {sheet: export(folder, target, sheet) for sheet in originals}
            yield {
                "results": results,
                "to": name,
                **figures,
                "exports that differ": sum(copies[each] != originals[each] for each in copies),
                "results lost": results - copies["results"][1] // 2,  # a row for each player
            }


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--results", type=int, default=1_000_000)
    options = read_options(parser, players=2000, results=20_000)
    if options.players < 30 or options.results < 10:
        parser.error("it takes 30 players and 10 results, or more")
    small = list(there_and_back(options.players // 10, options.results // 10))
    large = list(there_and_back(options.players, options.results))
    for tenth, full in zip(small, large, strict=True):
        full["MB above a tenth"] = full["peak MB"] - tenth["peak MB"]
    print_table(small + large)
    conclude(TARGETS, small + large, options)


if __name__ == "__main__":
    main()
