from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError

from ladder import migrations
from ladder.schema import METADATA
from ladder.storage.database import Database
from tests import databases

pytestmark = pytest.mark.database


@pytest.fixture
def old_url():
    """A database of the first revision, with a row in it."""
    with databases.throwaway() as url:
        with closing(Database(url)) as database, database.engine.begin() as connection:
            command.upgrade(migrations.config(connection), "0001")
        databases.execute(url, "INSERT INTO heartbeat VALUES (7, '2027-03-01 18:00:00')")
        yield url


def test_the_migrations_build_exactly_the_models(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_an_upgrade_keeps_the_rows_and_first_copies_a_file(old_url):
    with closing(Database(old_url)) as database:
        migrations.upgrade(database)
        found = migrations.revisions(database)
    assert found.is_current
    assert databases.execute(old_url, "SELECT id FROM heartbeat") == [(7,)]
    if database.file:
        copy = f"{old_url}.before-{found.newest}"
        assert databases.execute(copy, "SELECT * FROM alembic_version") == [("0001",)]
        assert databases.execute(copy, "SELECT id FROM heartbeat") == [(7,)]
        assert databases.execute(old_url, "PRAGMA journal_mode") == [("wal",)]


def test_an_upgrade_that_fails_half_way_changes_nothing(old_url):
    databases.execute(old_url, "CREATE TABLE tournaments (in_the_way INTEGER)")
    with closing(Database(old_url)) as database:
        before = inspect(database.engine).get_table_names()
        with pytest.raises(DBAPIError):
            migrations.upgrade(database)
        assert migrations.revisions(database).stored == "0001"
        assert inspect(database.engine).get_table_names() == before


@databases.sqlite_only
def test_a_new_or_current_file_is_not_copied(database):
    migrations.upgrade(database)
    assert not list(database.file.parent.glob("*.before-*"))
