import re
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import partial
from itertools import combinations
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.tournaments.schedule.parser import parse_schedule, restore
from ladder.tournaments.schedule.problems import (
    AmbiguousScheduleError,
    Problem,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import (
    LAST,
    Fortnightly,
    MonthlyOnDay,
    MonthlyOnWeekday,
    Once,
    Weekly,
    next_starts,
)
from ladder.tournaments.schedule.vocabulary import MEANINGS

BUDAPEST = ZoneInfo("Europe/Budapest")
NOW = datetime(2027, 1, 13, 11, tzinfo=UTC)  # a Wednesday, at noon in Budapest

READ_AS = {
    "fri 20:00": "every Friday 20:00 | fri 8pm | EVERY FRIDAY AT 8 P.M. | Fridays, 20h | fri 20"
    " | 20:00 friday | friday 2000 | weekly on fri @ 20.00. | friday night at 8 | fri 20h00"
    " | fri at 8 o'clock in the evening | Friday - 20:00 | péntek 20:00 | pentek 20:00"
    " | minden pénteken este 8-kor | PÉNTEKENKÉNT 20 órakor | pe\u0301ntek 20:00 | piątek 20:00"
    " | piatek 20:00 | w każdy piątek o 20 | co piątek o godz. 20.00 | vineri 20:00"
    " | în fiecare vineri la ora 8 seara | vinerea la 20",
    "mon,wed 19:30": "mon,wed 19.30 | Mon & Wed 7:30pm | mondays and wednesdays 7.30 pm"
    " | mon/wed 19h30 | hétfő, szerda 19:30 | poniedziałek i środa 19:30 | luni și miercuri 19:30",
    "tue,thu,sat,sun 09:00": "kedd csütörtök szombat vasárnap 09:00"
    " | wtorek czwartek sobota niedziela 9am | marți joi sâmbătă duminică 09",
    "tue 20:00": "marţi 20:00 | mar 20:00",
    "mon,tue,wed,thu,fri 12:00": "weekdays at noon | mon-fri 12pm | monday to friday 12"
    " | hétfőtől péntekig délben | od poniedziałku do piątku 12:00"
    " | de luni până vineri 12:00",
    "mon,fri,sat,sun 00:00": "fri–mon 12am",
    "daily 21:00": "daily 21h | every day 9pm | every evening at 9 | naponta 21:00"
    " | minden nap 21:00 | codziennie o 21 | zilnic 21:00 | mon-sun 21:00",
    "daily 08:00": "daily 8h | daily 08 | every morning at 8",
    "2027-01-13 20:00": "today 20:00 | tonight at 8 | tonight 8pm | this wednesday 20:00"
    " | ma este 8",
    "2027-01-14 18:00": "tomorrow 18:00 | 6pm Tomorrow | holnap 18:00 | jutro 18:00 | mâine 18:00",
    "2027-01-20 10:00": "next wednesday 10:00 | this wednesday 10:00",
    "2027-03-14 18:00": "2027-03-14 18:00 | 2027-03-14T18:00 | 2027-03-14T18:00:00"
    " | 2027. 03. 14. 18:00 | 14/03/2027 18:00 | 3/14/27 6pm | 14.03.2027 18.00 | 14.03. 18.00"
    " | 14 March 18:00 | mar 14th, 2027 at 6pm | sunday 14/3 18:00 | március 14-én 18:00"
    " | 14 marca o 18 | 14 martie 18:00",
    "2027-04-03 18:00": "saturday 3/4 18:00",
    "2027-05-05 18:00": "5/5 18:00",
    "2028-02-29 18:00": "29 feb 18:00",
    "2028-01-12 10:00": "12 jan 10:00",
    "first sun 17:00": "first sunday 17:00 | 1st Sunday of the month 5pm | every first sun 17:00"
    " | minden hónap első vasárnapján 17:00 | pierwsza niedziela miesiąca 17:00"
    " | prima duminică din lună 17:00",
    "second fri 17:00": "second friday 17:00 | every second friday of the month 17:00",
    "last fri 20:00": "last friday 20:00 | utolsó péntek 20:00 | ostatni piątek 20:00",
    "monthly 15 20:00": "15th of every month at 20 | monthly on the 15th 8pm | havonta 15-én 20:00",
    "monthly 31 20:00": "last day of the month 20:00",
}


def read(text):
    return parse_schedule(text, BUDAPEST, NOW)


@pytest.mark.parametrize("meaning", READ_AS)
def test_a_schedule_is_understood_however_it_is_typed(meaning):
    texts = READ_AS[meaning].split(" | ")
    assert {text: str(read(text)) for text in texts} == dict.fromkeys(texts, meaning)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("03/04/2027 18:00", ["2027-04-03 18:00", "2027-03-04 18:00"]),
        ("3.4. 18:00", ["2027-04-03 18:00", "2027-03-04 18:00"]),
        ("every friday at 8", ["fri 08:00", "fri 20:00"]),
        ("friday midnight", ["fri 00:00", "sat 00:00"]),
        ("sunday night at 1", ["sun 01:00", "mon 01:00"]),
        ("this wednesday night at 12", ["2027-01-20 00:00", "2027-01-14 00:00"]),
        ("10:00", ["2027-01-14 10:00", "daily 10:00"]),
        ("the 15th 20:00", ["2027-01-15 20:00", "monthly 15 20:00"]),
    ],
)
def test_a_text_with_two_readings_is_answered_with_both(text, readings):
    with pytest.raises(AmbiguousScheduleError) as refusal:
        read(text)
    assert [str(reading) for reading in refusal.value.readings] == readings


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("tonight at midnight", "2027-01-14 00:00"),
        ("tonight at 12", "2027-01-14 00:00"),
        ("tonight 00:30", "2027-01-14 00:30"),
        ("ma este éjfélkor", "2027-01-14 00:00"),
        ("dziś o 1 w nocy", "2027-01-14 01:00"),
        ("every night at 1", "daily 01:00"),
        ("friday 00:00", "fri 00:00"),
    ],
)
def test_a_night_goes_on_past_midnight(text, meaning):
    assert str(read(text)) == meaning


