"""The presses on a panel."""

from collections.abc import Callable
from math import ceil
from typing import TypeVar

from core.drafts import Draft
from core.history import Drew, Passed, Played, Skipped, TookAttack
from core.moves import DRAW, PASS, IllegalMove
from core.review.hints import Hint
from ladder.play import Moved
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Priority
from tgbot.language.text import lines
from tgbot.matches.projections import Holding
from tgbot.matches.running_match import Submission
from tgbot.matches.submissions import (
    AskForHint,
    ComeBack,
    ForHand,
    ForTurn,
    Makao,
    Make,
    Pick,
    PlayAlone,
    PlayAsking,
    PlayPicked,
    PlayPlainly,
    Resign,
    Snag,
    Step,
    TakeBack,
)
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons import actions
from tgbot.table.buttons.actions import HandAction, TurnAction
from tgbot.table.playing.panel_opener import PanelOpener
from tgbot.table.screens.panels import refusals, toasts
from tgbot.table.screens.panels.turn_panel import Panel
from tgbot.table.showing.chat_table import ChatTable, group_panel_key, private_panel_key
from tgbot.table.showing.placement import Place
from tgbot.table.showing.tables import Tables
from tgbot.wording.names import language_at, seat_names

A = TypeVar("A", bound=TurnAction | HandAction)
Made = ForTurn | ForHand
_LONG_SILENCE_SECONDS = 5


class Turns:
    def __init__(self, services: Services, tables: Tables, opener: PanelOpener) -> None:
        self._services = services
        self._tables = tables
        self._opener = opener

    def register(self, routes: Routes) -> None:
        def step(kind: type[A], make: Callable[[Made, A], Step | AskForHint]) -> None:
            routes.button(kind, lambda press, action: self._step(press, action, make))

        step(actions.Pick, lambda made, a: Pick(made, a.card, a.copy, a.continues))
        step(actions.PlayAlone, lambda made, a: PlayAlone(made, a.card, a.ending))
        step(actions.PlayPicked, lambda made, a: PlayPicked(made, a.ending))
        step(actions.Back, lambda made, a: TakeBack(made, a.keep))
        step(actions.DrawCard, lambda made, _: Make(made, DRAW))
        step(actions.PassTurn, lambda made, _: Make(made, PASS))
        step(actions.Hint, lambda made, _: AskForHint(made))
        step(actions.HandCard, lambda made, a: Pick(made, a.card, a.copy))
        step(actions.HandRequest, lambda made, a: PlayAsking(made, a.rank, a.ending))
        step(actions.HandPlay, lambda made, _: PlayPlainly(made))
        step(actions.HandBack, lambda made, _: TakeBack(made, 0))
        step(actions.HandDraw, lambda made, _: Make(made, DRAW))
        step(actions.HandPass, lambda made, _: Make(made, PASS))
        routes.button(actions.PlayHere, self._play_here)
        routes.button(actions.ImBack, self._come_back)
        routes.button(actions.ShowMore, self._show_more)
        routes.button(actions.Makao, self._makao)
        routes.button(actions.AskToResign, self._ask_to_resign)
        routes.button(actions.Resign, self._resign)
        routes.button(actions.LetComputerPlay, self._let_computer_play)
        routes.refusals(refusals.SNAGS)

    async def _step(
        self, press: Press, action: A, make: Callable[[Made, A], Step | AskForHint]
    ) -> None:
        table = self._tables.pressed(press, action.match)
        before, language = table.holding(press.person), language_at(table.match, press.language)
        submission: Submission[Moved | Draft | Hint] = make(_made(action, table, before), action)
        try:
            outcome = await table.running.submit(press.person.id, submission)
        except IllegalMove as refusal:
            self._answer(press, table, refusals.why(refusal.reason, table.match, before, language))
            return
        except RefusedError as refusal:
            if not isinstance(refusal.reason, Snag):
                raise
            self._explain(press, table, refusal.reason, action)
            return
        if isinstance(outcome, Draft):
            is_lit = isinstance(action, TurnAction)
            press.answer(toasts.picked(before.view, outcome, language, lights_cards=is_lit))
        elif isinstance(outcome, Moved):
            self._confirm(press, table, outcome, before)
        else:
            names = seat_names(table.match, language)
            press.answer(toasts.hint(outcome, before.view.public, names, language), alert=True)

    def _confirm(self, press: Press, table: ChatTable, moved: Moved, before: Holding) -> None:
        language = language_at(table.match, press.language)
        toast = toasts.moved(moved, before.view.public, language)
        if not moved.may_play_drawn and self._tables.find(table.match.id):
            if self._tables.placement.of(table, press.person) is not Place.PRIVATE:
                toast = lines(toast, toasts.what_is_left(moved, before.view, language))
            if self._goes_by_board(table, press):
                toast = lines(toast, toasts.who_is_next(table.match, before.view.seat, language))
            self._opener.follow_board(table, press.person, press.id)
        self._answer(press, table, toast)

    def _explain(
        self, press: Press, table: ChatTable, snag: Snag, action: TurnAction | HandAction
    ) -> None:
        holding, match, person = table.holding(press.person), table.match, press.person
        card = action.card if isinstance(action, actions.HandCard) else None
        toast = refusals.snagged(snag, match, holding, card, language_at(match, press.language))
        if snag not in (Snag.OLD_TURN, Snag.OLD_HAND, Snag.NOTHING_PICKED):
            self._answer(press, table, toast)
            return
        self._opener.ensure(press, table, lines(toast, self._silence(press, table)))
        if holding.view.on_turn:
            # Telegram does not promise that an edit arrives, so the last one may not have.
            self._services.live.force_next_edit(group_panel_key(match.id, person.id))
            self._services.live.force_next_edit(private_panel_key(match.id, person.id))
        self._tables.redrawing.show_panel(table, table.seat(person))

    def _answer(self, press: Press, table: ChatTable, toast: str) -> None:
        press.answer(lines(toast, self._silence(press, table)))

    def _goes_by_board(self, table: ChatTable, press: Press) -> bool:
        placement = self._tables.placement
        return placement.board_owns_turn and placement.of(table, press.person) is not Place.PRIVATE

    def _silence(self, press: Press, table: ChatTable) -> str | None:
        board = table.board_address
        if board is None or self._tables.placement.of(table, press.person) is Place.PRIVATE:
            return None
        seconds = self._services.outbox.silence_left(board.chat_id)
        if seconds < _LONG_SILENCE_SECONDS:
            return None
        return press.language.say(
            "Telegram holds this group’s messages back for {n} s. The clock waits.", n=ceil(seconds)
        )

    async def _show_more(self, press: Press, action: actions.ShowMore) -> None:
        table = self._tables.pressed(press, action.match)
        version, seat = table.holding(press.person).version, table.seat(press.person)
        table.visitor(press.person).unfolded_hand = version if action.unfolded else None
        if action.unfolded:
            self._answer(press, table, press.language.say("The other requests are on their way."))
        self._tables.redrawing.show_panel(
            table, seat, Priority.PROMPT if table.is_mover(seat) else None
        )

    async def _makao(self, press: Press, action: actions.Makao) -> None:
        table = self._tables.pressed(press, action.match)
        cards = len(table.holding(press.person).view.hand)
        outcome = await table.running.submit(press.person.id, Makao())
        press.answer(toasts.shouted(outcome, table.match, cards, press.language))

    async def _play_here(self, press: Press, action: actions.PlayHere) -> None:
        """Any press wakes a panel that rests."""
        self._tables.pressed(press, action.match).holding(press.person)
        press.answer(press.language.say("Your hand is on its way."))

    async def _come_back(self, press: Press, action: actions.ImBack) -> None:
        table, say = self._tables.pressed(press, action.match), press.language.say
        await table.running.submit(press.person.id, ComeBack())
        is_waiting = table.match.adjourned_until
        press.answer(
            say("Welcome back. The game goes on when the others are back too.")
            if is_waiting
            else say("Everyone is back, and the game goes on.")
        )

    async def _ask_to_resign(self, press: Press, action: actions.AskToResign) -> None:
        table = self._tables.pressed(press, action.match)
        table.holding(press.person)
        seat = table.seat(press.person)
        table.visitor(press.person).is_resigning = action.asking
        if action.asking:
            press.answer(Panel(table.seats[seat.number], press.language).resign_question())
        priority = Priority.PROMPT if table.is_mover(seat) else Priority.MESSAGE
        self._tables.redrawing.show_panel(table, seat, priority)

    async def _resign(self, press: Press, action: actions.Resign) -> None:
        await self._tables.get(action.match).running.submit(press.person.id, Resign())
        press.answer(press.language.say("You have resigned."))

    async def _let_computer_play(self, press: Press, action: actions.LetComputerPlay) -> None:
        running = self._tables.get(action.match).running
        await running.submit(press.person.id, Resign(leaves_cards_to_computer=True))
        press.answer(press.language.say("A computer plays your cards from here."))


