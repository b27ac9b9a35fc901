"""A whole match: one hand, or a series of scored hands (G1, G2, G20, T5)."""

from typing import NamedTuple

from core import history
from core.engine import perform
from core.legality import may_pass
from core.mechanics.places import end_hand, fill_places
from core.moves import DRAW, PASS, IllegalMove, Move, Reason
from core.pending import Attack
from core.roles import PLAIN
from core.rules import Rules
from core.shuffle import first_seat, is_seed, shuffled
from core.state import State

Scores = tuple[tuple[int, ...], ...]
"""The points of each finished hand, by seat. Empty in a variant that counts no points."""


class Game(NamedTuple):
    """A match, secrets included. Players get to see it only through `core.views`."""

    state: State
    """The hand being played, or the last one."""
    series_to: int = 0
    opener: int = 0
    """Who moved first in this hand."""
    scores: Scores = ()
    time_capped: bool = False

    @property
    def rules(self) -> Rules:
        return self.state.table.rules

    @property
    def seats(self) -> int:
        return len(self.state.hands)

    @property
    def seed(self) -> str:
        return self.state.seed

    @property
    def turn(self) -> int | None:
        """The seat on turn; None once the match is over."""
        return self.state.turn

    @property
    def over(self) -> bool:
        return self.state.turn is None

    @property
    def places(self) -> tuple[int | None, ...]:
        """Each seat's place in the match; None for a player still in."""
        return self.state.places

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.scores, self.seats)


def totals(scores: Scores, seats: int) -> tuple[int, ...]:
    return tuple(sum(points[seat] for points in scores) for seat in range(seats))


def new_game(rules: Rules, seats: int, seed: str) -> Game:
    """Deal a match. `seed` is lower-case hex; for a real game, `secrets.token_hex(32)`."""
    if not is_seed(seed):
        raise ValueError("a seed is 1 to 256 lower-case hexadecimal digits")
    rules.table(seats)  # refuses a number that these rules do not seat
    opener = first_seat(seed, seats)
    return Game(_deal(rules, seed, 1, (None,) * seats, opener, ""), rules.series_to, opener)


def apply(game: Game, seat: int, move: Move) -> Game:
    """The match after a move. Raises `IllegalMove` if the rules refuse it."""
    state = game.state.copy()
    perform(state, seat, move)
    game = game._replace(state=state)
    return _after_hand(game) if state.turn is None else game


def timeout_moves(game: Game) -> tuple[Move, ...]:
    """G20: the moves that the table makes for the player on turn."""
    state = game.state
    if state.turn is None:
        raise IllegalMove(Reason.GAME_OVER)
    if may_pass(state.pending, state.drawn):
        return (PASS,)
    return (DRAW,) if apply(game, state.turn, DRAW).state.drawn is None else (DRAW, PASS)


def counted_moves(before: Game, move: Move, after: Game) -> int:
    """What a move adds to a count that the others may see.

    X1: an attack taken at once counts as a draw and a pass, like one that could have been answered.
    """
    is_attacked = before.rules.first_card_saves and isinstance(before.state.pending, Attack)
    return 2 if is_attacked and move == DRAW and after.state.drawn is None else 1


def end_by_time_cap(game: Game) -> Game:
    """End the match now: by fewest cards or, in a series, by totals with the cards held added."""
    if game.over:
        raise IllegalMove(Reason.GAME_OVER)
    state = game.state.copy()
    end_hand(state)
    state.tell(history.entry(history.TimeCapped))
    return _after_hand(game._replace(state=state, time_capped=True))


def _after_hand(game: Game) -> Game:
    """Score the hand that has just ended, then deal the next or end the series."""
    state = game.state
    costs = game.rules.variant.points
    if costs:
        counted = [()] * game.seats if _is_conceded_series(game) else state.hands
        points = tuple(sum(costs[card] for card in hand) for hand in counted)
        game = game._replace(scores=(*game.scores, points))
    if not game.series_to:
        return game
    places = tuple(p if seat in state.resigned else None for seat, p in enumerate(state.places))
    if game.time_capped or places.count(None) == 1 or max(game.totals) >= game.series_to:
        state.places = fill_places(places, game.totals, best=1)
        return game
    opener = _seats_in_from(game.opener + 1, places)[0]
    dealt = _deal(game.rules, game.seed, state.hand_number + 1, places, opener, state.log)
    dealt.revision = state.revision
    return game._replace(state=dealt, opener=opener)


def _is_conceded_series(game: Game) -> bool:
    """T5: the winner's cards cost nothing when all the others have resigned."""
    state = game.state
    return bool(game.series_to) and len(state.resigned) == game.seats - 1 and state.revision >= 2


def _seats_in_from(first: int, places: tuple[int | None, ...]) -> list[int]:
    around = [(first + step) % len(places) for step in range(len(places))]
    return [seat for seat in around if places[seat] is None]


def _deal(
    rules: Rules, seed: str, number: int, places: tuple[int | None, ...], opener: int, log: str
) -> State:
    players = _seats_in_from(0, places)
    table = rules.table(len(players))
    cards = list(shuffled(table.pack, seed, number, reshuffles=0))
    starter = next(card for card in cards if table.roles[card] is PLAIN)
    cards.remove(starter)
    size = table.hand_size
    hands = {seat: tuple(cards[n * size : (n + 1) * size]) for n, seat in enumerate(players)}
    state = State(
        table,
        hands=tuple(hands.get(seat, ()) for seat in range(len(places))),
        pile=(starter,),
        stock=tuple(cards[len(players) * size :]),
        places=places,
        misses=(0,) * len(places),
        turn=opener,
        resigned=frozenset(range(len(places))).difference(players),
        seed=seed,
        hand_number=number,
        log=log,
    )
    state.tell(history.new_hand(number, starter))
    return state
