"""What the benchmarks share: a database to run on, and ways to measure and to print."""

import gc
import math
import time
from collections.abc import Mapping, Sequence

from ladder import migrations
from ladder.storage.database import Database


class Collections:
    """The CPU seconds of each garbage collection. On any thread, it holds up all the others."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self._began = 0.0

    def start(self) -> None:
        gc.callbacks.append(self._note)

    def _note(self, phase: str, _details: object) -> None:
        if phase == "start":
            self._began = time.thread_time()
        else:
            self.seconds.append(time.thread_time() - self._began)


def new_database(folder: str) -> str:
    url = f"sqlite:///{folder}/makao.db"
    database = Database(url)
    migrations.upgrade(database)
    database.close()
    return url


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else math.nan


def spread(name: str, values: Sequence[float], digits: int = 1) -> dict[str, float]:
    percents = {"median": 50, "p99": 99, "worst": 100}
    return {f"{name}, {word}": round(percentile(values, n), digits) for word, n in percents.items()}


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    """As Markdown, with a column for each key."""
    columns = list({column: None for row in rows for column in row})
    cells = ([row.get(column, "") for column in columns] for row in rows)
    for line in (columns, ["---"] * len(columns), *cells):
        print("|", " | ".join(map(str, line)), "|", flush=True)


def print_figures(figures: Mapping[str, object]) -> None:
    print_table([{"figure": name, "value": value} for name, value in figures.items()])
