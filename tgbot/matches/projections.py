"""A match as one viewer may know it. Front ends get nothing else."""

from dataclasses import dataclass, field
from zlib import crc32

from core.cards import Cards
from core.drafts import Draft
from core.views import PlayerView
from ladder.matches.coaching import Coaching
from ladder.matches.views import MatchView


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
    prompt: int
    """Changes when the player to move has to be asked: with each turn, and after lost time."""
    holding: Holding | None = None
    """None for the public, and before the deal."""
    is_broadcast: bool = field(default=False, compare=False)
    """No press caused it, so it may come to many tables at one moment."""

    @property
    def turn(self) -> int:
        """The match's count of turns, with this viewer's own secret draw."""
        return self.match.turn + bool(self.holding and self.holding.view.drawn)


def _version(cards: Cards) -> int:
    return crc32(" ".join(sorted(card.code for card in cards)).encode()) % 1_000_000_000
