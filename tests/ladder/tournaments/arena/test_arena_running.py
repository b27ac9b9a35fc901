from datetime import timedelta

from sqlmodel import select

from ladder import endings, engagements, outages, play, players, privacy, timeouts, withdrawals
from ladder.matches.models import Match, Seat
from ladder.ratings import sanctions
from ladder.ratings.rebuild import rebuild_all
from ladder.seasons import rebuild as seasons
from ladder.seasons.models import Bonus
from ladder.tournaments import entries, steps
from ladder.tournaments.arena import pauses
from ladder.tournaments.models import Phase, Refusal
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import System
from tests.ladder.ratings.league import credit_moves


def begin(director, count):
    people = director.league.people(count)
    return director.begin(people, System.ARENA, minutes=20), *people


def win(director, winner, loser):
    match_id = director.match_of(winner)
    assert match_id == director.match_of(loser)
    director.finish(winner, loser)
    director.league.write(endings.ending_shown, match_id)
    return match_id


def points(director, arena):
    view = director.view(arena)
    return {view.entrants[row.seed - 1].person.id: row.points for row in view.standings}


def ready(director, arena):
    return [each.person.id for each in director.view(arena).entrants if each.ready]


def bonuses(league):
    return dict(league.read(lambda s: s.exec(select(Bonus.player_id, Bonus.points)).all()))


def test_the_rest_runs_from_when_the_ending_was_shown(director, league):
    _, a, b = begin(director, 2)
    match_id = director.match_of(a)
    director.finish(a, b)
    director.wait(minutes=3)
    league.write(endings.ending_shown, match_id)
    director.wait(seconds=9)
    assert director.match_of(a) is None
    director.wait(seconds=1)
    assert director.match_of(a) not in (None, match_id)


def test_winners_meet_and_a_game_in_hand_at_the_end_decides_the_season_points(director, league):
    arena, a, b, c, d = begin(director, 4)
    win(director, a, b), win(director, d, c)
    director.wait(seconds=10)
    assert director.match_of(a) == director.match_of(d)
    director.wait(minutes=20)
    assert league.refusal(entries.confirm, arena, league.person()) is Refusal.TIME_IS_UP
    assert league.refusal(pauses.pause, arena, a) is Refusal.TIME_IS_UP
    win(director, c, b)
    director.wait(minutes=1)
    assert director.match_of(c) is None
    assert not league.read(engagements.busy, [c], league.now)
    assert director.view(arena).phase is Phase.RUNNING
    win(director, d, a)
    director.wait(seconds=0)
    assert [*points(director, arena).items()] == [(d, 4), (a, 2), (c, 2), (b, 0)]
    assert bonuses(league) == {d: 10, a: 6, c: 3}
    assert seasons.rebuild(league.database) == 0
    assert rebuild_all(league.database, lambda _: None).corrected_ratings == 0


def test_onlookers_and_no_shows_do_not_make_up_the_four_for_season_points(director, league):
    arena, a, b, c, _ = begin(director, 4)
    win(director, a, b)
    deserted = director.match_of(c)
    while director.match_of(c):
        league.run_out_the_clock(deserted)
    league.write(endings.ending_shown, deserted)
    assert ready(director, arena) == [a, b]
    league.write(pauses.pause, arena, a)
    director.wait(minutes=20)
    assert director.view(arena).champion_seed is None
    assert bonuses(league) == {}
    assert [facts["place"] for facts in director.news(c, NoticeKind.OVER)] == [None]


def test_a_level_game_gives_each_a_point(director, league):
    arena, a, b = begin(director, 2)
    match_id = director.match_of(a)
    league.write(credit_moves, match_id)
    league.show_turn(match_id)
    league.now = league.view(match_id).cap_at
    league.write(timeouts.wake, match_id)
    assert points(director, arena) == {a: 1, b: 1}


