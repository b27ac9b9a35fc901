from collections import Counter
from random import Random

import pytest
from sqlmodel import select

from ladder import withdrawals
from ladder.moderation import forecasts, strikes
from ladder.ratings import guards
from ladder.refusal import RefusedError
from ladder.seasons.models import Score
from ladder.tournaments.models import Phase
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import System
from tests.ladder.tournaments.league.term import Term


@pytest.mark.parametrize(("system", "rounds"), [(System.ROUND_ROBIN, 9), (System.SWISS, 12)])
def test_the_tables_of_a_term_of_forty_agree_with_a_plain_recount(director, system, rounds):
    term, rng, tally = Term(director, 40, 12, system), Random(1), Counter()
    absentees, leaver = set(term.players[3::8]), term.players[1]
    for week in range(rounds):
        view, day = term.view, 7 * week
        assert view.league_round.closes_at == min(term.at(day + 7, 18), term.at(84, 0))
        for table in (table for table in view.rounds[-1] if table.outcome):
            seated = {view.entrants[seed - 1].person.id for seed in table.seats}
            assert leaver in seated or system is System.SWISS
            tally.update(seated - {leaver})
        if week == 4:
            tally.update(set(next(pair for pair in term.pairs() if leaver in pair)) - {leaver})
            term.club.write(withdrawals.withdraw, term.id, leaver)
        fates = [(rng.sample(pair, 2), rng.random()) for pair in term.pairs()]
        there = [([p for p in pair if p not in absentees], luck) for pair, luck in fates]
        term.go_to(day + 1, 4)
        term.let_run_out(*(term.ready(p[0], week + 1) for p, luck in there if p and luck < 0.2))
        term.go_to(day + 2, 19)
        offering = [p[0] for p, luck in there if luck > 0.3 and len(p) == 1]
        term.let_run_out(*(term.ready(each, week + 1) for each in offering))
        playing = [p for p, luck in there if luck > 0.3 and len(p) == 2]
        for pair in playing:
            term.play(*pair, round_number=week + 1)
        tally.update([*offering, *(pair[0] for pair in playing)])
        term.go_to(day + 7, 18)
        assert len(term.view.rounds) == min(week + 2, rounds)
    view = term.view
    assert view.phase is Phase.FINISHED
    assert term.points() == {each: tally[each] for each in term.players}
    order = [(row.division, row.withdrawn, -row.points) for row in view.standings]
    assert order == sorted(order)
    assert view.champion_seed == view.standings[0].seed
    assert len(director.news(term.players[3], NoticeKind.FIXTURE_DUE)) == 2


def season_points(league):
    return league.read(lambda s: dict(s.exec(select(Score.player_id, Score.points)).all()))


@pytest.mark.parametrize("way", ["walkovers", "thrown games", "leavers"])
def test_a_ring_of_friends_gains_nothing(director, league, way):
    term = Term(director, 6, weeks=5)
    favourite = term.players[0]
    for week in range(5):
        for first, second in map(sorted, term.pairs()):
            if way == "walkovers":
                term.let_run_out(term.ready(first))
            elif way == "thrown games":
                term.play(first, second, moves=0)
            elif first == favourite:
                league.write(withdrawals.withdraw, term.id, second)
        term.go_to(7 * week + 7, 18)
    view = term.view
    assert (view.phase, view.winner_seed, term.points()[favourite]) == (Phase.FINISHED, 1, 5)
    assert (view.champion_seed, view.bonuses, season_points(league)) == (None, (), {})


@pytest.mark.parametrize(("games", "is_champion"), [(2, False), (3, True)])
def test_among_honest_players_a_title_needs_a_game_for_every_two_points(
    director, games, is_champion
):
    term = Term(director, 6, weeks=5)
    favourite = term.players[0]
    for week in range(5):
        for first, second in map(sorted, term.pairs()):
            if first == favourite and week >= games:
                term.let_run_out(term.ready(first))
            else:
                term.play(first, second)
        term.go_to(7 * week + 7, 18)
    view = term.view
    assert view.winner_seed == 1
    assert (view.champion_seed == 1) == is_champion
    assert (favourite in [bonus.player_id for bonus in view.bonuses]) == is_champion


def test_striking_a_game_that_the_title_needed_takes_it_back_and_the_table_stands(director, league):
    term = Term(director, 4)
    champion, won = term.players[0], []
    for week in range(3):
        for first, second in map(sorted, term.pairs()):
            if first == champion and not week:
                term.let_run_out(term.ready(first))
            else:
                match_id = term.play(first, second)
                won += [match_id] * (first == champion)
        term.go_to(7 * week + 7, 18)
    assert term.view.champion_seed == 1
    what = league.read(strikes.target, league.group, won[-1], whole_tournament=False)
    league.write(strikes.strike, what, term.players[3])
    assert (term.view.champion_seed, term.points()[champion]) == (None, 3)


def test_a_thrown_game_is_struck_while_the_league_goes_on_but_not_by_a_rival(director, league):
    term = Term(director, 4)
    (anna, bela), (rival, _) = term.pairs()
    match_id = term.play(anna, bela)
    with pytest.raises(RefusedError, match="TOURNAMENT_UNDER_WAY"):
        league.read(strikes.target, league.group, match_id, whole_tournament=True)
    what = league.read(strikes.target, league.group, match_id, whole_tournament=False)
    with pytest.raises(RefusedError, match="OWN_LEAGUE"):
        next(forecasts.forecast(what, rival, (), league.now))
    league.write(strikes.strike, what, league.person())
    assert league.read(guards.counted_games, [match_id]) == {}
    assert (term.view.phase, term.points()[anna]) == (Phase.RUNNING, 1)
