from typing import NoReturn

import typer


def refuse(reason: object) -> NoReturn:
    """End a command with one line that says why."""
    typer.echo(f"makao: {reason}", err=True)
    raise typer.Exit(2)
