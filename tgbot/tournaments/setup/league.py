"""The pages that ask for a league's first day, and for the last day of any schedule."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial

from ladder.tournaments.drafts import DraftView
from ladder.tournaments.plan import FEWEST_LEAGUE_ROUNDS, MOST_LEAGUE_ROUNDS, League
from ladder.tournaments.schedule.endings import read_days
from ladder.tournaments.schedule.problems import UnreadableScheduleError
from ladder.tournaments.schedule.recurrence import Once, Recurrence, next_starts
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import Language
from tgbot.language.text import code, lines, paragraphs
from tgbot.tournaments.actions import Configure, OnDraft, SetSchedule, TurnPage
from tgbot.tournaments.setup.when import Page
from tgbot.wording.calendar import calendar_rows, day_number, days_between, numbered_day
from tgbot.wording.schedules import why_unreadable

ROUND_DAYS, RECURS = "round_days", "recurs"
_NEAR_DAYS = 9
_USUAL_ROUNDS = (5, 7, 9, 11)
_YEAR = timedelta(days=365)


@dataclass(frozen=True)
class SetEnding(OnDraft, code="tse"):
    ending: str
    """Empty for none."""


def first_day_page(draft: DraftView, picked: int, today: date, language: Language) -> Screen:
    say = language.say

    def pick(day: date) -> SetSchedule:
        return SetSchedule(draft.id, day.isoformat())

    if picked:
        offered = days_between(today, today + _YEAR)
        turn = partial(_turn, draft, Page.DAYS)
        rows = calendar_rows(offered, numbered_day(picked), pick, turn, language)
    else:
        near = days_between(today, today + timedelta(days=_NEAR_DAYS - 1))
        rows = rows_of([Button(language.day(day), pick(day)) for day in near], 3)
        rows.append([Button(say("A date") + " ›", TurnPage(draft.id, Page.DAYS, 1))])
        rows.append([Button(say("One evening instead"), Configure(draft.id, ROUND_DAYS, ""))])
    example = language.say_as(
        "an example that the bot must understand", "from 6 October 18:00 until 15 December"
    )
    text = lines(
        say("On which day does the league begin?"),
        say("Or reply with its dates, such as {example}.", example=code(example)),
    )
    return Screen(text, rows)


def last_day_page(draft: DraftView, picked: int, first: date, language: Language) -> Screen:
    """A league is offered the days on which a round ends."""
    say, league = language.say, draft.plan.league

    def pick(day: date) -> SetEnding:
        return SetEnding(draft.id, day.isoformat())

    offered = days_between(first, first + _YEAR)
    question = say("Until which day is it played?")
    if league:
        ends = days_between(first - timedelta(days=1), first + _YEAR, league.round_days)
        offered = ends[FEWEST_LEAGUE_ROUNDS : MOST_LEAGUE_ROUNDS + 1]
        question = say(
            "The league begins on {date}. Which is its last day?", date=language.full_day(first)
        )
    turn = partial(_turn, draft, Page.LAST_DAY)
    rows = calendar_rows(offered, numbered_day(picked), pick, turn, language)
    if league and not picked:
        lengths = [
            Button(
                f"{language.count('{n} round', '{n} rounds', n)} · {language.day(ends[n])}",
                SetEnding(draft.id, f"{n} rounds"),
            )
            for n in _USUAL_ROUNDS
        ]
        other = Button(say("A date") + " ›", TurnPage(draft.id, Page.LAST_DAY, 1))
        rows = [*rows_of(lengths, 1), [other]]
    elif not league and draft.ending:
        rows.append([Button(say("No last day"), SetEnding(draft.id, ""))])
    example = language.say_as("an example that the bot must understand", "until 30 June")
    hint = say("Or reply with it, such as {example}.", example=code(example))
    return Screen(lines(question, hint), rows)


def unsettled_ending(
    draft: DraftView, rule: Recurrence, now: datetime, language: Language
) -> Screen | None:
    """The page to show instead of the preview, if the last day is missing or will not do."""
    league, first, problem = draft.plan.league, first_day_of(rule, draft, now), None
    if not (league or draft.ending):
        return None
    if draft.last_day:
        problem = _misfit(league, first, draft.last_day, language)
        if problem is None:
            return None
    elif draft.ending:
        try:
            return _readings(draft, read_days(draft.ending, first), language)
        except UnreadableScheduleError as error:
            problem = why_unreadable(error, language)
    page = last_day_page(draft, 0, first, language)
    return Screen(paragraphs(problem and f"⚠️ {problem}", page.text), page.keyboard)


def first_day_of(rule: Recurrence, draft: DraftView, now: datetime) -> date:
    assert draft.zone
    if isinstance(rule, Once):
        return rule.day
    return next_starts(rule, draft.zone, now, 1)[0].astimezone(draft.zone).date()


def _misfit(league: League | None, first: date, last: date, language: Language) -> str | None:
    if last < first:
        return language.say(
            "The last day, {last}, is before the first, {first}.",
            first=language.full_day(first),
            last=language.full_day(last),
        )
    if league is None or league.fits(first):
        return None
    return language.say(
        "A league has {fewest} to {most} rounds, and {dates} has room for {n}.",
        fewest=FEWEST_LEAGUE_ROUNDS,
        most=MOST_LEAGUE_ROUNDS,
        dates=language.days(first, last),
        n=league.rounds_from(first),
    )


def _readings(draft: DraftView, days: list[date], language: Language) -> Screen:
    rows = [[Button(language.full_day(day), SetEnding(draft.id, day.isoformat()))] for day in days]
    return Screen(language.say("I can read the last day in more than one way. Which is it?"), rows)


def _turn(draft: DraftView, page: Page, month: date) -> TurnPage:
    return TurnPage(draft.id, page, day_number(month))
