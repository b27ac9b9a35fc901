"""The schema's history, applied at start."""

import logging
from dataclasses import dataclass
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from ladder.storage import backup, files
from ladder.storage.database import Database

log = logging.getLogger(__name__)


class NewerSchemaError(Exception):
    """The database has a revision that this release does not know."""


@dataclass(frozen=True)
class Revisions:
    stored: str | None
    """None in a database that has never been migrated."""
    newest: str

    @property
    def is_current(self) -> bool:
        return self.stored == self.newest


def config(connection: Connection) -> Config:
    settings = Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return settings


def revisions(database: Database) -> Revisions:
    with database.engine.connect() as connection:
        stored = MigrationContext.configure(connection).get_current_revision()
        history = ScriptDirectory.from_config(config(connection)).walk_revisions()
    known = [script.revision for script in history]
    if stored is not None and stored not in known:
        raise NewerSchemaError(stored)
    return Revisions(stored, newest=known[0])


def upgrade(database: Database, *, keeps_copy: bool = True) -> None:
    """Bring the schema up to date in one transaction. A SQLite file is copied first."""
    found = revisions(database)
    if keeps_copy and database.file and found.stored and not found.is_current:
        copy = files.upgrade_copy(database.file, found.newest)
        backup.copy(database, copy)
        log.info("Copied the database to %s before upgrading it", copy)
    database.let_readers_in()
    if not found.is_current:
        with database.migrating() as connection:
            command.upgrade(config(connection), "head")
