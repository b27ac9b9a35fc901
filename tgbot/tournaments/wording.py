"""What tournaments, their terms and their schedules are called."""

from datetime import UTC, date, datetime, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from ladder.tournaments.formats.format import EarlyEnd, Tiebreak
from ladder.tournaments.models import Phase
from ladder.tournaments.plan import Plan, System
from ladder.tournaments.schedule.recurrence import (
    EVERY_DAY,
    LAST,
    Fortnightly,
    MonthlyOnDay,
    MonthlyOnWeekday,
    Once,
    Recurrence,
    Weekly,
)
from ladder.tournaments.views import SeriesView, TournamentView
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, moment, tidy, told_apart
from tgbot.wording import versus
from tgbot.wording.names import SYSTEM_NAMES, tournament_title

ARENA_ON_OFFER = phrase("An arena lasts 20, 30 or 60 minutes, in duels of one game.")
CALLED_OFF = {
    Phase.TOO_FEW: phrase("Too few players were ready, so it is called off. Thanks for coming!"),
    Phase.TOO_FEW_AGAIN: phrase(
        "Too few players were ready three times running, so it is called off and I have paused "
        "the schedule. An organiser can resume it."
    ),
    Phase.MISSED: phrase("I was offline when it should have started, so it is called off. Sorry!"),
    Phase.SKIPPED: phrase("The organiser has skipped this one."),
    Phase.PAUSED: phrase("The organiser has paused the schedule, so this one is called off."),
    Phase.CUT_OFF: phrase("I no longer work in its group, so it is called off."),
    Phase.RIVAL_OUT: phrase("The other group is not playing, so the match is called off."),
    Phase.CANCELLED: phrase("The organiser has called it off."),
}
NO_CHAMPION = phrase("Everyone who could still win has left, so there is no champion.")
NO_ARENA_CHAMPION = phrase("Nobody who is still in has scored, so there is no champion.")
EARLY_END = {
    EarlyEnd.TOO_FEW_LEFT: phrase("It ended early, as too few players were left."),
    EarlyEnd.NO_NEW_OPPONENTS: phrase(
        "It ended early, as those left could not all be given a new opponent."
    ),
}
# The places at a table need no explaining.
TIEBREAKS = {
    Tiebreak.MUTUAL_GAMES: phrase("the games among the tied"),
    Tiebreak.BUCHHOLZ_CUT_1: phrase("the opponents’ points, less the lowest (Buchholz cut 1)"),
    Tiebreak.BUCHHOLZ: phrase("the opponents’ points (Buchholz)"),
    Tiebreak.SONNEBORN_BERGER: phrase("the beaten opponents’ points (Sonneborn-Berger)"),
    Tiebreak.WINS: phrase("the number of wins"),
    Tiebreak.FIRST_THERE: phrase("who reached that score first"),
    Tiebreak.SEED: phrase("the better seed (by rating, then by who signed up first)"),
}
_NTH_WEEKDAY = {
    1: phrase("The first {weekday} of each month at {time}"),
    2: phrase("The second {weekday} of each month at {time}"),
    3: phrase("The third {weekday} of each month at {time}"),
    4: phrase("The fourth {weekday} of each month at {time}"),
    LAST: phrase("The last {weekday} of each month at {time}"),
}


def title_of(plan: Plan, language: Language) -> str:
    is_league = plan.league is not None
    return tournament_title(plan.system, plan.rules.name, language, plan.name, is_league=is_league)


def heading(plan: Plan, language: Language) -> str:
    return bold("🏆 " + title_of(plan, language))


def heading_in_private(tournament: TournamentView, language: Language) -> str:
    return join(" · ", [heading(tournament.plan, language), group_name(tournament) or None])


def full_heading(tournament: TournamentView, language: Language) -> str:
    """Says which tournament is meant, where several may be."""
    which = place_and_date(group_name(tournament), tournament.starts_at, tournament.zone, language)
    return lines(heading(tournament.plan, language), which)


def group_name(tournament: TournamentView) -> str | None:
    return tidy(tournament.group.title, 32) if tournament.group else None


def place_and_date(group: str | None, when: datetime, zone: ZoneInfo, language: Language) -> str:
    return join(" · ", [group or None, local_start(when, zone, language)])


def local_start(when: datetime, zone: ZoneInfo, language: Language) -> str:
    return f"{language.date_and_time(when, zone)} ({language.city(zone.key)})"


