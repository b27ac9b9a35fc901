from datetime import UTC, date, datetime

import pytest
from sqlmodel import delete, select, update

from ladder import groups, notices, play, privacy
from ladder.matches.models import Kind
from ladder.ratings import sanctions
from ladder.seasons import closing, feats, points, rebuild, table
from ladder.seasons.models import Score, Season
from ladder.seasons.periods import Period
from ladder.tournaments.plan import System
from tests.ladder.tournaments.director import Director

MARCH, APRIL = date(2027, 3, 1), date(2027, 4, 1)


def page(league, month=None, number=0, reader=None):
    return league.read(table.page, league.group, month, number, reader, league.now)


def scores(league, month=None):
    return {line.player_id: line.points for line in page(league, month).lines}


def close(league):
    """Returns the facts of the messages that the group is owed."""
    for season_id in league.read(lambda session: session.exec(select(Season.id)).all()):
        deeds = [league.read(feats.deeds_in, m) for m in league.read(feats.matches_of, season_id)]
        league.write(closing.close, season_id, deeds, lambda _: True)
    return owed(league)


def owed(league):
    return [each.facts for each in league.read(notices.owed) if each.kind == closing.CLOSED]


def champions(league):
    return [
        (title.period.first, title.name) for title in league.read(table.champions, league.group)
    ]


def test_whoever_leaves_gets_nothing_and_a_game_left_at_once_pays_nobody(league):
    a, b, c = league.people(3)
    league.game(a, b, c)
    assert scores(league) == {a: 3}
    left_at_once = league.game(b, c, moves=2)
    assert scores(league) == {a: 3}
    earned = league.read(points.earned_in, league.view(left_at_once))
    assert [(each.points, each.is_over_limit) for each in earned] == [(0, False)]


def test_only_the_groups_rated_games_count(league):
    a, b = league.people(2)
    league.game(a, b, rated=False)
    league.ranked(a, b)
    league.game(a, b, group_id=league.write(groups.meet, -200, "Other club", "en").id)
    assert scores(league) == {}
    league.game(b, a, kind=Kind.CHALLENGE)
    assert scores(league) == {b: 2}


def test_ten_forfeits_count_in_a_day_of_the_groups_zone_and_a_void_frees_a_place(league):
    a, b, c = league.people(3)
    league.write(groups.update, league.group, time_zone="Asia/Tokyo")
    league.now = datetime(2027, 3, 1, 14, 59, tzinfo=UTC)
    first, *_ = [league.game(a, other) for other in league.people(10)]
    eleventh = league.game(a, b, c)
    assert scores(league) == {a: 20}
    assert points.Earned(a, 0, is_over_limit=True) in league.read(
        points.earned_in, league.view(eleventh)
    )
    league.wait(minutes=1)
    league.game(a, b)
    assert scores(league) == {a: 22}
    assert rebuild.rebuild(league.database) == 0

    league.write(sanctions.void, first)
    assert rebuild.rebuild(league.database, league.group) == 1
    assert [(line.points, line.games) for line in page(league).lines] == [(23, 11)]


def test_a_rebuild_mends_wrong_missing_and_unfounded_scores(league):
    a, b, c = league.people(3)
    league.game(a, c)
    league.game(b, c)
    right = page(league)

    def damage(tx):
        tx.session.exec(update(Score).where(Score.player_id == a).values(points=99))
        tx.session.exec(delete(Score).where(Score.player_id == b))
        tx.session.add(Score(season_id=1, player_id=c, points=5, games=1))

    league.write(damage)
    assert rebuild.rebuild(league.database) == 3
    assert page(league) == right


@pytest.mark.parametrize(("entrants", "bonuses"), [(3, [0, 0, 0]), (4, [10, 6, 3, 0])])
def test_a_tournament_of_four_adds_ten_six_and_three(league, entrants, bonuses):
    director, players = Director(league), league.people(entrants)
    director.begin(players, System.ROUND_ROBIN)
    for _ in range(3):
        for match_id in {director.match_of(each) for each in players} - {None}:
            seated = sorted(seat.person.id for seat in league.view(match_id).seats)
            league.finish(match_id, seated)
        director.wait(minutes=2)
    wins = range(entrants - 1, -1, -1)
    expected = [2 * won + bonus for won, bonus in zip(wins, bonuses, strict=True)]
    assert [scores(league).get(each, 0) for each in players] == expected
    assert rebuild.rebuild(league.database) == 0


