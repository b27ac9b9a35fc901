"""Decides which of a table's screens a change makes stale, and says when a turn is shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from core import choices
from ladder.matches import private_panels
from ladder.matches.models import Departure, Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.players import PlayerInfo
from tgbot.delivery.outbox import Address, Priority
from tgbot.matches.projections import Holding, Projection
from tgbot.matches.running_match import LATE_START
from tgbot.routing.limits import RateLimit
from tgbot.routing.services import Services
from tgbot.table.showing.chat_table import (
    Asked,
    ChatTable,
    board_key,
    group_panel_key,
    private_panel_key,
)
from tgbot.table.showing.drawing import Drawing
from tgbot.table.showing.placement import Place, Placement

# With a clock this long, nobody sits and watches the board.
_SLOW_CLOCK_SECONDS = 600
_RESTING_BOARD_LASTS = timedelta(minutes=1)
# Each rest costs a group two edits, so one who keeps coming and going gets both front ends.
_RESTS_PER_MINUTE = 3


@dataclass(frozen=True)
class BoardShown:
    table: ChatTable


@dataclass(frozen=True)
class GroupPanelAnswered:
    """Telegram has taken a player's panel in the group, or refused it."""

    table: ChatTable
    person: PlayerInfo
    is_shown: bool


class Redrawing:
    def __init__(
        self, services: Services, placement: Placement, is_open: Callable[[int], bool]
    ) -> None:
        self._services = services
        self._live = services.live
        self._placement = placement
        self._drawing = Drawing(services, placement)
        self._is_open = is_open
        self._rests = RateLimit(_RESTS_PER_MINUTE, services.clock)

    def show_board(self, table: ChatTable, *, again: bool = False, broadcast: bool = False) -> None:
        if to := table.board_address:
            done = partial(self._board_done, table, table.asked)
            self._live.show(
                board_key(table.match.id),
                to,
                partial(self._drawing.board, table),
                priority=self._priority_of_board(table),
                again=again,
                broadcast=broadcast,
                on_shown=done,
                on_refused=done,
            )

    def show_panel(
        self,
        table: ChatTable,
        seat: SeatView,
        priority: Priority | None = None,
        *,
        again: bool = False,
        broadcast: bool = False,
    ) -> None:
        """Redraw a seat's panel wherever it is."""
        person, match = seat.person, table.match
        place = self._placement.of(table, person)
        if place is Place.PRIVATE:
            if match.status is Status.PLAYING or table.board_address is None:
                self.show_private_panel(table, seat, priority, again=again, broadcast=broadcast)
        elif place is Place.GROUP and person and table.board_address:
            key = group_panel_key(match.id, person.id)
            if not match.is_playing(seat) and seat.departure is not Departure.REMOVED:
                self._live.remove(key)
            elif match.status is Status.PLAYING:
                self._live.show(
                    key,
                    replace(table.board_address, viewer_id=person.telegram_id),
                    partial(self._drawing.group_panel, table, seat.number, person),
                    priority=self._priority_in_group(table, seat) if priority is None else priority,
                    on_shown=partial(self._group_panel_shown, table, table.asked, seat, person),
                    on_refused=partial(self._group_panel_refused, table, person),
                )

    def show_private_panel(
        self,
        table: ChatTable,
        seat: SeatView,
        priority: Priority | None = None,
        *,
        again: bool = False,
        broadcast: bool = False,
    ) -> None:
        """Redraw a seat's panel in its private chat, moving it there if need be."""
        person, match = seat.person, table.match
        if person is None or person.telegram_id is None:
            return
        self._live.remove(group_panel_key(match.id, person.id))
        is_new = not self._placement.has_private_panel(table, person)
        if is_new and not (seat.in_private or match.is_always_private):
            store = self._services.store
            store.write_later(private_panels.note, match.id, person.id, in_private=True)
        usual = Priority.PROMPT if table.is_mover(seat) else Priority.MESSAGE
        self._live.show(
            private_panel_key(match.id, person.id),
            Address(person.telegram_id),
            partial(self._drawing.private_panel, table, seat.number, person),
            priority=usual if priority is None else priority,
            again=again,
            broadcast=is_new or again or broadcast,
            on_shown=partial(self._panel_done, table, table.asked, seat),
            on_refused=partial(self._private_panel_refused, table, table.asked, seat, person),
        )

    def check_arrival(self, table: ChatTable) -> None:
        """Start the clock once the player to move has all that they need."""
        mover, asked = table.match.mover, table.asked
        if mover is None or not self._services.share.has(self.chat_of_mover(table)):
            return
        person = None if mover.level else mover.person
        if table.rests_for(person) if person else table.rests:
            return
        place = self._placement.of(table, person)
        has_hand = asked.is_on_panel or place is Place.NOWHERE
        has_turn = asked.is_on_board or place is Place.PRIVATE or table.board_address is None
        if has_hand and has_turn and not (person and table.visitor(person).is_opening_hand):
            table.running.was_shown(asked.prompt, in_chat=True)

    def chat_of_mover(self, table: ChatTable) -> int | None:
        mover = table.match.mover
        person = mover.person if mover and not mover.level else None
        is_private = self._placement.of(table, person) is Place.PRIVATE
        return person.telegram_id if person and is_private else table.match.home_chat

    def after_clock_start(self, table: ChatTable, before: MatchView) -> None:
        """A board that started the clock has named its end. Another worker's could not."""
        match = table.match
        is_late = _started_late(before, match) and not table.rests
        if is_late and self.chat_of_mover(table) != match.home_chat:
            self.show_board(table, broadcast=True)

    def after_public_change(self, table: ChatTable, before: MatchView) -> None:
        match = table.match
        if before.status is Status.LOBBY:
            self._clear_empty_seats(table, before)
            if match.game and table.board_address and self._placement.board_owns_turn:
                self._services.outbox.rush(table.board_address.chat_id)  # for the first hands
        if match.prompt != table.asked.prompt:
            table.asked = table.asked.again(match.prompt, is_same_turn=_is_same_turn(before, match))
        if self._is_board_due(table):
            self.show_board(table, broadcast=table.public.is_broadcast)

    def after_seat_change(self, player_id: int, table: ChatTable, projection: Projection) -> None:
        seat = projection.match.seat_of(player_id)
        if seat is None or projection.match.is_over:
            return
        before, table.seats[seat.number] = table.seats.get(seat.number), projection
        is_seated_as_before = (
            before
            and before.holding
            and before.match.is_playing(before.match.seats[seat.number])
            == table.match.is_playing(seat)
        )
        if is_seated_as_before and (table.rests_for(seat.person) or _is_nudge(before, projection)):
            return
        is_in_group = self._placement.of(table, seat.person) is Place.GROUP
        if before and projection.is_clock_start:
            is_outdated = _started_late(before.match, projection.match) and not is_in_group
            if is_outdated and not table.is_mover(seat):
                self.show_panel(table, seat, Priority.REFRESH, broadcast=True)
            return
        if table.is_mover(seat) or not is_in_group or _hand_changed(before, projection, seat):
            is_call = before is not None and _is_friendly_deal(before.match, projection.match)
            self.show_panel(table, seat, again=is_call, broadcast=projection.is_broadcast)
        if table.is_mover(seat) and before and self._needs_a_sound(table, seat, before.match):
            table.asked.has_sounded = True
            self._call(table, seat)

    def _is_board_due(self, table: ChatTable) -> bool:
        """While all are at the live table, it is drawn only now and then."""
        now, rested_at = self._services.clock.now(), table.rested_at
        if not table.rests:
            table.rested_at = None
        elif rested_at is None or abs(now - rested_at) >= _RESTING_BOARD_LASTS:
            table.rested_at = now
        else:
            return False
        return True

    def after_attention_change(self, table: ChatTable, player_id: int) -> None:
        seat = table.match.seat_of(player_id)
        if seat is None or seat.person is None or table.match.game is None:
            return
        visitor, has_left = (
            table.visitor(seat.person),
            player_id not in table.running.attendance,
        )
        visitor.has_left_live_table = has_left
        is_in_group = self._placement.of(table, seat.person) is Place.GROUP
        visitor.uses_both = is_in_group and not has_left and self._rests.excess(player_id) > 0
        self._show_anew(table, seat)
        if has_left and table.is_mover(seat) and not table.asked.has_sounded:
            table.asked.has_sounded = True
            self._call(table, seat)

    def stop_resting(self, table: ChatTable, seat: SeatView) -> None:
        if seat.person and table.rests_for(seat.person):
            table.visitor(seat.person).uses_both = True
            self._show_anew(table, seat)

    def _show_anew(self, table: ChatTable, seat: SeatView) -> None:
        """That player's screens begin or cease to rest. What they showed meanwhile was no turn."""
        was_resting = table.rested_at is not None
        if was_resting or table.is_mover(seat):
            table.asked = replace(Asked(table.asked.prompt), has_sounded=table.asked.has_sounded)
        if self._is_board_due(table):
            self.show_board(table)
        self.show_panel(table, seat)

    def nudge(self, table: ChatTable) -> None:
        match = table.match
        if match.adjourned_until:
            for seat in match.seats:
                if seat.is_away:
                    self._call(table, seat)
        elif (mover := match.mover) and not mover.level:
            # A page stays visible on a desk that its player has left.
            may_have_left = mover.timeouts or match.turn_seconds >= _SLOW_CLOCK_SECONDS
            if may_have_left:
                self.stop_resting(table, mover)
            is_private = self._placement.of(table, mover.person) is Place.PRIVATE
            if not (is_private and table.asked.has_sounded):
                # Reminders of idle players must not hold up the deal at other tables.
                self._call(table, mover, Priority.NEWS)

    def _call(self, table: ChatTable, seat: SeatView, priority: Priority | None = None) -> None:
        """Make a sound for that player."""
        if seat.level or seat.person is None or table.rests_for(seat.person):
            return
        table.visitor(seat.person).has_left_live_table = False
        if self._placement.of(table, seat.person) is Place.PRIVATE:
            self.show_private_panel(table, seat, priority, again=True)
        else:
            table.asked.mentions_mover = not table.match.adjourned_until
            self.show_board(table, again=True, broadcast=True)

    def _needs_a_sound(self, table: ChatTable, mover: SeatView, before: MatchView) -> bool:
        person, match = mover.person, table.match
        moves_again = before.mover is not None and before.mover.number == mover.number
        if person is None or before.turn == match.turn or match.adjourned_until:
            return False
        if table.visitor(person).has_left_live_table:
            return True
        if match.turn_seconds >= _SLOW_CLOCK_SECONDS and match.kind is not Kind.PRACTICE:
            return not moves_again
        is_private = self._placement.of(table, person) is Place.PRIVATE
        return is_private and table.is_away(person, self._services.clock.now())

    def _clear_empty_seats(self, table: ChatTable, before: MatchView) -> None:
        for seat in before.seats:
            if seat.person and not table.match.seat_of(seat.person.id):
                self._live.remove(group_panel_key(before.id, seat.person.id))
                self._live.remove(private_panel_key(before.id, seat.person.id))

    def change_kind_of_panels(self, table: ChatTable) -> None:
        match = table.match
        places = [self._placement.of(table, seat.person) for seat in match.seats]
        if match.game and Place.GROUP in places:
            table.explains_until_turn = 0
            if self._placement.board_owns_turn:
                table.explains_until_turn = match.turn + 2 * len(match.seats)
                table.running.was_lost()
            for seat in match.seats:
                self.show_panel(table, seat)

    def _priority_of_board(self, table: ChatTable) -> Priority:
        mover = table.match.mover
        if mover is None or table.asked.is_on_board:
            return Priority.MESSAGE
        if table.rests or table.rests_for(mover.person):
            return Priority.REFRESH if table.rests else Priority.LIVE_TURN
        is_first = table.match.turn == 1
        if mover.level and not is_first and any(v.is_opening_hand for v in table.visitors.values()):
            return Priority.MESSAGE  # or a row of computers would use up the press's few seconds
        is_awaited = mover.level or self._placement.of(table, mover.person) is not Place.PRIVATE
        return Priority.TURN if is_first or is_awaited else Priority.MESSAGE

    def _priority_in_group(self, table: ChatTable, seat: SeatView) -> Priority:
        if not self._placement.board_owns_turn:
            return Priority.PROMPT
        holding = table.seats[seat.number].holding
        can_wait = table.asked.is_on_panel and holding and _can_play_drawn_card_unseen(holding)
        if table.is_mover(seat) and not can_wait:
            return Priority.PROMPT
        return Priority.MESSAGE if table.match.turn == 1 else Priority.REFRESH

    def _board_done(self, table: ChatTable, asked: Asked) -> None:
        asked.is_on_board = True
        self._placement.note_board(table)
        self.check_arrival(table)
        self._services.events.publish(BoardShown(table))

    def _panel_done(self, table: ChatTable, asked: Asked, seat: SeatView) -> None:
        if table.is_mover(seat):
            asked.is_on_panel = True
            self.check_arrival(table)

    def _group_panel_shown(
        self, table: ChatTable, asked: Asked, seat: SeatView, person: PlayerInfo
    ) -> None:
        self._panel_done(table, asked, seat)
        self._services.events.publish(GroupPanelAnswered(table, person, is_shown=True))

    def _group_panel_refused(self, table: ChatTable, person: PlayerInfo) -> None:
        self._services.events.publish(GroupPanelAnswered(table, person, is_shown=False))
        seat = table.match.seat_of(person.id)
        if seat and seat.person and seat.person.reachable and self._is_open(table.match.id):
            self.show_private_panel(table, seat)
        self.check_arrival(table)

    def _private_panel_refused(
        self, table: ChatTable, asked: Asked, seat: SeatView, person: PlayerInfo
    ) -> None:
        if not table.match.is_always_private:
            self._live.forget(private_panel_key(table.match.id, person.id))
        self._panel_done(table, asked, seat)


