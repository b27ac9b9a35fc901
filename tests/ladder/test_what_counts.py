"""A reward needs a game that was really played, and every such game gets its reward."""

from contextlib import suppress
from random import Random

import pytest
from sqlmodel import select, update

from core.moves import DRAW, PASS, IllegalMove
from ladder import endings, groups, play, players, timeouts, withdrawals
from ladder.matches.models import IS_OPEN, Kind, Match
from ladder.ranked.models import RankedPlayer
from ladder.ratings import history, ladders, sanctions, standings
from ladder.ratings import rebuild as ratings
from ladder.ratings.exclusions import Reason
from ladder.ratings.models import NOT_VOIDED, Placing, Result
from ladder.refusal import RefusedError
from ladder.seasons import rebuild as seasons
from ladder.seasons import table
from ladder.seasons.models import Score, SeasonGame
from ladder.seasons.periods import Period
from ladder.tournaments import champions, entries, impromptu, voiding
from ladder.tournaments.arena import pauses
from ladder.tournaments.models import Phase, Tournament
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import Plan, System
from tests.ladder.ratings.league import GLOBAL, HUNGARIAN
from tests.ladder.seasons.test_points import MARCH, close, scores
from tests.ladder.tournaments.arena.test_arena_running import begin, win
from tests.ladder.tournaments.director import Director


@pytest.fixture
def director(league):
    return Director(league)


def rows(league, query):
    return league.read(lambda session: session.exec(query).all())


def draw(league, match_id):
    try:
        league.take_turn(match_id, DRAW)
    except IllegalMove:
        league.take_turn(match_id, PASS)


def throw(league, match_id, loser):
    """The loser only draws."""
    while not (match := league.view(match_id)).is_over:
        if match.mover.person.id == loser:
            draw(league, match_id)
        else:
            league.take_turn(match_id)


def reasons(league, player_id):
    """What `/history` says of the player's last game."""
    past = league.read(history.history, player_id, 0, group_id=None, rival_id=None)
    return past.games[0].not_counted


def assert_a_rebuild_agrees(league):
    assert ratings.rebuild_all(league.database, lambda _: None).corrected_ratings == 0
    assert seasons.rebuild(league.database) == 0


class Ring:
    """Friends who do anything at all but play a card."""

    def __init__(self, league, seed):
        self.league, self.director, self.rng = league, Director(league), Random(seed)
        self.members = league.people(2 + seed % 3)

    def throw(self, match_id):
        league, rng = self.league, self.rng
        for _ in range(rng.choice([0, 2, 20])):
            if not league.view(match_id).is_over:
                draw(league, match_id)
        while not (match := league.view(match_id)).is_over:
            way = rng.choice(["resign", "resign", "time out", "time out", "draw", "time cap"])
            if way == "resign":
                quitter = rng.choice([seat for seat in match.seats if match.is_playing(seat)])
                league.write(play.leave, match_id, quitter.person.id)
            elif way == "time cap" and match.cap_at:
                league.now = max(league.now, match.cap_at)
                league.write(timeouts.wake, match_id)
            elif way == "time out":
                league.now = max(league.now, match.deadline)
                league.write(timeouts.wake, match_id)
            else:
                draw(league, match_id)
        league.write(endings.ending_shown, match_id)

    def game_and_rematches(self):
        rng = self.rng
        kind = rng.choice([Kind.GROUP, Kind.CHALLENGE, Kind.RANKED])
        size = 2 if kind is Kind.CHALLENGE else rng.randint(2, len(self.members))
        table, best_of = rng.sample(self.members, size), rng.choice([1, 3]) if size == 2 else 1
        for _ in range(rng.randint(1, 4)):
            self.throw(self.league.deal(table, kind, best_of=best_of))

    def tournament(self, system):
        league, plan = self.league, Plan(HUNGARIAN, system, minutes=20)
        group_id = self.rng.choice([league.group, league.group, None])
        tournament_id = league.write(impromptu.start, group_id, None, plan, by_organiser=True)
        for member in self.members:
            league.write(entries.confirm, tournament_id, member)
        for _ in range(40):
            self.director.wait(minutes=3)
            for match_id in rows(league, select(Match.id).where(IS_OPEN)):
                self.throw(match_id)
            if (view := self.director.view(tournament_id)).phase is Phase.FINISHED:
                return view
        raise AssertionError("the tournament did not end")

    def forget(self):
        index = self.rng.randrange(len(self.members))
        with suppress(RefusedError):  # A cooldown has to be sat out first.
            self.members[index] = self.league.forget_and_return(self.members[index])


