"""A challenge to another group: composed in an admin's private chat, and shown to that group."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from core.variants import VARIANTS
from ladder.groups import GroupInfo
from ladder.tournaments.arena.versus.views import HeadToHead
from ladder.tournaments.group_challenges import DAYS_AHEAD, LEAST_NOTICE, ChallengeView, Terms
from ladder.tournaments.plan import ARENA_MINUTES
from tgbot.delivery.screens import Button, Screen, rows_of, ticked
from tgbot.language import Language
from tgbot.language.text import bold, code, italic, join, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.routing.links import Links, share_url
from tgbot.tournaments import wording
from tgbot.tournaments.actions import ShowProgramme
from tgbot.tournaments.versus.actions import (
    CHALLENGE_LINK,
    AcceptChallenge,
    BeginChallenge,
    ChooseZone,
    Compose,
    Page,
    WithdrawChallenge,
)
from tgbot.wording import versus
from tgbot.wording.zones import zone_rows

_TIMES = sorted([*map(time, range(24)), *(time(hour, 30) for hour in range(16, 24))])


def terms_of(chosen: Compose) -> Terms:
    start = datetime.fromtimestamp(chosen.start * 60, UTC) if chosen.start > 0 else None
    return Terms(chosen.variant, chosen.minutes, start)


def rivals(met: Sequence[tuple[str, HeadToHead]], language: Language) -> Screen:
    say = language.say
    records = (
        join(": ", [bold(versus.group_title(title, language)), versus.record(record, language)])
        for title, record in met
    )
    text = paragraphs(
        bold("⚔️ " + say("Matches between groups")),
        say("An admin makes a challenge, and sends its link to an admin of the other group."),
        lines(*records),
    )
    begin = Button(say("Challenge a group"), BeginChallenge(), "primary")
    return Screen(text, [[Button("↩ " + say("Back"), ShowProgramme())], [begin]])


def zones(group: GroupInfo, thread: int, language: Language) -> Screen:
    question = lines(
        language.say("Which time zone do you play in?"),
        language.say("It becomes the group’s, and /settings there changes it."),
    )
    rows = zone_rows(None, language, partial(ChooseZone, group.id, thread))
    return Screen(paragraphs(_heading(group, language), question), rows)


def composing(
    chosen: Compose, group: GroupInfo, now: datetime, language: Language, *, replaces: bool
) -> Screen:
    say, heading, zone = language.say, _heading(group, language), _zone(group)
    settled = replace(chosen, page=Page.TERMS)
    if chosen.page == Page.VARIANT:
        variants = [
            Button(
                ticked(variant_name(each, language), on=each == chosen.variant),
                replace(settled, variant=each),
            )
            for each in VARIANTS
        ]
        return Screen(paragraphs(heading, say("Which variant?")), rows_of(variants, 2))
    if chosen.page == Page.DAYS:
        today = now.astimezone(zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD))
        buttons = [
            Button(language.day(day), _at(chosen, Page.HOURS, datetime.combine(day, time(), zone)))
            for day in days
        ]
        at_once = Button(say("As soon as they accept"), replace(settled, start=0))
        return Screen(paragraphs(heading, say("On which day?")), [[at_once], *rows_of(buttons, 3)])
    if chosen.page == Page.HOURS:
        day = (terms_of(chosen).starts_at or now).astimezone(zone).date()
        starts = (datetime.combine(day, at, zone) for at in _TIMES)
        buttons = [
            Button(f"{start:%H:%M}", _at(chosen, Page.TERMS, start))
            for start in starts
            if start - LEAST_NOTICE > now
        ]
        back = Button("↩ " + say("Back"), replace(chosen, page=Page.DAYS))
        question = join(" ", [language.day(day), f"({language.city(zone.key)})"])
        text = paragraphs(heading, lines(question, say("At what time?")))
        return Screen(text, [*rows_of(buttons, 4), [back]])
    lengths = [
        Button(
            ticked(language.duration(n * 60), on=n == chosen.minutes), replace(settled, minutes=n)
        )
        for n in ARENA_MINUTES
    ]
    pages = [
        Button(say("When") + " ›", replace(chosen, page=Page.DAYS)),
        Button(say("Variant") + " ›", replace(chosen, page=Page.VARIANT)),
    ]
    make = Button(say("Make the link"), replace(chosen, page=Page.LINK), "success")
    warning = say("A link with other terms replaces the group’s open one.") if replaces else None
    text = paragraphs(heading, _terms(terms_of(chosen), zone, language), warning)
    return Screen(text, [pages, lengths, [make]])


def made(challenge: ChallengeView, group: GroupInfo, links: Links, language: Language) -> Screen:
    say, word, zone = language.say, f"{CHALLENGE_LINK}-{challenge.token}", _zone(group)
    url, command = links.add_to_group(word), f"{links.command('start', in_group=True)} {word}"
    how = lines(
        say("Send this link to an admin of the other group, who opens it and picks that group:"),
        url,
        say("If I am there already, they can send this in it: {command}", command=code(command)),
        say(
            "One group can accept it, until {time}. Your group hears of it only then.",
            time=wording.start(challenge.expires_at, zone, language),
        ),
    )
    words = say("{group} challenges your group to Makaó.", group=_title(challenge, language))
    buttons = [
        [Button(say("Take it back"), WithdrawChallenge(group.id, challenge.token))],
        [Button(say("Send the link"), share_url(url, words), "primary")],
    ]
    top = lines(_heading(group, language), _when(challenge.terms, zone, language))
    return Screen(paragraphs(top, how), buttons)


def invitation(challenge: ChallengeView, group: GroupInfo, language: Language) -> Screen:
    say = language.say
    call = say("{group} challenges your group to Makaó.", group=_title(challenge, language))
    text = paragraphs(
        lines(bold("⚔️ " + call), versus.head_to_head(challenge.head_to_head, language)),
        _terms(challenge.terms, _zone(group), language),
        say(
            "An admin can accept until {time}.",
            time=wording.start(challenge.expires_at, _zone(group), language),
        ),
    )
    return Screen(text, [[Button(say("Accept"), AcceptChallenge(challenge.token), "success")]])


def accepted(challenge: ChallengeView, language: Language) -> Screen:
    title = _title(challenge, language)
    return Screen("⚔️ " + language.say("Challenge accepted: {group}", group=title))


def _heading(group: GroupInfo, language: Language) -> str:
    title = versus.group_title(group.title, language)
    return join(" · ", [bold("⚔️ " + language.say("Challenge a group")), title])


def _title(challenge: ChallengeView, language: Language) -> str:
    return versus.group_title(challenge.title, language)


def _terms(terms: Terms, zone: ZoneInfo, language: Language) -> str:
    facts = lines(
        _when(terms, zone, language),
        variant_name(terms.variant, language),
        wording.terms(terms.plan(), language),
    )
    return paragraphs(facts, italic(versus.rules(terms.minutes, language)))


def _when(terms: Terms, zone: ZoneInfo, language: Language) -> str:
    if terms.starts_at:
        return join(" ", ["📅", wording.start(terms.starts_at, zone, language)])
    notice = language.duration(LEAST_NOTICE.seconds)
    return "📅 " + language.say("It starts {time} after it is accepted.", time=notice)


def _at(chosen: Compose, page: Page, start: datetime) -> Compose:
    return replace(chosen, page=page, start=int(start.timestamp()) // 60)


def _zone(group: GroupInfo) -> ZoneInfo:
    return ZoneInfo(group.time_zone or "UTC")
