"""Keeps the screens of every open table in step with its match, and says when a turn is shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core import choices
from ladder import play
from ladder.matches import private_panels, queries
from ladder.matches.models import Departure, Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.players import PlayerInfo
from ladder.shards import Shards, shard_of
from tgbot.delivery.outbox import Address, Priority
from tgbot.matches.open_matches import OpenMatches
from tgbot.matches.projections import Holding, Projection
from tgbot.routing.interactions import Command, Press
from tgbot.routing.services import Services
from tgbot.table.closing import Closing
from tgbot.table.drawing import Drawing
from tgbot.table.live_table import Asked, LiveTable, board_key, group_panel_key, private_panel_key
from tgbot.table.placement import Place, Placement

# With a clock this long, nobody sits and watches the board.
_SLOW_CLOCK_SECONDS = 600


class Tables:
    def __init__(self, services: Services, matches: OpenMatches) -> None:
        self._services = services
        self._matches = matches
        self._live = services.live
        self.placement = Placement(services)
        self._drawing = Drawing(services, self.placement)
        self._tables: dict[int, LiveTable] = {}
        self.on_board_shown: Callable[[LiveTable], object] = lambda table: None
        self.on_group_panel: Callable[[LiveTable, PlayerInfo, bool], object] = lambda *_: None
        """Told whether Telegram accepted a player's panel in the group."""
        matches.viewers.append(self._show)
        matches.on_let_go = lambda match_id: self._tables.pop(match_id, None)
        services.share.on_gain.append(self._redraw_group_panels)
        services.outbox.ephemeral.on_change.append(self._change_kind_of_panels)

    def __len__(self) -> int:
        return len(self._tables)

    def find(self, match_id: int | None) -> LiveTable | None:
        return self._tables.get(match_id or 0)

    def get(self, match_id: int | None) -> LiveTable:
        return self._tables[self._matches.get(match_id or 0).match.id]

    def pressed(self, press: Press, match_id: int) -> LiveTable:
        """The table of a button, noting that the player is there."""
        table = self.get(match_id)
        if table.match.seat_of(press.person.id):
            table.visitor(press.person).seen_at = self._services.clock.now()
        return table

    async def meant_by(self, command: Command) -> list[LiveTable]:
        match_ids = await self.ids_meant_by(command)
        await self._matches.look_in(match_ids)
        return [table for table in map(self.find, match_ids) if table]

    async def ids_meant_by(self, command: Command) -> list[int]:
        """In a group the boards of that topic; in private all of the sender's."""
        read = self._services.store.read
        if command.group:
            return await read(queries.boards_in, command.group.id, command.to.thread_id)
        return await read(queries.tables_of, command.person.id) if command.person else []

    def show_board(self, table: LiveTable, *, again: bool = False, broadcast: bool = False) -> None:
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
        table: LiveTable,
        seat: SeatView,
        priority: Priority | None = None,
        *,
        again: bool = False,
        broadcast: bool = False,
    ) -> None:
        """Redraw a seat's panel wherever it is."""
        person, match = seat.person, table.match
        place = self.placement.of(table, person)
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
        table: LiveTable,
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
        is_new = not self.placement.has_private_panel(table, person)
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

    def call_mover(self, table: LiveTable) -> None:
        """Make a sound for the player to move."""
        mover = table.match.mover
        if mover is None or mover.level or mover.person is None:
            return
        if self.placement.of(table, mover.person) is Place.PRIVATE:
            self.show_private_panel(table, mover, again=True)
        else:
            table.asked.mentions_mover = True
            self.show_board(table, again=True, broadcast=True)

    def check_arrival(self, table: LiveTable) -> None:
        """Start the clock if the player to move has all that they need of our own chats."""
        mover, asked = table.match.mover, table.asked
        if mover is None or asked.has_arrived:
            return
        person = None if mover.level else mover.person
        place, board = self.placement.of(table, person), table.board_address
        if person and place is Place.PRIVATE:
            is_waiting = self._services.share.has(person.telegram_id) and not asked.is_on_panel
        else:
            is_shown = asked.is_on_board and (asked.is_on_panel or place is Place.NOWHERE)
            is_waiting = bool(board and self._services.share.has(board.chat_id) and not is_shown)
        if not (is_waiting or (person and table.visitor(person).is_opening_hand)):
            asked.has_arrived = True
            asked.clock_from = asked.clock_from or self._services.clock.now()
            self._matches.prompt_arrived(table.match.id, asked.prompt)

    def _show(self, seat: int | None, projection: Projection) -> None:
        if seat is None:
            self._show_public(projection)
        elif table := self.find(projection.match.id):
            self._show_seat(table, seat, projection)

    def _show_public(self, public: Projection) -> None:
        match, table = public.match, self.find(public.match.id)
        if match.is_over:
            self._tables.pop(match.id, None)
            if match.game is None:  # a match that was dealt gets its ending from `play`
                Closing(self._services, play.MatchEnded(match, [])).show()
            return
        if table is None:
            now = self._services.clock.now()
            table = self._tables[match.id] = LiveTable(public, now, Asked(public.prompt))
            self.placement.note_board(table)
        before, table.public = table.match, public
        if before.status is Status.LOBBY:
            self._clear_empty_seats(before, match)
            if match.game and table.board_address and self.placement.board_owns_turn:
                self._services.outbox.rush(table.board_address.chat_id)  # for the first hands
        if public.prompt != table.asked.prompt:
            table.asked = Asked(public.prompt)
        self.show_board(table, broadcast=public.is_broadcast)

    def _show_seat(self, table: LiveTable, number: int, projection: Projection) -> None:
        before, table.seats[number] = table.seats.get(number), projection
        seat = table.match.seats[number]
        is_in_group = self.placement.of(table, seat.person) is Place.GROUP
        if table.is_mover(seat) or not is_in_group or _hand_changed(before, projection, seat):
            self.show_panel(table, seat, broadcast=projection.is_broadcast)
        if table.is_mover(seat):
            if before and self._needs_a_sound(table, seat, before.match):
                self.call_mover(table)
            self.check_arrival(table)

    def _needs_a_sound(self, table: LiveTable, mover: SeatView, before: MatchView) -> bool:
        person, match = mover.person, table.match
        moves_again = before.mover is not None and before.mover.number == mover.number
        if person is None or before.turn == match.turn:
            return False
        if match.turn_seconds >= _SLOW_CLOCK_SECONDS and match.kind is not Kind.PRACTICE:
            return not moves_again
        is_private = self.placement.of(table, person) is Place.PRIVATE
        return is_private and table.is_away(person, self._services.clock.now())

    def _clear_empty_seats(self, before: MatchView, match: MatchView) -> None:
        for seat in before.seats:
            if seat.person and not match.seat_of(seat.person.id):
                self._live.remove(group_panel_key(match.id, seat.person.id))
                self._live.remove(private_panel_key(match.id, seat.person.id))

    async def _redraw_group_panels(self, gained: Shards) -> None:
        """A table that was followed for a private panel has drawn none of these."""
        for table in self._tables.values():
            if (board := table.board_address) and shard_of(board.chat_id) in gained:
                for seat in table.match.seats:
                    if self.placement.of(table, seat.person) is Place.GROUP:
                        self.show_panel(table, seat)

    def _change_kind_of_panels(self) -> None:
        for table in self._tables.values():
            match = table.match
            places = [self.placement.of(table, seat.person) for seat in match.seats]
            if match.game and Place.GROUP in places:
                table.explains_until_turn = 0
                if self.placement.board_owns_turn:
                    table.explains_until_turn = match.turn + 2 * len(match.seats)
                    self._matches.prompt_again(match.id)
                for seat in match.seats:
                    self.show_panel(table, seat)

    def _priority_of_board(self, table: LiveTable) -> Priority:
        mover = table.match.mover
        if mover is None or table.asked.is_on_board:
            return Priority.MESSAGE
        is_first = table.match.turn == 1
        if mover.level and not is_first and any(v.is_opening_hand for v in table.visitors.values()):
            return Priority.MESSAGE  # or a row of computers would use up the press's few seconds
        is_awaited = mover.level or self.placement.of(table, mover.person) is not Place.PRIVATE
        return Priority.TURN if is_first or is_awaited else Priority.MESSAGE

    def _priority_in_group(self, table: LiveTable, seat: SeatView) -> Priority:
        if not self.placement.board_owns_turn:
            return Priority.PROMPT
        holding = table.seats[seat.number].holding
        can_wait = table.asked.is_on_panel and holding and _can_play_drawn_card_unseen(holding)
        if table.is_mover(seat) and not can_wait:
            return Priority.PROMPT
        return Priority.MESSAGE if table.match.turn == 1 else Priority.REFRESH

    def _board_done(self, table: LiveTable, asked: Asked) -> None:
        asked.is_on_board = True
        self.placement.note_board(table)
        self.check_arrival(table)
        self.on_board_shown(table)

    def _panel_done(self, table: LiveTable, asked: Asked, seat: SeatView) -> None:
        if table.is_mover(seat):
            asked.is_on_panel = True
            self.check_arrival(table)

    def _group_panel_shown(
        self, table: LiveTable, asked: Asked, seat: SeatView, person: PlayerInfo
    ) -> None:
        self._panel_done(table, asked, seat)
        self.on_group_panel(table, person, True)

    def _group_panel_refused(self, table: LiveTable, person: PlayerInfo) -> None:
        self.on_group_panel(table, person, False)
        seat = table.match.seat_of(person.id)
        if seat and seat.person and seat.person.reachable and self.find(table.match.id):
            self.show_private_panel(table, seat)
        self.check_arrival(table)

    def _private_panel_refused(
        self, table: LiveTable, asked: Asked, seat: SeatView, person: PlayerInfo
    ) -> None:
        if not table.match.is_always_private:
            self._live.forget(private_panel_key(table.match.id, person.id))
        self._panel_done(table, asked, seat)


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
