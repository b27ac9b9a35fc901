"""Without a PostgreSQL server these copy from SQLite to SQLite, and with one in every direction."""

import signal
import sqlite3
import stat
from contextlib import ExitStack, closing
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import count, product
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import (
    BigInteger,
    Boolean,
    Date,
    DateTime,
    Float,
    Integer,
    String,
    insert,
    make_url,
    select,
)
from typer.testing import CliRunner

from ladder import migrations
from ladder.schema import METADATA
from ladder.storage import lock, transfer
from ladder.storage.database import Database
from tests import databases
from tests.databases import execute, postgresql_only
from tests.harness import play
from tests.harness.process import Makao, eventually
from tests.tgbot.test_released_databases import clubs_of_87a6aea, restore, upgrade
from tgbot.cli import app

pytestmark = pytest.mark.database
KINDS = ["sqlite", "postgresql"] if databases.POSTGRES_URL else ["sqlite"]
each_target = pytest.mark.parametrize("kind", KINDS)
each_way = pytest.mark.parametrize(("old_kind", "new_kind"), list(product(KINDS, KINDS)))
SUMMER_TIME = timezone(timedelta(hours=2))
AWKWARD = {
    BigInteger: [-(2**63), 2**63 - 1, 2**53 + 1],
    Integer: [1, 2, 2**31 - 2],
    Float: [0.1 + 0.2, 1e-300, 1500.0],
    Boolean: [True, False, True],
    Date: [date(2028, 2, 29), date.min, date.max],
    DateTime: [
        datetime(2027, 10, 31, 2, 30, 0, 1, SUMMER_TIME),
        datetime(2027, 10, 31, 1, 30, tzinfo=UTC),
        datetime(1970, 1, 1, tzinfo=UTC),
    ],
    # None is a member of an enum, a countdown or a snapshot, so the bot would call all damaged.
    String: ["a\t\\N\r\n\\.\n'%s :x", '{"b": 1,  "Ő": "🂡\\u0000"}', ""],
}


@pytest.fixture
def empty(tmp_path, monkeypatch):
    """Makes the address of a new database of a kind."""
    monkeypatch.chdir(tmp_path)
    numbers = count()
    with ExitStack() as stack:

        def make(kind):
            if kind == "sqlite":
                return f"sqlite:///{tmp_path}/{next(numbers)}.db"
            return stack.enter_context(databases.throwaway())

        yield make


@pytest.fixture
def club(tmp_path):
    """With open games, offers, tournaments and closed seasons."""
    upgrade(path := restore("database-87a6aea.sql", tmp_path))
    return f"sqlite:///{path}"


def makao(url, *arguments):
    return CliRunner().invoke(app, arguments, env={"MAKAO_DATABASE_URL": url})


def copied(source, target):
    result = makao(source, "copy", target)
    assert result.exit_code == 0, result.output
    return target


def refusal(source, target):
    result = makao(source, "copy", target)
    assert result.exit_code == 2, result.output
    return result.output.splitlines()[-1]


def contents(url):
    with closing(Database(url)) as database, database.engine.connect() as connection:
        tables = map(transfer.as_stored, METADATA.sorted_tables)
        return {table.name: set(connection.execute(select(table))) for table in tables}


def fill_every_column(url):
    """Three rows in each table, whose keys match those of their parents."""

    def value(column, n):
        if column.nullable and n == 2:
            return None
        kind = getattr(column.type, "impl_instance", column.type)
        return next(values for known, values in AWKWARD.items() if isinstance(kind, known))[n]

    with closing(Database(url)) as database:
        migrations.upgrade(database)
        with database.migrating() as connection:
            for table in map(transfer.as_stored, METADATA.sorted_tables):
                original = METADATA.tables[table.name].c
                rows = [{c.name: value(c, n) for c in original} for n in range(3)]
                connection.execute(insert(table), rows)


def damage(url, statement):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection, connection:
        assert connection.execute(statement).rowcount


