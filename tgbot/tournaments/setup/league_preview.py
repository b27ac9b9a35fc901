"""What the preview says of a league: its rounds, its sign-up, its size and what follows it."""

from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from ladder.tournaments.drafts import DraftView
from ladder.tournaments.formats.divisions import Divisions
from ladder.tournaments.formats.round_robin import RoundRobin
from ladder.tournaments.plan import League, Plan, System
from tgbot.delivery.screens import Button, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import lines, paragraphs
from tgbot.tournaments.actions import Configure
from tgbot.tournaments.setup.league import RECURS, ROUND_DAYS

_PACES = {7: phrase("Weekly"), 14: phrase("Every two weeks")}
_MOST_ROUNDS_LISTED = 6
_USUAL_FIELDS = (8, 14, 24, 40)
_MOST_IN_A_DIVISION = RoundRobin().most_entrants


def description(plan: Plan, start: datetime, zone: ZoneInfo, language: Language) -> str:
    say, league, first = language.say, plan.league, start.astimezone(zone).date()
    assert league
    assert league.last_day
    rounds = league.rounds_from(first)
    turns = [start, *(league.close_of(n + 1, start, zone) for n in range(rounds))]
    listed = [
        f"{n}. {language.date_and_time(opens, zone)} – {_close(closes, zone, language)}"
        for n, (opens, closes) in enumerate(pairwise(turns), start=1)
    ]
    if rounds > _MOST_ROUNDS_LISTED:
        listed[3:-1] = ["…"]
    dates = f"📅 {language.days(first, league.last_day)} ({language.city(zone.key)})"
    count = language.count("{n} round", "{n} rounds", rounds)
    closing = say(
        "Sign-up closes when the first round begins: {time}.",
        time=language.date_and_time(start, zone),
    )
    return paragraphs(
        lines(f"{dates} · {count}", *listed),
        lines(
            "✍️ " + closing, "👥 " + _room(plan, rounds, language), _sequel(league, first, language)
        ),
    )


def switches(draft: DraftView, league: League, language: Language) -> list[list[Button]]:
    paces = [
        Button(
            ticked(language.say(label), on=days == league.round_days),
            Configure(draft.id, ROUND_DAYS, str(days)),
        )
        for days, label in _PACES.items()
    ]
    label = ticked(language.say("Repeat the league"), on=league.recurs)
    return [paces, [Button(label, Configure(draft.id, RECURS, "" if league.recurs else "yes"))]]


def _close(at: datetime, zone: ZoneInfo, language: Language) -> str:
    """Midnight is shown as the end of the day before it."""
    local = at.astimezone(zone)
    if (local.hour, local.minute) == (0, 0):
        return f"{language.day(local.date() - timedelta(days=1))} 24:00"
    return language.date_and_time(at, zone)


def _room(plan: Plan, rounds: int, language: Language) -> str:
    if plan.system is System.SWISS:
        return language.say(
            "Up to {most} players. With fewer than {n} it ends early, as nobody meets twice.",
            most=plan.most_entrants,
            n=rounds + 1 - rounds % 2,
        )
    examples = (f"{n} → {Divisions(rounds).round_count(n)}" for n in _USUAL_FIELDS)
    return language.say(
        "Up to {most} players. More than {n} are split into divisions by rating. Each meets as "
        "many whole times as fit, so it can end early (players → rounds: {examples}).",
        most=plan.most_entrants,
        n=min(rounds + rounds % 2, _MOST_IN_A_DIVISION),
        examples=", ".join(examples),
    )


def _sequel(league: League, first: date, language: Language) -> str:
    if league.recurs:
        day = language.full_day(first + league.until_next(first))
        return "🔁 " + language.say("The next league begins on {date}.", date=day)
    return "1️⃣ " + language.say("It is played once.")
