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


def test_a_link_keeps_its_id_and_an_offer_by_it_keeps_its_parties():
    time = "'2027-03-01 18:00:00'"
    with databases.throwaway() as url, closing(Database(url)) as database:
        with database.engine.begin() as connection:
            command.upgrade(migrations.config(connection), "0025")
        for statement in (
            "players (id, name, prefers_private, reachable, banned) "
            "VALUES (1, 'Anna', false, true, false)",
            "challenge_links (id, token, player_id, variant, best_of, ready_until, expires_at) "
            f"VALUES (1, 'old', 1, 'polish', 3, {time}, {time})",
            "offers (id, purpose, kind, variant, options, best_of, link_id, created_at) "
            f"VALUES (4, 'link', 'challenge', 'polish', '{{}}', 3, 1, {time})",
            "offer_parties (offer_id, player_id) VALUES (4, 1)",
        ):
            databases.execute(url, f"INSERT INTO {statement}")
        migrations.upgrade(database, keeps_copy=False)
        new = "INSERT INTO open_invitations (token, variant, best_of) VALUES ('new', 'polish', 1)"
        databases.execute(url, new)
        links = databases.execute(url, "SELECT id, token FROM open_invitations ORDER BY id")
        parties = "SELECT purpose, player_id FROM offers JOIN offer_parties ON offer_id = id"
        assert links == [(1, "old"), (2, "new")]
        assert databases.execute(url, parties) == [("rematch", 1)]
