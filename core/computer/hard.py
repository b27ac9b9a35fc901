"""A player that tries its likeliest moves on many guesses at the hidden cards.

The candidates race. Each is rolled out on the same deals with the same luck, so that only the move
differs, and one that has fallen clearly behind the leader drops out.
"""

from math import sqrt
from random import Random
from statistics import fmean

from core.computer import medium
from core.computer.deals import deals
from core.computer.medium import Situation
from core.computer.prospects import is_quiet, prospects
from core.engine import perform
from core.moves import Play, TurnMove
from core.state import State
from core.views import PlayerView

BUDGET = 7000
"""The work allowed for a decision. A move in a rollout is 1; other steps count in proportion.

It counts steps and not time, so that a view and a seed give the same move on any machine.
"""
MAX_CANDIDATES = 10
HORIZON = 4
"""A rollout makes this many moves, then goes on until its player is to move in a quiet position."""
MAX_ROLLOUT = 40
RIVAL_STRAYS = 0.1
"""How often a rival in a rollout makes a random play instead of `medium`'s."""

DEALS_PER_ROUND = 12
CLEARLY_BEHIND = 2.0
"""In standard errors."""
HABIT_BONUS = 0.004
"""The head start of `medium`'s move."""
NEGLIGIBLE = 0.002
"""A gain too small to go on searching for."""
UPSET = 0.3
"""One imagined gap of this size keeps a few like results from passing for certainty."""


def choose(view: PlayerView, rng: Random, budget: int = BUDGET) -> TurnMove:
    candidates = _candidates(medium.situation(view))
    if len(candidates) == 1:
        return candidates[0]
    rollouts = Rollouts(view.seat)
    results: dict[TurnMove, list[float]] = {move: [] for move in candidates}
    for dealt, deal in enumerate(deals(view, rng), start=1):
        luck = [rng.random() for _ in range(MAX_ROLLOUT)]
        for move, values in results.items():
            values.append(rollouts.value(deal, move, luck) + HABIT_BONUS * (move is candidates[0]))
        if dealt % DEALS_PER_ROUND == 0:
            results = _still_in_the_race(results)
        rollouts.work += len(deal.table.pack) // 8  # for dealing
        if len(results) == 1 or rollouts.work >= budget:
            break
    return _leader(results)


def _candidates(now: Situation) -> list[TurnMove]:
    """`medium`'s move first. Playing nothing is always among them: it can pay to hold back."""
    plays = [move for move in medium.ranked(now) if isinstance(move, Play)]
    # The many requests of one card must not crowd out the other cards.
    best_ending = {play.cards: play for play in reversed(plays)}
    plays.sort(key=lambda play: play is not best_ending[play.cards])
    if plays and _surely_goes_out(now, plays[0]):
        return [plays[0]]
    return [*plays[: MAX_CANDIDATES - 1], medium.decline(now)]


def _surely_goes_out(now: Situation, play: Play) -> bool:
    """An empty hand is enough, but for an attack that can come back (S7, W6)."""
    top = play.cards[-1]
    comes_back = top in now.table.last_attacks or (now.extra_turns and now.table.roles[top].attack)
    return len(play.cards) == len(now.hand) and not comes_back


def _leader(results: dict[TurnMove, list[float]]) -> TurnMove:
    return max(results, key=lambda move: sum(results[move]))


def _still_in_the_race(results: dict[TurnMove, list[float]]) -> dict[TurnMove, list[float]]:
    best = results[_leader(results)]
    return {
        move: values
        for move, values in results.items()
        if values is best or _may_yet_gain(values, best) > NEGLIGIBLE
    }


def _may_yet_gain(values: list[float], best: list[float]) -> float:
    """The most that a candidate is plausibly better than the leader."""
    gaps = [own - other for own, other in zip(values, best, strict=True)]
    mean = fmean(gaps)
    spread = sum([(gap - mean) ** 2 for gap in gaps]) + UPSET**2
    return mean + CLEARLY_BEHIND * sqrt(spread) / len(gaps)


class Rollouts:
    """Plays positions on for one decision, and counts the work."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.work = 0
        self._known: dict[Situation, list[TurnMove]] = {}

    def value(self, deal: State, move: TurnMove, luck: list[float]) -> float:
        state = deal.copy()
        perform(state, self.seat, move)
        self.play_on(state, luck)
        return prospects(state, self.seat)

    def play_on(self, state: State, luck: list[float], horizon: int = HORIZON) -> None:
        seat = self.seat
        for made, chance in enumerate(luck):
            mover = state.turn
            if mover is None or state.places[seat] is not None:
                break
            if made >= horizon and mover == seat and is_quiet(state):
                break
            moves = self.moves(state, mover)
            strays = chance < RIVAL_STRAYS and mover != seat
            perform(state, mover, moves[int(chance / RIVAL_STRAYS * len(moves)) if strays else 0])
            self.work += 1
        self.work += len(state.hands)

    def moves(self, state: State, mover: int) -> list[TurnMove]:
        """`medium`'s, best first."""
        now = Situation(
            state.table,
            state.pile[-1],
            state.pending,
            state.hands[mover],
            state.drawn,
            len(state.hands[medium.next_player(state.places, mover, state.direction)]),
            state.places.count(None) == 2,
            state.extra_turns,
        )
        moves = self._known.get(now)
        if moves is None:
            moves = self._known[now] = medium.ranked(now)
            self.work += len(moves) * (1 + len(now.hand) // 12) // 2
        return moves
