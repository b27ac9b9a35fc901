"""The panel where a group cannot afford to tell each player of the turn: the hand, and no more.

Nothing on it may depend on the pile or the turn, since it is redrawn only when the hand changes.
"""

from collections import Counter
from collections.abc import Sequence

from core import choices, drafts
from core.cards import Card, Cards
from core.drafts import ATTACK
from core.moves import ANY_RANK, FREE_SUIT, Play
from tgbot.delivery.screens import Button, Keyboard, Screen, rows_of
from tgbot.language.cards import rank_label
from tgbot.language.text import bold, join, lines
from tgbot.table import actions
from tgbot.table.move_buttons import card_rows, naming_rows
from tgbot.table.panel import Panel
from tgbot.wording.story import request_of

# With more, equal cards share a button, so that any hand fits Telegram's hundred.
_MOST_CARD_BUTTONS = 54
# About so many characters fit across a phone, where each button's margins take one more.
_ROW_CHARACTERS = 36
_MOST_IN_A_ROW = 6
_MOST_MOVES_IN_A_ROW = _FEWEST_SIGNS_IN_A_ROW = 4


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
    moves = [
        Button(panel.language.say_as("a card", "Draw"), actions.HandDraw(match, version)),
        Button(say("Pass"), actions.HandPass(match, version)),
    ]
    table = panel.view.public.table
    may_pick = drafts.may_need_picking(table, panel.view.hand)
    if may_pick or table.rules.play_after_draw:
        moves += [Button(panel.language.say_as("cards", "Play"), actions.HandPlay(match, version))]
    if may_pick:
        moves += [back]
    is_short = len(moves) + len(last_row) <= _MOST_MOVES_IN_A_ROW
    last_rows = [[*moves, *last_row]] if is_short else [moves, last_row]
    rows = [*_cards(panel), *_requests(panel), *last_rows]
    return Screen(lines(title, panel.timeout_warning()), rows)


def _cards(panel: Panel) -> Keyboard:
    deck, held = panel.view.public.rules.deck, Counter(panel.view.hand)

    def button(card: Card, copy: int, suffix: str = "") -> Button:
        action = actions.HandCard(panel.match.id, panel.holding.version, card.code, copy)
        return Button(panel.label(card) + suffix, action)

    if held.total() <= _MOST_CARD_BUTTONS:
        buttons = [button(c, copy + 1) for c in deck.sort(held) for copy in range(held[c])]
    else:
        buttons = [button(c, 0, f" ×{held[c]}" if held[c] > 1 else "") for c in deck.sort(held)]
    return min(rows_of(buttons, _most_in_a_row(buttons)), card_rows(buttons, deck), key=len)


def _requests(panel: Panel) -> Keyboard:
    """Shown beforehand, so that asking costs no edit, and one tap where one card can ask.

    They have no colour, which would say that they can be played now.
    """
    view, language = panel.view.public, panel.language
    in_words: list[Button] = []
    rows: list[Sequence[Button]] = []
    for rank, endings in drafts.requests_in(view.table, _with_named_jokers(panel)).items():
        signs: list[Button] = []
        for ending, card in endings:
            if ending == ATTACK:
                wish = f" ⚔️ +{view.table.roles[card].attack}"
            else:
                wish = f"→{request_of(Play((card,), ending), view, language)}"
            action = actions.HandRequest(panel.match.id, panel.holding.version, rank, ending)
            button = Button(rank_label(rank, view.rules.deck, language) + wish, action)
            (in_words if ending in (ANY_RANK, FREE_SUIT, ATTACK) else signs).append(button)
        rows += rows_of(signs, max(_most_in_a_row(signs), _FEWEST_SIGNS_IN_A_ROW))
    if rows and len(shared := [*rows[-1], *in_words]) <= _most_in_a_row(shared):
        return [*rows[:-1], shared]
    return [*rows, *rows_of(in_words, _most_in_a_row(in_words))]


def _most_in_a_row(buttons: Sequence[Button]) -> int:
    labels = (button.label.replace("\N{VARIATION SELECTOR-16}", "") for button in buttons)
    longest = max(map(len, labels), default=0)
    return max(1, min(_ROW_CHARACTERS // (longest + 1), _MOST_IN_A_ROW))


def _with_named_jokers(panel: Panel) -> Cards:
    named = [card for card in panel.holding.draft.cards if card is not card.held]
    return (*panel.view.hand, *(card.face for card in named))
