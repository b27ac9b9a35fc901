"""A match between two groups, from the challenge to the head to head."""

from datetime import timedelta

import pytest
from sqlmodel import select

from ladder import (
    bars,
    endings,
    engagements,
    groups,
    leaving,
    maintenance,
    membership,
    outages,
    watching,
    withdrawals,
)
from ladder.moderation import barring, strikes
from ladder.ratings import sanctions
from ladder.ratings.models import Rating
from ladder.refusal import RefusedError
from ladder.seasons.models import Bonus, Score
from ladder.tournaments import entries, group_challenges, impromptu, steps
from ladder.tournaments.arena import pauses
from ladder.tournaments.arena.versus import views
from ladder.tournaments.arena.versus.models import Outcome, Refusal, Side
from ladder.tournaments.arena.versus.views import HeadToHead
from ladder.tournaments.group_challenges import Terms
from ladder.tournaments.models import Phase, Tournament
from ladder.tournaments.models import Refusal as TournamentRefusal
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import Plan, System
from tests.ladder.ratings.league import HUNGARIAN

AT_ONCE = Terms("hungarian", 20, None)


@pytest.fixture
def guest(league):
    return league.write(groups.meet, -200, "Next door", "pl").id


def challenge(league, terms=AT_ONCE):
    return league.write(group_challenges.make, league.group, None, terms).token


def arrange(league, guest, terms=AT_ONCE):
    """Returns the ids of the two halves."""
    league.write(group_challenges.accept, challenge(league, terms), guest, None)
    rows = select(Side.rival_id, Side.tournament_id).where(Side.group_id == guest)
    return max(league.read(lambda session: session.exec(rows).all()))


def begin(director, guest, ours, theirs):
    halves = arrange(director.league, guest)
    for half, people in zip(halves, (ours, theirs), strict=True):
        for person in people:
            director.league.write(entries.confirm, half, person)
    director.wait(minutes=10)
    return halves


def opponent(director, player):
    match_id = director.match_of(player)
    seats = director.league.view(match_id).seats if match_id else ()
    return next((seat.person.id for seat in seats if seat.person.id != player), None)


def win(director, winner, moves=5):
    match_id = director.match_of(winner)
    director.league.finish(match_id, [winner, opponent(director, winner)], moves)
    director.league.write(endings.ending_shown, match_id)
    return match_id


def seen(director, half):
    return director.view(half).arena.versus


def score(director, half):
    return seen(director, half).own.points, seen(director, half).rival.points


def test_a_challenge_is_accepted_once_by_another_group_and_in_time(league, guest):
    third, accept = league.write(groups.meet, -300, "Third", "en").id, group_challenges.accept
    replaced = challenge(league, Terms("polish", 30, None))
    token = challenge(league)
    assert challenge(league) == token
    assert league.refusal(accept, replaced, guest, None) is Refusal.CHALLENGE_CLOSED
    assert league.refusal(accept, token, league.group, None) is Refusal.OWN_CHALLENGE
    assert league.refusal(group_challenges.withdraw, guest, token) is Refusal.CHALLENGE_CLOSED
    league.write(accept, token, guest, None), league.write(accept, token, guest, None)
    assert len(league.read(lambda session: session.exec(select(Tournament)).all())) == 2
    assert league.refusal(accept, token, third, None) is Refusal.CHALLENGE_CLOSED
    taken_back = challenge(league)
    league.write(group_challenges.withdraw, league.group, taken_back)
    assert league.refusal(accept, taken_back, third, None) is Refusal.CHALLENGE_CLOSED
    late = challenge(league, Terms("polish", 30, league.now + timedelta(days=1)))
    league.wait(hours=23, minutes=50)
    assert league.refusal(accept, late, third, None) is Refusal.CHALLENGE_CLOSED


def test_terms_that_are_not_on_offer_and_a_fourth_match_are_refused(league, guest):
    def why(*terms):
        return league.refusal(group_challenges.make, league.group, None, Terms(*terms))

    far = league.now + timedelta(days=17)
    for terms in (("chess", 20, None), ("polish", 21, None), ("polish", 20, far)):
        assert why(*terms) is TournamentRefusal.NOT_ON_OFFER
    assert why("polish", 20, league.now) is TournamentRefusal.TIME_HAS_PASSED
    for _ in range(3):
        arrange(league, guest, Terms("polish", 20, league.now + timedelta(days=7)))
    assert why("polish", 20, None) is Refusal.TOO_MANY_MATCHES
    assert league.write(impromptu.start, league.group, None, Plan(HUNGARIAN), by_organiser=True)
    assert not Plan(HUNGARIAN, System.VERSUS).is_on_offer


