from datetime import timedelta

import pytest
from sqlalchemy import event

from core.computer import Level
from ladder import play
from ladder.clocks import timed
from ladder.engagements import Busy
from ladder.matches import lobby, queries, reloading
from ladder.matches.models import EndReason, Kind
from ladder.offers import lifecycle, wave
from ladder.offers import views as offer_views
from ladder.players import update as update_player
from ladder.ranked import alerts, conduct, queue, views
from ladder.ranked.models import NoticeKind, RankedPlayer, Refusal, Wave
from ladder.ratings import sanctions
from ladder.tournaments import entries
from tests.ladder.ratings.league import HUNGARIAN
from tests.ladder.tournaments.director import Director


def enqueue(league, *players, size=2):
    for player in players:
        for each in (2, 4):
            league.write(queue.choose_size, player, each, wanted=each == size)
        league.write(queue.join, player)
        league.wait(seconds=1)
    league.write(wave.run)


def waiters(league):
    return league.read(views.everyone).waiters


def offered(league):
    return {w.person.id: league.read(offer_views.one, w.offer or 0) for w in waiters(league)}


def ready(tx, player):
    lifecycle.accept(tx, queue.offer_to(tx.session, player, tx.now), player, 60)


def start(league, *players):
    for player in players:
        league.write(ready, player)
    return league.read(queries.tables_of, players[0])[-1]


def let_offers_run_out(league):
    everyone = offered(league)
    offer_ids = {offer.id for offer in everyone.values() if offer}
    for offer_id in offer_ids:
        league.write(lifecycle.was_shown, offer_id, everyone)
    league.wait(seconds=60)
    for offer_id in offer_ids:
        league.write(lifecycle.wake, offer_id)


def accepted(offer):
    return [party.person.id for party in offer.parties if party.has_accepted]


def cooldown(league, player):
    until = league.read(conduct.cooldown_until, player, league.now)
    return until and (until - league.now) / timedelta(minutes=1)


def test_nothing_is_dealt_until_all_four_are_ready(league):
    *three, last = league.people(4)
    enqueue(league, *three, last, size=4)
    for player in three * 2:
        league.write(ready, player)
    assert (accepted(offered(league)[last]), league.read(reloading.open_ids)) == (three, [])
    match = league.view(start(league, last))
    assert (match.kind, match.rated, len(match.seats)) == (Kind.RANKED, True, 4)
    assert offered(league) == {}
    assert league.refusal(ready, last) is Refusal.MATCH_BEGUN
    assert league.refusal(queue.join, last) is Refusal.STILL_PLAYING


def test_who_was_ready_keeps_their_place_ahead_of_later_comers(league):
    patient, absent, second, third = league.people(4)
    enqueue(league, patient, absent)
    league.write(ready, patient)
    let_offers_run_out(league)
    assert (cooldown(league, patient), cooldown(league, absent)) == (None, 10)
    enqueue(league, second, third)
    assert {player for player, offer in offered(league).items() if offer} == {patient, second}
    assert not accepted(offered(league)[patient])


def test_leaving_the_queue_is_free_but_declining_a_table_is_not(league):
    a, b = league.people(2)
    enqueue(league, a)
    league.write(queue.leave, a)
    enqueue(league, a, b)
    assert league.refusal(queue.leave, a) is Refusal.MATCH_FOUND
    league.write(lifecycle.decline, offered(league)[a].id, a)
    assert offered(league) == {b: None}
    assert league.refusal(queue.join, a) is Refusal.COOLING_DOWN


def test_the_queue_lets_go_after_15_minutes_and_then_sleeps(league):
    player = league.person()
    enqueue(league, player)
    joined = league.now - timedelta(seconds=1)
    while due_at := league.read(lambda session: session.get_one(Wave, 1).wake_at):
        assert due_at - joined <= timedelta(minutes=15)
        league.now = due_at
        league.write(wave.run)
    assert league.now - joined == timedelta(minutes=15)
    assert (league.told(NoticeKind.LET_GO), cooldown(league, player)) == ([player], None)


def test_a_cooldown_doubles_to_a_day_and_heals_with_finished_games(league):
    leaver, other = league.people(2)
    lengths = []
    for _ in range(10):
        league.ranked(other, leaver)
        lengths.append(cooldown(league, leaver))
        league.wait(days=1)
    assert lengths == [10, 20, 40, 80, 160, 320, 640, 1280, 1440, 1440]
    for _ in range(3):
        league.ranked(leaver, other)
    league.ranked(other, leaver)
    assert cooldown(league, leaver) == 640