def _made(action: TurnAction | HandAction, table: ChatTable, holding: Holding) -> Made:
    if isinstance(action, TurnAction):
        return ForTurn(action.turn)
    asked = table.asked
    # The board may get ahead of the hand. After a rival's move, no tap repeats one's own last.
    is_ahead = asked.is_on_board and not asked.is_on_panel and _follows_a_rival(holding)
    is_good = is_ahead and holding.view.on_turn and _plays_held_cards(action, holding)
    return ForHand(holding.version if is_good else action.hand, asked.is_turn_on_board)


def _follows_a_rival(holding: Holding) -> bool:
    """A rival's penalty or missed turn may have taken no tap of theirs, and so no time."""
    for event in reversed(holding.view.public.history):
        if isinstance(event, TookAttack | Skipped) and event.seat == holding.view.seat:
            return False
        if isinstance(event, Played | Drew | Passed):
            return event.seat != holding.view.seat
    return False


def _plays_held_cards(action: HandAction, holding: Holding) -> bool:
    """Not a draw or a pass, which nobody should choose without seeing all their cards."""
    hand = holding.view.hand
    if isinstance(action, actions.HandCard):
        return any(card.code == action.card for card in hand)
    if isinstance(action, actions.HandRequest):
        return any(card.rank == action.rank for card in hand)
    return isinstance(action, actions.HandPlay | actions.HandBack) and bool(holding.draft)
