"""What the table and each player may know. This is the only secrecy filter."""

from typing import NamedTuple

from core.cards import Card, Cards
from core.game import Game, Scores, totals
from core.history import Event, read_log
from core.pending import Pending
from core.rules import Rules, Table
from core.state import State, with_item


class PublicView(NamedTuple):
    """What everybody sees. Tuples run by seat.

    While a player may still play a card just drawn, this is the view from before that draw,
    except under open cards.
    """

    table: Table
    pile: Cards
    """Bottom first: every card played since the last reshuffle."""
    stock_size: int
    turn: int | None
    """None once the match is over."""
    direction: int
    """1 for rising seats, -1 for falling."""
    pending: Pending | None
    extra_turns: int
    """The turns in a row left to the winner of a deception, this one included."""
    counts: tuple[int, ...]
    misses: tuple[int, ...]
    places: tuple[int | None, ...]
    exposed: frozenset[int]
    called: frozenset[int]
    resigned: frozenset[int]
    open_hands: tuple[Cards, ...] | None
    open_stock: Cards | None
    """Top first. Like `open_hands`, None except under open cards."""
    hand_number: int
    scores: Scores
    log: str
    """`history` in its stored form."""

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def top(self) -> Card:
        return self.pile[-1]

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.scores, len(self.counts))

    @property
    def history(self) -> tuple[Event, ...]:
        """The last hundred or more events, oldest first. In a series it runs across hands."""
        return read_log(self.log)


class PlayerView(NamedTuple):
    """What one player sees. `hand` includes `drawn`, which `public` does not count yet."""

    public: PublicView
    seat: int
    hand: Cards
    drawn: Card | None
    """The card just drawn, while it may still be played."""

    @property
    def on_turn(self) -> bool:
        return self.public.turn == self.seat

    @property
    def exposed(self) -> bool:
        return self.seat in self.public.exposed and self.drawn is None


def public_view(game: Game) -> PublicView:
    state = game.state
    pile, stock_size, counts = state.pile, len(state.stock), tuple(map(len, state.hands))
    if state.secret_draw is not None and state.turn is not None:
        counts = with_item(counts, state.turn, counts[state.turn] - 1)
        stock_size += 1 - len(state.secret_draw)
        pile = state.secret_draw + pile
    open_cards = state.table.rules.open_cards
    return PublicView(
        table=state.table,
        pile=pile,
        stock_size=stock_size,
        turn=state.turn,
        direction=state.direction,
        pending=state.pending,
        extra_turns=state.extra_turns,
        counts=counts,
        misses=state.misses,
        places=state.places,
        exposed=state.exposed,
        called=state.called,
        resigned=state.resigned,
        open_hands=state.hands if open_cards else None,
        open_stock=state.stock if open_cards else None,
        hand_number=state.hand_number,
        scores=game.scores,
        log=state.log,
    )


def player_view(game: Game, seat: int) -> PlayerView:
    if seat < 0:  # which would index another player's hand
        raise IndexError(seat)
    return _with_hand(public_view(game), game.state, seat)


def player_views(game: Game) -> tuple[PlayerView, ...]:
    """By seat. They share one public view."""
    public, state = public_view(game), game.state
    return tuple(_with_hand(public, state, seat) for seat in range(len(state.hands)))


def _with_hand(public: PublicView, state: State, seat: int) -> PlayerView:
    return PlayerView(public, seat, state.hands[seat], state.drawn if seat == state.turn else None)
