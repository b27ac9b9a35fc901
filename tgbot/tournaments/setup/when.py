"""The pages that ask when: the time zone, the days, the time of day."""

from collections.abc import Callable
from datetime import datetime, time, timedelta
from enum import StrEnum, auto
from functools import partial
from zoneinfo import ZoneInfo

from ladder.tournaments.schedule.recurrence import (
    EVERY_DAY,
    LAST,
    Fortnightly,
    MonthlyOnDay,
    MonthlyOnWeekday,
    Once,
    Recurrence,
    Weekly,
    without_time,
)
from tgbot.delivery.screens import Button, Screen, rows_of, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import code, lines
from tgbot.tournaments.actions import SetSchedule, SetTime, SetZone, TurnPage
from tgbot.wording.zones import zone_rows


class Page(StrEnum):
    NEXT = auto()
    """Whatever is still missing, or else the preview."""
    ZONE = auto()
    DAYS = auto()
    WEEKDAYS = auto()
    FORTNIGHTLY = auto()
    MONTHLY = auto()
    DATES = auto()
    ALL_HOURS = auto()
    LAST_DAY = auto()
    FORMAT = auto()
    VARIANT = auto()
    NAME = auto()
    HOUSE_RULES = auto()


_WEEKS = {
    1: phrase("First week"),
    2: phrase("Second week"),
    3: phrase("Third week"),
    4: phrase("Fourth week"),
    LAST: phrase("Final week"),
}
_EVENING = [time(hour, minute) for hour in range(17, 23) for minute in (0, 30)]
_DATES_OFFERED = 18


def zones(draft: int, present: ZoneInfo | None, language: Language) -> Screen:
    city = language.say_as("an example that the bot must understand", "Lisbon")
    text = lines(
        language.say("Which time zone do you play in?"),
        language.say(
            "Tap one, or reply with a big city near you, such as {city}.", city=code(city)
        ),
    )
    rows = zone_rows(present.key if present else None, language, partial(SetZone, draft))
    return Screen(text, rows)


def days(draft: int, today: datetime, language: Language) -> Screen:
    say = language.say
    once = [
        Button(say("Today"), _days_of(draft, Once(today.date(), time()))),
        Button(say("Tomorrow"), _days_of(draft, Once(today.date() + timedelta(days=1), time()))),
        Button(say("A date") + " ›", TurnPage(draft, Page.DATES)),
    ]
    weekly = [
        Button("🔁 " + language.weekday(day), _days_of(draft, Weekly(frozenset({day}), time())))
        for day in range(7)
    ]
    weekly.append(Button("🔁 " + say("Every day"), _days_of(draft, Weekly(EVERY_DAY, time()))))
    more = [
        Button(say("Several weekdays") + " ›", TurnPage(draft, Page.WEEKDAYS)),
        Button(say("Monthly") + " ›", TurnPage(draft, Page.MONTHLY)),
    ]
    fortnightly = Button(say("Every two weeks") + " ›", TurnPage(draft, Page.FORTNIGHTLY))
    example = language.say_as("an example that the bot must understand", "Friday 20:00")
    text = lines(
        say("When is it played? A weekday repeats every week."),
        say("Or reply with a schedule, such as {example}.", example=code(example)),
    )
    return Screen(text, [once, *rows_of(weekly, 2), [fortnightly], more])


def weekdays(draft: int, picked: int, language: Language) -> Screen:
    chosen = frozenset(day for day in range(7) if picked >> day & 1)
    buttons = [
        Button(
            ticked(language.weekday(day), on=day in chosen),
            TurnPage(draft, Page.WEEKDAYS, picked ^ 1 << day),
        )
        for day in range(7)
    ]
    if chosen:
        rule = Weekly(chosen, time())
        buttons.append(Button(language.say("Continue") + " ›", _days_of(draft, rule), "primary"))
    return Screen(language.say("Tick the days to play on each week."), rows_of(buttons, 2))


def fortnights(draft: int, today: datetime, saved: Recurrence | None, language: Language) -> Screen:
    """The tick is on the day that keeps the weeks of the `saved` rule."""
    buttons = []
    for day in (today.date() + timedelta(days=ahead) for ahead in range(14)):
        label = ticked(language.day(day), on=isinstance(saved, Fortnightly) and saved.falls_on(day))
        buttons.append(Button(label, _days_of(draft, Fortnightly(day, time()))))
    return Screen(language.say("Every two weeks, starting on which day?"), rows_of(buttons, 3))


def monthly(draft: int, week: int, language: Language) -> Screen:
    say = language.say
    if week in _WEEKS:
        buttons = [
            Button(language.weekday(day), _days_of(draft, MonthlyOnWeekday(week, day, time())))
            for day in range(7)
        ]
        return Screen(say("On which day of that week?"), rows_of(buttons, 3))
    weeks = [Button(say(name), TurnPage(draft, Page.MONTHLY, nth)) for nth, name in _WEEKS.items()]
    numbers = [Button(str(day), _days_of(draft, MonthlyOnDay(day, time()))) for day in range(1, 32)]
    text = say("Pick a week of the month, as in “the first Sunday”, or a day of the month.")
    return Screen(text, [*rows_of(weeks, 3), *rows_of(numbers, 7)])


def dates(draft: int, today: datetime, language: Language) -> Screen:
    coming = (today.date() + timedelta(days=ahead) for ahead in range(2, 2 + _DATES_OFFERED))
    buttons = [Button(language.day(day), _days_of(draft, Once(day, time()))) for day in coming]
    example = code(f"{today.year + 1}-03-14 18:00")
    text = language.say("Pick a date, or reply with one, such as {example}.", example=example)
    return Screen(text, rows_of(buttons, 3))


def times(draft: int, page: Page, after: time | None, language: Language) -> Screen:
    """`after` is the present time, if the day is today."""
    offered = [time(hour) for hour in range(24)] if page is Page.ALL_HOURS else _EVENING
    if after is not None:
        quarters = (time(*divmod(minute, 60)) for minute in range(0, 24 * 60, 15))
        soon = [quarter for quarter in quarters if quarter > after][:4]
        offered = sorted({*soon, *(at for at in offered if at > after)})
    buttons = [Button(f"{at:%H:%M}", SetTime(draft, f"{at:%H:%M}")) for at in offered]
    other = Button(language.say("Other times") + " ›", TurnPage(draft, Page.ALL_HOURS))
    text = language.say(
        "At what time? Tap one, or reply with one, such as {example}.", example=code("19:45")
    )
    return Screen(text, [*rows_of(buttons, 4), [] if page is Page.ALL_HOURS else [other]])


def start_of(rule: Recurrence, language: Language) -> str:
    assert isinstance(rule, Once)
    return f"{language.full_day(rule.day)} {rule.at:%H:%M}"


def readings(
    draft: int,
    rules: tuple[Recurrence, ...],
    name: Callable[[Recurrence, Language], str],
    language: Language,
) -> Screen:
    rows = [[Button(name(rule, language), SetSchedule(draft, str(rule)))] for rule in rules]
    return Screen(language.say("I can read that in more than one way. Which do you mean?"), rows)


def _days_of(draft: int, rule: Recurrence) -> SetSchedule:
    """The rule without its time of day, which the next page asks for."""
    return SetSchedule(draft, without_time(rule))
