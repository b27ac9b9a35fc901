"""Throwaway databases: SQLite files, or on the PostgreSQL server of MAKAO_TEST_POSTGRES_URL."""

import os
import shutil
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest
from sqlalchemy import create_engine, event, make_url

from ladder import migrations
from ladder.storage.database import Database

POSTGRES_URL = os.environ.get("MAKAO_TEST_POSTGRES_URL")
IS_CLUSTER = bool(os.environ.get("MAKAO_TEST_CLUSTER"))
"""Every stage then has two workers."""
sqlite_only = pytest.mark.skipif(bool(POSTGRES_URL), reason="it is about SQLite files")
postgresql_only = pytest.mark.skipif(not POSTGRES_URL, reason="MAKAO_TEST_POSTGRES_URL is not set")
# Every commit waits for the disk, unless the file is in memory.
_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


@contextmanager
def throwaway(template=None):
    """The address of a new database: an empty one, or a copy of the one at `template`."""
    source = make_url(template).database if template else None
    with (_on_server if POSTGRES_URL else _in_file)(source) as url:
        yield url


def in_latin1():
    return _on_server(None, "ENCODING 'LATIN1' LOCALE 'C'")


@contextmanager
def migrated():
    with throwaway() as url:
        with closing(Database(url)) as database:
            migrations.upgrade(database)
        yield url


def engine_maker():
    """Like `create_engine`, but its engines compile a statement once between them.

    Each test has a new engine, and compiling would be a quarter of its time. The cache goes by
    the dialect object, so they share that too.
    """
    dialects, compiled = {}, {}

    def make(url, **options):
        engine = create_engine(url, execution_options={"compiled_cache": compiled}, **options)
        engine.dialect = dialects.get(engine.name, engine.dialect)
        if engine.name not in dialects:  # only once it has learnt the server's version
            own = {engine.name: engine.dialect}
            event.listen(engine, "engine_connect", lambda _: dialects.update(own))
        return engine

    return make


def execute(url, statement):
    """Run one statement on a connection of its own, outside any transaction."""
    with closing(Database(url)) as database:
        options = {} if database.file else {"isolation_level": "AUTOCOMMIT"}
        with database.engine.connect().execution_options(**options) as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None


@contextmanager
def _in_file(source):
    with TemporaryDirectory(prefix="makao-test-", dir=_MEMORY) as folder:
        path = Path(folder) / "makao.db"
        if source:
            shutil.copy(source, path)
        yield f"sqlite:///{path}"


@contextmanager
def _on_server(source, options=""):
    # Not a schema: advisory locks belong to a database, and tests run side by side.
    name = f"makao_test_{uuid4().hex}"
    execute(POSTGRES_URL, f"CREATE DATABASE {name} TEMPLATE {source or 'template0'} {options}")
    try:
        yield make_url(POSTGRES_URL).set(database=name).render_as_string(hide_password=False)
    finally:
        execute(POSTGRES_URL, f"DROP DATABASE {name} WITH (FORCE)")
