"""What takes the place of a hand, in the chat's own words: a pause or an ending."""

from dataclasses import replace

from ladder.endings import MatchEnded
from ladder.matches.models import Kind
from ladder.matches.views import MatchView, SeatView
from ladder.tournaments.arena.views import Next
from tgbot.language import Language
from tgbot.language.text import paragraphs
from tgbot.live.parts import Json, button, chat_buttons, panel, share_buttons
from tgbot.matches.projections import Projection
from tgbot.routing.links import share_url
from tgbot.rules.explain import rules_page
from tgbot.table.buttons import actions, joining
from tgbot.table.buttons.solo import OpenSolo
from tgbot.table.screens import lesson
from tgbot.table.screens.adjourned import adjournment, back_row
from tgbot.table.screens.board import deal_hash
from tgbot.table.screens.ending.result import result_of
from tgbot.table.screens.panels.turn_panel import Panel
from tgbot.table.screens.questions import resignation

AFTER_A_GAME = (
    actions.Rematch,
    joining.RematchDuel,
    joining.OfferRematch,
    joining.SitAgain,
    lesson.NextGame,
)


def panel_of(projection: Projection, player_id: int, language: Language) -> Json | None:
    match = projection.match
    seat = match.seat_of(player_id)
    if projection.ending:
        return _ending(projection.ending, seat, player_id, language)
    if match.adjourned_until:
        is_awaited = seat and seat.is_away and match.is_playing(seat)
        back = chat_buttons([back_row(match, language)], [actions.ImBack] if is_awaited else [])
        return panel("adjourned", adjournment(match, language), back)
    if seat and not match.is_playing(seat):
        return panel("out", Panel(projection, language).farewell())
    return None


def rules_sheet(match: MatchView, language: Language) -> Json:
    is_shuffled = match.commitment and not match.is_lesson
    deal = deal_hash(match.commitment or "") if is_shuffled else None
    return panel("rules", paragraphs(rules_page(match.rules, language), deal))


def invitation(link: str, language: Language) -> Json:
    """Outside a group, only its link leads to a table."""
    url = share_url(link, language.say("Come and watch my game of Makaó."))
    return button(language.say("Invite a friend to watch"), "link", url=url)


def resigning_sheet(match: MatchView, language: Language) -> Json:
    question, yes, takeover = resignation(match, language)
    others = (button(each.label, "resign", computer=True) for each in takeover)
    return panel("question", question, [button(yes, "resign", "danger"), *others])


def _ending(ended: MatchEnded, seat: SeatView | None, player_id: int, language: Language) -> Json:
    result = result_of(_without_forecast(ended), language, player_id)
    text = paragraphs(result.explanation if result.verdict else None, result.remarks)
    match, kinds = ended.match, (*AFTER_A_GAME, joining.AnotherMatch, OpenSolo)
    buttons = chat_buttons(result.keyboard, kinds if seat else ())
    if match.kind is Kind.TOURNAMENT:
        buttons.append(button(language.say("Standings"), "standings"))
    if match.game and (seat or match.group):
        buttons.append(button(language.say("Replay"), "replay"))
    buttons += share_buttons(result.keyboard)
    return panel("ending", text, buttons) | {
        "title": result.verdict or result.explanation,
        "places": [
            {"name": name, "facts": facts, "own": each is seat}
            for each, (name, *facts) in result.places
        ],
        "won": bool(seat and seat.place == 1),
    }


def _without_forecast(ended: MatchEnded) -> MatchEnded:
    """What comes next in an arena changes, so the player's places tell it."""
    lasting = (Next.PAUSE_FOR_TIMEOUT, Next.TIME_IS_UP)
    arena = [it if it.next in lasting else replace(it, next=Next.NOTHING) for it in ended.arena]
    return replace(ended, arena=arena)
