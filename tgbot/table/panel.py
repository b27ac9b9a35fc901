"""The panel: one player's hand, with enough of the board to play from."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from core import choices
from core.cards import HUNGARIAN, Card, Cards
from core.moves import ANY_RANK, FREE_SUIT, Play
from core.pending import Attack
from core.views import PlayerView
from ladder.matches.models import Departure, Kind
from ladder.matches.views import MatchView
from ladder.play import TIMEOUTS_TO_REMOVE
from tgbot.delivery.screens import Button, Keyboard, Screen, Style, rows_of
from tgbot.language import Language
from tgbot.language.cards import card_label, short_card_list
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.table import actions, board
from tgbot.table.drafts import Draft, ending_of, worthwhile_endings
from tgbot.wording.names import heading, seat_names
from tgbot.wording.situation import situation
from tgbot.wording.story import play_label, request_of, story

_MOST_SHORTCUTS = 13
_MOST_CARD_ROWS = 9


@dataclass(frozen=True)
class Panel:
    match: MatchView
    hand: PlayerView
    draft: Draft
    language: Language
    deadline: datetime | None
    asks_to_resign: bool = False

    def in_group(self, private_link: str) -> Screen:
        """Short, since the board is near and an ephemeral message holds little."""
        match, view, language = self.match, self.hand.public, self.language
        names = seat_names(match, language)
        after_me = [*match.seats[self.hand.seat + 1 :], *match.seats[: self.hand.seat]]
        others = [
            " ".join(
                [
                    f"{names[seat.number]}: {view.counts[seat.number]}",
                    *(f"({note})" for note in board.seat_notes(match, view, seat, language)[:1]),
                ]
            )
            for seat in after_me[:: view.direction]
            if view.places[seat.number] is None
        ]
        text = lines(
            story(view, names, language, most=2),
            " · ".join(others),
            situation(view, language),
            self._prompt(names, with_time=True),
        )
        text = paragraphs(board.games_won(match, view, names, language), text)
        moving = Button(language.say("Play in private"), private_link)
        return Screen(text, self._keyboard(moving, shortcuts=True))

    def in_private(self, *, may_return: bool) -> Screen:
        match, view, language = self.match, self.hand.public, self.language
        text = paragraphs(
            lines(
                heading(match, language, away_from_group=True),
                board.overview(match, view, language, deadline=self.deadline),
            ),
            # Everyone's cards push the pile off the top of the screen.
            situation(view, language) if view.open_hands else None,
            self._prompt(seat_names(match, language), with_time=False),
        )
        back = Button(language.say("Play in the group"), actions.PlayInGroup(match.id))
        keyboard = self._keyboard(back if may_return else None, shortcuts=False)
        return Screen(text, keyboard, board.table_picture(match, view, language))

    @property
    def _is_playing(self) -> bool:
        return self.match.is_playing(self.match.seats[self.hand.seat])

    @property
    def _turn(self) -> int:
        # Others' buttons must not change with a draw that they are not to know of.
        return self.match.turn if self.hand.on_turn or choices.next_cards(self.hand) else 0

    def _prompt(self, names: list[str], *, with_time: bool) -> str:
        say, hand, seat = self.language.say, self.hand, self.match.seats[self.hand.seat]
        if seat.departure is Departure.REMOVED:
            return say("You ran out of time too often and lost your seat.")
        if not self._is_playing:
            return say("You are out of this game. The result will appear here.")
        if hand.on_turn:
            time = board.until(self.match, self.deadline, self.language) if with_time else None
            whose = join(" · ", [bold("▶️ " + say("Your turn")), time])
        else:
            whose = join(" ", ["⏳", say("Waiting for {name}", name=names[hand.public.turn or 0])])
        if self.asks_to_resign:
            return lines(whose, bold(resign_question(self.language)))
        left = TIMEOUTS_TO_REMOVE - seat.timeouts
        warning = self.language.count(
            "Your time ran out. {n} more miss in a row costs you the seat.",
            "Your time ran out. {n} more misses in a row cost you the seat.",
            left,
        )
        return lines(whose, self.next_step(), warning if seat.timeouts else None)

    def next_step(self) -> str | None:
        say, hand, draft = self.language.say, self.hand, self.draft
        if draft.naming:
            return say("Which card does the Joker stand for?")
        if draft.cards:
            cards = short_card_list(draft.cards, hand.public.rules.deck, self.language)
            if not choices.next_cards(hand, draft.cards):
                return say("Picked {cards}. Choose what to ask for.", cards=cards)
            if choices.is_whole_play(hand, draft.cards):
                return say("Picked {cards}. Add a lit card, or play.", cards=cards)
            return say("Picked {cards}. Add a third card, or go back.", cards=cards)
        if hand.drawn:
            return say("You drew {card}. Play it or pass.", card=self._label(hand.drawn))
        if choices.can_play_late_four(hand):
            return say("You may still play a 4.")
        if hand.on_turn and not choices.next_cards(hand):
            return say("None of your cards fits.")
        return None

    def _keyboard(self, moving: Button | None, *, shortcuts: bool) -> Keyboard:
        say, match_id, draft = self.language.say, self.match.id, self.draft
        if not self._is_playing:
            return []
        if self.asks_to_resign:
            return self._resigning_rows()
        if draft.naming:
            rows = self._naming_rows(draft.naming)
        else:
            rows = self._card_rows()
            if draft.cards:
                rows = [*rows, *self._ending_rows()]
            elif shortcuts:
                rows = [*rows, *self._shortcut_rows()]
        extras = [Button("🏳 " + say("Resign"), actions.AskToResign(match_id, asking=True))]
        if self.match.kind is Kind.PRACTICE:
            extras.append(Button("💡 " + say("Hint"), actions.Hint(match_id, self._turn)))
        return [
            *rows,
            [*self._main_button(), Button(say("Makaó!"), actions.Makao(match_id))],
            [*extras, moving] if moving else extras,
        ]

    def _card_rows(self) -> Keyboard:
        """Equal cards share a button, so that any hand fits in 54."""
        hand, draft, deck, turn = self.hand, self.draft, self.hand.public.rules.deck, self._turn
        lit = choices.next_cards(hand, draft.cards)
        held = Counter(hand.hand)
        buttons = []
        for card in deck.sort(held):
            picked = draft.copies(card)
            label = self._label(card) + (f" ×{held[card]}" if held[card] > 1 else "")
            label = "▸ " * (card in lit) + "✓ " * picked + label
            style: Style | None = "success" if card in lit else None
            copy = min(picked + 1, held[card])
            pick = actions.Pick(self.match.id, turn, card.code, copy, bool(draft.cards))
            buttons.append(Button(label, pick, style))
        width = 4 if deck is HUNGARIAN else 5
        return rows_of(buttons, max(width, math.ceil(len(held) / _MOST_CARD_ROWS)))

    def _naming_rows(self, joker: Card) -> Keyboard:
        copy, turn = self.draft.copies(joker) + 1, self._turn
        buttons = [
            Button(
                self._label(named.face),
                actions.Pick(self.match.id, turn, named.code, copy, bool(self.draft.cards)),
                "primary",
            )
            for named in choices.joker_names(self.hand, self.draft.cards, joker)
        ]
        return rows_of(buttons, 5 if len(buttons) <= 30 else 6)

    def _ending_rows(self) -> Keyboard:
        plays = worthwhile_endings(self.hand, self.draft.cards)
        requests = _choice_rows([play for play in plays if play.ask], self._ending_button, 4)
        return [*requests, [self._ending_button(p) for p in plays if not p.ask]]

    def _ending_button(self, play: Play) -> Button:
        say, view = self.language.say, self.hand.public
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
        for card in self.hand.public.rules.deck.sort(choices.next_cards(self.hand)):
            plays = self._choices_of((card,))
            if sum(map(len, rows)) + len(plays) <= _MOST_SHORTCUTS:
                rows += map(list, _choice_rows(plays, self._shortcut, 3))
        return rows

    def _choices_of(self, cards: Cards) -> list[Play]:
        plays = worthwhile_endings(self.hand, cards)
        return [play for play in plays if play.ask or play.attack] if len(plays) > 1 else []

    def _shortcut(self, play: Play) -> Button:
        action = actions.PlayAlone(self.match.id, self._turn, play.cards[0].code, ending_of(play))
        return Button(play_label(play, self.hand.public, self.language), action, "primary")

    def _main_button(self) -> list[Button]:
        say, hand, draft, match_id = self.language.say, self.hand, self.draft, self.match.id
        if draft.cards or draft.naming:
            keep = len(draft.cards) - (draft.naming is None)
            return [Button("↩ " + say("Back"), actions.Back(match_id, self._turn, keep))]
        if choices.can_pass(hand):
            return [Button(say("Pass"), actions.PassTurn(match_id, self._turn))]
        if not choices.can_draw(hand):
            return []
        draw = actions.DrawCard(match_id, self._turn)
        if isinstance(attack := hand.public.pending, Attack):
            return [Button(say("Take {n}", n=attack.total), draw, "danger")]
        return [Button(self.language.say_as("a card", "Draw"), draw)]

    def _resigning_rows(self) -> Keyboard:
        say, match_id = self.language.say, self.match.id
        takeover = Button("🤖 " + say("Let a computer play for me"), actions.HandOver(match_id))
        return [
            [Button("🏳 " + say("Resign"), actions.Resign(match_id), "danger")],
            [takeover] if self.match.allows_takeover else [],
            [Button("↩ " + say("Back"), actions.AskToResign(match_id, asking=False))],
        ]

    def _label(self, card: Card) -> str:
        return card_label(card, self.hand.public.rules.deck, self.language)


def resign_question(language: Language) -> str:
    return language.say("Resign? You take the last free place and cannot come back.")


def _choice_rows(plays: list[Play], button: Callable[[Play], Button], width: int) -> Keyboard:
    """A request in words would be cut off beside those that are a sign, so it gets a row."""
    in_words = [play for play in plays if play.ask in (ANY_RANK, FREE_SUIT)]
    signs = [button(play) for play in plays if play not in in_words]
    return [*rows_of(signs, width), *([button(play)] for play in in_words)]
