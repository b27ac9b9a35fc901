"""Fails a test in which the running bot has SQLite read a whole table that only ever grows.

With a few rows that costs nothing, and with a million every move waits behind it.
"""

import re
import sqlite3
import threading
from contextlib import contextmanager

from sqlalchemy import Engine, event

from ladder.storage import prepared

_GROWING = (
    "matches|seats|moves|earlier_games|results|placings|players|sightings|season_games"
    "|offers|puzzle_attempts|tournaments|tournament_entrants"
    "|tournament_pairings|arena_games|offer_parties|seasons|season_scores|season_bonuses"
)
_WHOLE_TABLE = re.compile(rf"SCAN ({_GROWING})(_\d+)?\b")
_BY_FLAG_ALONE = re.compile(r"\((banned|voided)=\?(?! AND rowid=)")
_seen, _found = set(), []


def _reads_all(step, statement):
    flag = _BY_FLAG_ALONE.search(step)
    return _WHOLE_TABLE.match(step) or (flag and f"{flag[1]} = 0" in statement)


def _explain(cursor, statement, parameters):
    is_the_bots = threading.current_thread().name.startswith("database")
    reads_rows = "FROM" in statement or "WHERE" in statement
    is_new_query = statement not in _seen and reads_rows
    if is_the_bots and is_new_query and isinstance(cursor, sqlite3.Cursor):
        _seen.add(statement)
        plan = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
        _found.extend(f"{step}: {statement}" for *_, step in plan if _reads_all(step, statement))


@event.listens_for(Engine, "before_cursor_execute")
def _explain_ordinary(_connection, cursor, statement, parameters, _context, is_many):
    if not is_many:
        _explain(cursor, statement, parameters)


def _explain_prepared(cursor, statement, parameters, execute=prepared.execute):
    _explain(cursor, statement, parameters)
    execute(cursor, statement, parameters)


prepared.execute = _explain_prepared


@contextmanager
def none_reads_all_history():
    _found.clear()
    yield
    assert not _found, "\n\n".join(_found)
