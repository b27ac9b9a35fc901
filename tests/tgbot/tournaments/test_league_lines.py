"""Leagues and last days as people type them. It is Monday 1 March 2027, 19:00 in Budapest."""

import random
from datetime import UTC, date, datetime

import pytest

from ladder import groups
from ladder.tournaments import drafts
from ladder.tournaments.plan import League, System
from ladder.tournaments.schedule.parser import restore
from tgbot.language import CODES, speak
from tgbot.tournaments.actions import TurnPage
from tgbot.tournaments.setup import pages
from tgbot.tournaments.setup.typed_line import take_line
from tgbot.tournaments.setup.when import Page

TERM = ("2027-10-06 18:00", League(7, date(2028, 6, 30)))
FORTNIGHTS = ("2027-10-06 18:00", League(14, date(2028, 6, 30)))
TWELVE_WEEKS = ("2027-10-06 18:00", League(7, date(2027, 12, 28)))


@pytest.fixture
def typed(league):
    """Returns the draft after these lines, and the remark on the last."""
    league.now = datetime(2027, 3, 1, 18, tzinfo=UTC)
    league.write(groups.update, league.group, time_zone="Europe/Budapest")

    def take(*lines):
        draft = league.write(drafts.begin, league.group, None, None)
        for line in lines:
            draft, remark = league.write(take_line, draft, line, speak("en"))
        return draft, remark

    return take


LEAGUES = {
    "league, round robin, one round a week from 6 October 18:00 until 30 June": TERM,
    "one round per week, starting Oct 6 at 6pm, till June 30th": TERM,
    "a round every week between 6 October and 30 June at 18:00": TERM,
    "weekly league 6 Oct - 30 June, 18:00": TERM,
    "league 2027-10-06 18:00 – 2028-06-30": TERM,
    "league every Wednesday 18:00 from 6 October to the end of June": TERM,
    "round robin from 6 October 18:00 to 30.06.2028": TERM,
    "until 30 June 2028, weekly rounds, Wednesdays from 6 October, 18:00": TERM,
    "1 round/week 6 October 18:00 through 30/6": TERM,
    "one round a week, starts 6 October 18:00, ends 30 June": TERM,
    "hetente egy kör október 6-tól június 30-ig, 18:00": TERM,
    "liga 15.10-30.06, 18:00": ("2027-10-15 18:00", TERM[1]),
    "heti egy forduló 10.15.-06.30. 18:00": ("2027-10-15 18:00", TERM[1]),
    "one round a week 15/10 - 30/6 at 18:00, repeat": (
        "2027-10-15 18:00",
        League(7, date(2028, 6, 30), recurs=True),
    ),
    "one round a week until 30 June 2028, 6 October - 18.00": TERM,
    "one round a fortnight from 6 October 18:00 until 30 June": FORTNIGHTS,
    "one round each fortnight from 6 October 18:00 until 30 June": FORTNIGHTS,
    "league, every two weeks, from 6 October 18:00 until 30 June": FORTNIGHTS,
    "one round every other week from 6 October 18:00 until 30 June": FORTNIGHTS,
    "one round a week from 6 October 18:00 for 12 weeks": TWELVE_WEEKS,
    "12-week league starting 6 October at 18:00": TWELVE_WEEKS,
    "league, 12 rounds, weekly, 6 October 18:00": TWELVE_WEEKS,
    "one round a week for twelve weeks from 6 October 18:00": TWELVE_WEEKS,
    "league for 3 months from 6 October 18:00": ("2027-10-06 18:00", League(7, date(2028, 1, 5))),
    "league every Friday 20:00 until 30 June": ("2027-03-05 20:00", League(7, date(2027, 6, 30))),
    "one round a week from tomorrow 18:00 for 4 weeks, recurring": (
        "2027-03-02 18:00",
        League(7, date(2027, 3, 29), recurs=True),
    ),
    "one round a week, in 3 weeks 18:00, for 3 weeks": (
        "2027-03-22 18:00",
        League(7, date(2027, 4, 11)),
    ),
    "hetente egy forduló október 6-tól június 30-ig, 18:00": TERM,
    "bajnokság, heti 1 forduló, okt. 6. 18:00-tól 2028. jún. 30-áig": TERM,
    "liga, körmérkőzés, október 6-ától június végéig este 6-kor": TERM,
    "heti egy forduló 18:00 október 6. és június 30. között": TERM,
    "kéthetente egy forduló október 6-tól június 30-ig 18 órakor": FORTNIGHTS,
    "hetente egy forduló október 6-tól 12 héten át, 18:00": TWELVE_WEEKS,
    "12 fordulós bajnokság október 6-tól 18:00": TWELVE_WEEKS,
    "liga, jedna runda w tygodniu od 6 października do 30 czerwca o 18:00": TERM,
    "kolejka co tydzień od 6 października 18:00 do końca czerwca": TERM,
    "liga między 6 października a 30 czerwca, 18:00": TERM,
    "jedna runda co dwa tygodnie od 6 października do 30 czerwca, godz. 18": FORTNIGHTS,
    "jedna runda tygodniowo od 6 października 18:00 przez 12 tygodni": TWELVE_WEEKS,
    "ligă, o rundă pe săptămână de la 6 octombrie până la 30 iunie, ora 18": TERM,
    "o etapă pe săptămână din 6 octombrie până pe 30 iunie la 18:00": TERM,
    "campionat între 6 octombrie și 30 iunie 18:00": TERM,
    "o rundă la două săptămâni de pe 6 octombrie 18:00 până la sfârșitul lunii iunie": FORTNIGHTS,
    "o rundă pe săptămână începând cu 6 octombrie 18:00, timp de 12 săptămâni": TWELVE_WEEKS,
}