def test_whoever_missed_their_last_turn_and_lost_is_paused(director, league):
    arena, a, b = begin(director, 2)
    match_id = director.match_of(a)
    league.run_out_the_clock(match_id)
    (absent,) = league.read(lambda s: s.exec(select(Seat.player_id).where(Seat.timeouts > 0)).all())
    league.show_turn(match_id)
    league.now = league.view(match_id).cap_at  # they drew a card for it, so they hold more
    league.write(timeouts.wake, match_id)
    assert ready(director, arena) == [*{a, b} - {absent}]


def test_a_void_takes_its_points_and_its_streak_but_only_until_the_crowning(director, league):
    arena, a, b = begin(director, 2)
    games = []
    for _ in range(3):
        director.wait(seconds=10)
        games.append(win(director, a, b))
    assert points(director, arena)[a] == 8
    league.write(sanctions.void, games[0])
    assert points(director, arena)[a] == 4
    league.write(pauses.pause, arena, a)
    director.wait(minutes=20)
    league.write(sanctions.void, games[1])
    assert points(director, arena)[a] == 4


def test_a_ban_puts_a_player_out_of_a_public_arena_and_its_title(director, league):
    people = a, b = league.people(2)
    arena = director.begin(people, System.ARENA, public=True)
    win(director, a, b)
    league.write(sanctions.set_ban, str(a), banned=True)
    director.wait(seconds=10)
    assert director.match_of(a) is None
    assert director.news(a, NoticeKind.BARRED)
    director.wait(minutes=30)
    assert (director.view(arena).phase, director.view(arena).champion_seed) == (
        Phase.FINISHED,
        None,
    )


def test_forgetting_waits_for_the_end_or_a_withdrawal(director, league):
    arena, a, b = begin(director, 2)
    win(director, b, a)
    league.write(pauses.pause, arena, a)
    assert league.refusal(privacy.forget, a) is privacy.Refusal.IN_TOURNAMENT
    assert not league.write(withdrawals.withdraw_if_free, arena, a)
    league.write(withdrawals.withdraw, arena, a)
    assert league.refusal(entries.confirm, arena, a) is Refusal.CANNOT_RETURN
    league.write(privacy.forget, a)
    director.wait(minutes=20)
    assert director.view(arena).winner_seed == 2


def test_downtime_is_given_back_and_a_long_one_pauses_whoever_waits(director, league):
    arena, a, b, c = begin(director, 3)
    ends_at = director.view(arena).arena.ends_at
    for minutes, still_in in ((1, [a, b, c]), (25, [a, b])):
        league.wait(minutes=minutes)
        league.write(outages.make_up_for, outages.Outage(timedelta(minutes=minutes)))
        assert ready(director, arena) == still_in
    assert director.view(arena).arena.ends_at - ends_at == timedelta(minutes=26)
    assert len(director.news(c, NoticeKind.PAUSED)) == 1


def test_whoever_has_blocked_the_bot_is_paused_instead_of_dealt(director, league):
    arena, a, b = begin(director, 2)
    win(director, a, b)
    league.write(lambda tx: setattr(tx.session.get_one(players.Player, b), "reachable", False))
    director.wait(seconds=10)
    assert (director.match_of(a), ready(director, arena)) == (None, [a])


def test_a_damaged_game_scores_nothing_and_holds_nothing_up(director, league):
    arena, a, b = begin(director, 2)
    match_id = director.match_of(a)
    league.write(lambda tx: setattr(tx.session.get_one(Match, match_id), "snapshot", "{"))
    league.write(play.clear_unreadable, match_id, a, is_admin=False)
    league.write(endings.ending_shown, match_id)
    assert ready(director, arena) == []
    assert director.news(b, NoticeKind.PAUSED)
    director.wait(minutes=20)
    assert (director.view(arena).phase, points(director, arena)) == (Phase.FINISHED, {})


def test_once_it_is_called_off_nobody_is_dealt_again(director, league):
    arena, a, b = begin(director, 2)
    league.write(steps.call_off, arena)
    match_id = win(director, a, b)
    director.wait(minutes=30)
    assert director.match_of(a) is None
    assert league.gains(match_id)[a] > 0
    assert director.view(arena).phase is Phase.CANCELLED
