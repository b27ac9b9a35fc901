"""Two matches take the same turns side by side, and differ in all that one viewer cannot see.

Before each turn the twin's hidden cards are shuffled. What a player does in secret follows their
own cards, so in one match they may draw early and ponder while in the other they do nothing.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from core import apply, choices, drafts, make_rules, player_view
from core.drafts import Draft
from core.game import timeout_moves
from core.moves import DRAW, PASS, IllegalMove, Play
from core.variants import VARIANTS

VIEWER = 0
TURNS = 21


@pytest.mark.parametrize("variant", VARIANTS)
async def test_what_a_viewer_gets_and_when_does_not_depend_on_hidden_cards(front, variant):
    rules, rng = make_rules(variant, {"play_after_draw": True}), Random(variant)
    people, met = await front.people(3), Counter()
    real, twin = [await front.deal(rules, people) for _ in range(2)]
    for match_id in (real, twin):
        await front.put(match_id, await front.game(real), is_new_turn=True)

    for number in range(TURNS):
        game = await front.game(real)
        is_timeout = number % 7 == 6 and not front.latest(real).match.mover.timeouts
        turn = timeout_moves(game) if is_timeout else some_turn(game, rng)
        if not goes_on(game, turn):
            break
        other = with_other_hidden_cards(game, turn, rng)
        news = partial(handed_since, front, len(front.handed))
        await front.put(twin, other)
        assert news(twin) == []

        if is_timeout:
            await front.wait(front.latest(real).match.clock.length.total_seconds() + 1)
        else:
            left = [await begin(front, *each, turn) for each in ((real, game), (twin, other))]
            assert news(real) == news(twin)
            await front.wait(rng.choice([1, 25]))
            for match_id, moves in zip((real, twin), left, strict=True):
                await finish(front, match_id, game.turn, moves)
            met["a secret draw in one of the two"] += left[0] != left[1]

        assert news(real) == news(twin) != []
        assert nudges(front, real) == nudges(front, twin)
        met["a timeout"] += is_timeout
        met["other hands"] += other.state.hands != game.state.hands
    assert min(met.values()) >= 2, met


def handed_since(front, start, match_id):
    """To the viewer and the public."""
    return [
        replace(each, projection=replace(shown, match=replace(shown.match, id=0)))
        for each in front.handed[start:]
        if (shown := each.projection).match.id == match_id and each.seat in (None, VIEWER)
    ]


def nudges(front, match_id):
    return [at for nudged, at in front.nudges if nudged == match_id]


def some_turn(game, rng):
    """Its moves, without the pass that follows a draw."""
    view = player_view(game, game.turn)
    if choices.can_draw(view) and rng.random() < 0.5:
        if rng.random() < 0.3 and may_play_drawn_card(game):
            return DRAW, choices.random_move(after_drawing(game), rng)
        return (DRAW,)
    return (choices.random_move(view, rng),)


def after_drawing(game):
    return player_view(apply(game, game.turn, DRAW), game.turn)


def may_play_drawn_card(game):
    view = after_drawing(game)
    return bool(view.drawn and choices.next_cards(view))


def played(game, turn):
    for move in turn:
        game = apply(game, game.turn, move)
    return apply(game, game.turn, PASS) if game.state.drawn else game


def goes_on(game, turn):
    """The end of a hand may show or score what was hidden."""
    after = played(game, turn)
    return not after.over and after.state.hand_number == game.state.hand_number


def with_other_hidden_cards(game, turn, rng):
    """Only what this turn brings into the viewer's sight stays where it is."""
    state, after = game.state, played(game, turn).state
    is_drawn_card_seen = len(turn) > 1 and isinstance(turn[1], Play)
    own_cards = Counter(state.hands[VIEWER])
    takes_cards = game.turn == VIEWER or Counter(after.hands[VIEWER]) != own_cards
    stays = len(state.stock) if takes_cards else int(is_drawn_card_seen)
    shown = [card.held for card in turn[0].cards] if isinstance(turn[0], Play) else []
    rivals = [seat for seat in range(game.seats) if seat != VIEWER]
    kept = {seat: shown if seat == game.turn else [] for seat in rivals}
    hidden = Counter(state.stock[stays:])
    for seat in rivals:
        hidden += Counter(state.hands[seat]) - Counter(kept[seat])
    twins = []
    for _ in range(20):
        other, pool = state.copy(), rng.sample([*hidden.elements()], hidden.total())
        for seat in rivals:
            dealt = [pool.pop() for _ in range(len(state.hands[seat]) - len(kept[seat]))]
            other.set_hand(seat, (*kept[seat], *dealt))
        other.stock = (*state.stock[:stays], *pool)
        with suppress(IllegalMove):  # a request may need a card of its kind in hand
            played(game._replace(state=other), turn)
            twins.append(game._replace(state=other))
    unlike = (twin for twin in twins if draws_in_secret(twin, turn) != draws_in_secret(game, turn))
    return next(unlike, twins[0] if twins else game)


async def begin(front, match_id, game, turn):
    """The mover does what they can in secret. Returns the moves that are left to make."""
    view, tap = player_view(game, game.turn), front.tap(match_id, game.turn)
    if view.seat == VIEWER:
        return turn if len(turn) > 1 or not draws_in_secret(game, turn) else (DRAW, PASS)
    for card in choices.next_cards(view)[:1]:
        if isinstance(drafts.pick(view, Draft(), card, 1), Draft):
            await tap.pick(card.code)
        if turn == (DRAW,) and not view.public.exposed:
            await tap.makao()
    if not draws_in_secret(game, turn):
        return turn
    assert (await tap.make(DRAW)).may_play_drawn
    return turn[1:] or (PASS,)


def draws_in_secret(game, turn):
    return turn[0] == DRAW and may_play_drawn_card(game)


async def finish(front, match_id, seat, moves):
    for move in moves:
        await front.tap(match_id, seat).make(move)
