"""Whether a move was a mistake.

`hard` searches the position and proposes its move. Whatever wins a search has been lucky in it, so
the proposal and the move that was made are then compared on fresh guesses, and only those count.
"""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from core.choices import next_cards
from core.computer import hard
from core.moves import Play, TurnMove
from core.review.hands import Turn
from core.review.merits import Merit, merits
from core.review.trials import Estimate, Trials, Value, estimate

SMALLEST_MISTAKE = 0.04
"""In chances of winning."""
CLEAR = 3.0
"""In standard errors: how far a loss must be above half of the smallest mistake."""
SEARCH_BUDGET = 1800
"""A quarter of what `hard` has in a game: enough to find a move that is clearly better."""
GUESSES_PER_ROUND = 48
MOST_ROUNDS = 3


class Mistake(NamedTuple):
    better: TurnMove
    loss: float
    merits: tuple[Merit, ...]
    """Of the better move, the weightiest first."""


class Judgement(NamedTuple):
    number: int
    """Of the move in its record."""
    chance: float
    """With the move that was made: of the best place that was still free."""
    is_decision: bool
    """The player had a card to play, and so more than one legal move."""
    slip: float = 0.0
    """What the move seems to have cost, whether or not that is clear of the noise."""
    mistake: Mistake | None = None


def is_decision(turn: Turn) -> bool:
    return bool(next_cards(turn.view))


def judge_all(turns: Sequence[Turn]) -> list[Judgement]:
    return [judge(turn) for turn in turns]


def judge(turn: Turn) -> Judgement:
    # The deal's seed must stay out of this, as the player did not know it.
    rng = Random(f"review/{turn.number}")
    trials, made = Trials(turn.view, rng), _with_call(turn)
    proposed = hard.choose(turn.view, rng, SEARCH_BUDGET) if is_decision(turn) else made
    if made != turn.move and turn.was_caught:
        # The advice is to add the call, unless another move was better even than that.
        if not _is_better(trials, turn, proposed, made):
            proposed = made
        made = turn.move
    if proposed == made:
        chances = [trials.value(guess, made).chance for guess in trials.guesses(GUESSES_PER_ROUND)]
        return Judgement(turn.number, fmean(chances), is_decision(turn))

    chance, loss, is_clear = _compare(trials, made, proposed, is_caught=turn.was_caught)
    mistake = None
    if is_clear:
        mistake = Mistake(proposed, loss, merits(turn.view, proposed, made, rng))
    return Judgement(turn.number, chance, is_decision=True, slip=loss, mistake=mistake)


def _with_call(turn: Turn) -> TurnMove:
    """As the search would write the move. A call that came later, or cost nothing, is no fault."""
    move = turn.move
    if isinstance(move, Play):
        return move._replace(call=len(turn.view.hand) - len(move.cards) == 1)
    return move


def _is_better(trials: Trials, turn: Turn, proposed: TurnMove, other: TurnMove) -> bool:
    if proposed == other:
        return False
    goes_out = isinstance(proposed, Play) and len(proposed.cards) == len(turn.view.hand)
    _, gain, _ = _compare(trials, other, proposed, is_caught=False)
    return gain >= SMALLEST_MISTAKE or (goes_out and gain > 0)


def _compare(
    trials: Trials, made: TurnMove, proposed: TurnMove, *, is_caught: bool
) -> tuple[float, float, bool]:
    """The chances with the move made, what it lost, and whether that is clearly a mistake."""
    pairs: list[tuple[Value, Value]] = []
    for _ in range(MOST_ROUNDS):
        pairs += [
            (trials.value(guess, made, is_caught=is_caught), trials.value(guess, proposed))
            for guess in trials.guesses(GUESSES_PER_ROUND)
        ]
        loss = estimate([other.chance - own.chance for own, other in pairs], hard.UPSET)
        # Only an acquittal may come early: to stop at a lucky moment would overstate a loss.
        if loss.mean < SMALLEST_MISTAKE:
            break
    # To give up some chances of first place for a safe second, or for fewer points, is no fault.
    standing = estimate([other.standing - own.standing for own, other in pairs], hard.UPSET)
    # A catch's cards are no matter of chance: only the size of that loss is in doubt.
    is_clear = (is_caught and loss.mean >= SMALLEST_MISTAKE) or (
        loss.mean >= SMALLEST_MISTAKE
        and _is_clearly_above(loss, SMALLEST_MISTAKE / 2)
        and _is_clearly_above(standing, 0)
    )
    return fmean([own.chance for own, _ in pairs]), loss.mean, is_clear


def _is_clearly_above(value: Estimate, bound: float) -> bool:
    return value.mean - CLEAR * value.error > bound
