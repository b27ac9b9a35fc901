"""The pages on which an admin gives the season other dates than the month."""

from collections.abc import Sequence
from datetime import date

from ladder.seasons.periods import DAY, Period
from ladder.seasons.terms import Calendar
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, code, lines, paragraphs
from tgbot.seasons.actions import BackToMonths, OpenSeasonDates, PickSeasonDates, SaveSeasonDates
from tgbot.wording.calendar import calendar_rows, day_number, days_between
from tgbot.wording.seasons import season_name, why_no_title


def dates_button(language: Language) -> Button:
    return Button("🗓 " + language.say("Season dates"), OpenSeasonDates())


def first_day_page(
    calendar: Calendar, month: date | None, language: Language, problem: str | None = None
) -> Screen:
    say, earliest = language.say, calendar.earliest_start
    offered = days_between(max(earliest, calendar.today), calendar.latest_start)
    offered = [day for day in offered if calendar.start_for(day) == day]
    rows = calendar_rows(
        offered,
        month,
        lambda day: PickSeasonDates(day_number(day)),
        lambda its: PickSeasonDates(month=day_number(its)),
        language,
    )
    if month:
        rows.append([_back(language)])
    else:
        label = say("From {date}", date=language.day(earliest))
        rows.insert(0, [Button(label, PickSeasonDates(day_number(earliest)), "primary")])
        if calendar.can_go_back_to_months:
            rows.append([Button(say("Back to months"), BackToMonths())])
    example = language.say_as(
        "an example that the bot must understand", "from 6 September until 20 December"
    )
    question = lines(
        say("A season can have its own dates, such as a term. On which day should it begin?"),
        say("Or reply with its dates, such as {example}.", example=code(example)),
    )
    return _page(calendar, [problem and f"⚠️ {problem}", question], rows, language)


def last_day_page(
    calendar: Calendar, first: date, month: date | None, language: Language
) -> Screen:
    say, begins = language.say, day_number(first)
    rows = calendar_rows(
        days_between(*calendar.last_days(first)),
        month,
        lambda day: PickSeasonDates(begins, day_number(day)),
        lambda its: PickSeasonDates(begins, month=day_number(its)),
        language,
    )
    example = language.say_as("an example that the bot must understand", "until 30 June")
    question = lines(
        say("The season begins on {date}. Which is its last day?", date=language.full_day(first)),
        say("Or reply with it, such as {example}.", example=code(example)),
    )
    back = _back(language, begins if month else 0)
    return _page(calendar, [question], [*rows, [back]], language)


def readings_page(
    calendar: Calendar, spans: Sequence[tuple[date, date | None]], language: Language
) -> Screen:
    rows = [
        [
            Button(
                language.days(first, last) if last else language.full_day(first),
                PickSeasonDates(day_number(first), day_number(last) if last else 0),
            )
        ]
        for first, last in spans
    ]
    question = language.say("I can read that in more than one way. Which do you mean?")
    return _page(calendar, [question], [*rows, [_back(language)]], language)


def preview(calendar: Calendar, term: Period, language: Language, *, is_moved: bool) -> Screen:
    """`is_moved` if it cannot begin on the day that was asked for."""
    say, running = language.say, calendar.running_beside(term)
    effects = lines(
        bold(say("New dates: {dates}", dates=language.days(*term))),
        "⚠️ " + say("It cannot begin on the day you gave.") if is_moved else None,
        _effect_on_running(calendar, running, language) if running != term else None,
        say("It is the running season, and keeps its points.") if running == term else None,
        say("It replaces the planned one.") if calendar.planned not in (None, term) else None,
    )
    rules = say(
        "Before and after it, seasons go by the month. Its dates are fixed once it is a week old "
        "and has been played in. The group is told who chose them."
    )
    after = Period(term.last + DAY, Period.month_of(term.last + DAY).last)
    if not after.gives_title:
        remainder = say("Then follows: {season}", season=season_name(after, language))
        rules = paragraphs(lines(remainder, why_no_title(after, language)), rules)
    save = Button(say("Save"), SaveSeasonDates(*map(day_number, term)), "success")
    return _page(calendar, [effects, rules], [[save], [_back(language)]], language)


def confirm_months(calendar: Calendar, language: Language) -> Screen:
    effect = _effect_on_running(calendar, calendar.running_by_months, language)
    question = lines(bold(language.say("Go back to a season each month?")), effect)
    yes = Button(language.say("Save"), BackToMonths(sure=True), "success")
    return _page(calendar, [question], [[yes], [_back(language)]], language)


def saved(calendar: Calendar, language: Language) -> Screen:
    return Screen(lines("✅ " + language.say("Saved."), _state(calendar, language)))


def _effect_on_running(calendar: Calendar, becomes: Period, language: Language) -> str | None:
    if becomes == calendar.running:
        return None
    change = language.say("The running season becomes: {dates}", dates=language.days(*becomes))
    return lines(change, why_no_title(becomes, language))


def _state(calendar: Calendar, language: Language) -> str:
    say, planned = language.say, calendar.planned
    return lines(
        say("Running: {season}", season=season_name(calendar.running, language)),
        say("Planned: {season}", season=season_name(planned, language)) if planned else None,
    )


def _page(
    calendar: Calendar,
    texts: Sequence[str | None],
    rows: Sequence[Sequence[Button]],
    language: Language,
) -> Screen:
    say = language.say
    fixed = say("The running season is well under way, so it keeps its end. A new one can follow.")
    head = lines(
        bold("🗓 " + say("Season dates")),
        _state(calendar, language),
        fixed if calendar.is_fixed else None,
    )
    return Screen(paragraphs(head, *texts), rows)


def _back(language: Language, first: int = 0) -> Button:
    return Button("↩ " + language.say("Back"), PickSeasonDates(first))
