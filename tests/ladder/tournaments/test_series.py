from datetime import timedelta

import pytest

from ladder import groups, outages
from ladder.refusal import RefusedError
from ladder.tournaments import drafts, entries, series, views
from ladder.tournaments.models import Phase, Refusal
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import Plan, System
from tests.ladder.ratings.league import HUNGARIAN


def start_of(tournament):
    return f"{tournament.starts_at:%d %H:%M}"


def come_back(director, **downtime):
    director.league.wait(**downtime)
    director.league.write(outages.make_up_for, outages.Outage(timedelta(**downtime)))
    director.tick()


@pytest.mark.parametrize(("text", "notice"), [("daily 20:00", 12), ("mon 20:00", 24)])
def test_the_first_is_announced_at_once_and_the_next_in_good_time(director, league, text, notice):
    series_id = director.schedule(text)
    assert director.coming(series_id).phase is Phase.ANNOUNCED
    director.wait(hours=8)

    until_start = director.coming(series_id).starts_at - league.now
    director.wait(seconds=until_start.total_seconds() - notice * 3600 - 1)
    assert director.coming(series_id).phase is Phase.PLANNED
    director.wait(seconds=1)
    assert director.coming(series_id).phase is Phase.ANNOUNCED


def test_too_few_calls_it_off_and_the_series_goes_on(director, league):
    series_id, (ready, late) = director.schedule(), league.people(2)
    first = director.coming(series_id).id
    league.write(entries.sign_up, first, late)
    assert league.refusal(entries.confirm, first, ready) is Refusal.TOO_EARLY
    director.wait(hours=7, minutes=50)
    league.write(entries.confirm, first, ready)

    director.wait(minutes=10)

    assert director.view(first).phase is Phase.TOO_FEW
    assert league.told(NoticeKind.REMINDER) == [late]
    assert sorted(league.told(NoticeKind.CALLED_OFF)) == [ready, late]
    assert start_of(director.coming(series_id)) == "02 20:00"


def test_a_start_missed_by_under_half_an_hour_waits_for_its_check_in(director):
    series_id = director.schedule()
    come_back(director, hours=8, minutes=29)

    late = director.coming(series_id)
    assert (late.phase, start_of(late)) == (Phase.CHECK_IN, "01 20:39")
    director.edit(series_id, plan=Plan(HUNGARIAN, System.SWISS))
    for player_id in director.league.people(2):
        director.league.write(entries.confirm, late.id, player_id)
    come_back(director, minutes=3)
    director.wait(minutes=10)
    assert director.view(late.id).phase is Phase.RUNNING


@pytest.mark.parametrize("up_for", [0, 7 * 60 + 55])
def test_a_start_missed_by_over_half_an_hour_is_called_off(director, up_for):
    series_id = director.schedule()
    first = director.coming(series_id).id
    director.wait(minutes=up_for)

    come_back(director, minutes=8 * 60 + 31 - up_for)

    assert director.view(first).phase is Phase.MISSED
    assert start_of(director.coming(series_id)) == "02 20:00"


def test_days_of_downtime_cost_one_notice_and_not_the_start_that_is_just_due(director):
    series_id = director.schedule()
    first = director.coming(series_id).id

    come_back(director, days=5, hours=8, minutes=5)

    assert director.coming(series_id).id == first + 1
    assert start_of(director.coming(series_id)) == "06 20:15"


def test_downtime_during_the_check_in_is_given_back_with_a_new_reminder(director, league):
    series_id, player_id = director.schedule(), league.person()
    league.write(entries.sign_up, director.coming(series_id).id, player_id)
    director.wait(hours=7, minutes=58)

    come_back(director, minutes=6)

    assert start_of(director.coming(series_id)) == "01 20:10"
    assert league.told(NoticeKind.REMINDER) == [player_id, player_id]


def test_a_skipped_start_stays_skipped_through_a_second_press_a_pause_and_an_edit(director, league):
    series_id = director.schedule()
    first = director.coming(series_id).id

    league.write(series.skip, first)
    league.write(series.skip, first)
    league.write(series.pause, series_id)
    assert director.coming(series_id) is None
    league.write(series.resume, series_id)
    director.edit(series_id, "mon,tue 20:00")

    assert start_of(director.coming(series_id)) == "02 20:00"


def test_an_edit_keeps_the_sign_ups_and_tells_them_of_a_new_time(director, league):
    series_id, player_id = director.schedule(), league.person()
    league.write(entries.sign_up, director.coming(series_id).id, player_id)

    director.edit(series_id, plan=Plan(HUNGARIAN, System.SWISS))
    assert league.told(NoticeKind.MOVED) == []
    director.edit(series_id, "fri 19:00")

    coming = director.coming(series_id)
    assert (coming.plan.system, start_of(coming)) == (System.SWISS, "05 19:00")
    assert coming.entrant(player_id)
    assert league.told(NoticeKind.MOVED) == [player_id]


def test_a_round_robin_takes_twelve_and_no_edit_can_squeeze_in_more(director, league):
    small, big = director.schedule(system=System.ROUND_ROBIN), director.schedule()
    *twelve, thirteenth = league.people(13)
    for player_id in twelve:
        league.write(entries.sign_up, director.coming(small).id, player_id)
    for player_id in (*twelve, thirteenth):
        league.write(entries.sign_up, director.coming(big).id, player_id)

    assert league.refusal(entries.sign_up, director.coming(small).id, thirteenth) is Refusal.FULL
    with pytest.raises(RefusedError, match="TOO_MANY_SIGNED_UP"):
        director.edit(big, plan=Plan(HUNGARIAN, System.ROUND_ROBIN))


def test_a_group_has_ten_schedules_at_most_and_one_that_is_over_does_not_count(director, league):
    director.schedule("today 13:00")
    for _ in range(series.SERIES_PER_GROUP - 1):
        director.schedule()
    assert league.refusal(drafts.begin, league.group, None, None) is Refusal.TOO_MANY_SERIES

    director.wait(hours=1)

    director.schedule()
    assert len(league.read(views.programme, league.group).series) == series.SERIES_PER_GROUP


def test_a_series_pauses_itself_once_the_bot_is_out_of_the_group(director, league):
    series_id = director.schedule()
    league.write(groups.update, league.group, has_bot=False)
    director.wait(days=1)
    assert director.coming(series_id) is None


def test_tomorrow_stays_the_day_it_meant_when_it_was_typed(director, league):
    series_id = director.schedule()
    draft = league.write(drafts.begin_edit, series_id, None)
    league.write(drafts.update, draft.id, schedule="tomorrow 18:00")
    league.wait(hours=13)
    league.write(drafts.save, draft.id)
    assert start_of(director.coming(series_id)) == "02 18:00"
