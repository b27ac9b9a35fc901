from datetime import timedelta

from ladder import play
from ladder.matches import queries
from ladder.matches.models import EndReason, Kind
from ladder.players import update as update_player
from ladder.ranked import conduct, queue, views, wave
from ladder.ranked.models import NoticeKind, Refusal, Wave
from ladder.ratings import sanctions


def enqueue(league, *players, size=2):
    for player in players:
        for each in (2, 4):
            league.write(queue.choose_size, player, each, wanted=each == size)
        league.write(queue.join, player)
        league.wait(seconds=1)
    league.write(wave.run)


def offers(league):
    return {waiter.person.id: waiter.offer for waiter in league.read(views.waiters)}


def start(league, *players):
    for player in players:
        league.write(queue.ready, player, 60)
    return league.read(queries.tables_of, players[0])[-1]


def cooldown(league, player):
    until = league.read(conduct.cooldown_until, player, league.now)
    return until and (until - league.now) / timedelta(minutes=1)


def test_nothing_is_dealt_until_all_four_are_ready(league):
    *three, last = league.people(4)
    enqueue(league, *three, last, size=4)
    for player in three * 2:
        league.write(queue.ready, player, 60)
    assert (offers(league)[last].ready, league.read(queries.open_ids)) == (3, [])
    match = league.view(start(league, last))
    assert (match.kind, match.rated, len(match.seats)) == (Kind.RANKED, True, 4)
    assert offers(league) == {}
    assert league.refusal(queue.ready, last, 60) is Refusal.NO_OFFER
    assert league.refusal(queue.join, last) is Refusal.STILL_PLAYING


def test_who_was_ready_keeps_their_place_ahead_of_later_comers(league):
    patient, absent, second, third = league.people(4)
    enqueue(league, patient, absent)
    league.write(queue.ready, patient, 60)
    league.wait(seconds=60)
    enqueue(league, second, third)
    assert {player for player, offer in offers(league).items() if offer} == {patient, second}
    assert not offers(league)[patient].is_ready
    assert (cooldown(league, patient), cooldown(league, absent)) == (None, 10)


def test_leaving_the_queue_is_free_but_declining_a_table_is_not(league):
    a, b = league.people(2)
    enqueue(league, a)
    league.write(queue.leave, a)
    enqueue(league, a, b)
    assert league.refusal(queue.leave, a) is Refusal.MATCH_FOUND
    league.write(queue.decline, a)
    assert offers(league) == {b: None}
    assert league.refusal(queue.join, a) is Refusal.COOLING_DOWN


def test_the_queue_lets_go_after_15_minutes_and_then_sleeps(league):
    player = league.person()
    enqueue(league, player)
    joined = league.now - timedelta(seconds=1)
    league.now = league.read(lambda session: session.get_one(Wave, 1).due_at)
    assert league.now - joined == timedelta(minutes=15)
    league.write(wave.run)
    assert (league.told(NoticeKind.LET_GO), cooldown(league, player)) == ([player], None)
    assert league.read(lambda session: session.get_one(Wave, 1).due_at) is None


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
    assert offers(league)[a].unrated_against == 1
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
    assert offers(league) == {other: None}
    assert league.refusal(queue.join, cheat) is Refusal.BANNED


def test_who_blocks_the_bot_is_not_offered_as_an_opponent(league):
    gone, other = league.people(2)
    enqueue(league, gone)
    league.write(update_player, gone, reachable=False)
    enqueue(league, other)
    assert offers(league) == {other: None}


def test_downtime_costs_nobody_a_cooldown(league):
    a, b = league.people(2)
    enqueue(league, a, b)
    for lost, still_queued in [(timedelta(minutes=5), {a, b}), (timedelta(hours=5), set())]:
        league.now += lost
        league.write(queue.resume, lost)
        league.write(wave.run)
        assert set(offers(league)) == still_queued
    assert (cooldown(league, a), cooldown(league, b)) == (None, None)


def test_choices_that_do_not_exist_are_not_stored(league):
    player = league.person()
    league.write(queue.choose_variant, player, "chess", wanted=True)
    assert league.write(queue.choose_size, player, 3, wanted=True).choices.tables() == [
        ("hungarian", 2)
    ]
    league.write(queue.choose_size, player, 2, wanted=False)
    assert league.refusal(queue.join, player) is Refusal.NOTHING_CHOSEN
