"""The panel that names the turn and lights the cards that fit."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from core import choices
from core.cards import HUNGARIAN, Card, Cards, Deck
from core.drafts import ending_of, worthwhile_endings
from core.moves import ANY_RANK, FREE_SUIT, Play, Reason
from core.pending import Attack
from core.views import PlayerView
from ladder.matches.models import Departure, Kind
from ladder.matches.views import MatchView, SeatView
from ladder.play import TIMEOUTS_TO_REMOVE
from tgbot.delivery.screens import Button, Keyboard, Screen, Style, rows_of
from tgbot.language import Language
from tgbot.language.cards import card_label
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.matches.projections import Holding, Projection
from tgbot.table import actions, board, refusals, toasts
from tgbot.table.questions import cost_of_resigning
from tgbot.wording.names import heading, seat_names
from tgbot.wording.situation import play_or_pass, situation
from tgbot.wording.story import play_label, request_of

_MOST_SHORTCUTS = 13
_MOST_CARD_ROWS = 9


@dataclass(frozen=True)
class Panel:
    projection: Projection
    language: Language
    asks_to_resign: bool = False

    @property
    def match(self) -> MatchView:
        return self.projection.match

    @property
    def holding(self) -> Holding:
        assert self.projection.holding
        return self.projection.holding

    @property
    def view(self) -> PlayerView:
        return self.holding.view

    def in_group(self) -> Screen:
        """Short, since the board beside it says the rest."""
        title = bold(self.language.say("Your hand"))
        return Screen(self._prompt(title), self._keyboard([], shortcuts=True))

    def in_private(self, deadline: datetime | None, *, may_return: bool) -> Screen:
        match, view, language = self.match, self.view.public, self.language
        mover = seat_names(match, language)[view.turn or 0]
        text = paragraphs(
            lines(
                heading(match, language, away_from_group=True),
                board.overview(match, view, language, deadline=deadline),
            ),
            # Everyone's cards push the pile off the top of the screen.
            situation(view, language) if view.open_hands else None,
            self._prompt(join(" ", ["⏳", language.say("Waiting for {name}", name=mover)])),
        )
        extras = []
        if match.kind is Kind.PRACTICE:
            extras += [Button("💡 " + language.say("Hint"), actions.Hint(match.id, self._turn))]
        if may_return:
            extras += [Button(language.say("Play in the group"), actions.PlayInGroup(match.id))]
        keyboard = self._keyboard(extras, shortcuts=False)
        return Screen(text, keyboard, board.table_picture(match, view, language))

    def farewell(self) -> str | None:
        if self._seat.departure is Departure.REMOVED:
            return self.language.say("You ran out of time too often and lost your seat.")
        if not self.match.is_playing(self._seat):
            return self.language.say("You are out of this game. The result will appear here.")
        return None

    def timeout_warning(self) -> str | None:
        if not self._seat.timeouts:
            return None
        return self.language.count(
            "Your time ran out. {n} more miss in a row costs you the seat.",
            "Your time ran out. {n} more misses in a row cost you the seat.",
            TIMEOUTS_TO_REMOVE - self._seat.timeouts,
        )

    def resign_question(self) -> str:
        return cost_of_resigning(self.match, self.language)

    def makao_button(self) -> Button:
        return Button(self.language.say("Makaó!"), actions.Makao(self.match.id))

    def resign_button(self) -> Button:
        action = actions.AskToResign(self.match.id, asking=True)
        return Button("🏳 " + self.language.say("Resign"), action)

    @property
    def _seat(self) -> SeatView:
        return self.match.seats[self.view.seat]

    @property
    def _turn(self) -> int:
        return self.projection.turn if self.view.on_turn or choices.next_cards(self.view) else 0

    def _prompt(self, off_turn: str) -> str:
        if farewell := self.farewell():
            return farewell
        whose = bold("▶️ " + self.language.say("Your turn")) if self.view.on_turn else off_turn
        if self.asks_to_resign:
            return lines(whose, bold(self.resign_question()))
        return lines(whose, self._next_step(), self.timeout_warning())

    def _next_step(self) -> str | None:
        say, view, draft = self.language.say, self.view, self.holding.draft
        if draft:
            return toasts.picked(view, draft, self.language, lights_cards=True)
        if view.drawn:
            return play_or_pass(view.drawn, view.public, self.language)
        if choices.can_play_late_four(view):
            return say("You may still play a 4.")
        if not view.on_turn or choices.next_cards(view):
            return self._backfire()
        reason = choices.why_not(view, (), view.hand[0]) if view.hand else None
        if reason is Reason.LONE_LAST_ATTACK:
            return refusals.why(reason, self.match, self.holding, self.language)
        may_be_saved = view.public.rules.first_card_saves and isinstance(
            view.public.pending, Attack
        )
        if may_be_saved and view.hand and choices.playable_cards(view.public):
            return say("None of your cards fits, but the first one you draw may save you.")
        return say("None of your cards fits.")

    def _backfire(self) -> str | None:
        view, roles = self.view, self.view.public.table.roles
        if view.on_turn and view.public.extra_turns and any(roles[c].attack for c in view.hand):
            return "⚠️ " + self.language.say("If you attack now, you draw the cards yourself.")
        return None

    def _keyboard(self, extras: list[Button], *, shortcuts: bool) -> Keyboard:
        draft = self.holding.draft
        if self.farewell():
            return []
        if self.asks_to_resign:
            return self.resigning_rows()
        if draft.naming:
            rows = self._naming_rows(draft.naming)
        else:
            rows = self._card_rows()
            if draft.cards:
                rows = [*rows, *self._ending_rows()]
            elif shortcuts:
                rows = [*rows, *self._shortcut_rows()]
        moves = [*self._main_button(), self.makao_button()]
        if extras:
            return [*rows, moves, [self.resign_button(), *extras]]
        return [*rows, [*moves, self.resign_button()]]

    def _card_rows(self) -> Keyboard:
        """Equal cards share a button, so that any hand fits in 54."""
        hand, draft, deck, turn = (
            self.view,
            self.holding.draft,
            self.view.public.rules.deck,
            self._turn,
        )
        lit = choices.next_cards(hand, draft.cards)
        held = Counter(hand.hand)
        buttons = []
        for card in deck.sort(held):
            picked = draft.count(card)
            label = self.label(card) + (f" ×{held[card]}" if held[card] > 1 else "")
            label = "▸ " * (card in lit) + "✓ " * picked + label
            style: Style | None = "success" if card in lit else None
            copy = min(picked + 1, held[card])
            pick = actions.Pick(self.match.id, turn, card.code, copy, bool(draft.cards))
            buttons.append(Button(label, pick, style))
        return card_rows(buttons, deck)

    def _naming_rows(self, joker: Card) -> Keyboard:
        copy, turn = self.holding.draft.count(joker) + 1, self._turn
        buttons = [
            Button(
                self.label(named.face),
                actions.Pick(self.match.id, turn, named.code, copy, bool(self.holding.draft.cards)),
                "primary",
            )
            for named in choices.joker_names(self.view, self.holding.draft.cards, joker)
        ]
        return naming_rows(buttons)

    def _ending_rows(self) -> Keyboard:
        plays = worthwhile_endings(self.view, self.holding.draft.cards)
        requests = _choice_rows([play for play in plays if play.ask], self._ending_button, 4)
        return [*requests, [self._ending_button(p) for p in plays if not p.ask]]

    def _ending_button(self, play: Play) -> Button:
        say, view = self.language.say, self.view.public
        if request := request_of(play, view, self.language):
            label = f"→ {request}"
        elif play.attack:
            label = "⚔️ " + say("Attack for {n}", n=view.table.roles[play.cards[-1]].attack)
        else:
            label = self.language.say_as("cards", "Play")
        return Button(
            label, actions.PlayPicked(self.match.id, self._turn, ending_of(play)), "primary"
        )

    def _shortcut_rows(self) -> Keyboard:
        """In a group each step costs an edit, so a card's choices are shown at once if they fit."""
        rows: list[list[Button]] = []
        for card in self.view.public.rules.deck.sort(choices.next_cards(self.view)):
            plays = self._choices_of((card,))
            if sum(map(len, rows)) + len(plays) <= _MOST_SHORTCUTS:
                rows += map(list, _choice_rows(plays, self._shortcut, 3))
        return rows

    def _choices_of(self, cards: Cards) -> list[Play]:
        plays = worthwhile_endings(self.view, cards)
        return [play for play in plays if play.ask or play.attack] if len(plays) > 1 else []

    def _shortcut(self, play: Play) -> Button:
        action = actions.PlayAlone(self.match.id, self._turn, play.cards[0].code, ending_of(play))
        return Button(play_label(play, self.view.public, self.language), action, "primary")

    def _main_button(self) -> list[Button]:
        say, hand, draft, match_id = self.language.say, self.view, self.holding.draft, self.match.id
        if draft.cards or draft.naming:
            keep = len(draft.cards) - (draft.naming is None)
            return [Button("↩ " + say("Back"), actions.Back(match_id, self._turn, keep))]
        if choices.can_pass(hand):
            passing = actions.PassTurn(match_id, self._turn)
            if isinstance(attack := hand.public.pending, Attack):
                return [Button(say("Pass") + f" (+{attack.total - 1})", passing, "danger")]
            return [Button(say("Pass"), passing)]
        if not choices.can_draw(hand):
            return []
        draw = actions.DrawCard(match_id, self._turn)
        if isinstance(attack := hand.public.pending, Attack):
            return [Button(say("Take {n}", n=attack.total), draw, "danger")]
        return [Button(self.language.say_as("a card", "Draw"), draw)]

    def resigning_rows(self) -> Keyboard:
        say, match_id = self.language.say, self.match.id
        takeover = Button("🤖 " + say("Let a computer play for me"), actions.HandOver(match_id))
        return [
            [Button("🏳 " + say("Resign"), actions.Resign(match_id), "danger")],
            [takeover] if self.match.allows_takeover else [],
            [Button("↩ " + say("Back"), actions.AskToResign(match_id, asking=False))],
        ]

    def label(self, card: Card) -> str:
        return card_label(card, self.view.public.rules.deck, self.language)


def card_rows(buttons: Sequence[Button], deck: Deck) -> Keyboard:
    width = 4 if deck is HUNGARIAN else 5
    return rows_of(buttons, max(width, math.ceil(len(buttons) / _MOST_CARD_ROWS)))


def naming_rows(buttons: Sequence[Button]) -> Keyboard:
    return rows_of(buttons, 5 if len(buttons) <= 30 else 6)


def _choice_rows(plays: list[Play], button: Callable[[Play], Button], width: int) -> Keyboard:
    """A request in words would be cut off beside those that are a sign, so it gets a row."""
    in_words = [play for play in plays if play.ask in (ANY_RANK, FREE_SUIT)]
    signs = [button(play) for play in plays if play not in in_words]
    return [*rows_of(signs, width), *([button(play)] for play in in_words)]
