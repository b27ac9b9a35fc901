from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError, InternalError

from ladder.due import Heartbeat
from ladder.storage.database import LOG_BYTES_KEPT, Database
from tests.harness.clock import START


def test_writers_on_separate_connections_lose_no_update(database, database_url):
    def add_seconds(_):
        with closing(Database(database_url)) as own:
            for _ in range(15):
                with own.write(lambda: START) as tx:
                    tx.session.get(Heartbeat, 1).at += timedelta(seconds=1)

    with database.write(lambda: START) as tx:
        tx.insert(Heartbeat(at=START))
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(add_seconds, range(3)))
    with database.read() as session:
        assert session.get(Heartbeat, 1).at == START + timedelta(seconds=45)


def test_a_write_that_is_refused_stores_nothing_and_leaves_no_doubt(database):
    def write_a_bad_row():
        with database.write(lambda: START) as tx:
            tx.insert(Heartbeat(id=1, at=START))
            tx.session.add(Heartbeat(id=2, at=None))

    with pytest.raises(IntegrityError):
        write_a_bad_row()
    assert not database.has_uncertain_commit
    with database.read() as session:
        assert session.get(Heartbeat, 1) is None


def test_a_read_stores_nothing(database):
    with suppress(InternalError), database.read() as session:
        session.add(Heartbeat(at=START))
        session.flush()
    with database.read() as session:
        assert session.get(Heartbeat, 1) is None


def test_postgresql_keeps_its_plans_from_one_read_to_the_next(database):
    if database.file:
        pytest.skip("needs PostgreSQL")
    for _ in range(10):
        with database.read() as session:
            session.get(Heartbeat, 1)
    with database.read() as session:
        prepared = session.scalars(text("SELECT statement FROM pg_prepared_statements")).all()
    assert any("FROM heartbeat" in statement for statement in prepared)


def test_a_log_that_grew_during_a_long_read_shrinks_after_it(tmp_path):
    log = tmp_path / "makao.db-wal"
    with closing(Database(f"sqlite:///{tmp_path / 'makao.db'}")) as database:

        def write(statement):
            with database.write(lambda: START) as tx:
                tx.session.execute(text(statement))

        database.let_readers_in()
        write("CREATE TABLE ballast (weight)")
        with database.read() as session:
            session.execute(text("SELECT * FROM ballast")).all()
            write(f"INSERT INTO ballast VALUES (zeroblob({LOG_BYTES_KEPT + 2**20}))")
        assert log.stat().st_size > LOG_BYTES_KEPT
        for _ in ("folds the log in", "starts it again"):
            write("INSERT INTO ballast VALUES (1)")
        assert log.stat().st_size <= LOG_BYTES_KEPT
