"""The owner's figures, and what they are told about stopped deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time
from functools import partial

from ladder.activity import Figures
from ladder.maintenance import StopView
from ladder.notices import Notice
from ladder.troubles import Cause
from tgbot.delivery.screens import Button, Picture, Screen, ticked
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.owner.actions import AskForLine, ResumeDeals, ShowStats, StopDeals
from tgbot.owner.alert_screens import HEADLINES
from tgbot.pictures.bars import BarChart, Series, draw_bars
from tgbot.wording.maintenance import STOPPED


@dataclass(frozen=True)
class Stats:
    days: Sequence[Figures]
    weeks: Sequence[Figures]
    totals: Figures
    is_complete: bool
    troubles: Sequence[Cause]
    stop: StopView | None
    at: datetime


def stats(shown: Stats, language: Language, *, by_week: bool) -> Screen:
    say = language.say
    periods = {
        say("Today"): shown.days[-1],
        say("Yesterday"): shown.days[-2],
        say("This week"): shown.weeks[-1],
        say("Last week"): shown.weeks[-2],
        say("In all"): shown.totals,
    }
    text = paragraphs(
        lines(
            bold("📊 " + say("Finished games")),
            language.day_and_time(shown.at),
        ),
        lines(*(_row(name, figures, language) for name, figures in periods.items())),
        None if shown.is_complete else italic(say("I am still counting, so these are too low.")),
        lines(*("⚠️ " + say(HEADLINES[cause]) for cause in shown.troubles)),
        _stop_text(shown.stop, language) if shown.stop else None,
    )
    views = [
        Button(ticked(say("By day"), on=not by_week), ShowStats(by_week=False)),
        Button(ticked(say("By week"), on=by_week), ShowStats(by_week=True)),
    ]
    stop = [Button("⏸ " + say("Stop new games"), AskForLine())]
    chart = _chart(shown.weeks if by_week else shown.days, language, by_week=by_week)
    picture = Picture(f"stats/{hash(chart)}", partial(draw_bars, chart))
    return Screen(text, [views, _while_stopped(language) if shown.stop else stop], picture)


def ask_for_line(stop: StopView | None, language: Language) -> Screen:
    say = language.say
    back = Button(say("Back"), ShowStats())
    request = say("Send me a line for whoever tries to start one, such as “Back at 21:00”.")
    if stop:
        return Screen(paragraphs(_stop_text(stop, language), request), [[back]])
    text = paragraphs(
        bold("⏸ " + say("Stop new games?")),
        say(
            "Games under way are played out, and so are knockouts and other tournaments of one "
            "sitting. I tell you when the last quick game has ended. Open offers and the ranked "
            "queue close at no cost. Arenas, leagues and tournaments yet to start wait."
        ),
        join(" ", [request, say("I stop them as soon as it comes.")]),
    )
    # Back is where the button that led here was, so a double tap stops nothing.
    return Screen(text, [[Button(say("Stop without a line"), StopDeals(), "danger")], [back]])


def stopped(notice: Notice, language: Language) -> Screen:
    stop = StopView(**notice.facts)
    return Screen(_stop_text(stop, language), [[_resume(language)]])


def resumed(language: Language) -> Screen:
    return Screen("▶️ " + language.say("I deal new games again."))


def quiet(_notice: Notice, language: Language) -> Screen:
    text = language.say(
        "No quick game is under way, so you can stop the bot now. Games on long clocks get the "
        "time back."
    )
    return Screen("✅ " + text, [[_resume(language)]])


def still_stopped(_notice: Notice, language: Language) -> Screen:
    text = language.say("I am running again, but new games are still stopped.")
    return Screen("⏸ " + text, [[_resume(language)]])


def _stop_text(stop: StopView, language: Language) -> str:
    games = language.count(
        "{n} quick game is under way.", "{n} quick games are under way.", stop.quick_games
    )
    tournaments = language.count(
        "{n} tournament is being played to its end.",
        "{n} tournaments are being played to their end.",
        stop.tournaments,
    )
    return lines(
        bold("⏸ " + language.say("Whoever tries to start a game is told:")),
        italic(language.say(STOPPED, line=stop.line).strip()),
        games if stop.quick_games else None,
        tournaments if stop.tournaments else None,
    )


def _while_stopped(language: Language) -> list[Button]:
    return [Button(language.say("Change the line"), AskForLine()), _resume(language)]


def _resume(language: Language) -> Button:
    return Button("▶️ " + language.say("Resume games"), ResumeDeals(), "success")


def _row(name: str, figures: Figures, language: Language) -> str:
    counts = [
        language.count("{n} player", "{n} players", figures.players),
        language.count("{n} group", "{n} groups", figures.groups),
        language.count("{n} game", "{n} games", figures.games),
    ]
    return lines(bold(name), " · ".join(counts))


def _chart(periods: Sequence[Figures], language: Language, *, by_week: bool) -> BarChart:
    say = language.say
    return BarChart(
        f"{say('By week') if by_week else say('By day')} · UTC",
        (
            Series(say("Players"), tuple(each.players for each in periods)),
            Series(say("Groups"), tuple(each.groups for each in periods)),
            Series(say("Games"), tuple(each.games for each in periods)),
        ),
        *(language.date(datetime.combine(periods[at].start, time(), UTC)) for at in (0, -1)),
    )
