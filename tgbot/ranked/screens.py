"""The ranked menu, the wait, and the queue's notices."""

from datetime import datetime

from core.variants import VARIANTS
from ladder.engagements import Busy
from ladder.groups import DEFAULT_VARIANT
from ladder.notices import Notice
from ladder.offers.policies import READY_WITHIN
from ladder.ranked.models import TABLE_SIZES, NoticeKind
from ladder.ranked.queue import LONGEST_WAIT
from ladder.ranked.views import Choices, Demand, MenuView, Waiter
from tgbot.delivery.notices import NoticeScreen
from tgbot.delivery.screens import Button, Screen, rows_of, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.ranked import actions
from tgbot.table.buttons.actions import OpenLobby
from tgbot.table.buttons.solo import OpenSolo
from tgbot.wording.maintenance import STOPPED

_WHY_ON_HOLD = {
    Busy.IN_GAME: phrase("You are in another timed game. I will look for a match after it."),
    Busy.IN_TOURNAMENT: phrase(
        "A tournament may deal you a game at any moment. I will look for a match after it."
    ),
}


def menu(state: MenuView, language: Language) -> Screen:
    say, choices = language.say, state.choices
    time, waiting = language.time(state.at), _demand(state.demand, language)
    text = paragraphs(
        bold("⚔️ " + say("Ranked match")),
        say("Play for your place on the global ladder. Tick every game that you would play."),
        # The menu is not kept current, so it says when it counted.
        lines(say("Waiting at {time}:", time=time), waiting)
        if waiting
        else say("Nobody was waiting at {time}.", time=time),
        _cooldown(state.cooldown_until, language) if state.cooldown_until else None,
    )
    variants = [
        Button(
            ticked(variant_name(variant, language), on=variant in choices.variants),
            actions.ChooseVariant(variant, wanted=variant not in choices.variants),
        )
        for variant in VARIANTS
    ]
    sizes = [
        Button(
            ticked(_table(size, language), on=size in choices.sizes),
            actions.ChooseSize(size, wanted=size not in choices.sizes),
        )
        for size in TABLE_SIZES
    ]
    alerts = Button(
        ticked(say("Tell me when someone queues"), on=state.wants_alerts),
        actions.ChooseAlerts(wanted=not state.wants_alerts),
    )
    solo = [] if waiting else [_solo(choices, language)]
    return Screen(text, [*rows_of(variants, 3), sizes, [alerts], [_find_a_match(language)], solo])


def entry(waiter: Waiter, demand: Demand, language: Language) -> Screen:
    say, choices, until = language.say, waiter.choices, language.time(waiter.expires_at)
    leave = [Button(say("Leave the queue"), actions.LeaveQueue())]
    games = lines(
        ", ".join(variant_name(variant, language) for variant in choices.variants),
        ", ".join(_table(size, language) for size in choices.sizes),
    )
    if waiter.busy:
        text = paragraphs(
            lines(bold("⏸ " + say("Your search is on hold")), games),
            say(_WHY_ON_HOLD[waiter.busy]),
            say("I keep your place until {time}.", time=until),
        )
        return Screen(text, [leave])
    others = _demand(demand - Demand(choices.tables()), language)
    text = paragraphs(
        say("Someone was not ready. You keep your place in the queue.")
        if waiter.was_stood_up
        else None,
        lines(bold("🔎 " + say("Looking for a match")), games),
        lines(say("Waiting now:"), others) if others else say("Nobody else is waiting right now."),
        lines(
            say("I will look until {time}, and write when there is a table.", time=until),
            say(
                "You then have {duration} to press Ready, or you get a cooldown.",
                duration=language.duration(READY_WITHIN.total_seconds()),
            ),
        ),
    )
    practise = Button("🤖 " + say("Practise meanwhile"), OpenLobby(choices.variants[0]))
    return Screen(text, [[practise], [] if others else [_solo(choices, language)], leave])


