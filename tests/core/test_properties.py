"""Invariants over seeded games of every variant, with random options and any number of players.

The games also hold what careful players never do: needless draws, missed calls, catches,
resignations, late 4s and illegal moves.
"""

import json
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from core import choices, history, snapshot
from core.cards import NAMED_JOKERS
from core.engine import perform
from core.game import apply, end_by_time_cap, new_game, timeout_moves
from core.moves import CALL, DRAW, PASS, RESIGN, Catch, IllegalMove, Play
from core.pending import Attack
from core.record import export_record, read_record, replay
from core.rules import make_rules
from core.variants import VARIANTS
from core.views import player_view, public_view
from tests.core.positions import random_rules

GAMES = 22
LONGEST = 250
FEWEST_CASES = 15

pytestmark = pytest.mark.parametrize("variant", VARIANTS)


def attempt(game, seat, move):
    try:
        return apply(game, seat, move)
    except IllegalMove:
        return None


def careless_move(game, rng):
    seat, chance = rng.randrange(game.seats), rng.random()
    view = player_view(game, seat)
    if choices.can_play_late_four(view) and (whole := build_play(view, rng)):
        return seat, whole
    if chance < 0.004:
        return seat, RESIGN
    if chance < 0.2 and game.state.exposed:
        return seat, rng.choice([CALL, Catch(min(game.state.exposed))])
    if chance > 0.85:
        return game.turn, timeout_moves(game)[0]
    move = choices.random_move(player_view(game, game.turn), rng)
    assert attempt(game, game.turn, move), f"{move} was offered and refused"
    return game.turn, move._replace(call=rng.random() < 0.5) if isinstance(move, Play) else move


def ways_on(view, selected):
    return [
        way
        for card in choices.next_cards(view, selected)
        for way in choices.joker_names(view, selected, card) or (card,)
    ]


def build_play(view, rng):
    """As on a panel: tap lit cards, then an ending. It must never be a dead end."""
    selected = ()
    while ways := ways_on(view, selected):
        selected += (rng.choice(ways),)
        if choices.is_whole_play(view, selected) and rng.random() < 0.3:
            break
    return rng.choice(choices.endings(view, selected)) if selected else None


def settings(variant):
    offers = make_rules(variant).offers.items()
    return [(name, v) for name, offer in offers for v in offer.values if v != offer.default]


def with_setting(rules, name, value):
    """Where a card has a role that only another option takes away, that option goes too."""
    room = {"Q": {"queens": "plain"}, "8": {"wild_eights": False}}.get(value, {})
    rules = rules.with_options({n: v for n, v in room.items() if n in rules.options})
    return rules.making_room(name, value)


@cache
def games(variant):
    """Each game as its positions and the moves between them."""
    rng, played = Random(variant), []
    for number in range(GAMES):
        rules = random_rules(variant, rng, chance=0.5)
        # So that no value of any option is left out by chance.
        for name, value in settings(variant)[number::GAMES]:
            rules = with_setting(rules, name, value)
        seats = 2 + number % (rules.max_players - 1) if number % 3 else rng.choice([2, 3])
        if number == 1:
            seats = rules.max_players
        positions, moves = [new_game(rules, seats, f"{rng.getrandbits(64):x}")], []
        while not (game := positions[-1]).over and len(moves) < LONGEST:
            seat, move = careless_move(game, rng)
            if following := attempt(game, seat, move):
                positions.append(following)
                moves.append((seat, move))
        played.append((positions, moves))
    return played


def enough(cases):
    """Every test takes its cases through here, so that none can pass by having none."""
    cases = list(cases)
    assert len(cases) >= FEWEST_CASES
    return cases


def positions_of(variant, every=1, where=lambda game: True):
    return enough(filter(where, (g for positions, _ in games(variant) for g in positions[::every])))


def is_running(game):
    return not game.over


def faces_an_attack(game):
    return isinstance(game.state.pending, Attack) and not game.state.drawn


def can_play(game):
    return is_running(game) and choices.next_cards(player_view(game, game.turn))


def test_these_games_try_every_value_of_every_option(variant):
    tried = {
        setting for positions, _ in games(variant) for setting in positions[0].rules.options.items()
    }
    assert set(settings(variant)) - tried == set()


def test_no_card_is_lost_or_doubled(variant):
    for game in positions_of(variant, every=2):
        state = game.state
        cards = Counter(state.stock + sum(state.hands, ()))
        cards.update(card.held for card in state.pile)
        assert dict(cards) == dict(Counter(state.table.pack))


def test_the_player_on_turn_is_in_and_may_either_draw_or_pass(variant):
    for game in positions_of(variant, where=is_running):
        view = player_view(game, game.turn)
        assert (game.places[game.turn], game.state.misses[game.turn]) == (None, 0)
        assert choices.can_draw(view) is bool(attempt(game, game.turn, DRAW))
        assert choices.can_pass(view) is bool(attempt(game, game.turn, PASS))
        assert choices.can_draw(view) is not choices.can_pass(view)


def test_a_finished_game_ranks_everybody(variant):
    for positions, _ in enough(games(variant)):
        game = positions[-1] if positions[-1].over else end_by_time_cap(positions[-1])
        assert all(place == 1 + sum(p < place for p in game.places) for place in game.places)


