from ladder import timeouts, withdrawals
from ladder.players import Player
from ladder.ratings import sanctions
from ladder.tournaments import champions, entries, running, series, steps, views
from ladder.tournaments.models import Phase, Refusal
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import BREAK, System
from tests.ladder.ratings.league import GLOBAL

BREAK_SECONDS = BREAK.total_seconds()


def tables_of(tournament):
    """The players at each table of the latest round."""
    ids = [entrant.person.id for entrant in tournament.entrants]
    return [[ids[seed - 1] for seed in table.seats] for table in tournament.rounds[-1]]


def test_seeds_follow_the_groups_ladder_and_the_best_gets_the_bye(director, league):
    weak, new, strong = league.people(3)
    league.game(strong, weak)

    tournament_id = director.begin([weak, new, strong])

    assert tables_of(director.view(tournament_id)) == [[strong], [new, weak]]
    assert league.told(NoticeKind.BYE) == [strong]
    assert league.figures()[strong].games == 1


def test_only_a_knockouts_final_has_a_board_and_its_winner_gets_the_title(director, league):
    a, b, c, d = league.people(4)
    tournament_id = director.begin([a, b, c, d])
    assert not league.view(director.match_of(a)).has_board
    director.finish(d, a)
    director.finish(b, c)
    director.wait(seconds=BREAK_SECONDS)
    assert league.view(director.match_of(b)).has_board

    director.finish(d, b)
    director.tick()

    assert director.view(tournament_id).phase is Phase.FINISHED
    assert [league.read(champions.titles_of, each) for each in (a, b, c, d)] == [0, 0, 0, 1]
    assert [league.read(champions.titles_of, d, league.group + n) for n in (0, 1)] == [1, 0]
    assert [director.news(each, NoticeKind.OVER)[0]["place"] for each in (d, b, a, c)] == [
        1,
        2,
        3,
        4,
    ]
    assert league.figures()[d].games == 2


def test_a_public_tournament_counts_for_the_global_ladder_and_bars_the_banned(director, league):
    a, b, c, d, banned = league.people(5)
    league.write(lambda tx: tx.session.get_one(Player, banned).sqlmodel_update({"banned": True}))
    coming = director.coming(director.schedule(public=True))
    assert league.refusal(entries.sign_up, coming.id, banned) is Refusal.BANNED

    director.begin([a, b, c, d], System.KNOCKOUT_TABLES, public=True)
    director.finish(a, b, c, d)
    director.tick()

    assert set(league.figures(GLOBAL)) == {a, b, c, d}
    assert league.read(champions.hall_of_fame, None).latest[0].champion.id == a
    assert league.read(champions.hall_of_fame, league.group).latest == ()


def test_when_both_are_absent_both_are_withdrawn_and_nothing_is_rated(director, league):
    a, b, c, d = league.people(4)
    tournament_id = director.begin([a, b, c, d], System.SWISS)
    director.finish(b, d)
    deserted = director.match_of(a)
    while not league.view(deserted).is_over:
        league.run_out_the_clock(deserted)
    director.wait(seconds=BREAK_SECONDS)

    assert sorted(league.told(NoticeKind.DROPPED)) == [a, c]
    assert set(league.figures()) == {b, d}
    # The two who are left have met already.
    tournament = director.view(tournament_id)
    assert (tournament.phase, tournament.winner_seed) == (Phase.FINISHED, 2)


def test_level_cards_at_the_time_cap_go_to_the_better_seed(director, league):
    a, b = league.people(2)
    tournament_id = director.begin([a, b])
    league.show_turn(director.match_of(a))
    league.wait(minutes=10)

    league.write(timeouts.wake, director.match_of(a))
    director.tick()

    assert director.view(tournament_id).winner_seed == 1
    (result,) = director.news(b, NoticeKind.RESULT)
    assert (result["won"], result["by_seed"]) == (False, True)