def test_duels_cross_the_sides_and_whoever_waits_has_a_place_in_line(director, league, guest):
    ours, theirs = league.people(2), league.people(5)
    home, away = begin(director, guest, ours, theirs)
    assert [opponent(director, each) for each in ours] == theirs[:2]
    match_id = win(director, theirs[0])
    director.wait(seconds=10)
    assert opponent(director, ours[0]) == theirs[2]
    places = league.read(engagements.in_tournament, away, league.now)
    assert [places[each].place_in_line for each in theirs] == [3, None, None, 1, 2]
    assert places[theirs[1]].match_id == director.match_of(ours[1])
    assert (score(director, home), score(director, away)) == ((0, 1), (1, 0))
    assert [league.read(watching.tournament_of, match_id, p[0]) for p in (ours, theirs)] == [
        home,
        away,
    ]
    assert not league.write(leaving.leave_if_free, director.match_of(ours[1]), ours[1])


@pytest.mark.parametrize("turnout", [(3, 0), (0, 3), (1, 4), (4, 1)])
def test_a_side_of_fewer_than_two_calls_it_off_for_both(director, league, guest, turnout):
    sides = [league.people(n) for n in turnout]
    halves = begin(director, guest, *sides)
    phases = [Phase.TOO_FEW if n < 2 else Phase.RIVAL_OUT for n in turnout]
    assert [director.view(half).phase for half in halves] == phases
    (news,) = director.news(max(sides, key=len)[0], NoticeKind.CALLED_OFF)
    assert news["reason"] == Phase.RIVAL_OUT
    assert league.read(views.rivals_of, guest) == []


def test_calling_off_is_free_before_the_start_and_a_defeat_after_it(director, league, guest):
    home, away = arrange(league, guest)
    league.write(steps.call_off, away)
    assert director.view(home).phase is Phase.RIVAL_OUT
    ours, theirs = league.people(2), league.people(2)
    home, away = begin(director, guest, ours, theirs)
    win(director, ours[0])
    league.write(steps.call_off, home)
    win(director, ours[1])
    director.wait(minutes=30)
    assert (seen(director, home).outcome, score(director, home)) == (Outcome.LOST, (1, 0))
    assert league.read(views.rivals_of, guest) == [("Friday club", HeadToHead(won=1))]
    assert league.read(views.rivals_of, league.group) == [("Next door", HeadToHead(lost=1))]
    assert league.refusal(steps.call_off, away) is TournamentRefusal.GONE


def test_removing_the_bot_calls_off_a_coming_match_but_is_no_way_out_of_a_defeat(
    director, league, guest
):
    ours, theirs = league.people(2), league.people(2)
    home, away = begin(director, guest, ours, theirs)
    coming = arrange(league, guest)
    for half, people in zip(coming, (league.people(2), league.people(2)), strict=True):
        for person in people:
            league.write(entries.confirm, half, person)
    league.write(membership.note_removal, -200)
    director.wait(minutes=20)
    assert [director.view(half).phase for half in coming] == [Phase.RIVAL_OUT, Phase.CUT_OFF]
    win(director, ours[0]), win(director, ours[1])
    director.wait(seconds=1)
    assert (seen(director, home).outcome, score(director, away)) == (Outcome.WON, (0, 2))


def test_a_side_cannot_keep_its_lead_by_pausing(director, league, guest):
    ours, theirs = league.people(2), league.people(2)
    home, away = begin(director, guest, ours, theirs)
    for each in ours:
        league.write(pauses.pause, home, each)
        win(director, each)
    director.wait(seconds=89)
    assert seen(director, away).rival.missing == 2
    assert score(director, home) == (2, 0)
    director.wait(seconds=1)
    assert score(director, home) == (2, 1)
    director.wait(minutes=19)
    assert (seen(director, away).outcome, score(director, away)) == (Outcome.WON, (13, 2))


def step_out(director, half, people):
    for each in people:
        director.league.write(pauses.pause, half, each)
        win(director, each)


def test_a_side_of_six_cannot_shrink_to_two_for_free_but_may_to_three(director, league, guest):
    ours, theirs = league.people(6), league.people(8)
    home, _ = begin(director, guest, ours, theirs)
    step_out(director, home, ours[:3])
    director.wait(minutes=4)
    assert score(director, home) == (3, 0)
    step_out(director, home, ours[3:4])
    director.wait(minutes=3)
    assert score(director, home) == (4, 1)


def test_coming_back_for_a_game_now_and_then_does_not_wipe_out_the_time_missed(
    director, league, guest
):
    ours, theirs = league.people(2), league.people(2)
    home, _ = begin(director, guest, ours, theirs)
    step_out(director, home, ours[:1])
    director.wait(minutes=2)
    league.write(entries.confirm, home, ours[0])
    director.wait(seconds=1)
    step_out(director, home, ours[:1])
    director.wait(seconds=61)
    assert score(director, home) == (2, 1)


def test_being_forgotten_gives_nobody_new_games_to_throw(director, league, guest):
    ours, theirs = league.people(3), league.people(2)
    home, _ = begin(director, guest, ours, theirs)
    win(director, theirs[0])
    league.write(withdrawals.withdraw, home, ours[0])
    returned = league.forget_and_return(ours[0])
    assert league.refusal(entries.confirm, home, returned) is TournamentRefusal.CANNOT_RETURN


