"""The schema's history, applied at start."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from ladder.database import Database


def config(connection: Connection) -> Config:
    settings = Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return settings


def upgrade(database: Database) -> None:
    with database.engine.execution_options(writes=True).begin() as connection:
        command.upgrade(config(connection), "head")
