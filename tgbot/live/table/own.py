"""What one seat sees beyond the public table: its hand, and what it may do next."""

from core import choices
from core.cards import HUNGARIAN
from core.drafts import Draft, worthwhile_endings
from core.moves import Play
from core.pending import Attack
from core.roles import AsksSuit
from core.views import PlayerView
from ladder.matches.models import Kind, Pace
from tgbot.language import Language
from tgbot.language.cards import card_label, suit_label
from tgbot.language.text import lines, plain
from tgbot.live.parts import Json, button, chat_buttons, rich
from tgbot.live.public_table import codes
from tgbot.live.table.shortcuts import shortcuts
from tgbot.matches.projections import Holding, Projection
from tgbot.table.screens import lesson
from tgbot.table.screens.panels.move_buttons import draw_or_pass, ending_label
from tgbot.table.screens.panels.turn_panel import Panel
from tgbot.wording.names import seat_names


def whose_turn(projection: Projection, language: Language) -> str:
    match, holding = projection.match, projection.holding
    if match.mover is None or match.adjourned_until:
        return ""
    if holding and holding.view.on_turn:
        return language.say("Your turn")
    return language.say("Waiting for {name}", name=seat_names(match, language)[match.mover.number])


def own_part(projection: Projection, holding: Holding, language: Language) -> Json:
    """Of a player who is still in. It is short off turn, which is most of the time."""
    match, view, draft = projection.match, holding.view, holding.draft
    own: Json = {"turn": projection.turn, "hand": codes(view.public.rules.deck.sort(view.hand))}
    if match.adjourned_until:
        return own
    fitting = () if draft.naming else choices.next_cards(view, draft.cards)
    if view.on_turn or fitting or draft:
        own |= {"fitting": codes(fitting), **_picks(draft), **_ways_on(view, draft, language)}
    seat = match.seats[view.seat]
    if "fitting" in own or seat.timeouts or seat.pace is not Pace.FINE:
        words = Panel(projection, language)
        own["prompt"] = plain(lines(words.next_step(), words.clock_warning()))
    if not (draft or holding.coaching) and (rows := shortcuts(view, fitting, language)):
        own["shortcuts"] = rows
    unpicked = len(view.hand) - len(draft.cards)
    if holding.is_announced:
        own["makao"] = "announced"
    elif view.exposed or (fitting and unpicked == 2) or (draft.cards and unpicked == 1):
        own["makao"] = "due"
    if match.kind is Kind.PRACTICE:
        own["hints"] = True
    if holding.coaching:
        buttons = [lesson.coaching_buttons(match.id, holding, language)]
        own["lesson"] = {
            "text": rich(lesson.coaching_text(holding, language, in_chat=False)),
            "buttons": chat_buttons(buttons, (lesson.SkipLesson, lesson.StopCoaching)),
        }
    return own


def _picks(draft: Draft) -> Json:
    picked, copies = [card.held.code for card in draft.cards], [*draft.copies]
    if joker := draft.naming:
        picked.append(joker.code)
        copies.append(draft.count(joker) + 1)
    return {"picked": picked, "copies": copies} if picked else {}


def _ways_on(view: PlayerView, draft: Draft, language: Language) -> Json:
    """The buttons under the hand, or else the choices of a dialog."""
    if not draft:
        return {"buttons": _without_a_card(view, language)}
    back = button("↩ " + language.say("Back"), "back", keep=len(draft.cards) - (not draft.naming))
    if joker := draft.naming:
        deck, copy = view.public.rules.deck, draft.count(joker) + 1
        names = [
            button(card_label(named.face, deck, language), "pick", card=named.code, nth=copy)
            | {"card": named.face.code}
            for named in choices.joker_names(view, draft.cards, joker)
        ]
        return {"choices": names, "back": back}
    plays = worthwhile_endings(view, draft.cards)
    endings = [_ending(play, view, language) for play in plays]
    if any(play.ask or play.attack for play in plays):
        return {"choices": endings, "back": back}
    return {"buttons": [back, *endings]}


def _ending(play: Play, view: PlayerView, language: Language) -> Json:
    """It sends the whole play, which a restart therefore cannot lose."""
    choice = button(ending_label(play, view.public, language), "move", "primary", move=str(play))
    public = view.public
    asks_suit = isinstance(public.table.roles[play.cards[-1]].asks, AsksSuit)
    if play.ask and asks_suit and play.ask in public.rules.deck.suits:
        choice["suit"] = play.ask
        if public.rules.deck is HUNGARIAN:
            choice["label"] = f"→ {suit_label(play.ask, HUNGARIAN, language)}"
    return choice


def _without_a_card(view: PlayerView, language: Language) -> list[Json]:
    if (found := draw_or_pass(view, language)) is None:
        return []
    label, move = found
    style = None if choices.next_cards(view) else "primary"
    is_attacked = isinstance(view.public.pending, Attack)
    return [button(label, "move", "danger" if is_attacked else style, move=str(move))]