@each_way
def test_every_column_of_every_table_arrives_as_it_was(empty, old_kind, new_kind, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH", 2)
    fill_every_column(source := empty(old_kind))
    before = contents(source)
    assert {len(rows) for rows in before.values()} == {3}
    monkeypatch.setenv("PGTZ", "America/St_Johns")

    assert contents(copied(source, empty(new_kind))) == before == contents(source)


@each_target
async def test_a_game_that_was_open_is_played_to_its_end_on_the_copy(club, empty, kind):
    source = copied(club, empty(KINDS[-1])) if kind == "sqlite" else club
    stage, users, (group, _) = clubs_of_87a6aea("unused.db")
    stage._settings["database_url"] = target = copied(source, empty(kind))
    for sheet in ("ratings", "results"):
        old, new = (makao(url, "ladder", "export", sheet).stdout for url in (club, target))
        assert (old, "Anna" in old) == (new, True)

    async with stage:
        pair = users[6:8]
        assert play.match_of(stage, pair[0]).id == 15
        for user in pair:
            await play.open_hand(stage, user, group)
        await play.play_out(stage, pair, group, until=lambda: not play.match_of(stage, pair[0]))
        (newcomer,) = stage.people(1)
        await stage.say(newcomer, newcomer.private, "/play standard")
        assert play.match_of(stage, newcomer).id > 17
    assert execute(target, "SELECT ending FROM results WHERE match_id = 15") == [("played_out",)]


@each_target
@pytest.mark.parametrize("kept", ["id = 1", "id = 0"])
def test_the_id_of_a_deleted_offer_is_not_given_to_another(club, empty, kind, kept):
    [(last,)] = execute(club, "SELECT max(id) FROM offers")
    offer = METADATA.tables["offers"]
    with closing(Database(club)) as database, database.engine.connect() as connection:
        values = connection.execute(select(offer)).mappings().first()
    for statement in ("UPDATE tickets SET offer = NULL", "DELETE FROM offer_parties"):
        execute(club, statement)
    damage(club, f"DELETE FROM offers WHERE NOT {kept}")

    target = copied(copied(club, empty(KINDS[-1])), empty(kind))

    with closing(Database(target)) as database, database.migrating() as connection:
        again = {name: value for name, value in values.items() if name != "id"}
        assert connection.execute(insert(offer), again).inserted_primary_key == (last + 1,)


@each_way
async def test_a_killed_copy_loses_nothing_and_is_simply_run_again(
    club, empty, tmp_path, old_kind, new_kind
):
    damage(
        club,
        "INSERT INTO uploads WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n"
        " WHERE i < 40000) SELECT i, hex(randomblob(100)) FROM n",
    )
    source, target = copied(club, empty(old_kind)), empty(new_kind)
    before = contents(source)

    def has_written_a_megabyte():
        if new_kind == "sqlite":
            file = Path(target.removeprefix("sqlite:///"))
            return file.exists() and file.stat().st_size > 2**20
        return execute(target, "SELECT pg_database_size(current_database())")[0][0] > enough

    if new_kind == "postgresql":
        enough = execute(target, "SELECT pg_database_size(current_database())")[0][0] + 4 * 2**20
    async with Makao(tmp_path, "copy", target, database_url=source) as first:
        await eventually(lambda: has_written_a_megabyte() or first.exit_code is not None)
        assert await first.stop(signal.SIGKILL) == -signal.SIGKILL, first.output

    assert contents(copied(source, target)) == before == contents(source)


@each_target
def test_it_never_writes_over_data(club, empty, kind):
    source, foreign = copied(club, empty(kind)), empty(kind)
    execute(foreign, "CREATE TABLE recipes AS SELECT 'lecsó' AS name")
    before = contents(source)

    for old, new in ((source, source), (club, source), (source, club), (source, foreign)):
        assert "has tables already" in refusal(old, new)

    assert contents(source) == before == contents(club)
    assert execute(foreign, "SELECT name FROM recipes") == [("lecsó",)]


def test_a_file_that_is_something_else_is_left_alone(club, empty):
    notes = Path("notes.txt")
    notes.write_text("Buy milk. " * 50)
    notes.chmod(0o644)
    assert "(URL) cannot be used: file is not a database" in refusal(club, "sqlite:///notes.txt")
    assert (notes.read_text(), stat.S_IMODE(notes.stat().st_mode)) == ("Buy milk. " * 50, 0o644)
    for end in ("-wal", "-journal", ".lock"):
        assert "own use" in refusal(club, club + end)
    assert "Cannot write" in refusal(club, "sqlite:///nowhere/new.db")
    assert refusal(club, "new.db").startswith("makao: URL is wrong: write sqlite:///")


@each_target
def test_a_running_bot_on_either_side_stops_it(club, empty, kind):
    source, target = copied(club, empty(kind)), empty(kind)
    for url, reason in ((source, "The bot is running"), (target, "running on this database (URL)")):
        with closing(Database(url)) as database, lock.hold(database):
            assert reason in refusal(source, target)
    copied(source, target)


@each_target
def test_no_bot_can_start_on_either_side_meanwhile(club, empty, kind, monkeypatch):
    source, target, taken = copied(club, empty(kind)), empty(kind), []

    def look(_old, _new, table, _advance):
        for url in (source, target) if table.name == "players" else ():
            with closing(Database(url)) as database:
                taken.append(lock.is_taken(database))

    monkeypatch.setattr(transfer, "compare_rows", look)
    copied(source, target)
    assert taken == [True, True]


@each_target
def test_what_a_command_writes_meanwhile_does_not_tear_the_copy(club, empty, kind, monkeypatch):
    source, compare = copied(club, empty(kind)), transfer.compare_rows
    with closing(Database(source)) as database:
        database.let_readers_in()
    before = contents(source)

    def ban_and_compare(*arguments):
        execute(source, "UPDATE players SET banned = true")
        compare(*arguments)

    monkeypatch.setattr(transfer, "compare_rows", ban_and_compare)
    assert contents(copied(source, empty("sqlite"))) == before != contents(source)


def test_a_source_that_is_missing_empty_older_or_newer_is_refused(empty, club):
    source, target = empty("sqlite"), "sqlite:///new.db"
    assert "There is no database" in refusal(source, target)
    execute(source, "VACUUM")
    assert "It must name the one to copy" in refusal(source, target)
    with closing(Database(source)) as database, database.migrating() as connection:
        command.upgrade(migrations.config(connection), "0003")
    assert "Start the bot once" in refusal(source, target)
    damage(club, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer release" in refusal(club, target)
    assert not Path("new.db").exists()


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("sqlite", "created_at = 'soon'", "soon"),
        ("sqlite", "host_id = 999", "FOREIGN KEY"),
        *(
            pytest.param("postgresql", change, cause, marks=postgresql_only)
            for change, cause in [
                ("host_id = 999", "foreign key"),
                ("snapshot = snapshot || char(0)", "NUL"),
                ("turn = 5000000000", "out of range"),
                ("turn = 1.5", "integer"),
                ("snapshot = x'ff00'", "reads differently"),
            ]
        ),
    ],
)
def test_a_row_that_cannot_be_carried_over_is_named_and_nothing_is_kept(
    club, empty, kind, change, cause
):
    sound, target = copied(club, empty("sqlite")), empty(kind)
    damage(club, f"UPDATE matches SET {change} WHERE id = 15")

    line = refusal(club, target)

    assert line.startswith("makao: The row of matches with id 15 cannot be copied: ")
    assert (cause in line, "hands" in line) == (True, False), line
    copied(sound, target)


