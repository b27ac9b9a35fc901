"""Notices trouble, and tells the owners of it."""

import asyncio
import logging
import shutil
from collections import defaultdict, deque
from contextlib import suppress
from math import inf
from pathlib import Path

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from ladder import owners, troubles
from ladder.owners import OwnersChanged
from ladder.players import PlayerInfo
from ladder.storage.database import Transaction
from ladder.troubles import Cause, Trouble, TroubleOver
from ladder.unreadable import Unreadable
from tgbot.delivery.chat_events import FloodWait
from tgbot.delivery.jobs import Address, Priority
from tgbot.language import speak
from tgbot.owner import alert_screens
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.timekeeper import Tick

log = logging.getLogger(__name__)

_CHECK_SECONDS = 60
_FLOODS_IN_A_RUN = 10
_RUN_SECONDS = 600
_MEGABYTE = 10**6
_LEAST_FREE = 200 * _MEGABYTE
_PLENTY_FREE = 2000 * _MEGABYTE
_LEAST_FREE_SHARE = 0.05
# A disk that hovers at the limit must not be reported again and again.
_RECOVERY_MARGIN = 1.25


class Alerts:
    def __init__(self, services: Services, database_file: Path | None) -> None:
        self._services = services
        self._store = services.store
        self._file = database_file
        self._checked_at = -inf
        self._floods: deque[float] = deque(maxlen=_FLOODS_IN_A_RUN)
        self._damaged: set[Unreadable] = set()
        self._unstored: dict[tuple[Cause, str], Trouble | TroubleOver] = {}
        self._told_directly: dict[Cause, set[int]] = defaultdict(set)
        self._flushing = asyncio.Lock()

    def register(self, routes: Routes) -> None:
        routes.notice(troubles.BEGUN, alert_screens.begun, Priority.MESSAGE)
        routes.notice(troubles.OVER, alert_screens.over)
        events = self._services.events
        events.on(Trouble, self._report)
        events.on(TroubleOver, self._report)
        events.on(Unreadable, self._note_damage)
        events.on(FloodWait, self._note_flood)
        events.on(OwnersChanged, lambda _: self._services.tasks.spawn(self._check()))
        events.on(Tick, self._check_if_due)

    def _note_damage(self, row: Unreadable) -> None:
        if row not in self._damaged:
            self._damaged.add(row)
            self._report(_damage(row))

    def _note_flood(self, _: FloodWait) -> None:
        now = self._services.clock.seconds()
        self._floods.append(now)
        if len(self._floods) == _FLOODS_IN_A_RUN and now - self._floods[0] <= _RUN_SECONDS:
            self._floods.clear()
            self._report(Trouble(Cause.FLOODS))

    def _check_if_due(self, _: Tick) -> None:
        now = self._services.clock.seconds()
        if now - self._checked_at >= _CHECK_SECONDS:
            self._checked_at = now
            self._services.tasks.spawn(self._check())

    async def _check(self) -> None:
        """Also tells a new owner of what still stands, and stores what could not be stored."""
        for row in self._damaged:
            self._keep(_damage(row))
        try:
            standing = await self._store.read_when_idle(troubles.standing)
        except OperationalError:
            return  # the timekeeper meets the same failure, and logs it
        if self._file:
            was_full = any(trouble.cause is Cause.DISK for trouble in standing)
            self._check_disk(self._file, was_full=was_full or Cause.DISK in self._told_directly)
        if standing or self._unstored:
            await self._flush()

    def _check_disk(self, file: Path, *, was_full: bool) -> None:
        """A backup or an upgrade needs room for another copy of the database."""
        disk = shutil.disk_usage(file.parent)
        reserve = min(max(disk.total * _LEAST_FREE_SHARE, _LEAST_FREE), _PLENTY_FREE)
        needed = reserve + file.stat().st_size
        if disk.free < needed:
            self._keep(Trouble(Cause.DISK, f"{disk.free // _MEGABYTE} MB"))
        elif was_full and disk.free >= needed * _RECOVERY_MARGIN:
            self._keep(TroubleOver(Cause.DISK))

    def _keep(self, news: Trouble | TroubleOver) -> None:
        self._unstored[news.cause, news.subject if isinstance(news, Trouble) else ""] = news

    def _report(self, news: Trouble | TroubleOver) -> None:
        self._keep(news)
        self._services.tasks.spawn(self._flush())

    async def _flush(self) -> None:
        async with self._flushing:
            batch, self._unstored = self._unstored, {}
            try:
                await self._store.write_when_idle(self._write, list(batch.values()))
            except OperationalError as error:
                log.warning("An alert could not be stored: %s", error.orig)
                self._unstored = batch | self._unstored
                await self._tell_directly([it for it in batch.values() if isinstance(it, Trouble)])
            else:
                self._told_directly.clear()

    def _write(self, tx: Transaction, batch: list[Trouble | TroubleOver]) -> None:
        for news in batch:
            told = self._told_directly.get(news.cause, ())
            if isinstance(news, Trouble):
                troubles.note(tx, news, told)
            else:
                troubles.end(tx, news.cause, told)
        troubles.tell(tx, [owner.id for owner in self._owners(tx.session)])

    def _owners(self, session: Session) -> list[PlayerInfo]:
        """One who has blocked the bot is told when they are back."""
        everyone = owners.everyone(session, self._services.settings.owners)
        return [owner for owner in everyone if owner.reachable]

    async def _tell_directly(self, unstored: list[Trouble]) -> None:
        """A full disk refuses the notice that would tell of it, but can still be read."""
        with suppress(OperationalError):
            for owner in await self._store.read(self._owners):
                for trouble in unstored:
                    await self._send_if_untold(owner, trouble)

    async def _send_if_untold(self, owner: PlayerInfo, trouble: Trouble) -> None:
        told = self._told_directly[trouble.cause]
        told |= await self._store.read(troubles.told_of, trouble)
        if owner.telegram_id and owner.id not in told:
            told.add(owner.id)
            screen = alert_screens.alert(trouble.cause, trouble.detail, speak(owner.language))
            self._services.replies.send(Address(owner.telegram_id), screen)


def _damage(row: Unreadable) -> Trouble:
    name = f"{row.table} {row.id}"
    return Trouble(Cause.DAMAGE, name, name)