@pytest.mark.parametrize("line", LEAGUES)
def test_a_league_is_read_from_one_line(typed, line):
    draft, remark = typed(line)
    assert (remark, draft.schedule, draft.plan.league) == (None, *LEAGUES[line])
    assert (draft.plan.system, draft.plan.name) == (System.ROUND_ROBIN, None)


@pytest.mark.parametrize(
    ("line", "system", "name"),
    [
        ("swiss league, one round a week", System.SWISS, None),
        ("swiss league from 6 October until 30 June", System.SWISS, None),
        ("svájci bajnokság", System.SWISS, None),
        ("Autumn League, swiss, one round a week until 30 June", System.SWISS, "Autumn League"),
        ("Autumn League from 6 October until 30 June", System.ROUND_ROBIN, "Autumn League"),
        ("Őszi Bajnokság hetente egy forduló", System.ROUND_ROBIN, "Őszi Bajnokság"),
    ],
)
def test_a_league_keeps_its_format_and_its_name(typed, line, system, name):
    draft, remark = typed(line)
    assert (remark, draft.plan.system, draft.plan.name) == (None, system, name)
    assert draft.plan.league


@pytest.mark.parametrize("name", ["Weekly Games Cup", "Liga Cup", "Monday League"])
def test_the_name_of_an_evening_does_not_make_it_a_league(typed, name):
    draft, remark = typed(f"{name} every Friday 20:00")
    assert (remark, draft.plan.name, draft.plan.league) == (None, name, None)


def test_a_name_can_give_the_pace(typed):
    draft, _ = typed("Fortnightly League from 6 October 18:00 until 30 June")
    assert (draft.schedule, draft.plan.league) == FORTNIGHTS


def test_no_jumble_of_these_words_breaks_the_set_up(typed, league):
    rng = random.Random(1)
    words = [*" ".join(LEAGUES).split(), "0", "999", "months", "31", "29 February", "2999"]
    for _ in range(300):
        lines = [" ".join(rng.sample(words, rng.randint(1, 4))) for _ in range(2)]
        draft, remark = typed("league from tomorrow 18:00 for 5 weeks", *lines)
        page = pages.setup(draft, TurnPage(draft.id, Page.NEXT), remark, league.now, speak("en"))
        can_save = any(button.label == "Save" for row in page.keyboard for button in row)
        assert not can_save or draft.plan.league.fits(restore(draft.schedule).day), lines


def test_a_last_day_waits_for_the_first_and_a_length_moves_with_it(typed):
    draft, _ = typed("hetente egy forduló június 30-ig", "október 6.", "18:00")
    assert (draft.schedule, draft.plan.league) == TERM
    draft, _ = typed("one round a week for 12 weeks", "tomorrow 18:00", "6 October 18:00")
    assert (draft.schedule, draft.plan.league) == TWELVE_WEEKS


@pytest.mark.parametrize("code", CODES)
def test_the_examples_on_the_pages_are_understood(typed, code):
    def example(text):
        return speak(code).say_as("an example that the bot must understand", text)

    dates = example("from 6 October 18:00 until 15 December")
    assert typed("one round a week", dates)[0].last_day == date(2027, 12, 15)
    draft, _ = typed("one round a week", dates, example("until 30 June"))
    assert (draft.schedule, draft.plan.league) == TERM


@pytest.mark.parametrize(
    ("line", "schedule", "last_day"),
    [
        ("league every Friday 20:00", "fri 20:00", None),
        ("league weekly on Monday to Friday 20:00", "mon,tue,wed,thu,fri 20:00", None),
        ("league 17.04. - 19.10.", "2027-04-17 19:10", None),
        ("league in 2 weeks 20:00", "2027-03-15 20:00", None),
        ("league every 2 weeks from 20 March 20:00", "fortnightly 2027-03-20 20:00", None),
        ("swiss every Friday 20:00 until 30 June", "fri 20:00", date(2027, 6, 30)),
        ("péntekenként 20:00 június 30-ig", "fri 20:00", date(2027, 6, 30)),
        (
            "od poniedziałku do piątku 20:00 do 30 czerwca",
            "mon,tue,wed,thu,fri 20:00",
            date(2027, 6, 30),
        ),
        ("arena every Friday 20:00 for 4 weeks", "fri 20:00", date(2027, 4, 1)),
    ],
)
def test_an_evening_stays_an_evening(typed, line, schedule, last_day):
    draft, remark = typed(line)
    assert (remark, draft.schedule, draft.last_day) == (None, schedule, last_day)
    assert draft.plan.league is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("two rounds a week from 6 October", "“two rounds a week”: a league has one round a week"),
        ("one round a month from 6 October", "“one round a month”: a league has one round"),
        ("hetente két forduló", "a league has one round"),
        ("one round a week until 31 June", "“31 June” is not a date"),
        ("one round a week until June", "The day is missing"),
        ("one round a week until Christmas", "I did not understand “until Christmas”"),
        ("one round a week, Mon and Thu 18:00", "no single day for a league"),
        ("one round a week from 6 October 2026 18:00", "is in the past"),
        ("knockout, one round a week", "A league is a round robin or a Swiss"),
        ("swiss 5 rounds tomorrow 20:00", "I did not understand “rounds”"),
    ],
)
def test_an_impossible_line_names_its_cause(typed, line, cause):
    assert cause in typed(line)[1]
