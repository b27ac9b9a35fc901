"""Whether ephemeral calls use up a group's allowance: as configured, or as found out."""

import logging
from dataclasses import dataclass

from ladder import findings
from ladder.findings import Found
from tgbot.runtime.clock import Clock, Timer
from tgbot.runtime.settings import Settings
from tgbot.runtime.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CostChanged:
    """Whether ephemeral calls count has changed, so tables switch their kind of panel."""


class EphemeralCost:
    """`auto` takes them to count, which is safe either way, unless a recent trial says not."""

    def __init__(self, settings: Settings, store: Store, clock: Clock) -> None:
        self._is_auto = settings.ephemeral == "auto"
        self._store = store
        self._clock = clock
        self._found: Found | None = None
        self._expiry: Timer | None = None
        self.is_counted = settings.ephemeral != "free"
        store.events.on(Found, self._follow)

    @property
    def is_found_free(self) -> bool:
        return self._is_auto and not self.is_counted

    @property
    def is_trial_due(self) -> bool:
        return self._is_auto and not (self._found and self._clock.now() < self._found.next_trial)

    async def load(self) -> None:
        if found := await self._store.read(findings.latest):
            self._follow(found)

    def find(self, name: str) -> None:
        """Act on a finding at once. The other workers hear of it when it is stored."""
        log.info("New finding: %s", name)
        self._store.write_later(findings.keep, name)
        self._follow(Found(name, self._clock.now()))

    def _follow(self, found: Found) -> None:
        if not self._is_auto:
            return
        self._found, now = found, self._clock.now()
        if self._expiry:
            self._expiry.cancel()
        free_for = ((found.free_until or now) - now).total_seconds()
        if free_for > 0:
            self._expiry = self._clock.call_later(free_for, lambda: self._switch(is_counted=True))
        self._switch(is_counted=free_for <= 0)

    def _switch(self, *, is_counted: bool) -> None:
        if is_counted != self.is_counted:
            self.is_counted = is_counted
            self._store.events.publish(CostChanged())
