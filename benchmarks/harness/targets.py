"""How every benchmark reads its options, and holds its figures against its targets."""

import argparse
import asyncio
import sys
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, nan
from statistics import fmean
from typing import Any, NoReturn

from benchmarks.harness.figures import print_table

Row = Mapping[str, Any]
Part = Callable[..., Coroutine[None, None, list[Row]]]


@dataclass(frozen=True)
class Target:
    """A column's bounds, in the rows that have the values of `where`."""

    column: str
    least: float = -inf
    most: float = inf
    where: Row = field(default_factory=dict)
    is_mean: bool = False
    """Of those rows' mean, where one row's figure depends too much on its cards."""
    is_timing: bool = False
    """A toy run does not check it, since it takes a quiet machine or a long run."""

    def check(self, rows: Sequence[Row], options: argparse.Namespace) -> Row:
        ours = [row for row in rows if self.where.items() <= row.items()]
        values = [row[self.column] for row in ours if self.column in row]
        if self.is_mean and values:
            values = [round(fmean(values), 2)]
        if self.is_timing and options.toy:
            verdict = "not checked"
        elif not ours and not options.is_default:
            verdict = "not run"
        else:
            is_met = all(self.least <= value <= self.most for value in values or [nan])
            verdict = "met" if is_met else "MISSED"
        return {
            "target": self.column + ", mean" * self.is_mean,
            "where": ", ".join(f"{name}: {value}" for name, value in self.where.items()),
            "bound": f"≥ {self.least}" if self.most == inf else f"≤ {self.most}",
            "measured": " to ".join(map(str, sorted({min(values), max(values)} if values else ()))),
            "verdict": verdict,
        }


def new_parser(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def read_options(parser: argparse.ArgumentParser, **toy: object) -> argparse.Namespace:
    """`toy` has the defaults under --toy."""
    parser.add_argument("--toy", action="store_true", help="a small run that checks no timing")
    is_default = parser.parse_args() == parser.parse_args([])
    if parser.parse_args().toy:
        parser.set_defaults(**toy)
    return parser.parse_args(namespace=argparse.Namespace(is_default=is_default))


def run_parts(
    parser: argparse.ArgumentParser,
    parts: Sequence[Part],
    targets: Sequence[Target],
    *,
    minutes: float,
    toy_minutes: float,
) -> NoReturn:
    """A whole benchmark of simulated play. Each part gets the seed, the minutes and `is_toy`."""
    parser.add_argument("--minutes", type=float, default=minutes, help="of play in each run")
    parser.add_argument("--seed", type=int, default=0, help="of the deals")
    parser.add_argument("--only", choices=[part.__name__ for part in parts])
    options = read_options(parser, minutes=toy_minutes)
    rows: list[Row] = []
    for part in parts:
        if options.only in (None, part.__name__):
            rows += asyncio.run(part(options.seed, options.minutes, is_toy=options.toy))
            print()
    conclude(targets, rows, options)


def conclude(
    targets: Sequence[Target], rows: Sequence[Row], options: argparse.Namespace
) -> NoReturn:
    """Exits with 1 if a target is missed. A figure that is lacking counts as a miss."""
    verdicts = [target.check(rows, options) for target in targets]
    print()
    print_table(verdicts)
    sys.exit(any(verdict["verdict"] == "MISSED" for verdict in verdicts))
