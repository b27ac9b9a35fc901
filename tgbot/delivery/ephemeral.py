"""Whether ephemeral calls use up a group's allowance: as configured, or as found out."""

import logging
from collections.abc import Callable

from ladder import findings
from tgbot.runtime.settings import Settings
from tgbot.runtime.store import Store

log = logging.getLogger(__name__)


class EphemeralCost:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._is_auto = settings.ephemeral == "auto"
        self._store = store
        self.is_counted = settings.ephemeral in ("counted", "off")
        self.on_found_counted: list[Callable[[], object]] = []
        store.watch(findings.Found, self._note_found)

    @property
    def is_undecided(self) -> bool:
        return self._is_auto and not self.is_counted

    async def load(self) -> None:
        found_at = await self._store.read(findings.found_at, findings.EPHEMERAL_COUNTS)
        self.is_counted |= self._is_auto and found_at is not None

    def find_counted(self) -> None:
        log.warning("Ephemeral messages count toward a group's allowance; tables now allow for it")
        self._store.write_later(findings.keep, findings.EPHEMERAL_COUNTS)
        self._note_found(findings.Found(findings.EPHEMERAL_COUNTS))

    def _note_found(self, found: findings.Found) -> None:
        if self.is_undecided and found.name == findings.EPHEMERAL_COUNTS:
            self.is_counted = True
            for listener in self.on_found_counted:
                listener()