@pytest.mark.parametrize("seed", range(6))
def test_a_ring_that_never_plays_a_card_gains_no_rating_points_or_title(league, seed):
    ring = Ring(league, seed)
    of_one_group = [system for system in System if system is not System.VERSUS]
    for system in ring.rng.sample(of_one_group, len(of_one_group)):
        ring.game_and_rematches()
        assert rows(league, select(Score)) == []
        ring.forget()
        ended = ring.tournament(system)
        assert not (ended.arena and any(score.points for score in ended.arena.scores.values()))
        assert rows(league, select(Score)) == []
        league.wait(hours=ring.rng.choice([0, 0, 25]))
    changes = [
        p.rating_after - p.rating_before for p in rows(league, select(Placing)) if p.rating_after
    ]
    assert changes
    assert max(changes) < 0
    assert set(rows(league, select(Tournament.champion_id))) == {None}
    assert_a_rebuild_agrees(league)


def test_an_evening_of_twenty_games_counts_in_full_though_one_of_four_keeps_resigning(league):
    friends = *_, quitter = league.people(4)
    for number in range(20):
        match_id = league.deal(friends)
        while number % 2 and (match := league.view(match_id)).is_still_in(quitter):
            seat = match.seat_of(quitter)
            if seat.moves >= 6:
                league.write(play.leave, match_id, quitter)
            else:
                league.take_turn(match_id)
        league.play_out(match_id)
    assert {each.scored_against.bit_count() for each in rows(league, select(Placing))} == {3}
    assert [figures.games for figures in league.figures().values()] == [20] * 4
    scored = {score.player_id: score.games for score in rows(league, select(Score))}
    assert [scored[each] for each in friends[:3]] == [20] * 3
    assert_a_rebuild_agrees(league)


def test_thrown_games_give_season_points_ten_times_a_day_and_real_ones_after_that(league):
    winner, friend = league.people(2)
    for _ in range(11):
        throw(league, league.deal([winner, friend]), friend)
    assert scores(league) == {winner: 20, friend: 10}
    league.play_out(league.deal([winner, friend, *league.people(3)]))
    assert scores(league)[winner] > 20
    assert_a_rebuild_agrees(league)


def test_whoever_stays_without_a_card_to_play_loses_like_anyone_else(league):
    winner, unlucky = league.people(2)
    match_id = league.deal([winner, unlucky])
    throw(league, match_id, unlucky)
    assert league.gains(match_id) == {winner: 20, unlucky: -20}
    assert scores(league) == {winner: 2, unlucky: 1}
    assert reasons(league, winner) == reasons(league, unlucky) == ()


def test_leaving_after_only_drawing_costs_the_leaver_and_pays_nobody(league):
    winner, leaver = league.people(2)
    match_id = league.deal([winner, leaver])
    while (match := league.view(match_id)).seat_of(leaver).moves < 3:
        if match.mover.person.id == winner:
            league.take_turn(match_id)
        else:
            draw(league, match_id)
    league.write(play.leave, match_id, leaver)
    assert league.gains(match_id) == {leaver: -20}
    assert (reasons(league, winner), reasons(league, leaver)) == ((Reason.LEFT_UNPLAYED,), ())


def test_three_forfeits_a_day_count_between_the_same_two_even_across_a_forgetting(league):
    a, b = league.people(2)
    assert all(len(league.gains(league.game(a, b))) == 2 for _ in range(3))
    b = league.forget_and_return(b)
    assert league.gains(league.game(a, b)) == {}
    assert reasons(league, a) == reasons(league, b) == (Reason.FORFEIT_LIMIT,)
    assert set(league.gains(league.game(a, b, moves=0))) == {b}
    assert len(league.gains(league.play_out(league.deal([a, b])))) == 2
    league.wait(days=1)
    assert len(league.gains(league.game(a, b))) == 2


def test_the_limit_is_no_way_to_keep_ones_wins_and_resign_ones_losses(league):
    a, b = league.people(2)
    for _ in range(3):
        league.game(a, b)
    gains = league.gains(league.play_out(league.deal([a, b])))
    loser, winner = sorted(gains, key=gains.get)
    assert set(league.gains(league.game(loser, winner))) == {winner}
    assert (reasons(league, loser), reasons(league, winner)) == ((Reason.FORFEIT_LIMIT,), ())


def test_a_friend_who_keeps_being_forgotten_is_one_opponent_with_three_games_a_day(league):
    farmer, friend = league.people(2)
    for _ in range(6):
        for _ in range(3):
            league.ranked(farmer, friend)
        league.write(lambda tx: tx.session.exec(update(RankedPlayer).values(cooldown_until=None)))
        friend = league.forget_and_return(friend)
        assert league.gains(league.ranked(farmer, friend)) == {}
        league.wait(days=1)
    own, _ = league.read(standings.standing, GLOBAL, farmer, league.now)
    assert (own.games, own.opponents, own.rank) == (18, 1, standings.Unlisted.FEW_OPPONENTS)
    assert_a_rebuild_agrees(league)


