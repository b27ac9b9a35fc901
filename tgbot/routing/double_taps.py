"""Where a menu is redrawn between the two halves of a double tap, the second hits a new button."""

from typing import NamedTuple

from ladder.posts import Post
from tgbot.delivery.buttons import Action, Choice
from tgbot.delivery.presses import Spot
from tgbot.runtime.clock import Clock

SECONDS_APART = 0.6
"""Longer than a double tap, and too short to see a redrawn menu, read it and choose."""


class _Tap(NamedTuple):
    action: Action
    spot: Spot
    at: float


class DoubleTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent: dict[tuple[int, Post], _Tap] = {}

    def is_stray(self, player_id: int, post: Post, action: Action, spot: Spot) -> bool:
        """Whether this is a choice that has only just appeared under the player's finger."""
        now = self._clock.seconds()
        self._recent = {k: tap for k, tap in self._recent.items() if now - tap.at < SECONDS_APART}
        last = self._recent.get((player_id, post))
        if last and isinstance(action, Choice) and action != last.action and spot.covers(last.spot):
            return True
        self._recent[player_id, post] = _Tap(action, spot, now)
        return False
