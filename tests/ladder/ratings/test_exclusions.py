from core import make_rules
from ladder.matches.models import Kind
from ladder.ratings import sanctions
from ladder.ratings.exclusions import Exclusion, Reason, exclusions_of
from tgbot.language import speak
from tgbot.wording.exclusions import why_not_counted


def told(league, match_id):
    names = [seat.person.name for seat in league.view(match_id).seats]
    return why_not_counted(league.read(exclusions_of, match_id), names, speak("en"))


def test_a_game_that_counted_or_was_never_to_count_needs_no_excuse(league):
    a, b = league.people(2)
    assert told(league, league.ranked(a, b)) is None
    assert told(league, league.game(a, b, rated=False)) is None


def test_a_ban_is_the_reason_even_after_it_is_undone(league):
    a, b, c = league.people(3)
    league.write(sanctions.set_ban, str(b), banned=True)
    match_id = league.game(a, b, c)
    league.write(sanctions.set_ban, str(b), banned=False)
    assert set(league.gains(match_id)) == {a, c}
    assert told(league, match_id).startswith("P2 is banned from the ladders")


def test_the_daily_limit_names_the_pair_that_has_met_too_often(league):
    a, b, c, d = league.people(4)
    for _ in range(3):
        league.ranked(a, b)
    reason = "P1 – P2 is not rated: the same two players get 3 rated games a day."
    assert told(league, league.ranked(c, a, d, b)) == reason
    assert told(league, league.ranked(a, b, rated=False)) == reason


def test_an_early_exit_is_named_once_however_many_finished_ahead(league):
    match_id = league.ranked(*league.people(3), moves=2)
    assert league.read(exclusions_of, match_id) == [
        Exclusion(Reason.EARLY_EXIT, (1,)),
        Exclusion(Reason.EARLY_EXIT, (2,)),
    ]


def test_a_public_tournament_under_house_rules_says_so(league):
    rules = make_rules("hungarian", {"open_cards": True})
    match_id = league.game(*league.people(2), kind=Kind.TOURNAMENT, group_id=None, rules=rules)
    assert "house rules" in told(league, match_id)