def test_no_move_changes_the_game_it_is_made_on_and_a_refused_one_changes_nothing(variant):
    rng, was_refused = Random(1), []
    for game in positions_of(variant, every=5):
        before = game.state.copy()
        for seat in {game.turn or 0, rng.randrange(game.seats)}:
            cards = rng.choices(before.hands[seat] or before.pile, k=rng.choice([1, 1, 2, 3]))
            play = Play(tuple(cards), rng.choice([None, None, "H", "7"]))
            for move in (play, DRAW, PASS, CALL, Catch(0)):
                was_refused.append(attempt(game, seat, move) is None)
                if was_refused[-1]:
                    with pytest.raises(IllegalMove):
                        perform(game.state, seat, move)
        assert game.state == before
    assert min(was_refused.count(True), was_refused.count(False)) >= FEWEST_CASES


def test_a_snapshot_round_trips(variant):
    for game in positions_of(variant, every=3):
        assert snapshot.load(snapshot.dump(game)) == game


def test_a_record_replays_to_the_same_game(variant):
    for positions, moves in enough(games(variant)):
        game = positions[-1] if positions[-1].over else end_by_time_cap(positions[-1])
        replayed = replay(read_record(json.loads(export_record(game, moves))))
        assert (replayed.refused, replayed.game) == (None, game)


def test_a_view_is_the_same_whatever_the_hidden_cards_and_the_seed_are(variant):
    rng = Random(1)
    for game in positions_of(variant, every=4, where=lambda game: not game.rules.open_cards):
        seat, other = rng.randrange(game.seats), game.state.copy()
        other.seed = "f00"
        other.stock = tuple(rng.choices(other.table.pack, k=len(other.stock)))
        for rival in set(range(game.seats)) - {seat}:
            other.set_hand(rival, tuple(rng.choices(other.table.pack, k=len(other.hands[rival]))))
        if other.drawn and seat != game.turn:
            other.drawn = other.hands[game.turn][-1]
        assert player_view(game._replace(state=other), seat) == player_view(game, seat)


def test_the_others_see_nothing_of_a_draw_until_the_turn_goes_on(variant):
    draws = enough(
        (before, game)
        for positions, _ in games(variant)
        for before, game in pairwise(positions)
        if game.state.drawn and not before.state.drawn and not game.rules.open_cards
    )
    for before, game in draws:
        for seat in set(range(game.seats)) - {game.turn}:
            assert player_view(game, seat) == player_view(before, seat)


def test_x1_keeping_a_saving_card_looks_like_taking_the_attack_without_the_rule(variant):
    saved = 0
    for game in positions_of(variant, where=faces_an_attack):
        seat, views = game.turn, []
        answers = choices.playable_cards(public_view(game))
        for first_card_saves in (True, False):
            state = game.state.copy()
            rules = game.rules.with_options(
                {"first_card_saves": first_card_saves, "open_cards": False}
            )
            state.table = rules.table(state.table.players)
            if state.stock:  # an empty one is left to be reshuffled
                state.stock = (*answers[:1], *state.stock[1:]) if answers else state.stock
            after = apply(game._replace(state=state), seat, DRAW)
            if after.state.drawn:
                saved += 1
                assert public_view(after) == public_view(game._replace(state=state))
                after = apply(after, seat, PASS)
            views.append(public_view(after)._replace(table=None))
        assert views[0] == views[1]
    assert saved >= FEWEST_CASES


def test_the_history_accounts_for_every_hand_size(variant):
    views = (public_view(game) for positions, _ in games(variant) for game in positions[10:120:20])
    from_the_deal = enough(
        view
        for view in views
        if view.hand_number == 1 and isinstance(view.history[0], history.NewHand)
    )
    for view in from_the_deal:
        sizes = [view.table.hand_size] * len(view.counts)
        for event in view.history:
            match event:
                case history.Played(seat, play):
                    sizes[seat] -= len(play.cards)
                case history.Drew() | history.TookAttack() | history.Caught():
                    sizes[event.seat] += event.count
                case history.Resigned(seat):
                    sizes[seat] = 0
        assert tuple(sizes) == view.counts


def test_the_endings_offered_are_exactly_those_that_the_engine_accepts(variant):
    rng = Random(1)
    for game in positions_of(variant, every=8, where=can_play):
        view = player_view(game, game.turn)
        play = build_play(view, rng)
        asks = {None, "any", "free", *game.rules.deck.ranks, *game.rules.deck.suits}
        tried = [Play(play.cards, ask) for ask in asks] + [Play(play.cards, attack=True)]
        accepted = {move for move in tried if attempt(game, game.turn, move)}
        assert accepted == set(choices.endings(view, play.cards))


def test_a_card_is_lit_exactly_when_the_engine_accepts_a_play_that_goes_on_with_it(variant):
    rng, lit_cards = Random(1), 0
    for game in positions_of(variant, every=12, where=is_running):
        view = player_view(game, game.turn)
        play = build_play(view, rng)
        selected = play.cards[: rng.randrange(len(play.cards) + 1)] if play else ()
        ways = {way for card in view.hand for way in (card, *NAMED_JOKERS.get(card, ()))}
        lit = set(ways_on(view, selected))
        lit_cards += len(lit)
        for card in ways:
            starts = [(*selected, card)]
            if game.rules.multi in ("triples", "no_pairs") and len(selected) == 1:
                starts = [(*selected, card, third) for third in ways if third.rank == card.rank]
            endings = ((None, False), ("free", False), (None, True))
            plays = (Play(cards, *ending) for cards in starts for ending in endings)
            assert (card in lit) is any(attempt(game, game.turn, play) for play in plays)
        for card in view.hand:
            is_lit = card in choices.next_cards(view, selected)
            assert (choices.why_not(view, selected, card) is None) is is_lit
    assert lit_cards >= FEWEST_CASES
