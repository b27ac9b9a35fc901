"""Carries each commit's changes to the other workers by NOTIFY, in the order of the commits."""

import asyncio
import logging
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.exc import OperationalError

from ladder import endings, roster
from ladder.matches import reloading
from ladder.matches.views import MatchChanged
from ladder.storage.database import Database, Transaction
from tgbot.cluster.parcels import pack, unpack
from tgbot.matches.running_matches import RunningMatches
from tgbot.runtime.events import Events
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store

if TYPE_CHECKING:
    from psycopg import AsyncConnection

log = logging.getLogger(__name__)

_CHANNEL = "makao"
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("payload")))
# A payload holds under 8,000 bytes.
_PIECE = 7_900
_ECHO = "echo"


class Announcer:
    """The sending half of the relay, which runs inside each transaction."""

    def __init__(self, share: Share, events: Events) -> None:
        self._share = share
        self._events = events
        self.sent = 0
        """The number of transactions that had something to tell."""

    def __call__(self, tx: Transaction) -> None:
        """Each piece of the text is labelled with the number of pieces that follow it."""
        text = pack(tx, self._share.shards, self._events.kinds) or ""
        self.sent += bool(text)
        starts = range(0, len(text), _PIECE)
        for number, start in enumerate(starts, 1):
            _notify(tx, str(len(starts) - number), text[start : start + _PIECE])


class Relay:
    def __init__(
        self, database: Database, store: Store, share: Share, matches: RunningMatches
    ) -> None:
        self._database = database
        self._store = store
        self._share = share
        self._matches = matches
        self._listener: AsyncConnection[Any] | None = None
        self._echoes: dict[str, asyncio.Event] = {}
        self._serials = count()

    async def open(self) -> None:
        from psycopg import AsyncConnection, Error  # it is an optional dependency

        engine = self._database.engine
        _, arguments = engine.dialect.create_connect_args(engine.url)
        try:
            self._listener = await AsyncConnection.connect(**arguments, autocommit=True)
            await self._listener.execute(f"SET idle_session_timeout = 0; LISTEN {_CHANNEL}")
        except Error as error:
            raise OperationalError(None, None, error) from None
        self._share.worker = await self._store.read(roster.own_id)

    async def close(self) -> None:
        if self._listener:
            await self._listener.close()

    async def run(self) -> None:
        """Returns only if the connection is lost, after which changes would be missed."""
        from psycopg import Error

        try:
            await self._listen()
        except Error as error:
            raise OperationalError(None, None, error) from None

    async def _listen(self) -> None:
        assert self._listener
        pieces: list[str] = []
        async for notification in self._listener.notifies():
            label, _, piece = notification.payload.partition(" ")
            if notification.pid == self._share.worker:
                if label == _ECHO and piece in self._echoes:
                    self._echoes.pop(piece).set()
            elif label != _ECHO:
                pieces.append(piece)
                if label == "0":
                    text, pieces = "".join(pieces), []
                    await self._show_all(text)

    async def catch_up(self) -> None:
        """Wait until all that is committed by now has been shown here."""
        serial = str(next(self._serials))
        echo = self._echoes[serial] = asyncio.Event()
        await self._store.write_unlocked(lambda tx: _notify(tx, _ECHO, serial))
        await echo.wait()

    async def _show_all(self, text: str) -> None:
        kinds = [*self._store.events.kinds, MatchChanged]
        try:
            for change in unpack(text, self._share.shards, kinds):
                self._store.events.publish(*await self._looked_up(change))
        except OperationalError:
            raise
        except Exception:
            log.exception("Could not show what another worker has changed")

    async def _looked_up(self, change: object) -> list[object]:
        if not isinstance(change, MatchChanged):
            return [change]
        shown: list[object] = [change]
        if self._matches.find(change.id) or not self._share.shards.isdisjoint(change.shards):
            for update in await self._store.read(reloading.updates, [change.id]):
                # The end has a parcel of its own, and must be shown once.
                if not update.match.is_over or update.version == change.version:
                    shown.append(replace(update, is_broadcast=change.is_broadcast))
                    if update.match.is_over and update.match.game:
                        shown.append(await self._store.read(endings.ending_of, change.id))
        return shown


def _notify(tx: Transaction, label: str, piece: str) -> None:
    tx.session.connection().execute(_NOTIFY, {"payload": f"{label} {piece}"})
