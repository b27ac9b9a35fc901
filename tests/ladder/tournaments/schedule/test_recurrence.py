from datetime import datetime
from zoneinfo import ZoneInfo

from ladder.tournaments.schedule.parser import restore
from ladder.tournaments.schedule.recurrence import next_starts


def starts(rule, after, zone="Europe/Budapest"):
    found = next_starts(restore(rule), ZoneInfo(zone), datetime.fromisoformat(after + "Z"), 3)
    return [f"{start:%m-%d %H:%M}" for start in found]


def test_local_time_holds_across_the_clock_change():
    assert starts("fri 20:00", "2027-03-15T00:00") == ["03-19 19:00", "03-26 19:00", "04-02 18:00"]


def test_a_fortnight_counts_from_its_first_date_across_clock_changes_and_new_year():
    rule = "fortnightly 2027-03-19 20:00"
    assert starts(rule, "2027-01-01T00:00") == ["03-19 19:00", "04-02 18:00", "04-16 18:00"]
    assert starts(rule, "2027-10-16T00:00") == ["10-29 18:00", "11-12 19:00", "11-26 19:00"]
    assert starts(rule, "2027-12-11T00:00") == ["12-24 19:00", "01-07 19:00", "01-21 19:00"]


def test_a_skipped_time_fires_an_hour_later():
    assert starts("daily 02:30", "2027-03-27T00:00") == [
        "03-27 01:30",
        "03-28 01:30",
        "03-29 00:30",
    ]


def test_a_time_skipped_before_midnight_fires_on_the_next_day():
    assert starts("sat 23:30", "2027-03-28T01:10", "America/Nuuk")[0] == "03-28 01:30"


def test_a_repeated_time_fires_once_at_its_first_pass():
    assert starts("daily 02:30", "2027-10-30T00:00") == [
        "10-30 00:30",
        "10-31 00:30",
        "11-01 01:30",
    ]
    assert starts("daily 02:30", "2027-10-31T01:10")[0] == "11-01 01:30"


def test_a_start_is_not_its_own_successor():
    assert starts("fri 20:00", "2027-03-19T19:00")[0] == "03-26 19:00"
    assert starts("2027-03-19 20:00", "2027-03-19T19:00") == []


def test_the_31st_falls_on_the_last_day_of_a_short_month():
    assert starts("monthly 31 12:00", "2027-01-01T00:00", "UTC") == [
        "01-31 12:00",
        "02-28 12:00",
        "03-31 12:00",
    ]


def test_the_first_and_the_last_weekday_of_a_month_are_found():
    first = starts("first sun 17:00", "2027-01-01T00:00")
    last = starts("last sun 17:00", "2027-01-01T00:00")
    assert first == ["01-03 16:00", "02-07 16:00", "03-07 16:00"]
    assert last == ["01-31 16:00", "02-28 16:00", "03-28 15:00"]
