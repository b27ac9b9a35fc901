"""The set-up message: it asks for whatever the draft still lacks, then shows the preview."""

from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from core.rules import RulesError
from ladder.refusal import RefusedError
from ladder.tournaments.drafts import DraftView
from ladder.tournaments.models import Refusal
from ladder.tournaments.plan import (
    ARENA_MINUTES,
    BEST_OF,
    CAP_MINUTES,
    TURN_SECONDS,
    League,
    Plan,
    System,
)
from ladder.tournaments.schedule.problems import (
    AmbiguousScheduleError,
    UnreadableScheduleError,
)
from ladder.tournaments.schedule.recurrence import Fortnightly, Once, Recurrence
from tgbot.delivery.screens import Button, Screen, rows_of, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.rules import picker
from tgbot.tournaments import wording
from tgbot.tournaments.actions import Configure, Discard, SetSchedule, TurnPage
from tgbot.tournaments.setup import league, naming, when
from tgbot.tournaments.setup.preview import preview
from tgbot.tournaments.setup.reading import Reading, chosen_days, lacks_time, reading_of
from tgbot.tournaments.setup.typed_line import as_league
from tgbot.tournaments.setup.when import Page
from tgbot.wording.names import SYSTEM_NAMES
from tgbot.wording.schedules import why_unreadable

_SYSTEM, _BEST_OF, _CAP, _MINUTES = "system", "best_of", "cap", "minutes"
_NUMBERS = {
    _BEST_OF: "best_of",
    picker.CLOCK: "turn_seconds",
    _CAP: "cap_minutes",
    _MINUTES: "minutes",
}
_SUMMARIES = {
    System.KNOCKOUT_TABLES: phrase("tables of up to four, and the top half go on"),
    System.KNOCKOUT_DUELS: phrase("one against one, and the loser is out"),
    System.SWISS: phrase("everyone plays every round, against someone with a like score"),
    System.ROUND_ROBIN: phrase("everyone meets everyone; 12 players at most"),
    System.ARENA: phrase("duels one after another for a set time; come and go as you like"),
}
_LEAGUE_SUMMARIES = {
    System.ROUND_ROBIN: phrase("everyone meets everyone in their division"),
    System.SWISS: _SUMMARIES[System.SWISS],
}


def configured(draft: DraftView, key: str, value: str) -> tuple[Plan, Page]:
    """The plan after a `Configure`, and the page to show then."""
    plan = draft.plan
    try:
        if key == _SYSTEM:
            plan = replace(plan, system=System(value))
            return plan if plan.is_on_offer else replace(plan, best_of=1), Page.FORMAT
        if key == league.ROUND_DAYS and not value:
            return replace(plan, league=None), Page.DAYS
        if key == league.ROUND_DAYS:
            paced = replace(plan.league or League(), round_days=int(value))
            return as_league(plan, paced), Page.NEXT if plan.league else Page.DAYS
        if key == league.RECURS and plan.league:
            return replace(plan, league=replace(plan.league, recurs=bool(value))), Page.NEXT
        if key == naming.NAME:
            return replace(plan, name=None), Page.NEXT
        if key in _NUMBERS:
            number: dict[str, Any] = {_NUMBERS[key]: int(value)}
            return replace(plan, **number), Page.FORMAT
        # The global ladders are for the usual rules alone.
        if key == picker.VARIANT or draft.group:
            plan = replace(plan, rules=picker.chosen_rules(plan.rules, key, value))
            return plan, Page.NEXT if key == picker.VARIANT else Page.HOUSE_RULES
    except (ValueError, RulesError):
        pass
    raise RefusedError(Refusal.NOT_ON_OFFER)


def setup(
    draft: DraftView, turn: TurnPage, remark: str | None, now: datetime, language: Language
) -> Screen:
    """`remark` says what was wrong with the organiser's last reply."""
    say, plan = language.say, draft.plan
    body, back = _body(draft, turn, now, language)
    if draft.series_id:
        caption = say("Edit the tournament")
    else:
        caption = say("New tournament") if draft.group else say("New public tournament")
    text = paragraphs(
        lines(
            bold("🏆 " + caption),
            wording.title_of(plan, language),
            wording.terms(plan, language),
            picker.house_rules(plan.rules, language),
        ),
        remark and join(" ", ["⚠️", remark]),
        body.text,
    )
    last_row = [Button(say("Cancel"), Discard(draft.id))]
    if back:
        is_choice = turn.page in (Page.FORMAT, Page.HOUSE_RULES)
        label = "✓ " + say("Done") if is_choice else "↩ " + say("Back")
        last_row = [Button(label, TurnPage(draft.id, back))]
    return Screen(text, [*body.keyboard, last_row])


def _body(
    draft: DraftView, turn: TurnPage, now: datetime, language: Language
) -> tuple[Screen, Page | None]:
    """The page's own part, and where Back leads."""
    if draft.zone is None or turn.page == Page.ZONE:
        return when.zones(draft.id, draft.zone, language), Page.NEXT if draft.zone else None
    today, choose = now.astimezone(draft.zone), partial(Configure, draft.id)
    match turn.page:
        case Page.FORMAT:
            return _format(draft, language), Page.NEXT
        case Page.NAME:
            return naming.name_page(draft, language), Page.NEXT
        case Page.VARIANT:
            return _variant(draft, language), Page.NEXT
        case Page.HOUSE_RULES:
            return picker.option_picker(draft.plan.rules, turn.picked, language, choose), Page.NEXT
        case Page.WEEKDAYS:
            return when.weekdays(draft.id, turn.picked & 0b1111111, language), Page.DAYS
        case Page.FORTNIGHTLY:
            return when.fortnights(draft.id, today, draft.saved_rule, language), Page.DAYS
        case Page.MONTHLY:
            return when.monthly(draft.id, turn.picked, language), Page.DAYS
        case Page.DATES:
            return when.dates(draft.id, today, language), Page.DAYS
    return _next_step(draft, draft.zone, turn, today, language)


