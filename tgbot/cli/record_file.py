"""Finding the records in a file, however an editor has saved it."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from core.record import Record, RecordError, read_record

MAX_BYTES = 5_000_000
UNREADABLE = 2
"""The exit status."""

FileArgument = Annotated[
    str, typer.Argument(help="One JSON record, or several as JSON Lines; - is standard input.")
]

_LINE_END = re.compile(r"\r\n|\r|\n")
_CONTINUATION = re.compile(r'\s*["}\],]|\s+[^\s{]|\s*$')


def records_at(file: str) -> Iterator[Record | RecordError]:
    try:
        if file == "-":
            return records_in(read_text(sys.stdin.buffer))
        with Path(file).open("rb") as source:
            return records_in(read_text(source))
    except OSError as error:
        return iter([RecordError(f"cannot be opened: {error.strerror}")])
    except RecordError as error:
        return iter([error])


def read_text(source: BinaryIO) -> str:
    raw = source.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise RecordError("larger than 5 MB, which no record is")
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise RecordError(f"line {line}: not UTF-8 or UTF-16; save the file as UTF-8") from None


def records_in(text: str) -> Iterator[Record | RecordError]:
    """Each record in turn or, in its place, why it cannot be read."""
    # A record that was pasted from a chat or a bug report comes in a Markdown fence.
    lines = ["" if line.strip().startswith("```") else line for line in _LINE_END.split(text)]
    if not any(line.strip() for line in lines):
        yield RecordError("the file is empty")
    for line, written in _split(lines):
        try:
            data = _parse(written, line)
        except RecordError as error:
            yield error
            continue
        if data and isinstance(data, list):  # as `jq --slurp` writes several
            for number, item in enumerate(data, start=1):
                yield _read(item, f"record {number} of the list at line {line}")
        else:
            yield _read(data, f"record at line {line}")


def _split(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each record's text, with its first line's number. A record may run over several lines."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if filled and _is_json(whole := "\n".join(lines[filled[0] :])):
        yield filled[0] + 1, whole
        return
    start = 0
    while start < len(lines):
        end = start + 1
        if lines[start].lstrip().startswith(("{", "[")) and not _is_json(lines[start]):
            while end < len(lines) and _CONTINUATION.match(lines[end]):
                end += 1
        if lines[start].strip():
            yield start + 1, "\n".join(lines[start:end]).rstrip()
        start = end


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _parse(written: str, line: int) -> object:
    try:
        # Files that were joined end to end have a byte-order mark at each seam.
        return json.loads(written.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        raise RecordError(f"{place}: not JSON ({error.msg.removesuffix(' at')})") from None
    except (ValueError, RecursionError):
        raise RecordError(f"line {line}: nested too deeply, or a number is too long") from None


def _read(data: object, place: str) -> Record | RecordError:
    try:
        return read_record(data)
    except RecordError as error:
        return RecordError(f"{place}: {error}")
