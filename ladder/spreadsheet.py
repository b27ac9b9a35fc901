"""Rows as CSV in which no name can pass for a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TextIO

Rows = Iterable[Sequence[object]]
ENCODING = "utf-8-sig"
"""Without a byte-order mark Excel reads UTF-8 as a legacy code page."""
_LINE_BREAK_OR_TAB = re.compile(r"[\t\r\n]")
# Where the list separator is a semicolon, a spreadsheet starts a new cell in the middle of ours.
# Some skip leading spaces and quotes, and take full-width signs for plain ones.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])')


def write_csv(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    csv.writer(stream).writerow(columns)
    add_rows(stream, rows)


def add_rows(stream: TextIO, rows: Rows) -> None:
    csv.writer(stream).writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, str):
        return _FORMULA_START.sub("'", _LINE_BREAK_OR_TAB.sub(" ", value))
    return value