def _next_step(
    draft: DraftView, zone: ZoneInfo, turn: TurnPage, today: datetime, language: Language
) -> tuple[Screen, Page | None]:
    days = _days(draft, turn, today, language)
    reading = reading_of(draft.schedule, draft, today)
    if turn.page == Page.DAYS and turn.picked:
        return days, Page.DAYS
    if reading is None:
        return days, None
    if turn.page == Page.DAYS:
        kept = chosen_days(draft, today)
        if isinstance(reading, ValueError) or kept is None:
            return days, None
        same_days = Button(language.say("Change only the time") + " ›", SetSchedule(draft.id, kept))
        return replace(days, keyboard=[*days.keyboard, [same_days]]), Page.NEXT
    if lacks_time(reading):
        latest = reading_of(f"{draft.schedule} 23:59", draft, today)
        after = today.time() if _first_date(latest) == today.date() else None
        page = Page.ALL_HOURS if turn.page == Page.ALL_HOURS else Page.NEXT
        times = when.times(draft.id, page, after, language)
        if latest and not isinstance(latest, ValueError):
            times = replace(times, text=lines("📅 " + _chosen(draft, latest, language), times.text))
        return times, Page.DAYS
    if isinstance(reading, UnreadableScheduleError):
        problem = join(" ", ["⚠️", why_unreadable(reading, language)])
        return replace(days, text=paragraphs(problem, days.text)), None
    if isinstance(reading, AmbiguousScheduleError):
        name = when.start_of if draft.plan.league else wording.recurrence
        return when.readings(draft.id, reading.readings, name, language), Page.DAYS
    if turn.page == Page.LAST_DAY:
        first = league.first_day_of(reading, draft, today)
        return league.last_day_page(draft, turn.picked, first, language), Page.NEXT
    if question := league.unsettled_ending(draft, reading, today, language):
        return question, Page.DAYS
    return preview(draft, reading, zone, today, language), None


def _days(draft: DraftView, turn: TurnPage, today: datetime, language: Language) -> Screen:
    if draft.plan.league:
        picked = turn.picked if turn.page == Page.DAYS else 0
        return league.first_day_page(draft, picked, today.date(), language)
    page = when.days(draft.id, today, language)
    weekly = Configure(draft.id, league.ROUND_DAYS, str(League().round_days))
    to_league = Button("🗓 " + language.say("A league over weeks") + " ›", weekly)
    return replace(page, keyboard=[*page.keyboard, [to_league] if draft.group else []])


def _chosen(draft: DraftView, rule: Recurrence, language: Language) -> str:
    if draft.plan.league and isinstance(rule, Once):
        return language.say(
            "The league begins on {date}, and each round at the same time of day.",
            date=language.full_day(rule.day),
        )
    return wording.recurrence(rule, language, time_is_open=True)


def _first_date(reading: Reading | None) -> date | None:
    match reading:
        case Once(day) | Fortnightly(day):
            return day
    return None


def _format(draft: DraftView, language: Language) -> Screen:
    say, plan = language.say, draft.plan

    def option(label: str, key: str, value: object, present: object) -> Button:
        return Button(ticked(label, on=value == present), Configure(draft.id, key, str(value)))

    summaries = _LEAGUE_SUMMARIES if plan.league else _SUMMARIES
    names = {system: say(SYSTEM_NAMES[system]) for system in summaries}
    systems = [option(name, _SYSTEM, system, plan.system) for system, name in names.items()]
    lengths = [
        option(language.count("Best of {n}", "Best of {n}", n), _BEST_OF, n, plan.best_of)
        for n in BEST_OF
    ]
    if plan.system is System.ARENA:
        lengths = [
            option(say("For {time}", time=language.duration(n * 60)), _MINUTES, n, plan.minutes)
            for n in ARENA_MINUTES
        ]
    clocks = [
        option(language.duration(seconds), picker.CLOCK, seconds, plan.turn_seconds)
        for seconds in TURN_SECONDS
    ]
    caps = [
        option(language.duration(minutes * 60), _CAP, minutes, plan.cap_minutes)
        for minutes in CAP_MINUTES
    ]
    text = paragraphs(
        lines(*(join(": ", [bold(names[each]), say(summaries[each])]) for each in names)),
        say("Seconds are the clock of a turn, minutes the most that a game may take."),
    )
    return Screen(text, [*rows_of(systems, 2), lengths if plan.is_of_duels else [], clocks, caps])


def _variant(draft: DraftView, language: Language) -> Screen:
    page = picker.variant_picker(draft.plan.rules, language, partial(Configure, draft.id))
    house_rules = Button(language.say("House rules") + " ›", TurnPage(draft.id, Page.HOUSE_RULES))
    warning = "⚠️ " + language.say("Another variant starts without the house rules above.")
    return Screen(
        paragraphs(page.text, warning if draft.plan.rules.house_rules else None),
        [*page.keyboard, [house_rules] if draft.group else []],
    )
