"""Attacks (G6, G7, G9, G11, S7, X1)."""

from core import history
from core.cards import Cards
from core.legality import can_open
from core.mechanics import places, stock, turns
from core.moves import Play
from core.pending import Attack, Pending
from core.roles import Occasion
from core.rules import Table
from core.state import State


def acting_cards(cards: Cards) -> Cards:
    """G6: the top card of a play, and the cards of its rank directly beneath it."""
    start = len(cards) - 1
    while start and cards[start - 1].rank == cards[-1].rank:
        start -= 1
    return cards[start:]


def total_after(table: Table, pending: Pending | None, play: Play) -> int:
    """The attack that a legal play passes on; 0 for none."""
    role = table.roles[play.cards[-1]]
    faced = pending.total if isinstance(pending, Attack) else 0
    if role.occasion is Occasion.DECLARED:
        return faced + role.attack if play.attack else 0
    if not role.attack or (not faced and role.occasion is Occasion.ANSWERING):
        return 0
    return faced + sum([table.roles[card].attack for card in acting_cards(play.cards)])


def direction_of(state: State) -> int:
    """Which way the attack on top of the pile goes."""
    backwards = state.table.roles[state.pile[-1]].backwards
    return -state.direction if backwards else state.direction


def launch(state: State, seat: int, total: int) -> None:
    direction = direction_of(state)
    target = turns.nearest_playing(state, seat, direction)
    if target is None:
        nearest = turns.nearest_in(state, seat, direction)
        inflict(state, nearest, total)
        _go_on(state, seat, taker=nearest)
        return
    state.pending = Attack(total)
    if direction == state.direction:
        turns.move_on(state, seat)
    else:
        state.turn = target


def inflict(state: State, seat: int, total: int) -> None:
    """Make a player draw an attack that they get no chance to answer."""
    count = stock.draw(state, seat, total)
    state.tell(history.took_attack(seat, count, None))


def first_card_saves(state: State, seat: int, attack: Attack) -> bool:
    """X1: whether the first card that this player would draw is an answer for them to play."""
    if not (state.table.rules.first_card_saves and state.hands[seat]):  # S7: no cards, no answer
        return False
    card = stock.next_card(state)
    return card is not None and can_open(state.table, state.pile[-1], attack, card)


def take(state: State, seat: int, attack: Attack) -> int:
    """The player on turn takes the attack. Returns how many cards there were to draw."""
    held = len(state.hands[seat])
    count = (stock.draw if state.drawn is None else stock.draw_rest)(state, seat, attack.total)
    state.tell(history.took_attack(seat, count, state.pile[-1]))
    state.pending = None
    _go_on(state, seat, taker=seat)
    return len(state.hands[seat]) - held


def _go_on(state: State, seat: int, taker: int) -> None:
    """Play goes on from `seat`, unless S7 has kept a player with no cards waiting for this."""
    if state.table.last_attacks:
        for player in (turns.nearest_in(state, taker, 1), taker):
            if not state.hands[player]:
                places.go_out(state, player)
                places.end_hand(state)
                return
    turns.move_on(state, seat)
