"""Output that the commands which read records share."""

import json

import typer

from core.record import RecordError


def print_error(file: str, error: RecordError, *, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"error": str(error)}))
    else:
        typer.echo(f"{'standard input' if file == '-' else file}: {error}", err=True)


def print_lines(lines: list[str]) -> None:
    typer.echo("\n".join(lines))
