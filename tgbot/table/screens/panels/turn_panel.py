"""The panel that names the turn and lights the cards that fit."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from core import choices
from core.cards import Card, Cards
from core.drafts import ending_of, worthwhile_endings
from core.moves import Play, Reason
from core.pending import Attack
from core.views import PlayerView, PublicView
from ladder.matches.models import Departure, Kind, Pace
from ladder.matches.timing import short_clock
from ladder.matches.views import MatchView, SeatView
from ladder.timeouts import TIMEOUTS_TO_REMOVE
from tgbot.delivery.screens import Button, Keyboard, Picture, Screen
from tgbot.language import Language
from tgbot.language.cards import card_label
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.matches.projections import Holding, Projection
from tgbot.table.buttons import actions
from tgbot.table.screens import board, lesson
from tgbot.table.screens.adjourned import adjournment, back_row
from tgbot.table.screens.panels import refusals, toasts
from tgbot.table.screens.panels.memo import remembers_last
from tgbot.table.screens.panels.move_buttons import MoveButtons, Targets
from tgbot.table.screens.panels.request_buttons import Request, every_row, likely_row
from tgbot.table.screens.questions import resignation
from tgbot.wording.names import heading, seat_names
from tgbot.wording.situation import play_or_pass, situation
from tgbot.wording.story import play_label

_SHORTCUTS_IN_A_ROW = 3
_MOST_LIKELY_SHORTCUTS = 4
_MOST_SHORTCUTS = 26


@dataclass(frozen=True)
class Panel:
    projection: Projection
    language: Language
    asks_to_resign: bool = False
    unfolded_hand: int | None = None
    """The version of the hand for which More was tapped."""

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

    @property
    def is_unfolded(self) -> bool:
        return self.unfolded_hand == self.holding.version

    def in_group(self) -> Screen:
        """Short, since the board beside it says the rest."""
        title = bold(self.language.say("Your hand"))
        if self.farewell() or self.asks_to_resign:
            return Screen(self._prompt(title), self._keyboard([]))
        draft, last = self.holding.draft, [self.makao_button(), self.resign_button()]
        buttons = MoveButtons(self.view, draft, self.language, self._targets())
        if asking := buttons.asking_rows(last):
            hand = toasts.holding(self.view.hand, self.view.public, self.language)
            return Screen(lines(self._prompt(title), hand), asking)
        shortcuts, more = ([], []) if draft else self._shortcut_rows()
        rows = [*buttons.rows(), *shortcuts, [*buttons.main(), *more, *last]]
        return Screen(self._prompt(title), rows)

    def in_private(self, deadline: datetime | None, *, may_return: bool) -> Screen:
        match, language = self.match, self.language
        to_the_second = deadline and deadline.replace(microsecond=0)
        table, waiting, picture = _table(match, self.view.public, language, to_the_second)
        text = paragraphs(
            table,
            adjournment(match, language),
            self._prompt(waiting) if self.asks_to_resign or not match.adjourned_until else None,
            None if self.asks_to_resign else lesson.coaching_text(self.holding, language),
        )
        extras = []
        if match.kind is Kind.PRACTICE:
            extras += [Button("💡 " + language.say("Hint"), actions.Hint(match.id, self._turn))]
        extras += [Button("📖 " + language.say("Rules"), lesson.RulesOfTable(match.id))]
        last_row = lesson.coaching_buttons(match.id, self.holding, language)
        if may_return:
            last_row += [Button(language.say("Play in the group"), actions.PlayInGroup(match.id))]
        keyboard = self._keyboard([[self.resign_button(), *extras], last_row])
        back = back_row(match, language) if self._seat.is_away else []
        return Screen(text, [back, *keyboard], picture)

    def farewell(self) -> str | None:
        if self._seat.departure is Departure.REMOVED:
            return self.language.say("You ran out of time too often and lost your seat.")
        if self._seat.departure is Departure.KICKED:
            return self.language.say("An admin took you out. A computer plays your hand on.")
        if not self.match.is_playing(self._seat):
            return self.language.say("You are out of this game. The result will appear here.")
        return None

    def clock_warning(self) -> str | None:
        return lines(self._timeout_warning(), self._stalling_warning()) or None

    def _stalling_warning(self) -> str | None:
        if self._seat.pace is Pace.FINE:
            return None
        say = self.language.say
        time = self.language.duration(short_clock(self.match.turn_seconds).total_seconds())
        if self._seat.pace is Pace.WARNED:
            return "⚠️ " + say(
                "The others keep waiting for you. More slow turns cut your clock to {time}.",
                time=time,
            )
        return "⏱ " + say(
            "After many slow turns your clock is cut to {time}. Quick turns earn it back.",
            time=time,
        )

    def _timeout_warning(self) -> str | None:
        if not self._seat.timeouts:
            return None
        return self.language.count(
            "Your time ran out. {n} more miss in a row costs you the seat.",
            "Your time ran out. {n} more misses in a row cost you the seat.",
            TIMEOUTS_TO_REMOVE - self._seat.timeouts,
        )

    def resign_question(self) -> str:
        return resignation(self.match, self.language).question

    def makao_button(self) -> Button:
        return Button(self.language.say("Makaó!"), actions.Makao(self.match.id))

    def resign_button(self) -> Button:
        action = actions.AskToResign(self.match.id, asking=True)
        return Button("🏳 " + self.language.say("Resign"), action)

    def more_button(self) -> Button:
        return Button(self.language.say("More"), actions.ShowMore(self.match.id, unfolded=True))

    def fold_button(self) -> Button:
        action = actions.ShowMore(self.match.id, unfolded=False)
        return Button("↩ " + self.language.say("Back"), action)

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
        return lines(whose, self.next_step(), self.clock_warning())

    def next_step(self) -> str | None:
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

    def _keyboard(self, extras: Keyboard) -> Keyboard:
        if self.farewell():
            return []
        if self.asks_to_resign:
            return self.resigning_rows()
        buttons = MoveButtons(self.view, self.holding.draft, self.language, self._targets())
        return [*buttons.rows(), [*buttons.main(), self.makao_button()], *extras]

    def _targets(self) -> Targets:
        at = self.match.id, self._turn
        return Targets(
            partial(actions.Pick, *at),
            partial(actions.PlayPicked, *at),
            partial(actions.Back, *at),
            actions.DrawCard(*at),
            actions.PassTurn(*at),
        )

    def _shortcut_rows(self) -> tuple[Keyboard, list[Button]]:
        """The requests that take one tap, and the button that unfolds or folds the rest."""
        requests = [
            Request(card, ending_of(play), self._shortcut(play))
            for card in self.view.public.rules.deck.sort(choices.next_cards(self.view))
            for play in self._choices_of((card,))
        ]
        width = _SHORTCUTS_IN_A_ROW
        likely = likely_row(requests, self.view.hand, width=width, most=_MOST_LIKELY_SHORTCUTS)
        if len(likely) == len(requests):
            return [likely], []
        if self.is_unfolded:
            return every_row(requests[:_MOST_SHORTCUTS], width=width), [self.fold_button()]
        return [likely], [self.more_button()]

    def _choices_of(self, cards: Cards) -> list[Play]:
        plays = worthwhile_endings(self.view, cards)
        return [play for play in plays if play.ask or play.attack] if len(plays) > 1 else []

    def _shortcut(self, play: Play) -> Button:
        action = actions.PlayAlone(self.match.id, self._turn, play.cards[0].code, ending_of(play))
        label = play_label(play, self.view.public, self.language).replace("\N{NO-BREAK SPACE}", " ")
        return Button(label, action, "primary")

    def resigning_rows(self) -> Keyboard:
        say, match_id = self.language.say, self.match.id
        asked = resignation(self.match, self.language)
        return [
            [Button(asked.yes_label, actions.Resign(match_id), "danger")],
            asked.alternatives,
            [Button("↩ " + say("Back"), actions.AskToResign(match_id, asking=False))],
        ]

    def label(self, card: Card) -> str:
        return card_label(card, self.view.public.rules.deck, self.language)


@remembers_last
def _table(
    match: MatchView, view: PublicView, language: Language, deadline: datetime | None
) -> tuple[str, str, Picture | None]:
    """What every private panel shows: the table, whom it waits for, and its picture."""
    table = paragraphs(
        lines(
            heading(match, language, away_from_group=True),
            board.overview(match, view, language, deadline=deadline),
        ),
        # Everyone's cards push the pile off the top of the screen.
        situation(view, language) if view.open_hands else None,
    )
    mover = seat_names(match, language)[view.turn or 0]
    waiting = join(" ", ["⏳", language.say("Waiting for {name}", name=mover)])
    return table, waiting, board.table_picture(match, view, language)