def test_a_reading_in_the_past_is_not_offered():
    assert str(read("today at 8")) == "2027-01-13 20:00"


@pytest.mark.parametrize(
    ("text", "problem", "words"),
    [
        ("every Fríady 20:00", Problem.NOT_UNDERSTOOD, "Fríady"),
        ("every other month 20:00", Problem.NOT_UNDERSTOOD, "every other month"),
        ("every second month 20:00", Problem.NOT_UNDERSTOOD, "every second month"),
        ("fri 20:00 CET", Problem.NOT_UNDERSTOOD, "CET"),
        ("fri 20:00 21:00", Problem.NOT_UNDERSTOOD, "21:00"),
        ("fri 20:5", Problem.NOT_UNDERSTOOD, "20:5"),
        ("every 2 friday 20:00", Problem.NOT_UNDERSTOOD, "2"),
        ("monday 2027-03-14 18:00", Problem.NOT_UNDERSTOOD, "monday"),
        ("every tomorrow 18:00", Problem.NOT_UNDERSTOOD, "every"),
        ("5th friday 20:00", Problem.NOT_UNDERSTOOD, "5th friday"),
        ("fri 25:00", Problem.NO_SUCH_TIME, "25:00"),
        ("fri 19.60", Problem.NO_SUCH_TIME, "19.60"),
        ("sat 19.3", Problem.NO_SUCH_TIME, "19.3"),
        ("fri 13am", Problem.NO_SUCH_TIME, "13 am"),
        ("2027-02-30 18:00", Problem.NO_SUCH_DATE, "2027-02-30"),
        ("monthly 32 18:00", Problem.NO_SUCH_DATE, "32"),
        ("9999-12-31 23:59", Problem.NO_SUCH_DATE, "9999-12-31"),
        ("every friday", Problem.NO_TIME, ""),
        ("14 march", Problem.NO_TIME, ""),
        ("", Problem.NO_TIME, ""),
        ("weekly 20:00", Problem.NO_DAY, ""),
        ("monthly 20:00", Problem.NO_DAY, ""),
        ("today 11:59", Problem.PAST, "today 11:59"),
        ("fri " * 50 + "20:00", Problem.TOO_LONG, ""),
    ],
)
def test_a_refusal_names_what_was_wrong(text, problem, words):
    with pytest.raises(UnreadableScheduleError) as refusal:
        read(text)
    assert (refusal.value.problem, refusal.value.words) == (problem, words)


