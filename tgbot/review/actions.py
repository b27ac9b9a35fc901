from dataclasses import dataclass

from tgbot.delivery.buttons import Action

LAST_PART = -1
OVERVIEW, MOMENT, MOVES = "o", "m", "l"


@dataclass(frozen=True)
class ShowReview(Action, code="vp"):
    match: int
    part: int = LAST_PART
    """Which hand of a series, or game of a best-of-N, from 0."""
    section: str = OVERVIEW
    page: int = 0
