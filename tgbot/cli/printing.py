"""Output that the commands which read records share."""

import json
import sys

import typer

from core.record import RecordError


def print_error(file: str, error: RecordError, *, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"error": str(error)}))
    else:
        typer.echo(f"{'standard input' if file == '-' else file}: {error}", err=True)


def print_lines(lines: list[str]) -> None:
    # A console with a narrow code page must not stop a command at somebody's name.
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo("\n".join(lines).encode(encoding, "replace").decode(encoding))
