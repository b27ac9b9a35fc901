"""How the present round has gone for somebody who has no game in hand."""

from dataclasses import dataclass
from enum import Enum, auto

from ladder.tournaments.formats.format import Format
from ladder.tournaments.queries import Rounds


class RoundVerdict(Enum):
    AWAITED = auto()
    """They are out of their game, and the others play on."""
    WON = auto()
    LOST = auto()
    THROUGH = auto()
    KNOCKED_OUT = auto()
    NO_GAME = auto()


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    of: int
    verdict: RoundVerdict

    @property
    def only_result_is_left(self) -> bool:
        return self.verdict is RoundVerdict.AWAITED and self.number == self.of


def present_round(
    form: Format, seed: int, starters: int, so_far: Rounds, *, was_dealt: bool
) -> Round | None:
    """None for a latecomer, and at a table that is yet to be dealt."""
    if not so_far:
        return None
    number, count = len(so_far), form.round_count(starters)
    table = next((each for each in so_far[-1] if seed in each.seats), None)
    if table is None:
        verdict = RoundVerdict.KNOCKED_OUT if form.knocks_out else None
    elif len(table.seats) == 1:
        verdict = RoundVerdict.NO_GAME
    elif table.outcome is None:
        verdict = RoundVerdict.AWAITED if was_dealt else None
    elif seed in form.winners(table.outcome, count - number):
        verdict = RoundVerdict.THROUGH if form.knocks_out and number < count else RoundVerdict.WON
    else:
        verdict = RoundVerdict.KNOCKED_OUT if form.knocks_out else RoundVerdict.LOST
    return Round(number, count, verdict) if verdict else None
