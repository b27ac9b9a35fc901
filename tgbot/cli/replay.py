"""`makao replay`: play recorded games and set positions through the rules again."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from core.record import Record, RecordError, Replay, outcome, result
from core.record import replay as replay_record
from core.shuffle import commitment
from tgbot.cli.narration import narrate
from tgbot.cli.record_file import read_text, records_in
from tgbot.cli.refusal import refuse

WRONG_SEED = 1
UNREADABLE = 2

_SHOWN_HASH = re.compile(r"[0-9a-f]{16,64}")


def replay(
    file: Annotated[
        str, typer.Argument(help="One JSON record, or several as JSON Lines; - is standard input.")
    ],
    *,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON result a line.")] = False,
    shown: Annotated[
        list[str] | None,
        typer.Option(
            "--commitment",
            metavar="HASH",
            help="Check that a record's seed gives this hash, as shown at a deal. Can be repeated.",
        ),
    ] = None,
) -> None:
    """Replay a game's record or a set position, move by move."""
    hashes = [_shown_hash(text) for text in shown or ()]
    records = list(_records(file))
    unreadable = sum(isinstance(record, RecordError) for record in records)
    unmatched = _unmatched(hashes, [record for record in records if isinstance(record, Record)])
    # A hash may belong to a record that cannot be read, which is no fault of the others.
    stray = unmatched[0] if len(unmatched) > unreadable else None
    is_wrong = False
    for number, record in enumerate(records):
        if isinstance(record, RecordError):
            _print_error(file, record, as_json=as_json)
            continue
        expected = next((digits for digits in hashes if _gives(record, digits)), stray)
        replayed = replay_record(record)
        checks = _checks(record, replayed, expected)
        if as_json:
            typer.echo(json.dumps(result(replayed) | checks))
        else:
            gap = [""] if number else []
            _print_lines([*gap, *narrate(record, replayed), *_verdicts(checks, expected)])
        is_wrong |= expected is not None and not checks["seed_matches"]
    if unreadable:
        raise typer.Exit(UNREADABLE)
    if len(hashes) > len(records):
        refuse(f"--commitment was given {len(hashes)} times, more than there are records.")
    raise typer.Exit(WRONG_SEED if is_wrong or unmatched else 0)


def _unmatched(hashes: list[str], records: list[Record]) -> list[str]:
    """The hashes that are left over when each record has answered for one."""
    left = list(hashes)
    for record in records:
        if own := next((digits for digits in left if _gives(record, digits)), None):
            left.remove(own)
    return left


def _gives(record: Record, digits: str) -> bool:
    return record.seeded and commitment(record.start.seed).startswith(digits)


def _shown_hash(text: str) -> str:
    digits = "".join(text.split()).lower().removeprefix("🔒").rstrip(".…")
    if not _SHOWN_HASH.fullmatch(digits):
        refuse(f"--commitment {text[:80]!r} is not 16 to 64 hexadecimal digits.")
    return digits


def _records(file: str) -> Iterator[Record | RecordError]:
    try:
        if file == "-":
            return records_in(read_text(sys.stdin.buffer))
        with Path(file).open("rb") as source:
            return records_in(read_text(source))
    except OSError as error:
        return iter([RecordError(f"cannot be opened: {error.strerror}")])
    except RecordError as error:
        return iter([error])


def _checks(record: Record, replayed: Replay, expected: str | None) -> dict[str, Any]:
    """Compare the replay with what the record, and whoever saw the deal, say of it."""
    if not record.seeded:
        return {"seed_matches": False} if expected else {}
    actual = commitment(record.start.seed)
    checks: dict[str, Any] = {"commitment": actual}
    if record.commitment is not None or expected:
        as_recorded = record.commitment is None or record.commitment.strip().lower() == actual
        checks["seed_matches"] = as_recorded and actual.startswith(expected or "")
    if record.outcome is not None:
        replayed_outcome = outcome(replayed.game).items()
        checks["outcome_matches"] = all(record.outcome.get(k) == v for k, v in replayed_outcome)
    return checks


def _verdicts(checks: dict[str, Any], expected: str | None) -> Iterator[str]:
    if "commitment" not in checks:
        if expected:
            yield "A set position has no seed to check."
        return
    yield f"The seed's hash is {checks['commitment']}."
    if not checks["commitment"].startswith(expected or ""):
        yield "It does NOT match the hash shown at the deal."
    elif checks.get("seed_matches") is False:
        yield "It does NOT match the hash in the record."
    elif expected:
        yield "It matches the hash shown at the deal."
    else:
        yield "Its first 16 digits should be those shown at the deal; --commitment checks that."
    if checks.get("outcome_matches") is False:
        yield "The replay does NOT end as the record's outcome says."


def _print_error(file: str, error: RecordError, *, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"error": str(error)}))
    else:
        typer.echo(f"{'standard input' if file == '-' else file}: {error}", err=True)


def _print_lines(lines: list[str]) -> None:
    # A console with a narrow code page must not stop the replay at somebody's name.
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo("\n".join(lines).encode(encoding, "replace").decode(encoding))
