"""A record taken apart into its hands, and a hand into the turns that can be judged."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from core.cards import Cards
from core.engine import perform
from core.game import Game
from core.mechanics.places import end_hand
from core.moves import Call, Catch, Move, Play, TurnMove
from core.record import Record, steps
from core.state import State
from core.views import PlayerView, player_view


class Made(NamedTuple):
    number: int
    """Its index among the record's moves."""
    seat: int
    move: Move
    before: Game
    after: State
    """Still of this hand, even where the move led to the next deal."""

    def drawn_by(self, seat: int) -> Cards:
        played = self.move.cards if isinstance(self.move, Play) and seat == self.seat else ()
        kept = Counter(self.before.state.hands[seat]) - Counter(card.held for card in played)
        return tuple((Counter(self.after.hands[seat]) - kept).elements())


class Turn(NamedTuple):
    """All that a move is judged by."""

    number: int
    view: PlayerView
    move: TurnMove
    was_caught: bool = False
    """The move left one card, and its player was caught without a call."""


class Hand(NamedTuple):
    """One deal, as far as it was played."""

    start: Game
    moves: tuple[Made, ...]
    end: State

    @property
    def is_over(self) -> bool:
        return self.end.turn is None

    def turns(self, seat: int, unmade: Collection[int] = ()) -> list[Turn]:
        """A player's turn moves, but for the `unmade` ones, which were made for them."""
        return [
            Turn(
                made.number,
                player_view(made.before, seat),
                made.move,
                seat in made.after.exposed and _ends_in_a_catch(seat, self.moves[at + 1 :]),
            )
            for at, made in enumerate(self.moves)
            if made.seat == seat == made.before.turn
            and isinstance(made.move, TurnMove)
            and made.number not in unmade
        ]


def hands_of(record: Record) -> list[Hand]:
    """At least one. A bad move raises `IllegalMove` or `MalformedError`."""
    hands: list[Hand] = []
    moves: list[Made] = []
    start = game = record.start
    for number, step in enumerate(steps(record)):
        after = step.game.state
        if game.series_to:  # where the match's places and the next deal replace the hand's end
            after = game.state.copy()
            perform(after, step.seat, step.move)
        moves.append(Made(number, step.seat, step.move, game, after))
        game = step.game
        if after.turn is None:
            hands.append(Hand(start, tuple(moves), after))
            start, moves = game, []
    if moves or not hands:
        end = game.state.copy()
        if record.time_capped:
            end_hand(end)
        hands.append(Hand(start, tuple(moves), end))
    return hands


def _ends_in_a_catch(seat: int, later: Sequence[Made]) -> bool:
    for made in later:
        if made.move == Catch(seat):
            return True
        if made.seat == seat and isinstance(made.move, Call | TurnMove):
            break
    return False