def _is_nudge(before: Projection | None, after: Projection) -> bool:
    """It changes no panel, and a redraw would still take its turn among the broadcasts."""
    if before is None or after.match.nudges <= before.match.nudges:
        return False
    return before == replace(after, match=replace(after.match, nudges=before.match.nudges))


def _is_friendly_deal(before: MatchView, after: MatchView) -> bool:
    """Its players wait in another chat, where an edit of their panel would not reach them."""
    return after.kind is Kind.FRIENDLY and before.game is None and after.game is not None


def _is_same_turn(before: MatchView, after: MatchView) -> bool:
    movers = before.mover, after.mover
    return before.turn == after.turn and len({seat and seat.number for seat in movers}) == 1


def _started_late(before: MatchView, after: MatchView) -> bool:
    return bool(
        before.clock and after.clock and after.clock.since - before.clock.since >= LATE_START
    )


def _hand_changed(before: Projection | None, after: Projection, seat: SeatView) -> bool:
    """Whether a panel in the group, which shows nothing of the table, may look different."""

    def looks(projection: Projection) -> object:
        match, holding = projection.match, projection.holding
        if holding is None:
            return None
        view, own = holding.view, match.seats[seat.number]
        has_a_move = view.on_turn or choices.can_play_late_four(view)
        return (
            view.hand,
            has_a_move and projection.turn,
            holding.draft,
            own,
            match.is_playing(own),
            match.group,
        )

    return before is None or looks(before) != looks(after)


def _can_play_drawn_card_unseen(holding: Holding) -> bool:
    """The toast has named it, and `Play` and `Pass` are on the panel already."""
    view = holding.view
    role = view.public.table.roles[view.drawn] if view.drawn else None
    return role is not None and not (role.asks or role.stands_in)