def test_the_examples_in_the_manual_are_of_the_kind_it_says():
    manual = (Path(__file__).parents[4] / "docs" / "tournaments.md").read_text(encoding="utf-8")
    kinds = {
        "Once": Once,
        "Daily": Weekly,
        "Weekly": Weekly,
        "Fortnightly": Fortnightly,
        "Monthly": MonthlyOnDay | MonthlyOnWeekday,
    }
    for name, kind in kinds.items():
        (row,) = re.findall(rf"^\| {name} \|.*", manual, re.MULTILINE)
        assert {isinstance(read(text), kind) for text in re.findall("`(.*?)`", row)} == {True}


def test_tomorrow_is_counted_from_the_local_date():
    half_past_midnight = datetime(2027, 1, 13, 23, 30, tzinfo=UTC)
    assert str(parse_schedule("tomorrow 18:00", BUDAPEST, half_past_midnight)) == "2027-01-15 18:00"


def test_every_stored_text_reads_as_it_always_has():
    names = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    nths = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": LAST}
    days = {"daily": partial(Weekly, frozenset(range(7)))}
    days |= {f"monthly {day}": partial(MonthlyOnDay, day) for day in range(1, 32)}
    days |= {f"2027-04-{day:02}": partial(Once, date(2027, 4, day)) for day in range(1, 31)}
    for weekday, name in enumerate(names):
        days |= {f"{word} {name}": partial(MonthlyOnWeekday, nths[word], weekday) for word in nths}
    for size in range(1, 7):
        for picked in combinations(range(7), size):
            days[",".join(names[day] for day in picked)] = partial(Weekly, frozenset(picked))
    for text, rule in days.items():
        for clock in ("00:00", "01:05", "07:30", "10:30", "11:00", "12:00", "17:04"):
            stored, meant = f"{text} {clock}", rule(time.fromisoformat(clock))
            assert (restore(stored), read(stored), str(meant)) == (meant, meant, stored)


times = st.builds(time, st.integers(0, 23), st.integers(0, 59))
weekdays = st.integers(0, 6)
rules = st.one_of(
    st.builds(Once, st.dates(date(2020, 1, 1), date(2999, 1, 1)), times),
    st.builds(Fortnightly, st.dates(date(2020, 1, 1), date(2999, 1, 1)), times),
    st.builds(Weekly, st.frozensets(weekdays, min_size=1), times),
    st.builds(MonthlyOnDay, st.integers(1, 31), times),
    st.builds(MonthlyOnWeekday, st.sampled_from([1, 2, 3, 4, LAST]), weekdays, times),
)


@settings(deadline=None, derandomize=True)
@given(rules)
def test_the_stored_form_reads_back_as_the_same_rule(rule):
    assert restore(str(rule)) == rule


pieces = st.one_of(
    st.sampled_from(sorted(MEANINGS)),
    st.sampled_from(["20:00", "8", "31", "0", "3.4", "29/2", "2027", "0000-1-1", "31st", "٣"]),
    st.text(max_size=3),
)
nearly_whole = st.builds(lambda rule, more: [str(rule), *more], rules, st.lists(pieces, max_size=1))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(pieces, max_size=5)
    | st.lists(pieces, max_size=2).map(lambda w: [*w, "19:45"])
    | nearly_whole
)
def read_any_text(starts, words):
    with suppress(UnreadableScheduleError, AmbiguousScheduleError):
        starts.append(next_starts(read(" ".join(words)), BUDAPEST, NOW, 1)[0])
        assert starts[-1] > NOW


def test_any_text_gives_a_coming_start_or_a_refusal():
    read_any_text(starts := [])
    assert len(starts) >= 5
