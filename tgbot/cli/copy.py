"""`makao copy`: the way from SQLite to PostgreSQL, and back."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from ladder.storage import files
from ladder.storage.errors import reason
from tgbot.cli.refusal import refuse

if TYPE_CHECKING:
    from ladder.copying import Copied
    from ladder.storage.database import Database


def copy(
    url: Annotated[
        str,
        typer.Argument(
            metavar="URL",
            help="An empty database: postgresql://user:password@host/name or sqlite:///new.db. "
            "The password can be in PGPASSWORD instead.",
        ),
    ],
) -> None:
    """Copy the stopped bot's database into an empty one, SQLite or PostgreSQL, and verify it."""
    with _source() as source, _target(url) as target:
        copied = _copy(source, target)
    rows = copied.rows
    typer.echo(f"Copied and verified {sum(rows.values()):,} rows. Results: {rows['results']:,}.")
    if copied.left_out:
        typer.echo(f"Left out, since they are not the bot's: {', '.join(copied.left_out)}.")
    if target.file:
        step = f"In .env, set MAKAO_DATABASE_URL=sqlite:///{target.file}, leave MAKAO_CLUSTER off,"
    else:  # the URL is not repeated, for the sake of its password
        step = "In .env, set MAKAO_DATABASE_URL to the URL that you gave,"
    typer.echo(f"\nNext:\n1. {step} and start the bot. Open games go on.")
    typer.echo(
        "2. Once it runs well, delete the old database and its backups. "
        "They still hold names, and /forget no longer reaches them."
    )
    for old in files.with_copies(source.file) if source.file else ():
        typer.echo(f"     {old}")
    if not target.file:
        typer.echo("3. Arrange backups with pg_dump. The bot makes none of PostgreSQL.")


@contextmanager
def _source() -> Iterator["Database"]:
    from ladder import migrations
    from tgbot.process.storage import existing_database, without_bot
    from tgbot.runtime.settings import SetupError, load_settings

    try:
        with existing_database(load_settings(), read_only=True) as database, without_bot(database):
            found = migrations.revisions(database)
            if found.stored is None:
                refuse("MAKAO_DATABASE_URL names an empty database. It must name the one to copy.")
            if not found.is_current:
                refuse("The database is from an older release. Start the bot once to upgrade it.")
            yield database
    except SetupError as error:
        refuse(error)


@contextmanager
def _target(url: str) -> Iterator["Database"]:
    """Checked as the bot checks its own database, and locked so that none starts on it."""
    from ladder import copying
    from ladder.storage import lock
    from ladder.storage.database import Database
    from tgbot.process.storage import existing_database, explained
    from tgbot.runtime.settings import SetupError, load_settings

    try:
        settings = load_settings(database_url=url, cluster=False)
        with explained(), closing(Database(settings.database_url)) as unopened:
            file = unopened.file
        if file and files.is_side_file(file):
            refuse(f"A name like {file.name} is kept for a database's own use. Choose another.")
        if file and not file.exists():
            files.keep_private(file)
        with existing_database(settings) as database:
            with database.engine.connect() as connection:
                copying.require_empty(connection)
            if file:
                files.keep_private(file)
            with lock.hold(database):
                yield database
    except copying.NotEmptyError:
        refuse(
            "The database at URL has tables already, and was left as it is. "
            "Name a new one: the copy goes from MAKAO_DATABASE_URL to URL."
        )
    except SetupError as error:
        refuse(str(error).replace("MAKAO_DATABASE_URL", "URL"))
    except OSError as error:
        refuse(f"Cannot write {error.filename}: {error.strerror}.")


def _copy(source: "Database", target: "Database") -> "Copied":
    from sqlalchemy.exc import DBAPIError

    from ladder import copying
    from ladder.storage.transfer import Advance, RowError
    from tgbot.cli.progress import progress_bar

    bar = progress_bar()

    def begin(step: str, rows: int) -> Advance:
        return partial(bar.advance, bar.add_task(step, total=rows))

    try:
        with bar:
            return copying.copy(source, target, begin)
    except RowError as error:
        refuse(f"{str(error).rstrip('.')}. Nothing was copied. Mend that row, and run this again.")
    except DBAPIError as error:
        cause = reason(error).rstrip(".")
        refuse(f"The copy failed: {cause}. The bot's database is unharmed, so run this again.")
