from core import make_rules
from ladder import groups
from ladder.ratings import browsing, career, history, ladders, sanctions, standings
from ladder.ratings.standings import Unlisted
from tests.ladder.ratings.league import GLOBAL


def page(league, number=0, reader=None, ladder=None):
    return league.read(standings.page, ladder or league.ladder, number, reader, league.now)


def test_equal_ratings_share_a_rank_across_pages(league):
    players = league.people(14)
    for winner, loser in zip(players[:7], players[7:], strict=True):
        league.game(winner, loser)
    first, second = page(league, reader=players[7]), page(league, 1)
    assert [row.rank for row in first.rows + second.rows] == [1] * 7 + [8] * 7
    assert {row.player_id for row in first.rows + second.rows} == set(players)
    assert (first.listed, first.pages, first.readers_own.rank) == (14, 2, 8)
    assert (page(league, 999), page(league, -3)) == (second, page(league))


def test_a_rating_is_provisional_for_nine_games(league):
    a, b = league.people(2)
    marks = []
    for _ in range(10):
        league.game(a, b)
        league.wait(days=1)
        marks.append(page(league).rows[0].is_provisional)
    assert marks == [True] * 9 + [False]


def test_whoever_is_idle_for_60_days_is_left_off_until_their_next_game(league):
    idle, a, b = league.people(3)
    league.game(idle, a)
    league.wait(days=59)
    league.game(a, b)
    assert page(league).listed == 3
    league.wait(days=1)
    shown = page(league, reader=idle)
    assert [(row.player_id, row.rank) for row in shown.rows] == [(a, 1), (b, 2)]
    assert shown.readers_own.rank is Unlisted.IDLE
    league.game(idle, b)
    assert page(league).rows[0].player_id == idle


def test_a_global_rank_needs_five_different_opponents(league):
    a, *others = league.people(6)
    for other in [*others[:4], others[0]]:
        league.ranked(a, other)
    shown = page(league, reader=a, ladder=GLOBAL)
    assert (shown.listed, {row.rank for row in shown.rows}) == (0, {Unlisted.FEW_OPPONENTS})
    assert (shown.readers_own.rank, shown.readers_own.opponents) == (Unlisted.FEW_OPPONENTS, 4)
    league.ranked(a, others[4])
    rows = page(league, ladder=GLOBAL).rows
    assert (rows[0].player_id, [row.rank for row in rows]) == (
        a,
        [1, *[Unlisted.FEW_OPPONENTS] * 5],
    )


def test_a_ban_hides_a_player_and_its_undoing_gives_the_rating_back(league):
    a, b = league.people(2)
    league.game(a, b)
    before = page(league)
    league.write(sanctions.set_ban, "@USER1", banned=True)
    assert [(row.player_id, row.rank) for row in page(league).rows] == [(b, 1)]
    league.write(sanctions.set_ban, "tg:7000000001", banned=False)
    assert page(league) == before


def test_a_career_has_peak_form_and_places_by_variant(league):
    a, b, c = league.people(3)
    league.game(a, b)
    league.game(b, c, a)
    league.game(b, a, rules=make_rules("polish"))
    league.game(a, b, rated=False)
    own = league.read(career.career, a, None, None, league.now)
    assert len(own.trend.ratings) == 4
    assert own.trend.ratings[:2] == (1500, 1520)
    assert own.trend.ratings[-1] == own.trend.standing.rating
    assert (own.trend.standing.peak, own.trend.standing.rank, own.trend.listed) == (1520, 3, 3)
    assert own.places == {"hungarian": {1: 1, 3: 1}, "polish": {2: 1}}


def test_one_group_learns_nothing_of_another(league):
    a, b = league.people(2)
    other = league.write(groups.meet, -200, "Secret club", "en").id
    league.game(a, b, group_id=other)
    own = league.read(career.career, a, ladders.of_group(other), league.group, league.now)
    assert (own.ladders, own.trend, own.places) == ({}, None, {})
    past = league.read(history.history, a, 0, group_id=league.group, rival_id=b)
    assert (past.games, past.head_to_head.ahead) == ((), 0)


def test_history_pages_newest_first_and_head_to_head_counts_shared_games(league):
    a, b, c = (league.person(name) for name in ("Anna", "Béla", "Cili"))
    tables = [(a, b), (a, c), (c, b, a), (a, b), (b, c), (a, c), (a, c), (a, b)]
    matches = [league.game(*table) for table in tables]
    league.write(sanctions.void, matches[0])
    first, second = (
        league.read(history.history, a, n, group_id=None, rival_id=None) for n in (0, 1)
    )
    assert [g.match_id for g in first.games + second.games] == matches[:4:-1] + matches[3::-1]
    assert (first.has_older, second.has_older) == (True, False)
    duels = league.read(history.history, a, 0, group_id=None, rival_id=b)
    assert duels.head_to_head == history.HeadToHead(b, "Béla", ahead=2, level=0, behind=1)
    assert [game.opponents for game in duels.games][2] == ("Cili", "Béla")


def test_a_stranger_is_shown_a_global_ladder_on_which_somebody_has_played(league):
    league.ranked(*league.people(2), rules=make_rules("polish"))
    stranger = browsing.Reader(league.person(), None, league.now)
    assert league.read(browsing.top, stranger, None, 0).page.ladder == ladders.of_variant("polish")
