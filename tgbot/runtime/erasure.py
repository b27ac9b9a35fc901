"""Removes what SQLite's files would keep of a forgotten player: the log and the upgrade copies."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from ladder import inbox
from ladder.players import PlayerInfo
from ladder.storage.files import UPGRADE_COPY_LIFE, upgrade_copies
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

_RETRY_SECONDS = 1


class Erasure:
    def __init__(self, file: Path, store: Store, clock: Clock, tasks: Tasks) -> None:
        self._file = file
        self._store = store
        self._clock = clock
        self._tasks = tasks

    def start(self) -> None:
        self._store.events.on(PlayerInfo, self._note_forgotten)
        self._purge_log(self._clock.now())  # a crash may have come between erasing and purging
        for copy in upgrade_copies(self._file):
            age = datetime.now(UTC) - datetime.fromtimestamp(copy.stat().st_mtime, UTC)
            left = max(0, (UPGRADE_COPY_LIFE - age).total_seconds())
            self._clock.call_later(left, partial(copy.unlink, missing_ok=True))

    def _note_forgotten(self, player: PlayerInfo) -> None:
        if player.telegram_id is None:
            self._purge_log(self._clock.now())

    def _purge_log(self, erased_at: datetime) -> None:
        self._tasks.spawn(self._try_to_purge(erased_at))

    async def _try_to_purge(self, erased_at: datetime) -> None:
        """An update in the inbox carries its sender's name, and a long read pins the log."""
        is_in_inbox = await self._store.read(inbox.has_any_until, erased_at)
        if not await self._store.empty_log() or is_in_inbox:
            self._clock.call_later(_RETRY_SECONDS, partial(self._purge_log, erased_at))
