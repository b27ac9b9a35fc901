"""`makao replay`: play recorded games and set positions through the rules again."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from core.record import Record, RecordError, Replay, outcome, result
from core.record import replay as replay_record
from core.shuffle import commitment
from tgbot.cli.narration import narrate
from tgbot.cli.printing import print_error, print_lines
from tgbot.cli.record_file import UNREADABLE, FileArgument, records_at
from tgbot.cli.refusal import refuse

WRONG_SEED = 1

_SHOWN_HASH = re.compile(r"[0-9a-f]{16,64}")


def replay(
    file: FileArgument,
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
    records = list(records_at(file))
    unreadable = sum(isinstance(record, RecordError) for record in records)
    unmatched = _unmatched(hashes, [record for record in records if isinstance(record, Record)])
    # A hash may belong to a record that cannot be read, which is no fault of the others.
    stray = unmatched[0] if len(unmatched) > unreadable else None
    is_wrong = False
    for number, record in enumerate(records):
        if isinstance(record, RecordError):
            print_error(file, record, as_json=as_json)
            continue
        expected = next((digits for digits in hashes if _gives(record, digits)), stray)
        replayed = replay_record(record)
        checks = _checks(record, replayed, expected)
        if as_json:
            typer.echo(json.dumps(result(replayed) | checks))
        else:
            gap = [""] if number else []
            print_lines([*gap, *narrate(record, replayed), *_verdicts(checks, expected)])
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
