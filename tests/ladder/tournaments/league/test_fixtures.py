from datetime import timedelta

import pytest

from ladder import engagements, maintenance, outages, players, privacy, withdrawals
from ladder.matches.models import Kind
from ladder.moderation import barring, kicks
from ladder.offers import lifecycle, views
from ladder.offers.models import Outcome
from ladder.offers.models import Refusal as OfferRefusal
from ladder.refusal import RefusedError
from ladder.tournaments import regulars, series
from ladder.tournaments.league.models import Refusal
from ladder.tournaments.models import Phase
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import System
from tests.ladder.tournaments.league.term import Term


@pytest.fixture
def term(director):
    return Term(director, 4)


def scorers(term):
    return {player_id for player_id, points in term.points().items() if points}


def refusal(act, *args):
    with pytest.raises(RefusedError) as refused:
        act(*args)
    return refused.value.reason


@pytest.mark.parametrize(
    ("when", "wins"),
    [
        ((1, 4), False),
        ((1, 8, 59), False),
        ((1, 9), True),
        ((1, 21, 59), True),
        ((1, 22), False),
        ((7, 17), True),
        ((7, 17, 1), False),
        ((7, 17, 59), False),
    ],
)
def test_an_unanswered_offer_wins_by_day_and_before_the_last_hour(term, when, wins):
    (anna, _), _ = term.pairs()
    term.go_to(*when)
    term.let_run_out(term.ready(anna))
    term.go_to(7, 19)
    assert scorers(term) == ({anna} if wins else set())


def test_an_offer_that_is_taken_back_wins_nothing_and_one_that_is_declined_does(term, league):
    (anna, _), (cili, dani) = term.pairs()
    league.write(lifecycle.decline, term.ready(anna), anna)
    league.write(lifecycle.decline, term.ready(cili), dani)
    term.go_to(7, 19)
    assert scorers(term) == {cili}


def test_nobody_is_asked_while_they_play_and_hiding_in_a_game_spoils_only_ones_own_offer(
    term, league
):
    (anna, bela), (cili, dani) = term.pairs()
    offers = term.ready(anna), term.ready(cili)
    league.deal([anna, dani], Kind.CHALLENGE)
    league.write(lifecycle.review)
    assert [term.has_counted(each) for each in offers] == [False, True]
    assert refusal(term.ready, bela) is OfferRefusal.OTHER_BUSY


def test_offering_each_day_at_lecture_time_does_not_beat_one_offer_in_the_evening(term):
    (pest, bela), _ = term.pairs()
    for day in range(1, 6):
        term.go_to(day, 10)
        term.let_run_out(term.ready(pest))
    term.go_to(5, 20)
    term.let_run_out(term.ready(bela))
    term.go_to(7, 19)
    assert scorers(term) == set()


def test_a_fourth_offer_in_a_day_waits_for_the_rivals_or_for_tomorrow(term):
    (anna, bela), (cili, _) = term.pairs()
    for hour in (10, 12, 14):
        term.go_to(1, hour)
        term.let_run_out(term.ready(anna), term.ready(cili))
    term.go_to(1, 18)
    assert refusal(term.ready, anna) is Refusal.ENOUGH_FOR_TODAY
    term.let_run_out(term.ready(bela))
    term.let_run_out(term.ready(anna))
    assert refusal(term.ready, cili) is Refusal.ENOUGH_FOR_TODAY
    term.go_to(2, 9)
    assert term.ready(cili)


def test_whoever_has_drifted_off_is_told_once_and_written_to_again_after_an_offer(director):
    term = Term(director, 2, weeks=6)
    anna, bela = term.players
    term.go_to(29, 12)
    term.let_run_out(term.ready(anna))
    term.go_to(35, 19)
    sent = [[n["round"] for n in director.news(each, NoticeKind.FIXTURE)] for each in (anna, bela)]
    assert sent == [[1, 2, 3, 6], [1, 2, 3]]


def test_blocking_the_bot_is_no_way_out_of_a_walkover(term, league):
    (anna, bela), _ = term.pairs()
    league.write(players.update, bela, reachable=False)
    term.let_run_out(term.ready(anna))
    term.go_to(7, 19)
    assert scorers(term) == {anna}


def test_nobody_is_busy_between_fixtures_and_a_second_tap_makes_no_second_offer(term, league):
    (anna, bela), _ = term.pairs()
    assert term.ready(anna) == term.ready(anna)
    assert league.read(engagements.busy, term.players, league.now) == {}
    match_id = term.deal(bela)
    assert set(league.read(engagements.busy, term.players, league.now)) == {anna, bela}
    league.finish(match_id, [anna, bela])
    assert league.read(engagements.busy, term.players, league.now) == {}
    assert refusal(term.ready, anna) is Refusal.NO_FIXTURE
    term.go_to(7, 19)
    assert refusal(term.ready, anna, 1) is Refusal.ROUND_CLOSED


def test_the_next_round_waits_for_a_game_that_runs_over_the_close(term, league):
    (anna, bela), _ = term.pairs()
    term.go_to(7, 17, 58)
    match_id = term.deal(anna, bela)
    term.go_to(7, 18, 5)
    assert len(term.view.rounds) == 1
    league.finish(match_id, [bela, anna])
    term.go_to(7, 18, 6)
    assert scorers(term) == {bela}
    assert term.view.league_round.closes_at == term.at(14, 18)


