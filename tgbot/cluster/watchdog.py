"""Ends the session of a worker that froze where the server's own timeouts do not reach."""

import asyncio
import logging
from contextlib import closing

from sqlalchemy.exc import OperationalError

from ladder import roster
from ladder.storage.database import Database
from ladder.storage.errors import reason

log = logging.getLogger(__name__)


async def end_stuck_sessions(database_url: str) -> None:
    """This opens its own connection, since ours may be waiting for a frozen worker's lock."""

    def end() -> list[str]:
        with closing(Database(database_url)) as database, database.read() as session:
            return roster.end_stuck(session)

    try:
        for name in await asyncio.to_thread(end):
            log.warning("Ended the session of “%s”, which had stopped in mid-statement", name)
    except OperationalError as error:
        log.warning("Could not look for frozen workers: %s", reason(error))