def test_equal_points_share_a_rank_across_pages(league):
    loser, leader, *others = league.people(13)
    for winner in (leader, leader, *others):
        league.game(winner, loser)
    first, second = page(league), page(league, number=None, reader=others[0])
    assert [line.rank for line in first.lines + second.lines] == [1] + [2] * 11
    assert (second.number, second.pages) == (1, 2)
    assert second.readers_own in second.lines


def test_a_season_ends_at_midnight_in_the_groups_zone_and_never_reopens(league):
    a, b = league.people(2)
    league.write(groups.update, league.group, time_zone="Europe/Budapest")
    league.game(a, b)
    league.now = datetime(2027, 3, 31, 21, 59, tzinfo=UTC)
    assert (close(league), champions(league)) == ([], [])
    league.wait(minutes=1)
    league.game(b, a)
    assert [facts["podium"] for facts in close(league)] == [[[a, 1, 2]]]
    assert len(close(league)) == 1

    league.write(groups.update, league.group, time_zone="America/New_York")
    league.game(b, a)
    assert (scores(league, MARCH), scores(league), page(league).period.first) == (
        {a: 2},
        {b: 4},
        APRIL,
    )


def test_a_season_waits_for_the_midnight_of_a_zone_chosen_later(league):
    league.game(*league.people(2))
    league.write(groups.update, league.group, time_zone="America/New_York")
    league.now = datetime(2027, 4, 1, tzinfo=UTC)
    assert close(league) == []
    league.wait(hours=4)
    assert len(close(league)) == 1


def test_a_title_passes_on_with_a_ban_or_a_void_but_not_with_a_forgetting(league):
    anna, bela, cili = map(league.person, ("Anna", "Béla", "Cili"))
    annas = [league.game(anna, cili) for _ in range(2)]
    league.game(bela, cili)
    assert league.read(table.months_won, anna, None) == []
    league.wait(days=31)
    close(league)
    assert champions(league) == [(MARCH, "Anna")]

    league.write(sanctions.set_ban, str(anna), banned=True)
    assert (champions(league), scores(league, MARCH)) == ([(MARCH, "Béla")], {bela: 2})
    assert [league.read(table.months_won, each, None) for each in (anna, bela)] == [
        [],
        [Period.month_of(MARCH)],
    ]
    league.write(sanctions.set_ban, str(anna), banned=False)

    league.write(sanctions.void, annas[0])
    rebuild.rebuild(league.database)
    assert champions(league) == [(MARCH, "Béla"), (MARCH, "Anna")]
    assert league.read(table.months_won, anna, league.group + 1) == []

    league.game(anna, cili)
    league.write(privacy.forget, anna)
    assert champions(league) == [(MARCH, "Béla"), (MARCH, None)]
    assert "Anna" not in str(owed(league))
    assert (scores(league), rebuild.rebuild(league.database)) == ({}, 0)


def test_a_banned_players_game_counts_as_if_they_had_not_sat_there(league):
    a, b, banned = league.people(3)
    match_id = league.deal([a, b, banned])
    league.write(sanctions.set_ban, str(banned), banned=True)
    league.finish(match_id, [a, b, banned])
    assert scores(league) == {a: 2}


def test_a_group_that_scored_nothing_or_put_the_bot_out_hears_nothing(league):
    a, b = league.people(2)
    league.write(play.leave, league.deal([a, b]), a)
    league.wait(days=31)
    assert close(league) == []
    league.game(a, b)
    league.write(groups.update, league.group, has_bot=False)
    league.wait(days=31)
    assert (close(league), champions(league)) == ([], [(APRIL, "P1")])
