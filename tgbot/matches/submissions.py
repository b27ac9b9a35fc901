"""What a player can do in a running match, as values for `RunningMatch.submit`."""

from dataclasses import dataclass
from enum import Enum, auto

from core import choices, drafts
from core.cards import Card, MalformedError, parse_card
from core.drafts import Draft
from core.moves import IllegalMove, Play, Reason, TurnMove
from core.review.hints import Hint
from core.views import PlayerView
from ladder import play
from ladder.matches import reloading
from ladder.matches.models import Kind, Refusal
from ladder.play import Moved, Shouted
from ladder.refusal import RefusedError
from tgbot.matches.projections import Holding, Projection
from tgbot.matches.running_match import RunningMatch

_CATCH_BACKOFF_SECONDS = 3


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
    is_turn_shown: bool
    """On another screen of that player's."""


@dataclass(frozen=True)
class Step:
    """A part of a turn. It makes the move, or adds to the draft of one."""

    made: ForTurn | ForHand

    @property
    def shows_picks(self) -> bool:
        """Whether the screen that was tapped shows earlier picks."""
        return False

    def take(self, view: PlayerView, draft: Draft) -> Draft | TurnMove:
        raise NotImplementedError

    async def carry_out(self, running: RunningMatch, player_id: int, seat: int) -> Moved | Draft:
        projection = running.projection(seat)
        holding = _up_to_date(projection, self._made_for(projection))
        if self.shows_picks and seat not in running.drafts:  # as after a restart
            raise RefusedError(Snag.NOTHING_PICKED)
        try:
            result = self.take(holding.view, holding.draft)
        except drafts.WhichCardError:
            raise RefusedError(Snag.WHICH_CARD) from None
        if isinstance(result, Draft):
            running.drafts[seat] = result
            running.publish()
            return result
        # Going out may end the match, and the moves that shared its commit would be made again.
        goes_out = isinstance(result, Play) and len(result.cards) == len(holding.view.hand)
        store, match_id = running.store, running.match.id
        write = store.write if goes_out else store.write_match
        try:
            return await write(
                play.move, match_id, player_id, projection.turn, result, running.shown
            )
        except RefusedError as refusal:
            if refusal.reason is not Refusal.OUTDATED:
                raise
            running.take(await store.read(reloading.update, match_id))
            raise RefusedError(Snag.OLD_TURN) from None

    def _made_for(self, projection: Projection) -> ForTurn | ForHand:
        return self.made


@dataclass(frozen=True)
class Pick(Step):
    card: str
    copy: int
    """0 is the next of equal cards."""
    continues: bool = False

    @property
    def shows_picks(self) -> bool:
        return self.continues

    def take(self, view: PlayerView, draft: Draft) -> Draft | Play:
        card = _held(self.card, view)
        return drafts.pick(view, draft, card, self.copy or draft.count(card) + 1)

    def _made_for(self, projection: Projection) -> ForTurn | ForHand:
        """The window for a late 4 may close before that player's screen is redrawn."""
        is_late_four = projection.holding and choices.can_play_late_four(projection.holding.view)
        is_excused = is_late_four and isinstance(self.made, ForTurn)
        return ForTurn(projection.match.turn) if is_excused else self.made


@dataclass(frozen=True)
class TakeBack(Step):
    keep: int

    @property
    def shows_picks(self) -> bool:
        return isinstance(self.made, ForTurn)

    def take(self, view: PlayerView, draft: Draft) -> Draft:
        return draft.first(max(self.keep, 0))


@dataclass(frozen=True)
class PlayPicked(Step):
    ending: str

    def take(self, view: PlayerView, draft: Draft) -> Play:
        if not draft.cards:
            raise RefusedError(Snag.NOTHING_PICKED)
        return drafts.with_ending(draft.cards, self.ending)


@dataclass(frozen=True)
class PlayAlone(Step):
    card: str
    ending: str

    def take(self, view: PlayerView, draft: Draft) -> Play:
        return drafts.with_ending((_held(self.card, view),), self.ending)


@dataclass(frozen=True)
class PlayPlainly(Step):
    def take(self, view: PlayerView, draft: Draft) -> Draft | TurnMove:
        return drafts.play_plainly(view, draft)


@dataclass(frozen=True)
class PlayAsking(Step):
    rank: str
    ending: str

    def take(self, view: PlayerView, draft: Draft) -> Draft | TurnMove:
        return drafts.play_asking(view, draft, self.rank, self.ending)


@dataclass(frozen=True)
class Make(Step):
    move: TurnMove

    def take(self, view: PlayerView, draft: Draft) -> TurnMove:
        return self.move


@dataclass(frozen=True)
class AskForHint:
    made: ForTurn | ForHand

    async def carry_out(self, running: RunningMatch, player_id: int, seat: int) -> Hint:
        view = _up_to_date(running.projection(seat), self.made).view
        if running.match.kind is not Kind.PRACTICE:
            raise RefusedError(Snag.NO_HINTS)
        if not view.on_turn:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
        return await running.search_pool.hint(view)


@dataclass(frozen=True)
class Makao:
    """The call or the catch. After a tap that meets nothing, catching has to wait."""

    async def carry_out(self, running: RunningMatch, player_id: int, seat: int) -> Shouted:
        view, now = running.update.hands[seat], running.clock.seconds()
        may_catch = now >= running.may_catch_from.get(seat, now)
        shouted = Shouted(is_safe=seat in view.public.called)
        if view.public.exposed or view.on_turn:
            shouted = await running.store.write_match(
                play.call_or_catch, running.match.id, player_id, may_catch=may_catch
            )
        if shouted == Shouted():
            if not may_catch:
                raise RefusedError(Snag.BUTTON_RESTS)
            running.may_catch_from[seat] = now + _CATCH_BACKOFF_SECONDS
        return shouted


@dataclass(frozen=True)
class Resign:
    leaves_cards_to_computer: bool = False

    async def carry_out(self, running: RunningMatch, player_id: int, seat: int) -> None:
        leave = play.let_computer_play if self.leaves_cards_to_computer else play.leave
        await running.store.write(leave, running.match.id, player_id)


@dataclass(frozen=True)
class ComeBack:
    """To a match that is adjourned."""

    async def carry_out(self, running: RunningMatch, player_id: int, seat: int) -> None:
        await running.store.write_match(play.come_back, running.match.id, player_id)


def _up_to_date(projection: Projection, made: ForTurn | ForHand) -> Holding:
    """So that a repeated or late tap never makes a second move."""
    holding = projection.holding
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
    elif not made.is_turn_shown:
        raise RefusedError(Snag.TURN_NOT_SHOWN)
    return holding


def _held(code: str, view: PlayerView) -> Card:
    try:
        card = parse_card(code)
    except MalformedError:
        raise IllegalMove(Reason.NOT_HELD) from None
    if card.held not in view.hand:
        raise IllegalMove(Reason.NOT_HELD)
    return card