def test_withdrawing_resigns_the_game_in_hand_and_is_final(director, league):
    a, b, c, d = league.people(4)
    tournament_id = director.begin([a, b, c, d], System.ROUND_ROBIN)
    match_id = director.match_of(a)

    league.write(withdrawals.withdraw, tournament_id, a)
    director.finish(b, c)
    director.wait(seconds=BREAK_SECONDS)

    assert league.gains(match_id)[a] < 0
    assert tables_of(director.view(tournament_id)) == [[d, c], [b]]
    assert league.refusal(entries.sign_up, tournament_id, a) is Refusal.CANNOT_RETURN


def test_a_swiss_takes_latecomers_in_its_first_half_and_a_knockout_never(director, league):
    a, b, c, d, late, later = league.people(6)
    knockout = director.begin(league.people(2))
    assert league.refusal(entries.sign_up, knockout, late) is Refusal.TOO_LATE
    swiss = director.begin([a, b, c, d], System.SWISS)

    league.write(entries.sign_up, swiss, late)
    director.finish(a, c)
    director.finish(b, d)
    director.wait(seconds=BREAK_SECONDS)

    assert any(late in table for table in tables_of(director.view(swiss)))
    assert league.refusal(entries.sign_up, swiss, later) is Refusal.TOO_LATE


def test_a_round_paired_before_a_withdrawal_is_paired_again(director, league):
    a, b, c, d = league.people(4)
    tournament_id = director.begin([a, b, c, d], System.SWISS)
    director.finish(a, c)
    director.finish(b, d)
    league.wait(seconds=BREAK_SECONDS)
    to_pair = league.write(steps.wake, tournament_id, serves=lambda _: True)

    league.write(withdrawals.withdraw, tournament_id, a)
    league.write(running.seat_round, tournament_id, to_pair.progress, to_pair.pair())
    director.tick()

    assert tables_of(director.view(tournament_id)) == [[c, b], [d]]


def test_a_big_round_is_dealt_in_several_transactions_with_nobody_left_out(director, league):
    everyone = league.people(20)
    director.begin(everyone, System.SWISS)
    assert len({director.match_of(player_id) for player_id in everyone} - {None}) == 10


def test_deleting_a_series_lets_the_tournament_under_way_finish(director, league):
    a, b = league.people(2)
    series_id = director.schedule("daily 12:05")
    tournament_id = director.coming(series_id).id
    for player_id in (a, b):
        league.write(entries.confirm, tournament_id, player_id)
    director.wait(minutes=5)

    league.write(series.delete, series_id)
    director.finish(b, a)
    director.tick()

    assert director.view(tournament_id).winner_seed == 2


def test_calling_off_ends_the_rounds_but_not_a_game_in_hand_or_the_series(director, league):
    everyone = a, _, _, d = league.people(4)
    series_id = director.schedule("daily 12:05")
    tournament_id = director.coming(series_id).id
    assert league.refusal(steps.call_off, tournament_id) is Refusal.GONE
    for player_id in everyone:
        league.write(entries.confirm, tournament_id, player_id)
    director.wait(minutes=5)
    director.finish(*everyone[1:3])

    league.write(steps.call_off, tournament_id)
    director.finish(d, a)
    director.wait(minutes=1)

    tournament = director.view(tournament_id)
    assert (tournament.phase, len(tournament.rounds)) == (Phase.CANCELLED, 1)
    assert league.figures()[a].rating < league.figures()[d].rating
    assert sorted(league.told(NoticeKind.CALLED_OFF)) == sorted(everyone)
    assert director.news(d, NoticeKind.RESULT) == []
    assert league.read(views.public_programme, d).entered_elsewhere == ()
    assert director.coming(series_id).starts_at.day == 2


def test_a_ban_after_signing_up_still_bars_from_a_public_tournament(director, league):
    cheat, coming = league.person(), director.coming(director.schedule("daily 12:05", public=True))
    league.write(entries.sign_up, coming.id, cheat)
    league.write(sanctions.set_ban, str(cheat), banned=True)
    assert league.refusal(entries.confirm, coming.id, cheat) is Refusal.BANNED
