"""The buttons with which a move is put together: the hand, lit, and the ways to go on."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core import choices
from core.cards import HUNGARIAN, Card, Deck
from core.drafts import Draft, ending_of, worthwhile_endings
from core.moves import DRAW, PASS, Draw, Pass, Play
from core.pending import Attack
from core.views import PlayerView, PublicView
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Keyboard, Style, rows_of
from tgbot.language import Language
from tgbot.language.cards import card_label
from tgbot.table.screens.panels.request_buttons import Request, every_row
from tgbot.wording.story import request_of

_MOST_CARD_ROWS = 9


@dataclass(frozen=True)
class Targets:
    """What the buttons do, at a table or in a puzzle."""

    pick: Callable[[str, int, bool], Action]
    """From a card's code, which of its equals it is, and whether cards are picked before it."""
    play: Callable[[str], Action]
    back: Callable[[int], Action]
    draw: Action
    pass_turn: Action


@dataclass(frozen=True)
class MoveButtons:
    view: PlayerView
    draft: Draft
    language: Language
    targets: Targets

    def rows(self) -> Keyboard:
        if self.draft.naming:
            return self._naming_rows(self.draft.naming)
        return [*self._card_rows(), *(self._ending_rows() if self.draft.cards else [])]

    def asking_rows(self, last: Sequence[Button]) -> Keyboard:
        """In place of all other rows, where room is short and the picked cards can ask.

        Of the hand it has only the cards that may follow.
        """
        draft = self.draft
        plays = worthwhile_endings(self.view, draft.cards) if draft.cards else []
        if draft.naming or not any(play.ask for play in plays):
            return []
        following = [button for row in self._card_rows() for button in row if button.style]
        attacks = [self._ending_button(play) for play in plays if play.attack]
        plain = [self._ending_button(play) for play in plays if not (play.ask or play.attack)]
        return [
            *rows_of([*following, *attacks], 4),
            *self._request_rows(plays),
            [*plain, *self.main(), *last],
        ]

    def main(self) -> list[Button]:
        """Back, Pass or Draw, if any of them applies."""
        say, view, draft, targets = self.language.say, self.view, self.draft, self.targets
        if draft:
            return [Button("↩ " + say("Back"), targets.back(len(draft.cards) - (not draft.naming)))]
        if (found := draw_or_pass(view, self.language)) is None:
            return []
        label, move = found
        style: Style | None = "danger" if isinstance(view.public.pending, Attack) else None
        return [Button(label, targets.draw if move is DRAW else targets.pass_turn, style)]

    def _card_rows(self) -> Keyboard:
        """Equal cards share a button, so that any hand fits in 54."""
        draft, deck = self.draft, self.view.public.rules.deck
        lit = choices.next_cards(self.view, draft.cards)
        held = Counter(self.view.hand)
        buttons = []
        for card in deck.sort(held):
            picked = draft.count(card)
            label = self._label(card) + (f" ×{held[card]}" if held[card] > 1 else "")
            label = "▸ " * (card in lit) + "✓ " * picked + label
            style: Style | None = "success" if card in lit else None
            pick = self.targets.pick(card.code, min(picked + 1, held[card]), bool(draft.cards))
            buttons.append(Button(label, pick, style))
        return card_rows(buttons, deck)

    def _naming_rows(self, joker: Card) -> Keyboard:
        cards, copy = self.draft.cards, self.draft.count(joker) + 1
        buttons = [
            Button(
                self._label(named.face), self.targets.pick(named.code, copy, bool(cards)), "primary"
            )
            for named in choices.joker_names(self.view, cards, joker)
        ]
        return naming_rows(buttons)

    def _ending_rows(self) -> Keyboard:
        plays = worthwhile_endings(self.view, self.draft.cards)
        return [*self._request_rows(plays), [self._ending_button(p) for p in plays if not p.ask]]

    def _request_rows(self, plays: Sequence[Play]) -> Keyboard:
        requests = [Request(p.cards[-1], p.ask, self._ending_button(p)) for p in plays if p.ask]
        return every_row(requests, width=4)

    def _ending_button(self, play: Play) -> Button:
        label = ending_label(play, self.view.public, self.language)
        return Button(label, self.targets.play(ending_of(play)), "primary")

    def _label(self, card: Card) -> str:
        return card_label(card, self.view.public.rules.deck, self.language)


def ending_label(play: Play, view: PublicView, language: Language) -> str:
    if request := request_of(play, view, language):
        return f"→ {request}"
    if play.attack:
        return "⚔️ " + language.say("Attack for {n}", n=view.table.roles[play.cards[-1]].attack)
    return language.say_as("cards", "Play")


def draw_or_pass(view: PlayerView, language: Language) -> tuple[str, Draw | Pass] | None:
    """The label and the move of a player who plays no card."""
    say = language.say
    attack = view.public.pending if isinstance(view.public.pending, Attack) else None
    if choices.can_pass(view):
        return say("Pass") + (f" (+{attack.total - 1})" if attack else ""), PASS
    if not choices.can_draw(view):
        return None
    return say("Take {n}", n=attack.total) if attack else language.say_as("a card", "Draw"), DRAW


def card_rows(buttons: Sequence[Button], deck: Deck) -> Keyboard:
    width = 4 if deck is HUNGARIAN else 5
    return rows_of(buttons, max(width, math.ceil(len(buttons) / _MOST_CARD_ROWS)))


def naming_rows(buttons: Sequence[Button]) -> Keyboard:
    return rows_of(buttons, 5 if len(buttons) <= 30 else 6)
