from random import Random

import pytest

from core import make_rules
from core.computer import Level, choose_move
from ladder import groups, play, players, withdrawals
from ladder.matches import reloading
from ladder.matches.models import Departure
from ladder.tournaments import series
from ladder.tournaments.models import Refusal
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import BREAK, System

BREAK_SECONDS = BREAK.total_seconds()


def champion_of(director, tournament_id):
    tournament = director.view(tournament_id)
    return tournament.entrants[tournament.winner_seed - 1].person.id


def round_robin_won_before_the_rest(director, league):
    """Of three, the second seed rests in the last round."""
    a, winner, c = league.people(3)
    tournament_id = director.begin([a, winner, c], System.ROUND_ROBIN)
    for loser in (c, a):
        director.finish(winner, loser)
        director.wait(seconds=BREAK_SECONDS)
    return tournament_id, winner, (a, c)


def test_whoever_has_only_a_rest_left_keeps_their_result(director, league):
    tournament_id, winner, others = round_robin_won_before_the_rest(director, league)

    assert league.refusal(withdrawals.withdraw, tournament_id, winner) is Refusal.NO_GAME_LEFT
    chat_id = league.read(groups.info, league.group).chat_id
    telegram_id = league.read(lambda session: session.get_one(players.Player, winner).telegram_id)
    league.write(withdrawals.expel, chat_id, telegram_id)
    director.finish(*others)
    director.tick()

    assert champion_of(director, tournament_id) == winner
    assert [n["plays_again"] for n in director.news(winner, NoticeKind.RESULT)] == [True, False]


def make_a_move(league, match_id):
    (update,) = league.read(reloading.updates, [match_id])
    match = update.match
    move = choose_move(Level.MEDIUM, update.hands[match.mover.number], Random(0))
    turn = match.turn + bool(update.hands[match.mover.number].drawn)
    league.write(play.move, match_id, match.mover.person.id, turn, move)


def test_whoever_goes_out_first_in_a_final_that_goes_on_keeps_the_title(director, league):
    everyone = league.people(4)
    tournament_id = director.begin(everyone, System.KNOCKOUT_TABLES, rules=make_rules("polish"))
    match_id = director.match_of(everyone[0])
    assert not league.write(withdrawals.withdraw_if_free, tournament_id, everyone[0])
    while 1 not in (places := league.view(match_id).game.places):
        make_a_move(league, match_id)
    first = everyone.pop(places.index(1))

    assert league.refusal(withdrawals.withdraw, tournament_id, first) is Refusal.NO_GAME_LEFT
    director.finish(*everyone)
    director.tick()
    assert champion_of(director, tournament_id) == first


def test_timing_out_of_ones_last_game_loses_that_game_and_no_more(director, league):
    stays, stops = league.people(2)
    tournament_id = director.begin([stays, stops])
    match_id = director.match_of(stays)
    while not (match := league.view(match_id)).is_over:
        if match.mover.person.id == stops and match.mover.moves:
            league.run_out_the_clock(match_id)
        else:
            make_a_move(league, match_id)
    director.tick()

    assert match.seat_of(stops).departure is Departure.REMOVED
    assert not director.view(tournament_id).entrant(stops).withdrawn
    assert director.news(stops, NoticeKind.OVER)[0]["place"] == 2


def test_a_swiss_that_ends_early_says_why(director, league):
    a, b, c, d = league.people(4)
    tournament_id = director.begin([a, b, c, d], System.SWISS)
    director.finish(a, c)
    director.finish(b, d)
    for leaver in (b, d):
        league.write(withdrawals.withdraw, tournament_id, leaver)
    director.wait(seconds=BREAK_SECONDS)
    assert director.news(a, NoticeKind.OVER)[0]["early_end"] == "no_new_opponents"


@pytest.mark.parametrize("edited_after_minutes", [1, 6])
def test_a_skipped_day_stays_off_when_the_hour_is_moved(director, edited_after_minutes):
    series_id = director.schedule("daily 12:05")
    director.league.write(series.skip, director.coming(series_id).id)
    director.wait(minutes=edited_after_minutes)

    director.edit(series_id, "daily 22:00")

    assert f"{director.coming(series_id).starts_at:%d %H:%M}" == "02 22:00"
