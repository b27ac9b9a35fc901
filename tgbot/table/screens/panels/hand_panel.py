"""The panel where a group cannot afford to tell each player of the turn: the hand, and no more.

Nothing on it may depend on the pile or the turn, since it is redrawn only when the hand changes.
"""

from collections import Counter

from core import choices, drafts
from core.cards import Card, Cards
from core.drafts import ATTACK
from core.moves import Play
from tgbot.delivery.screens import Button, Keyboard, Screen, rows_of
from tgbot.language.cards import rank_label
from tgbot.language.text import bold, join, lines
from tgbot.table.buttons import actions
from tgbot.table.screens.panels.move_buttons import card_rows, naming_rows
from tgbot.table.screens.panels.request_buttons import Request, every_row, likely_row, most_in_a_row
from tgbot.table.screens.panels.turn_panel import Panel
from tgbot.wording.story import request_of

# With more, equal cards share a button, so that any hand fits Telegram's hundred.
_MOST_CARD_BUTTONS = 54
_MOST_MOVES_IN_A_ROW = _REQUESTS_IN_A_ROW = 4
# Beside the cards and the requests: Play, Back, More, Draw, Pass, Makaó! and Resign.
_OTHER_BUTTONS = 7
_MOST_BUTTONS_FOR_FIVE_CARDS = 16


def hand_panel(panel: Panel) -> Screen:
    say = panel.language.say
    if farewell := panel.farewell():
        return Screen(farewell)
    title = join(" · ", [bold(say("Your hand")), say("the board says when to play")])
    if panel.asks_to_resign:
        return Screen(lines(title, bold(panel.resign_question())), panel.resigning_rows())
    match, version, draft = panel.match.id, panel.holding.version, panel.holding.draft
    back = Button("↩ " + say("Back"), actions.HandBack(match, version))
    last_row = [panel.makao_button(), panel.resign_button()]
    if draft.naming:
        names = [
            Button(
                panel.label(each.face), actions.HandCard(match, version, each.code, 0), "primary"
            )
            for each in choices.joker_names(panel.view, draft.cards, draft.naming)
        ]
        text = lines(title, say("Which card does the Joker stand for?"))
        return Screen(text, [*naming_rows(names), [back, *last_row]])
    table, hand = panel.view.public.table, panel.view.hand
    may_pick, requests = drafts.may_need_picking(table, hand), _requests(panel)
    tools = []
    if may_pick or table.rules.play_after_draw:
        tools += [Button(panel.language.say_as("cards", "Play"), actions.HandPlay(match, version))]
    if panel.is_unfolded:
        asking = [each for each in requests if each.ending != ATTACK]
        request_rows = every_row(asking, width=_REQUESTS_IN_A_ROW)
        tools += [panel.fold_button(), *(each.button for each in requests if each not in asking)]
    else:
        room = _MOST_BUTTONS_FOR_FIVE_CARDS - _OTHER_BUTTONS - min(len(hand), 5)
        likely = likely_row(requests, hand, width=_REQUESTS_IN_A_ROW, most=room)
        request_rows = [likely]
        tools += [back] if may_pick else []
        tools += [panel.more_button()] if len(likely) < len(requests) else []
    moves = [
        Button(panel.language.say_as("a card", "Draw"), actions.HandDraw(match, version)),
        Button(say("Pass"), actions.HandPass(match, version)),
    ]
    cards = _cards(panel)
    if len(cards) > 1 and requests and len(cards[-1]) + len(tools) <= _MOST_MOVES_IN_A_ROW:
        cards, tools = [*cards[:-1], [*cards[-1], *tools]], []
    rows = [*cards, *request_rows, tools, [*moves, *last_row]]
    return Screen(lines(title, panel.clock_warning()), [row for row in rows if row])


def _cards(panel: Panel) -> Keyboard:
    deck, held = panel.view.public.rules.deck, Counter(panel.view.hand)

    def button(card: Card, copy: int, suffix: str = "") -> Button:
        action = actions.HandCard(panel.match.id, panel.holding.version, card.code, copy)
        return Button(panel.label(card) + suffix, action)

    if held.total() <= _MOST_CARD_BUTTONS:
        buttons = [button(c, copy + 1) for c in deck.sort(held) for copy in range(held[c])]
    else:
        buttons = [button(c, 0, f" ×{held[c]}" if held[c] > 1 else "") for c in deck.sort(held)]
    if len(buttons) == 5 and most_in_a_row(buttons) < 5:
        return [buttons[:4], buttons[4:]]  # This leaves room for Play, Back and More.
    return min(rows_of(buttons, most_in_a_row(buttons)), card_rows(buttons, deck), key=len)


def _requests(panel: Panel) -> list[Request]:
    """Shown beforehand, so that asking costs no edit, and one tap where one card can ask.

    They have no colour, which would say that they can be played now.
    """
    view, language, requests = panel.view.public, panel.language, []
    for rank, endings in drafts.requests_in(view.table, _with_named_jokers(panel)).items():
        for ending, card in endings:
            if ending == ATTACK:
                wish = f" ⚔️ +{view.table.roles[card].attack}"
            else:
                wish = f"→{request_of(Play((card,), ending), view, language)}"
            action = actions.HandRequest(panel.match.id, panel.holding.version, rank, ending)
            button = Button(rank_label(rank, view.rules.deck, language) + wish, action)
            requests.append(Request(card, ending, button))
    return requests


def _with_named_jokers(panel: Panel) -> Cards:
    named = [card for card in panel.holding.draft.cards if card is not card.held]
    return (*panel.view.hand, *(card.face for card in named))