def test_walking_away_together_costs_both_a_cooldown(league):
    a, b = league.people(2)
    match_id = league.deal([a, b], Kind.RANKED)
    while not league.view(match_id).is_over:
        league.run_out_the_clock(match_id)
    assert league.view(match_id).ending is EndReason.ABANDONED
    assert (cooldown(league, a), cooldown(league, b)) == (10, 10)


def test_who_leaves_a_table_of_four_cannot_queue_while_it_plays_on(league):
    players = league.people(4)
    league.write(play.leave, league.deal(players, Kind.RANKED), players[0])
    assert league.refusal(queue.join, players[0]) is Refusal.STILL_PLAYING


def test_a_game_announced_as_unrated_stays_so_when_the_day_runs_out_during_it(league):
    a, b = league.people(2)
    for pair in [(a, b), (b, a), (a, b)]:
        league.game(*pair, kind=Kind.TOURNAMENT, group_id=None)
    league.wait(hours=23, minutes=59)
    enqueue(league, a, b)
    assert not offered(league)[a].is_rated
    match_id = start(league, a, b)
    league.wait(minutes=5)
    league.finish(match_id, [a, b])
    assert league.gains(match_id) == {}


def test_an_alert_goes_to_who_asked_for_that_table_at_most_once_an_hour(league):
    listener, elsewhere, silent, comer = league.people(4)
    league.write(queue.choose_variant, elsewhere, "hungarian", wanted=False)
    league.write(queue.choose_variant, elsewhere, "polish", wanted=True)
    league.write(queue.menu, silent)
    for player in (listener, elsewhere, comer):
        league.write(queue.choose_alerts, player, wanted=True)
    told = []
    for minutes in (58, 2, 0):
        enqueue(league, comer)
        league.write(queue.leave, comer)
        told.append(league.told(NoticeKind.SOMEONE_WAITS))
        league.wait(minutes=minutes)
    assert told == [[listener], [listener], [listener, listener]]


def test_a_ban_empties_a_place_in_the_queue_and_keeps_it_empty(league):
    cheat, other = league.people(2)
    enqueue(league, cheat)
    league.write(sanctions.set_ban, str(cheat), banned=True)
    enqueue(league, other)
    assert offered(league) == {other: None}
    assert league.refusal(queue.join, cheat) is Refusal.BANNED


def test_who_blocks_the_bot_is_not_offered_as_an_opponent(league):
    gone, other = league.people(2)
    enqueue(league, gone)
    league.write(update_player, gone, reachable=False)
    enqueue(league, other)
    assert offered(league) == {other: None}


def test_downtime_costs_nobody_a_cooldown(league):
    a, b = league.people(2)
    enqueue(league, a, b)
    offer_id, lost_since = offered(league)[a].id, league.now
    league.write(lifecycle.was_shown, offer_id, [a, b])
    league.wait(minutes=5)
    league.write(timed.give_back, lost_since, {})
    league.write(lifecycle.wake, offer_id)
    assert offered(league)[a].outcome is None
    league.wait(hours=5)
    league.write(lifecycle.close_after_long_outage)
    assert (offered(league), league.read(offer_views.open_of, a)) == ({}, [])
    assert league.told(NoticeKind.LET_GO) == [a, b]
    assert (cooldown(league, a), cooldown(league, b)) == (None, None)


def test_a_table_waits_for_the_call_that_arrives_last_and_then_charges_all_the_absent(league):
    early, late = league.people(2)
    enqueue(league, early, late)
    offer_id = offered(league)[early].id
    for player, pause in ((early, 100), (late, 60)):
        assert offered(league)[early].outcome is None
        league.write(lifecycle.was_shown, offer_id, [player])
        league.wait(seconds=pause)
        league.write(lifecycle.wake, offer_id)
    assert (cooldown(league, early), cooldown(league, late)) == (10, 10)


def test_a_table_expires_though_the_last_to_be_called_is_ready(league):
    early, late = league.people(2)
    enqueue(league, early, late)
    offer_id = offered(league)[early].id
    league.write(lifecycle.was_shown, offer_id, [early])
    league.wait(seconds=60)
    league.write(lifecycle.wake, offer_id)
    league.write(ready, late)
    let_offers_run_out(league)
    assert (offered(league), cooldown(league, early)) == ({late: None}, 10)


