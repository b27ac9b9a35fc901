"""Looking at, and spoiling, the files of a SQLite database."""

import sqlite3
from contextlib import closing

from ladder.backups import kept
from ladder.storage import files
from tests.harness.stage import Stage

HOUR, DAY = 3600, 86400


def backups(stage: Stage):
    return [c.file for c in kept.copies(stage.database.file) if c.kind is kept.Kind.DAILY]


def names_in(file):
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [name for (name,) in connection.execute("SELECT name FROM players ORDER BY id")]


def lose(file):
    for each in (file, *files.logs(file)):
        each.unlink(missing_ok=True)


def damage(file):
    """Spoils a table that a bot with no games does not read."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        found = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(found, ["earlier_games"]).fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)


async def switch_off(stage):
    await stage.kill()
    stage.database.close()


async def meet(stage, count=1):
    users = stage.people(count, started=True)
    for user in users:
        await stage.say(user, user.private, "/help")
    return users


async def forget(stage, user):
    question = await stage.say(user, user.private, "/forget")
    await stage.press(user, question, "Forget me")
    assert "Done" in question.text
