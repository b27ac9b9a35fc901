"""`makao puzzle`: a puzzle for a date, with its solution."""

import json
from datetime import UTC, date, datetime
from typing import Annotated

import typer

from core.puzzle.daily import daily_puzzle
from core.puzzle.puzzle import Puzzle, export_puzzle
from core.rules import RulesError
from core.variants import VARIANTS
from tgbot.cli.refusal import refuse
from tgbot.language.variants import find_variant


def puzzle(
    day: Annotated[
        str | None, typer.Option("--date", metavar="YYYY-MM-DD", show_default="today, in UTC")
    ] = None,
    variant: Annotated[str, typer.Option(help=f"One of {', '.join(VARIANTS)}.")] = "hungarian",
    *,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Print a date's puzzle and its solution. A bot adds a secret, and so sets other puzzles."""
    try:
        when = datetime.now(UTC).date() if day is None else date.fromisoformat(day.strip())
    except ValueError:
        refuse(f"--date {str(day)[:40]!r} is not a date such as 2027-03-14")
    try:
        found = daily_puzzle(find_variant(variant, forgiving=False) or variant, when.toordinal())
    except RulesError as error:
        refuse(error)
    typer.echo(json.dumps(export_puzzle(found)) if as_json else _for_reading(found, when))


def _for_reading(found: Puzzle, day: date) -> str:
    record = export_puzzle(found)["record"]
    solution = [
        f"{number}. {move}" + "".join(f"; defender: {reply}" for reply in answer.defence)
        for number, (move, answer, _) in enumerate(found.follow(found.solution), 1)
    ]
    return "\n".join(
        [
            f"{record['variant']}, {day:%A} {day}: go out first within {found.moves} moves",
            f"You:      {record['hands'][0]}",
            f"Defender: {record['hands'][1]}",
            f"Pile:     {record['pile']}",
            f"Stock:    {record['stock']} (top first)",
            "",
            "Solution",
            *solution,
        ]
    )
