"""`makao restore`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ladder.storage import files
from ladder.storage.errors import reason
from tgbot.cli.refusal import refuse

if TYPE_CHECKING:
    from ladder.backups.summary import Summary


def restore(
    backup: Annotated[
        Path | None, typer.Argument(help="The file to put back.", show_default="choose from a list")
    ] = None,
    *,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask to confirm.")] = False,
) -> None:
    """Put a backup in the place of the SQLite database. Stop the bot first."""
    from alembic.util import CommandError

    from ladder.backups.restoring import RestoreError
    from ladder.storage.backup import READ_ERRORS
    from tgbot.process.storage import file_to_replace
    from tgbot.runtime.settings import SetupError, load_settings

    try:
        with file_to_replace(load_settings()) as database:
            source = _find(backup, database) if backup else _choose(database)
            try:
                _restore(source, database, asks=not yes)
            except (RestoreError, OSError, CommandError, *READ_ERRORS) as error:
                why = getattr(error, "strerror", None) or reason(error)
                refuse(f"Cannot restore {source}: {why}. The database is as it was.")
    except SetupError as error:
        refuse(error)


def _restore(source: Path, database: Path, *, asks: bool) -> None:
    from ladder.backups import restoring
    from tgbot.language.text import tidy

    typer.echo(f"Checking {source}")
    with restoring.prepared(source, database, datetime.now(UTC)) as ready:
        typer.echo(f"The backup:    {_describe(ready.contents)}")
        typer.echo(f"The database:  {_describe_file(database)}")
        if ready.erased:
            typer.echo(f"Players forgotten since the backup, who stay forgotten: {ready.erased}.")
        if ready.voided:
            typer.echo(f"Its open games that have ended since, and are void: {ready.voided}.")
        if ready.owners:
            typer.echo(f"The owners will be: {', '.join(map(tidy, ready.owners))}.")
        if asks:
            typer.confirm("Replace the database, and undo all since the backup?", abort=True)
        replaced = restoring.put_in_place(ready, database, datetime.now(UTC))
    typer.echo("Restored. Start the bot.")
    if not ready.owners:
        typer.echo("Nobody has claimed it. For a link: makao setup")
    if replaced.stat().st_size:
        typer.echo(f"To undo this within {files.COPY_LIFE.days} days: makao restore {replaced}")


def _find(backup: Path, database: Path) -> Path:
    """A bare name, as the list shows it, is also looked for where the bot keeps its copies."""
    places = Path(), files.backups_folder(database), database.parent
    found = next((place / backup for place in places if (place / backup).is_file()), None)
    if found is None:
        refuse(f"There is no file {backup}. Without one, this command lists the backups.")
    if database.exists() and found.samefile(database):
        refuse(f"{backup} is the database itself.")
    return found


def _choose(database: Path) -> Path:
    from ladder.backups import kept

    upgrades = (file for file in files.upgrade_copies(database) if file.suffix != ".partial")
    made_at = {copy.file: copy.at for copy in kept.copies(database)}
    made_at |= {file: datetime.fromtimestamp(file.stat().st_mtime, UTC) for file in upgrades}
    newest_first = sorted(made_at, key=made_at.__getitem__, reverse=True)
    choices = [file for file in newest_first if file.stat().st_size]
    if not choices:
        refuse(f"There is no backup in {files.backups_folder(database)}. Name a file to restore.")
    for number, file in enumerate(choices, 1):
        typer.echo(f"{number:>2}  {file.name:<28} {_describe_file(file)}")
    numbered = {str(number): file for number, file in enumerate(choices, 1)}
    while (answer := typer.prompt("Which one? (Ctrl-C stops)").strip()) not in numbered:
        typer.echo(f"Give a number from 1 to {len(choices)}.")
    return numbered[answer]


def _describe_file(file: Path) -> str:
    from ladder.backups import summary
    from ladder.storage.backup import READ_ERRORS

    if not (file.exists() and file.stat().st_size):
        return "there is none"
    try:
        return _describe(summary.of_file(file))
    except READ_ERRORS as error:
        return f"cannot be read ({reason(error)})"


def _describe(contents: "Summary") -> str:
    when = f"as of {contents.last_beat:%Y-%m-%d %H:%M} UTC" if contents.last_beat else "never run"
    return f"{when}, players: {contents.players:,}, games: {contents.tables:,}"