def _demand(demand: Demand, language: Language) -> str:
    rows = [
        f"👤 {count} · {variant_name(variant, language)} · {_table(size, language)}"
        for variant in VARIANTS
        for size in TABLE_SIZES
        if (count := demand[variant, size])
    ]
    return lines(*rows)


def _table(size: int, language: Language) -> str:
    return language.say("Table of {n}", n=size)


def _cooldown(until: datetime, language: Language) -> str:
    return language.say("Your queue cooldown ends: {time}", time=language.day_and_time(until))


def _find_a_match(language: Language) -> Button:
    return Button(language.say("Find a match"), actions.JoinQueue(), "primary")


def _solo(choices: Choices, language: Language) -> Button:
    action = OpenSolo(next(iter(choices.variants), DEFAULT_VARIANT), in_place=False)
    return Button("🤖 " + language.say("Play the solo ladder"), action)


def _choices(language: Language) -> Button:
    return Button(language.say("My choices"), actions.OpenMenu())


def _let_go(notice: Notice, language: Language) -> Screen:
    if "maintenance" in notice.facts:
        why = language.say(STOPPED, line=notice.facts["maintenance"])
        left = language.say("You have left the queue, at no cost.")
        return Screen(lines(why, left), [[_find_a_match(language)]])
    if notice.facts.get("was_down"):
        text = language.say("I was out of service for a while, so you have left the queue.")
        return Screen(text, [[_find_a_match(language)]])
    if notice.facts.get("was_busy"):
        text = language.say(
            "Your other game or tournament outlasted the wait, so you have left the queue."
        )
        return Screen(text, [[_find_a_match(language)]])
    text = language.say(
        "No table came together in {n} min, so you have left the queue. Under My choices you can "
        "tick more games, or have me tell you when someone queues.",
        n=LONGEST_WAIT.seconds // 60,
    )
    return Screen(text, [[_find_a_match(language), _choices(language)]])


def _missed(notice: Notice, language: Language) -> Screen:
    return _penalty(language.say("You were not ready for your match."), notice, language)


def _declined(notice: Notice, language: Language) -> Screen:
    return _penalty(language.say("You declined your match."), notice, language)


def _excused(_notice: Notice, language: Language) -> Screen:
    text = language.say("You passed that match up and have left the queue, with no cooldown.")
    return Screen(text, [[_find_a_match(language), _choices(language)]])


def _banned(_notice: Notice, language: Language) -> Screen:
    return Screen(language.say("You are banned from the ladders, so you have left the queue."))


def _left(notice: Notice, language: Language) -> Screen:
    return _penalty(language.say("You left a ranked match before its end."), notice, language)


def _penalty(reason: str, notice: Notice, language: Language) -> Screen:
    until = datetime.fromisoformat(notice.facts["until"])
    rule = language.say("Cooldowns double each time, and shrink as you finish ranked matches.")
    return Screen(paragraphs(lines(reason, _cooldown(until, language)), rule))


def _unpaid(_notice: Notice, language: Language) -> Screen:
    text = language.say(
        "An opponent left before their third move. That costs them rating, but pays nobody."
    )
    return Screen(text, [[_find_a_match(language)]])


def _someone_waits(notice: Notice, language: Language) -> Screen:
    variant, seats = notice.facts["variant"], notice.facts["seats"]
    text = lines(
        "🔔 " + language.say("Someone is waiting for a ranked match."),
        f"{variant_name(variant, language)} · {_table(seats, language)}",
    )
    return Screen(text, [[_find_a_match(language), _choices(language)]])


NOTICES: dict[NoticeKind, NoticeScreen] = {
    NoticeKind.LET_GO: _let_go,
    NoticeKind.MISSED: _missed,
    NoticeKind.DECLINED: _declined,
    NoticeKind.EXCUSED: _excused,
    NoticeKind.BANNED: _banned,
    NoticeKind.LEFT: _left,
    NoticeKind.UNPAID: _unpaid,
    NoticeKind.SOMEONE_WAITS: _someone_waits,
}
