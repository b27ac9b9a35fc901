"""What an admin is asked about a member, and the group's lists of bars and acts."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from ladder.groups import GroupInfo
from ladder.matches.views import MatchView
from ladder.moderation.acts import ActView
from ladder.moderation.barring import Term
from ladder.moderation.members import Member
from tgbot.delivery.screens import Button, Screen, pager, rows_of
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.moderation.member_actions import (
    ImposeBar,
    Kick,
    LeaveAsItIs,
    LiftBar,
    ShowMember,
    TurnRecord,
)
from tgbot.moderation.wording import sentence

PAGE_SIZE = 8
TOURNAMENT_GAME = phrase("Nobody can be taken out of a tournament’s game. Its time cap ends it.")
_REMEDIES_IN_A_TOURNAMENT = phrase(
    "You can call the tournament off in /tournaments, or strike it afterwards from /history."
)
_TERMS = {
    Term.DAY: phrase("Bar: a day"),
    Term.MONTH: phrase("Bar: a month"),
    Term.FOR_GOOD: phrase("Bar for good"),
}


def member_screen(member: Member, language: Language, *, is_rival: bool) -> Screen:
    say, player_id = language.say, member.person.id
    games = [match for match in member.tables if match.game]
    heading = bold("🛡 " + language.name(member.person.name))
    rated = say(
        "The game stays rated, and the computer’s place is theirs, unless they have made fewer "
        "than three moves. An admin at the table can lose to them, but gains nothing from them."
    )
    text = paragraphs(
        lines(heading, _end_of_bar(member.barred_until, language) if member.is_barred else None),
        lines(
            say("If they are taken out, a computer plays their hand on.") if games else None,
            rated if any(match.rated for match in games) else None,
            say(TOURNAMENT_GAME) if member.is_in_tournament_game else None,
            say(_REMEDIES_IN_A_TOURNAMENT) if member.is_in_tournament_game else None,
        ),
        say(
            "A bar takes them from this group’s tables, sign-ups and lists. They keep their "
            "rating, points and titles, and finish a tournament that has begun."
        ),
        say(
            "They are among the season’s first three. While that is so, whoever barred them "
            "earns no season points, unless they have twice as many."
        )
        if is_rival
        else None,
        say("Only an admin can answer this."),
    )
    rows = [[_kick_button(match, member, language)] for match in member.tables]
    rows.append([Button(say(label), ImposeBar(player_id, term)) for term, label in _TERMS.items()])
    lift = [Button(say("Lift the bar"), LiftBar(player_id), "success")] if member.is_barred else []
    return Screen(text, [*rows, [*lift, Button(say("Cancel"), LeaveAsItIs())]])


def bars_screen(
    found: Sequence[tuple[int, str | None, datetime | None]], page: int, language: Language
) -> Screen:
    """`found` has one more than a page holds, if there is a next page."""
    say = language.say
    shown = [(id_, language.name(name), until) for id_, name, until in found[:PAGE_SIZE]]
    listed = lines(*(join(" · ", [name, _end_of_bar(until, language)]) for _, name, until in shown))
    text = paragraphs(
        bold("🛡 " + say("Barred members")),
        listed or say("Nobody is barred."),
        say("Tap a name to lift or change the bar.") if shown else None,
    )
    names = rows_of([Button(name, ShowMember(player_id)) for player_id, name, _ in shown], 2)
    other = Button(say("Admins’ acts") + " ›", TurnRecord(of_bars=False, page=0))
    return Screen(text, [*names, _arrows(len(found), page, of_bars=True), [other]])


def acts_screen(
    found: Sequence[tuple[datetime, ActView]], page: int, group: GroupInfo, language: Language
) -> Screen:
    say, zone = language.say, ZoneInfo(group.time_zone or "UTC")
    told = [
        lines(bold(language.date(at, zone)), sentence(act, language))
        for at, act in found[:PAGE_SIZE]
    ]
    text = paragraphs(
        bold("🛡 " + say("Admins’ acts")), paragraphs(*told) or say("There are none yet.")
    )
    other = Button(say("Barred members") + " ›", TurnRecord(of_bars=True, page=0))
    return Screen(text, [_arrows(len(found), page, of_bars=False), [other]])


def _arrows(found: int, page: int, *, of_bars: bool) -> list[Button]:
    return pager(page, page + 1 + (found > PAGE_SIZE), partial(TurnRecord, of_bars))


def _kick_button(match: MatchView, member: Member, language: Language) -> Button:
    is_dealt, say = match.game is not None, language.say
    label = say("Take out of the game") if is_dealt else say("Take out of the lobby")
    if len(member.tables) > 1:
        others = (s.person for s in match.seats if s.person and s.person.id != member.person.id)
        company = ", ".join(language.name(person.name) for person in others)
        label += f" · {company or variant_name(match.rules.name, language)}"
    return Button(label, Kick(match.id, member.person.id, is_dealt), "danger")


def _end_of_bar(until: datetime | None, language: Language) -> str:
    if until is None:
        return language.say("Barred for good")
    return language.say("Barred until {time}", time=language.day_and_time(until))
