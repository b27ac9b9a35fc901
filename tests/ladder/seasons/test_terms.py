import random
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

import pytest
from sqlmodel import select

from ladder import groups
from ladder.moderation import acts, season_dates
from ladder.ratings import sanctions
from ladder.refusal import RefusedError
from ladder.seasons import rebuild, table, terms
from ladder.seasons.models import Season, SeasonGame
from ladder.seasons.periods import Period
from ladder.seasons.terms import Refusal
from tests.ladder.seasons.test_points import close, page, scores


def day(month, number):
    return date(2027, month, number)


def go_to(league, when):
    league.now = datetime.combine(when, time(12), UTC)


def choose(league, admin, *days):
    league.write(season_dates.choose, league.group, admin, None, Period(*days) if days else None)


def calendar(league):
    return league.read(terms.calendar, league.group, league.now)


def test_a_term_gathers_its_months_and_what_it_leaves_of_the_last_gives_no_title(league):
    a, b = league.people(2)
    go_to(league, day(3, 2))
    league.game(a, b)
    choose(league, a, day(3, 1), day(6, 20))
    go_to(league, day(5, 5))
    struck = league.game(b, a)
    league.game(a, b)
    assert (close(league), scores(league)) == ([], {a: 4, b: 2})

    go_to(league, day(6, 21))
    league.game(b, a)
    assert (page(league).period, scores(league)) == ((day(6, 21), day(6, 30)), {b: 2})
    go_to(league, day(7, 1))
    assert [facts["last_day"] for facts in close(league)] == ["2027-06-20"]
    assert page(league).period == Period.month_of(day(7, 1))
    won = [league.read(table.months_won, each, None) for each in (a, b)]
    assert won == [[(day(3, 1), day(6, 20))], []]
    assert len(league.read(table.champions, league.group)) == 1

    league.write(sanctions.void, struck)
    rebuild.rebuild(league.database)
    assert scores(league, day(4, 1)) == {a: 4}


@pytest.mark.parametrize("last", [day(3, 28), day(4, 15), day(6, 30)])
def test_neither_a_leader_nor_a_chaser_moves_the_end_after_the_first_week(league, last):
    a, b = league.people(2)
    go_to(league, day(3, 8))
    league.game(a, b)
    if last.month == 6:
        choose(league, a, day(3, 1), last)
        assert calendar(league).planned == (day(4, 1), last)
    else:
        with pytest.raises(RefusedError) as refused:
            choose(league, a, day(3, 1), last)
        assert refused.value.reason is Refusal.NO_ROOM_AFTER_RUNNING
    assert page(league).ends_at == datetime(2027, 4, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("first", "last", "reason"),
    [
        (day(4, 1), day(4, 1), Refusal.ODD_LENGTH),
        (day(4, 1), day(4, 27), Refusal.ODD_LENGTH),
        (day(4, 1), date(2028, 4, 1), Refusal.ODD_LENGTH),
        (day(3, 1), day(3, 30), Refusal.ENDS_TOO_SOON),
        (date(2028, 4, 1), date(2028, 6, 1), Refusal.BEGINS_TOO_LATE),
    ],
)
def test_dates_beyond_the_limits_are_refused(league, first, last, reason):
    go_to(league, day(3, 20))
    with pytest.raises(RefusedError) as refused:
        choose(league, *league.people(1), first, last)
    assert refused.value.reason is reason


def test_a_planned_term_is_replaced_or_dropped_and_only_a_change_is_an_act(league):
    (a,) = league.people(1)
    go_to(league, day(3, 2))
    for days in [(day(3, 15), day(6, 1))] * 2 + [(day(4, 6), day(6, 1))]:
        choose(league, a, *days)
    assert calendar(league).planned == (day(4, 6), day(6, 1))
    for _ in range(2):
        choose(league, a)
    assert (calendar(league).planned, calendar(league).running.is_month) == (None, True)
    assert len(league.read(acts.latest, league.group, 0, 9)) == 3


def test_whatever_an_admin_tries_no_seasons_overlap_and_no_fixed_one_changes(league):
    rng, (a, b), fixed = random.Random(1), league.people(2), set()
    go_to(league, day(3, 1))
    for _ in range(150):
        league.now += timedelta(hours=rng.choice([3, 24, 200]))
        zone = rng.choice(["Pacific/Kiritimati", "Pacific/Pago_Pago"])
        league.write(groups.update, league.group, time_zone=zone)
        if rng.random() < 0.3:
            league.game(a, b)
        if (before := calendar(league)).is_fixed:
            fixed.add(before.running)
        first = before.today + timedelta(days=rng.randrange(-10, 30))
        days = rng.choice([(), (first, first + timedelta(days=rng.randrange(27, 60)))])
        try:
            choose(league, a, *days)
        except RefusedError:
            assert calendar(league) == before
    periods = sorted(league.read(lambda s: [row.period for row in s.exec(select(Season))]))
    assert len(fixed) > 3
    assert fixed <= set(periods)
    assert all(one.first <= one.last < other.first for one, other in pairwise(periods))
    played = select(SeasonGame.day, Season).join(Season)
    assert league.read(lambda s: all(d <= row.period.last for d, row in s.exec(played)))
