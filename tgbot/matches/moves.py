"""What a player can do in an open match. Refusals are `IllegalMove` and `RefusedError`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from core import choices, drafts
from core.cards import Card, MalformedError, parse_card
from core.drafts import Draft
from core.moves import IllegalMove, Play, Reason, TurnMove
from core.review.hints import Hint
from core.views import PlayerView
from ladder import play
from ladder.matches.models import Kind, Refusal, Status
from ladder.play import Moved, Shouted
from ladder.refusal import RefusedError
from tgbot.matches.open_matches import OpenMatch, OpenMatches
from tgbot.matches.projections import Holding, Projection
from tgbot.matches.search_pool import SearchPool
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store

_REST_SECONDS = 3


class Snag(Enum):
    """Why a tap does nothing, though the rules have nothing against it."""

    OLD_TURN = auto()
    OLD_HAND = auto()
    TURN_NOT_SHOWN = auto()
    NOTHING_PICKED = auto()
    WHICH_CARD = auto()
    BUTTON_RESTS = auto()
    NO_HINTS = auto()


@dataclass(frozen=True)
class ForTurn:
    """A tap on a screen that was drawn for this turn; 0 on that of someone who had no move."""

    turn: int


@dataclass(frozen=True)
class ForHand:
    """A tap on a screen that shows a hand alone, and so outlives a turn."""

    version: int
    shown_prompt: int
    """The last that the player has been shown elsewhere."""


@dataclass(frozen=True)
class Tap:
    match_id: int
    player_id: int
    made: ForTurn | ForHand


Outcome = Moved | Draft
Step = Callable[[PlayerView, Draft], Draft | TurnMove]


class Moves:
    def __init__(
        self, matches: OpenMatches, store: Store, clock: Clock, search_pool: SearchPool
    ) -> None:
        self._matches = matches
        self._store = store
        self._clock = clock
        self._search_pool = search_pool

    async def pick(self, tap: Tap, code: str, copy: int, *, continues: bool = False) -> Outcome:
        """`copy` 0 is the next of equal cards. `continues`: the screen shows earlier picks."""
        current, seat = self._seat(tap.match_id, tap.player_id)
        if isinstance(tap.made, ForTurn) and choices.can_play_late_four(current.update.hands[seat]):
            # Its window may close before that player's screen is redrawn.
            tap = replace(tap, made=ForTurn(current.match.turn))

        def add(view: PlayerView, draft: Draft) -> Draft | Play:
            card = _card(code, view)
            return drafts.pick(view, draft, card, copy or draft.count(card) + 1)

        return await self._step(tap, add, needs_draft=continues)

    async def take_back(self, tap: Tap, keep: int) -> Outcome:
        shows_picks = isinstance(tap.made, ForTurn)
        return await self._step(tap, lambda _, d: d.first(max(keep, 0)), needs_draft=shows_picks)

    async def play_picked(self, tap: Tap, ending: str) -> Outcome:
        def finish(_: PlayerView, draft: Draft) -> Play:
            if not draft.cards:
                raise RefusedError(Snag.NOTHING_PICKED)
            return drafts.with_ending(draft.cards, ending)

        return await self._step(tap, finish)

    async def play_alone(self, tap: Tap, code: str, ending: str) -> Outcome:
        return await self._step(
            tap, lambda view, _: drafts.with_ending((_card(code, view),), ending)
        )

    async def play_plainly(self, tap: Tap) -> Outcome:
        return await self._step(tap, drafts.play_plainly)

    async def play_asking(self, tap: Tap, rank: str, ending: str) -> Outcome:
        return await self._step(tap, lambda view, d: drafts.play_asking(view, d, rank, ending))

    async def make(self, tap: Tap, move: TurnMove) -> Outcome:
        return await self._step(tap, lambda *_: move)

    async def hint(self, tap: Tap) -> Hint:
        current, seat = self._seat(tap.match_id, tap.player_id)
        holding = _up_to_date(current.projection(seat), tap)
        if current.match.kind is not Kind.PRACTICE:
            raise RefusedError(Snag.NO_HINTS)
        if not holding.view.on_turn:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
        return await self._search_pool.hint(holding.view)

    async def call_or_catch(self, match_id: int, player_id: int) -> Shouted:
        """A tap that meets nothing rests the button, but only for catching."""
        (current, seat), now = self._seat(match_id, player_id), self._clock.seconds()
        view = current.update.hands[seat]
        may_catch = now >= current.rests_until.get(seat, now)
        shouted = Shouted(is_safe=seat in view.public.called)
        if view.public.exposed or view.on_turn:
            work = play.call_or_catch
            shouted = await self._store.write_match(work, match_id, player_id, may_catch=may_catch)
        if shouted == Shouted():
            if not may_catch:
                raise RefusedError(Snag.BUTTON_RESTS)
            current.rests_until[seat] = now + _REST_SECONDS
        return shouted

    async def resign(self, match_id: int, player_id: int) -> None:
        await self._store.write(play.leave, match_id, player_id)

    async def hand_to_computer(self, match_id: int, player_id: int) -> None:
        await self._store.write(play.hand_over, match_id, player_id)

    async def _step(self, tap: Tap, step: Step, *, needs_draft: bool = False) -> Outcome:
        current, seat = self._seat(tap.match_id, tap.player_id)
        projection = current.projection(seat)
        holding = _up_to_date(projection, tap)
        if needs_draft and seat not in current.drafts:  # as after a restart
            raise RefusedError(Snag.NOTHING_PICKED)
        try:
            result = step(holding.view, holding.draft)
        except drafts.WhichCardError:
            raise RefusedError(Snag.WHICH_CARD) from None
        if isinstance(result, Draft):
            current.drafts[seat] = result
            self._matches.hand_over(current)
            return result
        # Going out may end the match, and the moves that shared its commit would be made again.
        goes_out = isinstance(result, Play) and len(result.cards) == len(holding.view.hand)
        write = self._store.write if goes_out else self._store.write_match
        try:
            return await write(play.move, tap.match_id, tap.player_id, projection.turn, result)
        except RefusedError as refusal:
            if refusal.reason is not Refusal.OUTDATED:
                raise
            await self._matches.reload([tap.match_id])
            raise RefusedError(Snag.OLD_TURN) from None

    def _seat(self, match_id: int, player_id: int) -> tuple[OpenMatch, int]:
        """Of someone who is still playing."""
        current = self._matches.get(match_id)
        seat = current.match.seat_of(player_id)
        if seat is None:
            raise RefusedError(Refusal.NOT_SEATED)
        if current.match.status is Status.LOBBY:
            raise RefusedError(Refusal.NOT_DEALT)
        if not current.match.is_playing(seat):
            raise RefusedError(Refusal.ALREADY_OUT)
        return current, seat.number


def _up_to_date(projection: Projection, tap: Tap) -> Holding:
    """So that a repeated or late tap never makes a second move."""
    holding, made = projection.holding, tap.made
    assert holding
    has_a_move = holding.view.on_turn or choices.can_play_late_four(holding.view)
    if isinstance(made, ForTurn):
        if made.turn == 0 and not has_a_move:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
        if made.turn != projection.turn:
            raise RefusedError(Snag.OLD_TURN)
    elif not holding.had_version(made.version):
        raise RefusedError(Snag.OLD_HAND)
    elif not has_a_move:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    elif made.shown_prompt != projection.prompt:
        raise RefusedError(Snag.TURN_NOT_SHOWN)
    return holding


def _card(code: str, view: PlayerView) -> Card:
    try:
        card = parse_card(code)
    except MalformedError:
        raise IllegalMove(Reason.NOT_HELD) from None
    if card.held not in view.hand:
        raise IllegalMove(Reason.NOT_HELD)
    return card
