"""What the benchmarks share: a database to run on, and a way to print."""

import math
from collections.abc import Mapping, Sequence

from ladder import migrations
from ladder.storage.database import Database


def new_database(folder: str) -> str:
    url = f"sqlite:///{folder}/makao.db"
    database = Database(url)
    migrations.upgrade(database)
    database.close()
    return url


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else math.nan


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    """As Markdown, with a column for each key."""
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    for line in lines:
        print("|", " | ".join(map(str, line)), "|", flush=True)
