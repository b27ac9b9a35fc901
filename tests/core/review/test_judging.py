from random import Random

import pytest

from core import apply, parse_move, player_view, random_move, read_record, replay
from core.computer import hard
from core.review.hands import Turn, hands_of
from core.review.judging import judge
from core.review.merits import Kind, Merit
from core.review.summary import Habit, Verdict
from core.variants import VARIANTS
from tests.core.computer.positions import random_positions
from tests.core.review.games import dealt_record, never_play, reviewed, set_record

MISSED_WIN = set_record("standard", ["9H 9C", "5S 6D"], "9S", "0 draw")
UNCALLED = ("hungarian", ["9H 8B", "10H 10L KA"], "KH", "0 play 9H")


def test_not_going_out_is_a_mistake_that_costs_all_the_rest_of_the_chances():
    (judgement,) = reviewed(MISSED_WIN).mistakes

    assert {str(card) for card in judgement.mistake.better.cards} == {"9H", "9C"}
    assert judgement.chance + judgement.mistake.loss == pytest.approx(1)
    assert judgement.mistake.merits == (Merit(Kind.GOES_OUT),)


def test_cards_that_the_player_could_not_see_change_nothing():
    other_cards = set_record("standard", ["9H 9C", "2S KH"], "9S", "0 draw")
    other_cards["stock"] = " ".join(reversed(other_cards["stock"].split()))

    assert reviewed(other_cards).judgements == reviewed(MISSED_WIN).judgements


def test_a_move_that_wins_the_search_by_luck_does_not_make_its_equal_a_mistake(monkeypatch):
    monkeypatch.setattr(hard, "choose", lambda *_: parse_move("play 9D"))
    record = set_record("standard", ["9H 9D 5C 6C", "7S 8S 10S"], "9S", "0 play 9H", multi="single")

    review = reviewed(record)

    assert (review.decisions, review.mistakes) == (1, [])


def test_a_turn_without_a_card_to_play_is_no_decision():
    review = reviewed(set_record("standard", ["5H 6C", "7D 8D"], "9S", "0 draw"))

    assert (review.decisions, review.verdict) == (0, Verdict.NO_DECISIONS)


def test_a_forgotten_call_is_a_mistake_once_it_is_caught():
    (judgement,) = reviewed(set_record(*UNCALLED, "1 catch 0")).mistakes

    assert str(judgement.mistake.better) == "play 9H call"
    assert judgement.mistake.merits == (Merit(Kind.CALLS, number=5),)


def test_a_caught_player_is_shown_the_move_that_beats_their_own_with_the_call():
    record = set_record("polish", ["9H 9S", "5D 6D 7C"], "8H", "0 play 9H", "1 catch 0")

    (judgement,) = reviewed(record).mistakes

    assert str(judgement.mistake.better) == "play 9H 9S"
    assert judgement.chance + judgement.mistake.loss == pytest.approx(1)


@pytest.mark.parametrize("then", ["0 call", "1 play 10H"])
def test_a_call_that_came_late_or_cost_nothing_is_no_mistake(then):
    assert reviewed(set_record(*UNCALLED, then)).mistakes == []


LOSING = ("standard", ["5H 6C 7C", "8H"], "9H")


@pytest.mark.parametrize(
    ("moves", "unmade", "verdict"),
    [
        (["0 play 5H", "1 play 8H"], (), Verdict.LOST_TO_THE_CARDS),
        (["0 play 5H", "1 play 8H"], (0,), Verdict.NO_DECISIONS),
        (["0 play 5H", "0 resign"], (), Verdict.CLEAN),
        (["0 play 5H"], (), Verdict.CLEAN),
    ],
)
def test_only_a_defeat_that_was_played_through_is_lost_to_the_cards(moves, unmade, verdict):
    assert reviewed(set_record(*LOSING, *moves), unmade=unmade).verdict is verdict


def test_a_defeat_with_a_mistake_or_with_many_slips_is_not_lost_to_the_cards():
    record = set_record("standard", ["9H 9C", "5S"], "9S", "0 draw", "0 pass", "1 play 5S")
    review = reviewed(record | {"options": {"play_after_draw": True}})
    unclear = tuple(each._replace(mistake=None) for each in review.judgements)

    assert review.verdict is Verdict.MISTAKES
    assert review._replace(judgements=unclear).verdict is Verdict.CLEAN