def terms(plan: Plan, language: Language) -> str:
    say = language.say
    if not plan.system.has_rounds:
        tables = say(
            "Duels for {time}; join at any time", time=language.duration(plan.minutes * 60)
        )
    elif not plan.is_of_duels:
        tables = say("Tables of up to four, the top half go on")
    elif plan.best_of > 1:
        tables = say("Duels, best of {n}", n=plan.best_of)
    else:
        tables = say("Duels of one game")
    clocks = [
        say(versus.UNRATED) if plan.system is System.VERSUS else say("Rated"),
        say("{time} a turn", time=language.duration(plan.turn_seconds)),
        say("at most {time} a game", time=language.duration(plan.cap_minutes * 60)),
    ]
    return lines(_league_terms(plan, language), tables, join(" · ", clocks))


def _league_terms(plan: Plan, language: Language) -> str | None:
    if (league := plan.league) is None:
        return None
    say, last_day = language.say, league.last_day
    parts = [
        say(SYSTEM_NAMES[plan.system]),
        say("one round a week") if league.round_days == 7 else say("one round a fortnight"),
        say("until {date}", date=language.day(last_day)) if last_day else None,
    ]
    return join(" · ", parts)


def how_an_arena_works(language: Language) -> str:
    """Under every button that leads to a player's first game."""
    say = language.say
    return lines(
        say("After each game I deal you the next, until you pause."),
        say("2 points a win, 1 a level game, and double after two wins in a row."),
    )


def recurrence(rule: Recurrence, language: Language, *, time_is_open: bool = False) -> str:
    say, time = language.say, "…" if time_is_open else f"{rule.at:%H:%M}"
    match rule:
        case Once():
            day = language.date(datetime.combine(rule.day, rule.at, UTC))
            return say("Once, on {date} at {time}", date=day, time=time)
        case Weekly(weekdays) if weekdays == EVERY_DAY:
            return say("Every day at {time}", time=time)
        case Weekly(weekdays):
            names = ", ".join(map(language.weekday, sorted(weekdays)))
            return say("Every {weekdays} at {time}", weekdays=names, time=time)
        case Fortnightly(first):
            return say(
                "Every other {weekday} at {time}, from {date}",
                weekday=language.weekday(first.weekday()),
                time=time,
                date=language.date(datetime.combine(first, rule.at, UTC)),
            )
        case MonthlyOnDay(31):
            return say("The last day of each month at {time}", time=time)
        case MonthlyOnDay(day_of_month):
            return say("Day {day} of each month at {time}", day=day_of_month, time=time)
        case MonthlyOnWeekday(nth, weekday):
            return say(_NTH_WEEKDAY[nth], weekday=language.weekday(weekday), time=time)


def schedule(rule: Recurrence, zone: ZoneInfo, last_day: date | None, language: Language) -> str:
    until = language.say("until {date}", date=language.full_day(last_day)) if last_day else None
    return join(" · ", [f"📅 {recurrence(rule, language)} ({language.city(zone.key)})", until])


def schedule_of(series: SeriesView, language: Language) -> str:
    rule, league = series.recurrence, series.plan.league
    if not (league and league.last_day and isinstance(rule, Once)):
        return schedule(rule, series.zone, series.last_day, language)
    repeats = "🔁 " + language.say("Repeats") if league.recurs else None
    return join(" · ", ["📅 " + language.days(rule.day, league.last_day), repeats])


def start(when: datetime, zone: ZoneInfo, language: Language) -> str:
    """Shown in the reader's own zone where the app can, and else in the tournament's."""
    return moment(when, f"{language.date_and_time(when, zone)} ({language.city(zone.key)})", "wDt")


def time_of_day(when: datetime) -> str:
    return moment(when, f"{when.astimezone(UTC):%H:%M} UTC", "t")


def length_of(evening: timedelta, language: Language) -> str:
    hours, minutes = divmod(ceil(evening.total_seconds() / 60), 60)
    parts = [
        language.say("{n} h", n=hours) if hours else None,
        language.say("{n} min", n=minutes) if minutes else None,
    ]
    return join(" ", parts)


def entrant_names(tournament: TournamentView, language: Language) -> list[str]:
    return told_apart([language.name(entrant.person.name) for entrant in tournament.entrants])
