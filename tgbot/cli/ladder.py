"""`makao ladder`: the operator's tools. All of them work beside a running bot."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import StrEnum, auto
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from tgbot.cli.refusal import refuse

if TYPE_CHECKING:
    from ladder.storage.database import Database

app = typer.Typer(help="Export, correct and rebuild the ratings.", no_args_is_help=True)

PlayerArgument = Annotated[
    str,
    typer.Argument(
        metavar="PLAYER", help="The number in an export, @username, or tg: and a Telegram id."
    ),
]


class Format(StrEnum):
    CSV = auto()
    JSON = auto()


class Sheet(StrEnum):
    RATINGS = auto()
    RESULTS = auto()


@app.command()
def export(
    table: Annotated[Sheet, typer.Argument(help="What to export.")] = Sheet.RATINGS,
    form: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, show_default="by the file's name, or csv"),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write to this file.")
    ] = None,
) -> None:
    """Write every rating, or every result, as CSV or JSON."""
    from ladder import spreadsheet
    from ladder.ratings import export as tables
    from tgbot.cli import sheets

    if form is None:
        form = Format.JSON if output and output.suffix.lower() == ".json" else Format.CSV
    write = sheets.write_json if form is Format.JSON else spreadsheet.write_csv
    query = tables.RATINGS if table is Sheet.RATINGS else tables.RESULTS
    with _database() as database:
        if output and database.file and output.exists() and output.samefile(database.file):
            refuse(f"{output} is the database. Choose another file.")
        try:
            # While a read lasts the write-ahead log can only grow, so it must not wait for a pipe.
            with TemporaryFile("w+", encoding="utf-8", newline="") as spool:
                with database.read() as session:
                    write(spool, tables.columns(query), tables.rows(session, query))
                spool.seek(0)
                with sheets.opened(output, for_spreadsheet=form is Format.CSV) as stream:
                    copyfileobj(spool, stream)
        except BrokenPipeError:
            # The reader has seen enough. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            refuse(f"Cannot write {output or 'the export'}: {error.strerror}.")


@app.command()
def void(
    match: Annotated[int, typer.Argument(help="The number in /history or in an export.")],
) -> None:
    """Strike a match from its ladder, and recompute that ladder as if it had not been played."""
    from ladder.ratings import sanctions
    from ladder.refusal import RefusedError
    from ladder.tournaments import voiding

    with _database() as database:
        try:
            with database.write(_now) as tx:
                voided = sanctions.void(tx, match)
                taken_back = voiding.take_back(tx, match)
        except RefusedError as error:
            if error.reason is sanctions.Refusal.NO_RESULT:
                refuse(f"Match {match} has no result: it is still open, or ended void.")
            refuse(f"There is no match {match}.")
        typer.echo(f"Match {match} {'was already' if voided.was_already else 'is now'} void.")
        if taken_back.title:
            typer.echo("Its tournament's title no longer qualifies, and is taken back.")
        if taken_back.bonuses:
            typer.echo(f"Tournament bonuses taken back: {taken_back.bonuses}.")
        # Also when it was void before, so that running this again finishes an interrupted run.
        if voided.ladder:
            _rebuild(database, voided.ladder)


@app.command()
def ban(player: PlayerArgument) -> None:
    """Take a player off the ladders and out of the queue. Their games stop counting for anyone."""
    _set_ban(player, banned=True)


@app.command()
def unban(player: PlayerArgument) -> None:
    """Let a banned player back, with the ratings that they had."""
    _set_ban(player, banned=False)


@app.command()
def rebuild() -> None:
    """Recompute every rating and season score from the results, and correct any that differs."""
    with _database() as database:
        _rebuild(database, None)


def _set_ban(who: str, *, banned: bool) -> None:
    from ladder.ratings import sanctions
    from ladder.refusal import RefusedError
    from tgbot.language.text import tidy

    with _database() as database:
        try:
            with database.write(_now) as tx:
                outcome = sanctions.set_ban(tx, who, banned=banned)
        except RefusedError:
            refuse(
                f"There is no player {who!r}. Give the number from `makao ladder export`, "
                "@username, or tg: and a Telegram id."
            )
    if banned:
        state = "was already banned" if outcome.was_already else "is now banned"
    else:
        state = "was not banned" if outcome.was_already else "is no longer banned"
    typer.echo(f"Player {outcome.player_id} ({tidy(outcome.name or '') or 'no name'}) {state}.")


def _rebuild(database: "Database", ladder: str | None) -> None:
    from ladder.ratings import ladders
    from ladder.ratings import rebuild as rebuilding
    from ladder.seasons import rebuild as seasons
    from tgbot.cli.progress import progress_bar

    with database.read() as session:
        total = rebuilding.count_results(session, ladder)
    with progress_bar() as bar:
        task = bar.add_task("Results", total=total)

        def advance(results: int) -> None:
            bar.advance(task, results)

        if ladder:
            done = rebuilding.rebuild(database, ladder, advance)
        else:
            done = rebuilding.rebuild_all(database, advance)
    group_id = ladders.group_id(ladder) if ladder else None
    scores = seasons.rebuild(database, group_id) if group_id or not ladder else 0
    typer.echo(f"Results replayed: {done.results:,}. Ratings: {done.ratings:,}.")
    if done.corrected_ratings or done.corrected_placings:
        typer.echo(
            f"Ratings corrected: {done.corrected_ratings:,}. "
            f"Entries in players' histories corrected: {done.corrected_placings:,}."
        )
    else:
        typer.echo("All of them equal the live figures.")
    if scores:
        typer.echo(f"Season scores corrected: {scores:,}.")


@contextmanager
def _database() -> Iterator["Database"]:
    from ladder import migrations
    from tgbot.process.storage import existing_database, sandbox_hint
    from tgbot.runtime.settings import SetupError, load_settings

    try:
        settings = load_settings()
        with existing_database(settings) as database:
            if "database_url" not in settings.model_fields_set and (hint := sandbox_hint()):
                typer.echo(f"Using {database.file}. {hint}", err=True)
            if not migrations.revisions(database).is_current:
                refuse("The database is from an older release. Start the bot once to upgrade it.")
            yield database
    except SetupError as error:
        refuse(error)


def _now() -> datetime:
    return datetime.now(UTC)
