"""Where an export goes, and its JSON form."""

import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TextIO

from ladder.spreadsheet import ENCODING, Rows
from ladder.storage.files import OWNER_ONLY


@contextmanager
def opened(path: Path | None, *, for_spreadsheet: bool) -> Iterator[TextIO]:
    """A file or standard output, in UTF-8 whatever the locale."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
        sys.stdout.flush()
        return
    encoding = ENCODING if for_spreadsheet else "utf-8"
    private = partial(os.open, mode=OWNER_ONLY)
    with open(path, "w", encoding=encoding, newline="", opener=private) as file:
        if path.is_file():  # an earlier export has kept its mode
            path.chmod(OWNER_ONLY)
        yield file


def write_json(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    encoder = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat)
    stream.write("[")
    for number, row in enumerate(rows):
        stream.write(",\n" if number else "\n")
        stream.write(encoder.encode(dict(zip(columns, row, strict=True))))
    stream.write("\n]\n")
