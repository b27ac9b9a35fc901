"""A match as one viewer may know it. Front ends get nothing else."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from zlib import crc32

from core.cards import Cards
from core.drafts import Draft
from core.views import PlayerView
from ladder.endings import MatchEnded
from ladder.matches.coaching import Coaching
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo


@dataclass(frozen=True, slots=True)
class Holding:
    """What only its seat knows."""

    view: PlayerView
    draft: Draft
    is_announced: bool
    """Makaó goes with the next play."""
    coaching: Coaching | None = None

    @property
    def version(self) -> int:
        """The same for the same cards, in whatever order."""
        return _version(self.view.hand)

    def had_version(self, version: int) -> bool:
        """A card just drawn does not outdate the hand that it was drawn to."""
        return version == self.version or (
            self.view.drawn is not None and version == _version(self.view.hand[:-1])
        )


@dataclass(frozen=True, slots=True)
class Projection:
    match: MatchView
    holding: Holding | None = None
    """None for the public, and before the deal."""
    ending: MatchEnded | None = None
    is_broadcast: bool = field(default=False, compare=False)
    """No press caused it, so it may come to many tables at one moment."""
    is_clock_start: bool = field(default=False, compare=False)
    """Nothing else has changed since this viewer's last."""

    @property
    def turn(self) -> int:
        """The match's count of turns, with this viewer's own secret draw."""
        return self.match.turn + bool(self.holding and self.holding.view.drawn)


def without_addresses(match: MatchView) -> MatchView:
    """Fit to leave the process: it has no Telegram id, and nothing of anyone's settings."""
    return replace(
        match,
        group=match.group and replace(match.group, chat_id=None),
        thread_id=None,
        seats=tuple(replace(s, person=s.person and _named(s.person)) for s in match.seats),
        invited=tuple(map(_named, match.invited)),
    )


@lru_cache(maxsize=8192)
def _named(person: PlayerInfo) -> PlayerInfo:
    return replace(person, telegram_id=None, language="", prefers_private=False, reachable=False)


def _version(cards: Cards) -> int:
    return crc32(" ".join(sorted(card.code for card in cards)).encode()) % 1_000_000_000
