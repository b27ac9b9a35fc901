"""Rows as CSV or JSON, written one at a time."""

import csv
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TextIO

Rows = Iterable[Sequence[object]]
_OWNER_ONLY = 0o600
_LINE_BREAK_OR_TAB = re.compile(r"[\t\r\n]")
# Where the list separator is a semicolon, a spreadsheet starts a new cell in the middle of ours.
# Some skip leading spaces and quotes, and take full-width signs for plain ones.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])')


@contextmanager
def opened(path: Path | None, *, for_spreadsheet: bool) -> Iterator[TextIO]:
    """A file or standard output, in UTF-8 whatever the locale."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        sys.stdout.flush()
        return
    # Without a byte-order mark Excel reads UTF-8 as a legacy code page.
    encoding = "utf-8-sig" if for_spreadsheet else "utf-8"
    private = partial(os.open, mode=_OWNER_ONLY)
    with open(path, "w", encoding=encoding, newline="", opener=private) as file:
        if path.is_file():  # an earlier export has kept its mode
            path.chmod(_OWNER_ONLY)
        yield file


def write_csv(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(stream)
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)


def write_json(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    encoder = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat)
    stream.write("[")
    for number, row in enumerate(rows):
        stream.write(",\n" if number else "\n")
        stream.write(encoder.encode(dict(zip(columns, row, strict=True))))
    stream.write("\n]\n")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, str):
        return _FORMULA_START.sub("'", _LINE_BREAK_OR_TAB.sub(" ", value))
    return value
