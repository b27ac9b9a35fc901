"""Sees that SQLite's log and upgrade copies lose a forgotten player, and no restore revives one."""

import asyncio
import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from ladder import inbox
from ladder.backups import forgotten, summary
from ladder.players import PlayerInfo
from ladder.storage.files import COPY_LIFE, backups_folder, upgrade_copies
from tgbot.runtime.clock import Clock, Timer
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_RETRY_LIST_SECONDS = 600


@dataclass(frozen=True)
class Forgotten:
    """Published, and waited for, before the player is told that it is done."""

    player_id: int
    telegram_id: int | None


class Erasure:
    def __init__(self, file: Path, store: Store, clock: Clock, tasks: Tasks) -> None:
        self._file = file
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._updating_list = asyncio.Lock()
        self._next_update: Timer | None = None
        self._unlisted: dict[int, int | None] = {}

    def start(self) -> None:
        self._store.events.on(PlayerInfo, self._note_forgotten)
        self._store.events.on(Forgotten, self._add_to_list)
        self._tasks.spawn(self._update_list())
        self._purge_log(self._clock.now())  # a crash may have come between erasing and purging
        for copy in upgrade_copies(self._file):
            age = datetime.now(UTC) - datetime.fromtimestamp(copy.stat().st_mtime, UTC)
            left = max(0, (COPY_LIFE - age).total_seconds())
            self._clock.call_later(left, partial(copy.unlink, missing_ok=True))

    async def _add_to_list(self, player: Forgotten) -> None:
        self._unlisted[player.player_id] = player.telegram_id
        await self._update_list()

    async def _update_list(self) -> None:
        async with self._updating_list:
            known, folder = dict(self._unlisted), backups_folder(self._file)
            nameless = await self._store.read(forgotten.nameless)
            origin, now = await self._store.read(summary.origin), self._clock.now()
            try:
                due = await asyncio.to_thread(
                    forgotten.update, folder, nameless | known, origin, now
                )
            except OSError as error:
                log.error("The list of forgotten players cannot be written: %s", error)
                self._update_list_in(_RETRY_LIST_SECONDS)
                return
            for player_id in known:
                del self._unlisted[player_id]
            if due:
                self._update_list_in((due - now).total_seconds())

    def _update_list_in(self, seconds: float) -> None:
        if self._next_update:
            self._next_update.cancel()
        self._next_update = self._clock.call_later(
            seconds, lambda: self._tasks.spawn(self._update_list())
        )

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
