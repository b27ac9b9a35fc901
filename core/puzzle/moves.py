"""Every turn move in a position of two players under a variant's own rules.

Four kinds of move are left out, as they change no result. A play always carries its call, so
there is nobody to catch. Resigning only loses. A last card asks for nothing. And between two
players a late 4 leads to the position that the same 4 would have made in place of the pass.
"""

from collections.abc import Iterator

from core.cards import NAMED_JOKERS, Cards
from core.computer import medium
from core.engine import perform
from core.game import Game
from core.legality import endings, follower_refusal, may_pass, openers
from core.moves import DRAW, PASS, Play, TurnMove
from core.state import State
from core.views import player_view

SOLVER, DEFENDER = 0, 1


def turn_moves(state: State) -> Iterator[TurnMove]:
    """Each order of cards, name of a Joker and request is a move. A big hand has millions."""
    assert state.turn is not None
    table, hand, drawn = state.table, state.hands[state.turn], state.drawn
    if len(hand) != 1 or hand[0] not in table.last_attacks:
        allowed = openers(table, state.pile[-1], state.pending)
        for card in _ways(state, (drawn,) if drawn else hand):
            if card in allowed:
                yield from _plays(state, (card,), hand)
    yield PASS if may_pass(state.pending, drawn) else DRAW


def after(state: State, move: TurnMove) -> State:
    assert state.turn is not None
    following = state.copy()
    perform(following, state.turn, move)
    return following


def habitual_move(state: State) -> TurnMove:
    """What `medium` would do."""
    assert state.turn is not None
    return medium.choose(player_view(Game(state), state.turn))


def is_solved(state: State) -> bool:
    return state.places[SOLVER] == 1 and not state.hands[SOLVER]


def _plays(state: State, cards: Cards, hand: Cards) -> Iterator[Play]:
    """The plays that begin with `cards`, the last of which is still in `hand`."""
    table, top, pending, last = state.table, state.pile[-1], state.pending, cards[-1]
    index, multi = hand.index(last.held), table.rules.multi
    rest = hand[:index] + hand[index + 1 :]
    if state.drawn is None and multi != "single" and (multi != "triples" or len(cards) < 3):
        for card in _ways(state, rest):
            related = card.rank == last.rank or (multi == "runs" and card.suit == last.suit)
            if related and not follower_refusal(table, top, pending, last, card):
                yield from _plays(state, (*cards, card), rest)
    if multi != "triples" or len(cards) != 2:
        for ask, attack in endings(table, top, pending, last, rest):
            if rest or not ask:
                yield Play(cards, ask, attack, len(rest) == 1)


def _ways(state: State, cards: Cards) -> Cards:
    if not state.table.names_jokers:
        return cards
    return tuple([way for card in cards for way in NAMED_JOKERS.get(card, (card,))])
