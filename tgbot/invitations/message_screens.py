"""An invitation in any chat, from the list of results to the end of its game. It has no hands."""

from core.rules import make_rules
from ladder.endings import MatchEnded
from ladder.invitations.messages import MessageView
from ladder.matches.models import EndReason, Status
from ladder.matches.views import FRIENDLY_SEATS, MatchView
from tgbot.delivery.screens import Button, InlineResult, Screen
from tgbot.invitations.actions import Deal, SitDown, StandUp
from tgbot.language import Language, speak
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.language.variants import variant_name, variant_summary
from tgbot.routing.links import Links
from tgbot.routing.table_links import TableLinks
from tgbot.table.screens.ending.result import result_of
from tgbot.table.screens.lobby import seat_list, terms, who_starts
from tgbot.table.showing.placement import THIS_TABLE_LINK
from tgbot.wording.names import heading, seat_names


def invitation_result(variant: str, language: Language) -> InlineResult:
    title = language.say("Play Makaó: {variant}", variant=variant_name(variant, language))
    about = join(" · ", [_seats(variant, language), variant_summary(variant, language)])
    return InlineResult(title, about, _unopened(variant, language))


def message_screen(view: MessageView, links: Links, table_links: TableLinks) -> Screen:
    table, language = view.table, speak(view.language)
    sit = SitDown(view.variant, view.language)
    if table.status is Status.LOBBY:
        screen = _lobby(table, view.result, sit, language)
    elif table.status is Status.PLAYING:
        screen = _game(table, links, language)
    elif view.result:
        return _result(view.result, sit, language)
    else:
        has_lapsed = table.ending is EndReason.EXPIRED
        return _unopened(table.rules.name, language, has_lapsed=has_lapsed)
    return table_links.with_way_in(screen, table.id, language, in_private=False)


def _seats(variant: str, language: Language) -> str:
    return language.say("2 to {n} players", n=min(make_rules(variant).max_players, FRIENDLY_SEATS))


def _unopened(variant: str, language: Language, *, has_lapsed: bool = False) -> Screen:
    say = language.say
    text = paragraphs(
        lines(
            join(" · ", [bold("🃏 " + say("Friendly game")), variant_name(variant, language)]),
            join(" · ", [say("Unrated"), _seats(variant, language)]),
        ),
        say("Nobody started the game, so the lobby has closed.") if has_lapsed else None,
        say("Who is up for Makaó? Everyone who plays taps Join, the sender too."),
    )
    return Screen(text, [[Button(say("Join"), SitDown(variant, language.code), "primary")]])


def _lobby(table: MatchView, last: MatchEnded | None, sit: SitDown, language: Language) -> Screen:
    say, can_start = language.say, len(table.seats) > 1
    verdict = result_of(last, language).verdict if last else None
    text = paragraphs(
        lines(heading(table, language), terms(table, language)),
        verdict and join(" ", [say("Last game:"), verdict]),
        seat_list(table, language),
        who_starts(language) if can_start else None,
    )
    start = Button(say("Start"), Deal(), "success" if can_start else None)
    joining = [] if table.why_no_seat(None) else [Button(say("Join"), sit, "primary")]
    return Screen(text, [joining, [Button(say("Leave"), StandUp()), start]])


def _game(table: MatchView, links: Links, language: Language) -> Screen:
    say = language.say
    text = paragraphs(
        lines(heading(table, language), join(" – ", seat_names(table, language))),
        say("The game is on. The result will be here."),
    )
    hand = Button(say("My hand"), links.private_chat(THIS_TABLE_LINK, table.id))
    return Screen(text, [[hand]])


def _result(ended: MatchEnded, sit: SitDown, language: Language) -> Screen:
    result = result_of(ended, language)
    text = paragraphs(
        heading(ended.match, language),
        result.explanation,
        result.verdict and bold(result.verdict),
        lines(*(join(" · ", facts) for _, facts in result.places)),
    )
    return Screen(text, [[Button(language.say("Rematch"), sit, "primary")]])