def test_maintenance_and_an_outage_cost_a_short_side_nothing(director, league, guest):
    ours, theirs = league.people(2), league.people(2)
    home, away = begin(director, guest, ours, theirs)
    for each in ours:
        league.write(pauses.pause, home, each)
        win(director, each)
    league.write(pauses.pause, away, theirs[1])  # which leaves one missing, for 170 s in all
    director.wait(minutes=1)
    league.write(maintenance.stop, "Back soon", (), ())
    director.wait(minutes=40)
    league.write(maintenance.resume)
    league.write(entries.confirm, away, theirs[0])
    director.wait(minutes=1)
    league.wait(seconds=100)
    league.write(outages.make_up_for, outages.Outage(timedelta(seconds=100)))
    director.wait(seconds=50)
    assert score(director, home) == (2, 0)
    ends = {director.view(half).arena.ends_at for half in (home, away)}
    assert ends == {league.now + timedelta(minutes=17, seconds=10)}


def test_both_sides_start_together_when_the_call_to_one_was_held_up(director, league, guest):
    ours, theirs = league.people(2), league.people(2)
    halves = home, away = arrange(league, guest)
    for half, people in zip(halves, (ours, theirs), strict=True):
        for person in people:
            league.write(entries.confirm, half, person)
    later = league.now + timedelta(minutes=14)
    league.write(lambda tx: tx.session.get_one(Tournament, away).step_at(later, tx.now))
    director.wait(minutes=13)
    assert (director.view(home).phase, director.view(home).starts_at) == (Phase.CHECK_IN, later)
    director.wait(minutes=1)
    assert [opponent(director, each) for each in ours] == theirs


def test_a_game_that_the_operator_voids_in_time_gives_no_point(director, league, guest):
    ours, theirs = league.people(2), league.people(2)
    home, _ = begin(director, guest, ours, theirs)
    voided, _ = win(director, ours[0]), win(director, ours[1])
    league.write(sanctions.void, voided)
    assert score(director, home) == (1, 0)


def test_losses_stay_whether_the_loser_withdraws_is_barred_or_is_forgotten(director, league, guest):
    ours, theirs = league.people(3), league.people(3)
    home, _ = begin(director, guest, ours, theirs)
    for each in theirs:
        win(director, each, moves=0)
    league.write(barring.impose, league.group, None, ours[0], ours[2], barring.Term.DAY)
    for each in ours[:2]:
        league.write(withdrawals.withdraw, home, each)
    league.forget_and_return(ours[1])
    assert score(director, home) == (0, 3)
    assert [each.name for each in seen(director, home).own.players] == ["P1", None, "P3"]


def test_whoever_is_in_both_groups_may_change_sides_until_they_are_dealt(director, league, guest):
    (both, *ours), theirs = league.people(3), league.people(2)
    home, away = begin(director, guest, [*ours, both], theirs)
    assert league.refusal(entries.confirm, away, both) is Refusal.ON_OTHER_SIDE
    league.write(withdrawals.withdraw, home, both)
    league.write(entries.confirm, away, both)
    league.write(withdrawals.withdraw, away, theirs[0])
    assert league.refusal(entries.confirm, home, theirs[0]) is Refusal.PLAYED_FOR_OTHER_SIDE
    returned = league.forget_and_return(theirs[0])
    assert league.refusal(entries.confirm, home, returned) is Refusal.PLAYED_FOR_OTHER_SIDE


def test_a_bar_keeps_somebody_off_that_groups_side_alone(league, guest):
    admin, pest = league.people(2)
    home, away = arrange(league, guest)
    league.write(barring.impose, league.group, None, admin, pest, barring.Term.FOR_GOOD)
    assert league.refusal(entries.confirm, home, pest) is bars.Refusal.BARRED_FOR_GOOD
    league.write(entries.confirm, away, pest)


def test_a_ring_of_friends_in_two_groups_gains_no_rating_points_or_title(director, league, guest):
    ours, theirs = league.people(3), league.people(3)
    home, _ = begin(director, guest, ours, theirs)
    first = league.play_out(director.match_of(ours[0]))
    league.write(endings.ending_shown, first)
    for _ in range(22):
        for each in filter(director.match_of, ours):
            win(director, each)
        director.wait(minutes=1)
    assert seen(director, home).outcome is Outcome.WON
    own, rival = score(director, home)
    assert own - rival == 3 * 3
    for kind in (Rating, Score, Bonus):
        assert league.read(lambda session, kind=kind: session.exec(select(kind)).all()) == []
    assert set(league.read(lambda s: s.exec(select(Tournament.champion_id)).all())) == {None}
    for group_id in (league.group, guest):
        with pytest.raises(RefusedError):
            league.read(strikes.target, group_id, first, whole_tournament=False)
