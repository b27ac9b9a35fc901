"""One visible page's claim to a player's attention, during which the chat rests."""

from math import inf

from ladder.storage.database import Transaction
from tgbot.matches.attendance import AttendsElsewhere
from tgbot.matches.running_match import RunningMatch

LEASE_SECONDS = 12
# A page that reconnects at once should not make the chat call its player.
_GRACE_SECONDS = 2
# Other workers are told less often, since each telling is a commit.
_TELL_WORKERS_SECONDS = 20


class Attention:
    def __init__(self, running: RunningMatch, player_id: int) -> None:
        self._running = running
        self._player_id = player_id
        self._holds_until = self._told_at = -inf

    def renew(self, *, is_heard: bool = True) -> None:
        """On each heartbeat of a visible page, and unheard when one is led to the match."""
        now = self._running.clock.seconds()
        self._holds_until = now + LEASE_SECONDS
        self._running.attendance.lease(self._player_id, self, LEASE_SECONDS)
        if now - self._told_at >= _TELL_WORKERS_SECONDS:
            self._told_at = now
            self._tell_workers(_TELL_WORKERS_SECONDS + LEASE_SECONDS)
        self.was_shown(self._running.match.prompt)
        if is_heard:
            self._confirm_turn()

    def end(self) -> None:
        if self._is_held:
            self._confirm_turn()
            self._holds_until = self._told_at = -inf
            self._running.attendance.lease(self._player_id, self, _GRACE_SECONDS)
            self._tell_workers(_GRACE_SECONDS)

    def was_shown(self, prompt: int) -> None:
        """A computer still waits for the board while anyone at its table goes by that."""
        running, mover = self._running, self._running.match.mover
        if mover and self._is_held and (running.do_all_attend if mover.level else self._is_mover):
            running.was_shown(prompt)

    def _confirm_turn(self) -> None:
        if self._is_mover:
            self._running.unconfirmed = None

    @property
    def _is_mover(self) -> bool:
        mover = self._running.match.mover
        return bool(mover and mover.person and mover.person.id == self._player_id)

    @property
    def _is_held(self) -> bool:
        return self._running.clock.seconds() < self._holds_until

    def _tell_workers(self, seconds: float) -> None:
        store = self._running.store
        if store.has_peers:
            lease = AttendsElsewhere(self._running.match.id, self._player_id, store.worker, seconds)
            store.write_unlocked_later(Transaction.changed, lease)