@pytest.mark.parametrize(
    ("variant", "seed", "refusals"),
    [("hungarian", "6a5c76f18a", 13), ("hungarian", "2afb7ff337", 6), ("polish", "ef2a7c1880", 5)],
)
def test_a_game_thrown_by_never_playing_is_blamed_on_that_habit(variant, seed, refusals):
    record = dealt_record(variant, [never_play, "medium"], seed)

    loser = reviewed(record)

    assert loser.verdict is not Verdict.LOST_TO_THE_CARDS
    assert loser.habits == {Habit.HOLDS_BACK: refusals}


def test_a_deal_that_sound_play_wins_is_not_lost_to_the_cards_whatever_the_moves_seem_to_cost():
    record = set_record("hungarian", ["9H KH", "8B"], "9B", "0 draw", "1 play 8B", stock="10L 10A")
    review = reviewed(record)
    flawless = tuple(each._replace(mistake=None, slip=0) for each in review.judgements)

    assert review._replace(judgements=flawless).verdict is Verdict.CLEAN


def test_a_lucky_measurement_cancels_no_other_moves_loss():
    moves = "0 play 5H", "1 play 8H", "0 draw", "0 pass", "1 play 10H"
    review = reviewed(set_record("polish", ["5H 6C 7C", "8H 10H"], "9H", *moves, stock="7D 9S"))
    first, second, last = review.judgements
    noisy = first._replace(slip=0.15), second._replace(slip=-0.15), last

    assert review.verdict is Verdict.LOST_TO_THE_CARDS
    assert review._replace(judgements=noisy).verdict is Verdict.CLEAN


def test_being_caught_again_and_again_is_a_habit():
    moves = ["0 play 9H", "1 catch 0", "1 play 10H", "0 play KH", "1 catch 0", "1 play 8H"]
    record = set_record(
        "hungarian", ["9H 8B", "10H 8H"], "9B", *moves, stock="KH 9L 10L", catch_penalty=1
    )

    assert reviewed(record).habits == {Habit.FORGETS_TO_CALL: 2}
    assert reviewed(record, seat=1).habits == {}


def test_the_moments_are_the_three_costliest_mistakes_in_the_order_of_play():
    review = reviewed(MISSED_WIN)
    slips = [0.3, 0.1, 0.5, 0.2, 0.4]
    five = [review.mistakes[0]._replace(number=n, slip=slip) for n, slip in enumerate(slips)]

    assert [each.number for each in review._replace(judgements=five).moments] == [0, 2, 4]


def test_the_curve_falls_at_a_mistake_and_ends_at_the_result():
    record = set_record("hungarian", ["9H", "8B"], "9B", "0 draw", "1 play 8B")

    before, after, end = reviewed(record).curve

    assert (before.moves, before.chance) == (0, pytest.approx(1))
    assert after.moves == 1
    assert 0 < after.chance < 0.8
    assert end == (2, 0)


def test_after_the_winner_is_out_the_curve_stops_and_moves_are_judged_for_the_next_place():
    moves = ["0 play 8B", "1 draw", "2 play 7B"]
    review = reviewed(set_record("hungarian", ["8B", "8H", "7B"], "9B", *moves, play_on=True), 1)

    assert review.curve == [(1, 0)]
    assert [str(each.mistake.better) for each in review.mistakes] == ["play 8H"]


def test_a_series_comes_apart_into_hands_that_each_have_their_own_ending():
    record = read_record(dealt_record("telaviv", ["medium", "random"], "1", series_to=500))
    points, hands = record.start.rules.variant.points, hands_of(record)

    left = [tuple(sum(points[card] for card in held) for held in h.end.hands) for h in hands]
    assert len(hands) > 1
    assert tuple(left) == replay(record).game.scores
    assert [m.number for hand in hands for m in hand.moves] == list(range(len(record.moves)))
    assert all(hand.end.places[held.index(0)] == 1 for hand, held in zip(hands, left, strict=True))


def test_under_any_house_rules_a_better_move_is_legal_and_has_a_reason():
    rng, mistakes = Random(0), 0
    games = [game for v in VARIANTS for game in rng.sample(random_positions(v, 6, moves=25), 5)]
    for number, game in enumerate(games):
        view = player_view(game, game.turn)
        careless = random_move(view if view.drawn else view._replace(hand=()), rng)
        judgement = judge(Turn(number, view, careless))
        assert 0 <= judgement.chance <= 1
        if mistake := judgement.mistake:
            mistakes += 1
            apply(game, view.seat, mistake.better)
            assert mistake.better != careless
            assert mistake.merits
            assert {card.held for m in mistake.merits for card in m.cards} <= set(view.hand)
    assert mistakes >= 3
