"""The presses on a panel."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from core import choices
from core.cards import Card, MalformedError, parse_card
from core.computer import Level
from core.moves import DRAW, PASS, Draw, IllegalMove, Play, Reason, TurnMove
from core.views import PlayerView
from ladder import play
from ladder.matches.models import Kind, Refusal
from ladder.refusal import RefusedError
from tgbot.delivery.buttons import Action
from tgbot.delivery.outbox import Priority
from tgbot.language.cards import card_list
from tgbot.matches.search_pool import SearchPool
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table import actions, refusals
from tgbot.table.drafts import Draft, with_ending, worthwhile_endings
from tgbot.table.live_table import LiveTable, group_panel_key, private_panel_key
from tgbot.table.panel import resign_question
from tgbot.table.panel_opener import PanelOpener
from tgbot.table.tables import Tables
from tgbot.wording.names import seat_names
from tgbot.wording.story import play_label

_REST = timedelta(seconds=3)
A = TypeVar(
    "A",
    actions.Pick,
    actions.PlayAlone,
    actions.PlayPicked,
    actions.Back,
    actions.DrawCard,
    actions.PassTurn,
    actions.Hint,
)


@dataclass(frozen=True)
class _Tap:
    """A press on an up-to-date panel, by someone who is still playing."""

    press: Press
    table: LiveTable
    hand: PlayerView

    @property
    def draft(self) -> Draft:
        return self.table.drafts.get(self.press.person.id, Draft())

    @property
    def has_draft(self) -> bool:
        """Also true of one that `Back` has emptied."""
        return self.press.person.id in self.table.drafts


class Turns:
    def __init__(
        self, services: Services, tables: Tables, opener: PanelOpener, search_pool: SearchPool
    ) -> None:
        self._opener = opener
        self._services = services
        self._tables = tables
        self._search_pool = search_pool

    def register(self, routes: Routes) -> None:
        routes.button(actions.Pick, self._in_turn(self._pick))
        routes.button(actions.PlayAlone, self._in_turn(self._play_alone))
        routes.button(actions.PlayPicked, self._in_turn(self._play_picked))
        routes.button(actions.Back, self._in_turn(self._back))
        routes.button(actions.DrawCard, self._in_turn(self._draw))
        routes.button(actions.PassTurn, self._in_turn(self._pass))
        routes.button(actions.Hint, self._in_turn(self._hint))
        routes.button(actions.Makao, self._makao)
        routes.button(actions.AskToResign, self._ask_to_resign)
        routes.button(actions.Resign, self._resign)
        routes.button(actions.HandOver, self._hand_over)

    def _in_turn(
        self, handler: Callable[[_Tap, A], Awaitable[None]]
    ) -> Callable[[Press, A], Awaitable[None]]:
        async def handle(press: Press, action: A) -> None:
            table = self._tables.pressed(press, action.match)
            tap = _Tap(press, table, table.hand(press.person))
            try:
                if action.turn == 0 and not (tap.hand.on_turn or choices.next_cards(tap.hand)):
                    raise IllegalMove(Reason.NOT_YOUR_TURN)
                if action.turn != table.match.turn and not _may_be_late_four(action, tap.hand):
                    self._outdated(tap)
                    return
                await handler(tap, action)
            except IllegalMove as refusal:
                view = tap.hand.public
                press.answer(refusals.why(refusal.reason, table.match, view, press.language))

        return handle

    def _outdated(self, tap: _Tap, toast: str | None = None) -> None:
        press, match = tap.press, tap.table.match
        toast = toast or refusals.outdated(match, tap.hand.public, tap.hand.seat, press.language)
        self._opener.ensure(press, tap.table, toast)
        if tap.hand.on_turn:
            # Telegram does not promise that an edit arrives, so the last one may not have.
            self._services.live.doubt(group_panel_key(match.id, press.person.id))
            self._services.live.doubt(private_panel_key(match.id, press.person.id))
        priority = Priority.MOVER if tap.hand.on_turn else Priority.JUST_MOVED
        self._tables.show_panel(tap.table, match.seats[tap.hand.seat], priority)

    def _start_over(self, tap: _Tap) -> None:
        """The panel shows picked cards that are picked no more, as after a restart."""
        self._outdated(tap, tap.press.language.say("Nothing is picked now. Pick your cards again."))

    async def _pick(self, tap: _Tap, action: actions.Pick) -> None:
        card, draft, hand = _card(action.card, tap.hand), tap.draft, tap.hand
        if action.continues and not tap.has_draft:
            self._start_over(tap)
            return
        if draft.copies(card) >= action.copy:
            self._revise(tap, draft)
            return
        if reason := choices.why_not(hand, draft.cards, card):
            raise IllegalMove(reason)
        if choices.needs_name(hand, card):
            self._revise(tap, Draft(draft.cards, naming=card))
            return
        cards = (*draft.cards, card)
        endings = worthwhile_endings(hand, cards)
        if len(endings) == 1 and not choices.next_cards(hand, cards):
            await self._move(tap, endings[0])
        else:
            self._revise(tap, Draft(cards))

    async def _play_alone(self, tap: _Tap, action: actions.PlayAlone) -> None:
        await self._move(tap, with_ending((_card(action.card, tap.hand),), action.ending))

    async def _play_picked(self, tap: _Tap, action: actions.PlayPicked) -> None:
        if tap.draft.cards:
            await self._move(tap, with_ending(tap.draft.cards, action.ending))
        else:
            self._start_over(tap)

    async def _back(self, tap: _Tap, action: actions.Back) -> None:
        if tap.has_draft:
            self._revise(tap, Draft(tap.draft.cards[: max(action.keep, 0)]))
        else:
            self._start_over(tap)

    async def _draw(self, tap: _Tap, _action: actions.DrawCard) -> None:
        await self._move(tap, DRAW)

    async def _pass(self, tap: _Tap, _action: actions.PassTurn) -> None:
        await self._move(tap, PASS)

    def _revise(self, tap: _Tap, draft: Draft) -> None:
        table, person = tap.table, tap.press.person
        table.drafts[person.id] = draft
        # In a group the toast is there seconds before the panel.
        tap.press.answer(self._tables.panel(table, tap.hand.seat, person).next_step())
        self._tables.show_panel(table, table.match.seats[tap.hand.seat], Priority.MOVER)

    async def _move(self, tap: _Tap, move: TurnMove) -> None:
        press, table, match = tap.press, tap.table, tap.table.match
        if isinstance(move, Play) and press.person.id in table.armed:
            move = move._replace(call=len(tap.hand.hand) - len(move.cards) == 1)
        try:
            moved = await self._services.store.write(
                play.move, match.id, press.person.id, match.turn, move
            )
        except RefusedError as refusal:
            if refusal.reason is Refusal.OUTDATED:
                await self._tables.reload([match.id])
            raise
        press.answer(_confirmation(move, moved, tap))

    async def _hint(self, tap: _Tap, _action: actions.Hint) -> None:
        press, say = tap.press, tap.press.language.say
        if tap.table.match.kind is not Kind.PRACTICE:
            press.answer(say("Hints are for practice games only."))
            return
        move = await self._search_pool.choose(Level.HARD, tap.hand)
        if isinstance(move, Play):
            cards = play_label(move, tap.hand.public, press.language)
            hint = say("I would play {cards}", cards=cards)
        else:
            hint = say("I would draw.") if isinstance(move, Draw) else say("I would pass.")
        press.answer("💡 " + hint, alert=True)

    async def _makao(self, press: Press, action: actions.Makao) -> None:
        table, person, say = (
            self._tables.pressed(press, action.match),
            press.person,
            press.language.say,
        )
        hand, now = table.hand(person), self._services.clock.now()
        if now < table.rests_until.get(person.id, now) and not hand.exposed:
            press.answer(say("Too quick! The button rests for three seconds."))
            return
        met = None
        if hand.public.exposed:
            met = await self._services.store.write(play.call_or_catch, action.match, person.id)
        if met == hand.seat:
            press.answer(say("Makaó! You are safe."))
        elif met is not None:
            press.answer(
                say("You caught {name}!", name=seat_names(table.match, press.language)[met])
            )
        elif table.match.game and table.match.game.turn == hand.seat:
            table.armed.add(person.id)
            press.answer(say("Makaó goes with your next play, if it leaves you one card."))
        elif hand.seat in hand.public.called:
            press.answer(say("Makaó! You are safe."))
        else:
            table.rests_until[person.id] = now + _REST
            press.answer(say("Nothing to call and nobody to catch."))

    async def _ask_to_resign(self, press: Press, action: actions.AskToResign) -> None:
        table = self._tables.pressed(press, action.match)
        table.hand(press.person)
        if action.asking:
            table.resigning.add(press.person.id)
            press.answer(resign_question(press.language))
        else:
            table.resigning.discard(press.person.id)
        self._tables.show_panel(table, table.seat(press.person), Priority.MESSAGE)

    async def _resign(self, press: Press, action: actions.Resign) -> None:
        await self._services.store.write(play.leave, action.match, press.person.id)
        press.answer(press.language.say("You have resigned."))

    async def _hand_over(self, press: Press, action: actions.HandOver) -> None:
        await self._services.store.write(play.hand_over, action.match, press.person.id)
        press.answer(press.language.say("A computer plays your cards from here."))


def _may_be_late_four(action: Action, hand: PlayerView) -> bool:
    """Its window may close before that player's panel is redrawn, so an old button will do."""
    return isinstance(action, actions.Pick) and choices.can_play_late_four(hand)


def _card(code: str, hand: PlayerView) -> Card:
    try:
        card = parse_card(code)
    except MalformedError:
        raise IllegalMove(Reason.NOT_HELD) from None
    if card.held not in hand.hand:
        raise IllegalMove(Reason.NOT_HELD)
    return card


def _confirmation(move: TurnMove, moved: play.Moved, tap: _Tap) -> str:
    language, view = tap.press.language, tap.hand.public
    say, parts = language.say, []
    if isinstance(move, Play):
        parts.append(say("You played {cards}", cards=play_label(move, view, language)))
        if move.call:
            parts.append(say("Makaó!"))
    if moved.drawn:
        cards = card_list(moved.drawn, view.rules.deck, language)
        if moved.may_play_drawn:
            parts.append(say("You drew {card}. Play it or pass.", card=cards))
        else:
            parts.append(say("You drew {cards}", cards=cards))
    if not parts:
        return say("There was nothing to draw.") if isinstance(move, Draw) else say("You passed.")
    return " · ".join(parts)