@each_target
@pytest.mark.parametrize(
    "fault",
    ["UPDATE ratings SET peak = peak + 1e-9", "DELETE FROM ratings WHERE player_id = 2"],
)
def test_a_copy_that_differs_is_not_kept(club, empty, kind, fault, monkeypatch):
    target, copy_rows = empty(kind), transfer.copy_rows

    def copy_badly(old, new, table, advance):
        copy_rows(old, new, table, advance)
        new.exec_driver_sql(fault)

    with monkeypatch.context() as patch:
        patch.setattr(transfer, "copy_rows", copy_badly)
        assert "The row of ratings with ladder " in refusal(club, target)
    copied(club, target)


def test_the_copy_is_private_and_the_operator_is_told_what_comes_next(club, empty, tmp_path):
    execute(club, "CREATE TABLE notes (line TEXT)")
    Path("touched.db").touch(0o644)
    total = sum(map(len, contents(club).values()))
    for name in ("new.db", "touched.db"):
        result = makao(club, "copy", f"sqlite:///{name}")
        assert stat.S_IMODE(Path(name).stat().st_mode) == 0o600
        assert f"set MAKAO_DATABASE_URL=sqlite:///{tmp_path / name}" in result.stdout
    assert f"Copied and verified {total:,} rows" in result.stdout
    assert "not the bot's: notes." in result.stdout
    assert result.stderr.count(f"{total}/{total}") == 2


def test_the_files_to_delete_afterwards_are_named(tmp_path):
    source = Database(f"sqlite:///{tmp_path}/old.db")
    migrations.upgrade(source)
    source.close()
    (tmp_path / "old.db.backups").mkdir()
    said = makao(f"sqlite:///{source.file}", "copy", f"sqlite:///{tmp_path}/new.db").output
    assert {str(source.file), f"{source.file}.backups"} <= set(said.split())


@postgresql_only
def test_no_message_shows_the_password(club, empty):
    url = make_url(empty("postgresql"))
    url = url.set(password=url.password or "Secret-Word")
    for address, words in [
        (url.set(database="absent"), "(URL) cannot be used"),
        (url.set(drivername="mysql"), "URL is wrong"),
        (url, "pg_dump"),
        (url, "has tables already"),
    ]:
        output = makao(club, "copy", address.render_as_string(hide_password=False)).output
        assert (words in output, url.password in output) == (True, False), output


@postgresql_only
def test_a_target_that_cannot_hold_every_name_is_refused(club, empty):
    with databases.in_latin1() as target:
        assert "Create it in UTF8" in refusal(club, target)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("sqlite", "disk is full"),
        pytest.param("postgresql", "terminating connection", marks=postgresql_only),
    ],
)
def test_a_full_disk_or_a_lost_server_is_named(club, empty, kind, cause, monkeypatch):
    target, copy_rows = empty(kind), transfer.copy_rows

    def fail_at_the_matches(old, new, table, advance):
        if table.name == "matches" and kind == "sqlite":
            # The migrations leave free pages, which would hold the rest.
            new.exec_driver_sql("CREATE TABLE filler AS SELECT zeroblob(1000000)")
            new.exec_driver_sql("PRAGMA max_page_count = 1")
        elif table.name == "matches":
            own = new.exec_driver_sql("SELECT pg_backend_pid()").scalar()
            execute(target, f"SELECT pg_terminate_backend({own}, 5000)")
        copy_rows(old, new, table, advance)

    with monkeypatch.context() as patch:
        patch.setattr(transfer, "copy_rows", fail_at_the_matches)
        line = refusal(club, target)
    assert (line.startswith("makao: The copy failed: "), cause in line) == (True, True), line
    copied(club, target)