def cup(director, best_first):
    """A knockout at one table. Returns the tournament and its match."""
    tournament_id = director.begin(best_first, System.KNOCKOUT_TABLES)
    match_id = director.match_of(best_first[0])
    director.finish(*best_first)
    director.tick()
    return tournament_id, match_id


def void(league, match_id):
    league.write(sanctions.void, match_id)
    taken_back = league.write(voiding.take_back, match_id)
    ratings.rebuild_all(league.database, lambda _: None)
    seasons.rebuild(league.database)
    return taken_back


def bonus_of(league, player_id):
    games = league.read(lambda s: s.exec(select(SeasonGame).join(Result).where(NOT_VOIDED)).all())
    own = sum(game.worth for game in games if game.player_id == player_id)
    return scores(league).get(player_id, 0) - own


def test_a_player_gets_the_days_best_bonus_and_a_void_brings_back_the_next_best(director, league):
    a = league.person()
    cup(director, [league.person(), a, *league.people(2)])
    _, won = cup(director, [a, *league.people(3)])
    cup(director, [*league.people(2), a, league.person()])
    told = [(n["bonus"], n["is_bonus_cut"]) for n in director.news(a, NoticeKind.OVER)]
    assert told == [(6, False), (4, True), (0, True)]
    assert (bonus_of(league, a), league.read(champions.titles_of, a)) == (10, 1)
    assert_a_rebuild_agrees(league)

    assert void(league, won) == voiding.TakenBack(title=True, bonuses=3)
    assert (bonus_of(league, a), league.read(champions.titles_of, a)) == (6, 0)
    league.wait(days=1)
    cup(director, [a, *league.people(3)])
    assert bonus_of(league, a) == 16


def test_a_title_survives_a_void_for_as_long_as_four_have_a_game_left(director, league):
    a, *_ = people = league.people(4)
    director.begin(people, System.ROUND_ROBIN)
    its_games = []
    for _ in range(3):
        its_games.append(director.match_of(a))
        for match_id in {director.match_of(each) for each in people}:
            league.finish(match_id, sorted(s.person.id for s in league.view(match_id).seats))
        director.wait(minutes=2)
    assert [void(league, each) for each in its_games] == [(False, 0), (False, 0), (True, 3)]
    assert league.read(champions.hall_of_fame, league.group).latest == ()


def test_being_forgotten_resets_neither_the_days_bonus_nor_its_ten_games(director, league):
    a = league.person()
    cup(director, [league.person(), a, *league.people(2)])
    for other in league.people(10):
        league.game(a, other)
    a = league.forget_and_return(a)
    cup(director, [a, *league.people(3)])
    assert scores(league)[a] == 10 - 6
    assert_a_rebuild_agrees(league)


def test_a_ban_hides_a_tournaments_title_until_it_is_undone(director, league):
    a, *_ = people = league.people(4)
    cup(director, people)
    for banned, shown in ((True, 0), (False, 1)):
        league.write(sanctions.set_ban, str(a), banned=banned)
        assert len(league.read(champions.hall_of_fame, league.group).latest) == shown


def test_a_removal_from_the_group_leaves_closed_seasons_and_other_groups_alone(league):
    a, b = league.people(2)
    elsewhere = league.write(groups.meet, -200, "Other club", "en").id
    league.game(a, b)
    league.wait(days=31)
    close(league)
    league.game(a, b)
    league.game(a, b, group_id=elsewhere)
    telegram_id = league.read(lambda session: session.get_one(players.Player, a).telegram_id)
    league.write(withdrawals.expel, -100, telegram_id)
    assert_a_rebuild_agrees(league)
    assert (scores(league), scores(league, MARCH)) == ({}, {a: 2})
    assert league.read(table.months_won, a, None) == [Period.month_of(MARCH)]
    ranks = [
        league.read(standings.standing, ladders.of_group(group), a, league.now)[0].rank
        for group in (league.group, elsewhere)
    ]
    assert ranks == [standings.Unlisted.OUT_OF_GROUP, 1]


def test_an_arena_pays_only_for_wins_that_count_and_a_void_takes_its_title_back(director, league):
    arena, a, b, c, d = begin(director, 4)
    match_id = win(director, a, b)
    win(director, c, d)
    director.wait(seconds=10)
    for player_id in (a, b, c, d):
        league.write(pauses.pause, arena, player_id)
    for quitter in (d, c, b):
        if table_id := director.match_of(quitter):
            league.write(play.leave, table_id, quitter)
            league.write(endings.ending_shown, table_id)
    director.wait(minutes=20)
    ended = director.view(arena)
    assert {(score.games, score.points) for score in ended.arena.scores.values()} == {
        (2, 2),
        (2, 0),
    }
    assert league.read(champions.titles_of, a) == 1
    assert void(league, match_id) == (True, 3)
