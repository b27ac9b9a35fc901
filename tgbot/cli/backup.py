import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from ladder.storage import files
from tgbot.cli.refusal import refuse


def backup(
    target: Annotated[str, typer.Argument(help="A new file, or a folder to make one in.")] = ".",
) -> None:
    """Copy the SQLite database as it is at this moment, also while the bot runs."""
    from ladder.storage.backup import copy
    from tgbot.process.storage import existing_database
    from tgbot.runtime.settings import SetupError, load_settings

    try:
        with existing_database(load_settings(), read_only=True) as database:
            if database.file is None:
                refuse("This command copies SQLite files. For PostgreSQL, use pg_dump.")
            database.engine.connect().close()  # so that the source's faults are told as its own
            try:
                file = _new_file(target, database.file)
                copy(database, file)
            except (OSError, sqlite3.OperationalError) as error:
                refuse(f"Cannot write {target}: {getattr(error, 'strerror', error)}.")
    except SetupError as error:
        refuse(error)
    typer.echo(file)


def _new_file(name: str, source: Path) -> Path:
    target = Path(name)
    if target.is_dir() or name.endswith("/"):
        target /= f"{source.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if target.exists():
        refuse(f"{target} exists already. Choose another name.")
    if target.resolve() in files.logs(source):
        refuse(f"SQLite keeps the name {target} for its own use. Choose another.")
    return target