def test_running_out_of_time_loses_that_fixture_and_no_more(term, league):
    (anna, bela), _ = term.pairs()
    match_id = term.deal(anna, bela)
    for _ in range(20):
        if (match := league.view(match_id)).is_over:
            break
        if match.mover.person.id == anna:
            league.take_turn(match_id)
        else:
            league.run_out_the_clock(match_id)
    term.go_to(7, 19)
    assert scorers(term) == {anna}
    assert any(bela in pair for pair in term.pairs())


def test_a_game_in_which_neither_moves_gives_nobody_the_point(term, league):
    match_id = term.deal(*term.pairs()[0])
    for _ in range(20):
        if not league.view(match_id).is_over:
            league.run_out_the_clock(match_id)
    assert (len(term.pairs()), scorers(term)) == (1, set())


def test_an_outage_over_the_close_gives_the_days_back_and_cuts_no_round_short(term, league):
    (anna, _), _ = term.pairs()
    term.go_to(5, 18)
    offer_id = term.ready(anna)
    league.now = term.at(10, 18)
    league.write(outages.make_up_for, outages.Outage(timedelta(days=5)))
    assert not term.has_counted(offer_id)
    assert term.view.league_round.closes_at == term.at(12, 18)
    term.go_to(12, 19)
    assert (len(term.view.rounds), term.view.league_round.closes_at) == (2, term.at(21, 0))
    term.go_to(21, 1)
    assert term.view.league_round.closes_at == term.at(28, 18)


def test_maintenance_over_the_close_stops_the_round_and_writes_to_nobody(term, league):
    term.go_to(7, 16)
    league.write(maintenance.stop, "", [], [])
    term.go_to(7, 19)
    league.write(maintenance.resume)
    assert (len(term.view.rounds), term.view.league_round.closes_at) == (1, term.at(7, 21))
    assert not league.told(NoticeKind.HELD)


def test_a_leaver_gives_walkovers_and_can_then_be_forgotten(term, league, director):
    (anna, bela), _ = term.pairs()
    offer_id = term.ready(anna)
    assert league.refusal(privacy.forget, bela) is privacy.Refusal.IN_LEAGUE
    league.write(withdrawals.withdraw, term.id, bela)
    assert league.read(views.one, offer_id).outcome is Outcome.CALLED_OFF
    assert scorers(term) == {anna}
    league.write(privacy.forget, bela)
    assert [facts["rival"] for facts in director.news(anna, NoticeKind.FIXTURE)] == [None]
    term.go_to(21, 1)
    assert term.points() == dict.fromkeys(term.players, 1) | {bela: 0}


def test_an_admins_bar_hands_nobody_a_walkover(term, league):
    (anna, bela), _ = term.pairs()
    league.write(barring.impose, league.group, None, anna, bela, barring.Term.FOR_GOOD)
    term.play(bela, anna)
    assert scorers(term) == {bela}


def test_calling_it_off_closes_its_offers(term, league):
    offer_id = term.ready(term.players[0])
    league.write(kicks.call_off, term.id, term.players[1])
    assert league.read(views.one, offer_id).outcome is Outcome.CALLED_OFF
    term.go_to(21, 1)
    assert (term.view.phase, len(term.view.rounds)) == (Phase.CANCELLED, 1)


def test_a_fortnights_swiss_gives_a_bye_a_point_and_keeps_its_local_hour(director):
    term = Term(director, 5, weeks=6, system=System.SWISS, round_days=14)
    assert len(scorers(term)) == 1
    term.go_to(14, 18)
    assert f"{term.view.league_round.closes_at:%d %b %H:%M}" == "05 Apr 16:00"


def test_a_recurring_league_promotes_and_relegates_and_a_newcomer_starts_below(director, league):
    term = Term(director, 7, recurs=True)
    for week in range(3):
        for pair in term.pairs():
            term.play(*sorted(pair, reverse=True))
        term.go_to(7 * week + 7, 19)
    first, *stayers, _, _, promoted = term.players
    newcomer = league.person()
    term.begin_next([newcomer, *term.players])
    assert f"{term.first_day} {term.view.plan.league.last_day}" == "2027-04-05 2027-04-25"
    seeded = [entrant.person.id for entrant in term.view.entrants]
    assert set(seeded[:4]) == {*stayers[:3], promoted}
    assert (seeded[3], seeded[4], seeded[-1]) == (promoted, first, newcomer)


def test_a_regular_who_sits_out_three_leagues_is_no_longer_signed_up(director, league):
    term = Term(director, 2, recurs=True)
    for player_id in term.players:
        league.write(regulars.join, term.series, player_id)
    director.wait(weeks=13)
    assert len(league.told(NoticeKind.LAPSED)) == 2


def test_a_recurring_league_that_was_paused_resumes_with_later_dates(director, league):
    term = Term(director, 2, recurs=True)
    league.write(series.pause, term.series)
    director.wait(weeks=5)
    league.write(series.resume, term.series)
    assert director.coming(term.series).starts_at == term.at(56, 18)