def test_choices_that_do_not_exist_are_not_stored(league):
    player = league.person()
    league.write(queue.choose_variant, player, "chess", wanted=True)
    assert league.write(queue.choose_size, player, 3, wanted=True).choices.tables() == [
        ("hungarian", 2)
    ]
    league.write(queue.choose_size, player, 2, wanted=False)
    assert league.refusal(queue.join, player) is Refusal.NOTHING_CHOSEN


def busy(league):
    return {waiter.person.id: waiter.busy for waiter in waiters(league) if waiter.busy}


@pytest.mark.parametrize("opponent_is_quicker", [False, True])
def test_a_ban_during_an_offer_frees_the_opponent_and_brings_no_cooldown(
    league, opponent_is_quicker
):
    cheat, other = league.people(2)
    enqueue(league, cheat, other)
    league.write(ready, cheat)
    league.write(sanctions.set_ban, str(cheat), banned=True)
    if opponent_is_quicker:
        league.write(ready, other)
    else:
        league.write(wave.run)
    assert (offered(league), league.read(reloading.open_ids)) == ({other: None}, [])
    assert (league.told(NoticeKind.BANNED), cooldown(league, cheat)) == ([cheat], None)


def test_blocking_the_bot_during_an_offer_is_declining_it(league):
    gone, other = league.people(2)
    enqueue(league, gone, other)
    league.write(update_player, gone, reachable=False)
    league.write(wave.run)
    assert (offered(league), cooldown(league, gone)) == ({other: None}, 10)


def test_missing_an_offer_that_was_announced_as_unrated_costs_nothing(league):
    a, b = league.people(2)
    for pair in [(a, b), (b, a), (a, b)]:
        league.game(*pair, kind=Kind.TOURNAMENT, group_id=None)
    enqueue(league, a, b)
    let_offers_run_out(league)
    assert (offered(league), cooldown(league, a), cooldown(league, b)) == ({}, None, None)


def test_a_tournament_holds_a_place_from_ready_until_the_player_is_out(league):
    director, (a, b, c, d, outsider) = Director(league), league.people(5)
    tournament = director.coming(director.schedule("2027-03-01 12:05")).id
    for player in (a, b, c, d):
        league.write(entries.confirm, tournament, player)
    enqueue(league, a, d, outsider)
    held = dict.fromkeys([a, d], Busy.IN_TOURNAMENT)
    assert (busy(league), any(offered(league).values())) == (held, False)
    director.wait(minutes=5)
    director.finish(a, d)
    director.finish(b, c)
    director.wait(minutes=1)
    league.write(wave.run)
    assert {player for player, offer in offered(league).items() if offer} == {d, outsider}
    assert busy(league) == {a: Busy.IN_TOURNAMENT}


@pytest.mark.parametrize("presses_ready", [False, True])
def test_a_game_dealt_during_an_offer_ends_it_with_no_cooldown(league, presses_ready):
    a, b, c = league.people(3)
    enqueue(league, a, b)
    league.write(ready, b)
    elsewhere = league.deal([a, c])
    if presses_ready:
        league.write(ready, a)
    else:
        league.wait(seconds=60)
        league.write(wave.run)
    assert (offered(league), busy(league)) == ({a: None, b: None}, {a: Busy.IN_GAME})
    assert (cooldown(league, a), league.read(reloading.open_ids)) == (None, [elsewhere])


def test_a_slow_game_or_one_against_computers_holds_nobody_up(league):
    a, b, c = league.people(3)
    league.deal([a, c], turn_seconds=3600)
    setup = lobby.Setup(kind=Kind.PRACTICE, rules=HUNGARIAN, turn_seconds=60, rated=False)
    league.write(lobby.practise, setup, b, [Level.EASY])
    enqueue(league, a, b)
    assert [len(offer.parties) for offer in offered(league).values()] == [2, 2]


def test_a_wave_loads_only_the_subscribers_that_it_alerts(league):
    *subscribers, comer = league.people(alerts.MOST_A_WAVE + 11)
    for player in subscribers:
        league.write(queue.choose_alerts, player, wanted=True)
    league.write(queue.join, comer)
    loaded = []

    def note(row, _context):
        loaded.append(row.player_id)

    event.listen(RankedPlayer, "load", note)
    try:
        league.write(wave.run)
    finally:
        event.remove(RankedPlayer, "load", note)
    assert len(loaded) == alerts.MOST_A_WAVE
    assert league.told(NoticeKind.SOMEONE_WAITS) == loaded
