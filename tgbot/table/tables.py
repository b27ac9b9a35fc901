"""Keeps the screens of every open table in step with what has been committed."""

from dataclasses import replace
from functools import partial
from typing import Protocol

from ladder import play, players
from ladder.groups import GroupInfo
from ladder.matches import queries
from ladder.matches.models import Refusal, Status
from ladder.matches.views import MatchUpdate, MatchView, SeatView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import speak
from tgbot.routing.interactions import Command, Press
from tgbot.routing.services import Services
from tgbot.table.board import board
from tgbot.table.closing import Closing
from tgbot.table.drafts import Draft
from tgbot.table.live_table import LiveTable, TurnKey, board_key, group_panel_key, private_panel_key
from tgbot.table.lobby import lobby, waiting_panel
from tgbot.table.panel import Panel

ALWAYS_PRIVATE_LINK, THIS_TABLE_LINK = "private", "table"


class GroupPanelWatcher(Protocol):
    def __call__(self, match_id: int, player_id: int, *, is_shown: bool) -> None:
        """Telegram has accepted or refused a player's panel in the group."""


class Tables:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._tables: dict[int, LiveTable] = {}
        self.on_group_panel: GroupPanelWatcher = lambda match_id, player_id, *, is_shown: None
        self.moves_made = 0
        services.store.watch(MatchUpdate, self._show)
        services.store.watch(play.MatchEnded, self._close)
        services.store.watch(PlayerInfo, self._person_changed)
        services.store.watch(GroupInfo, self._group_changed)

    def __len__(self) -> int:
        return len(self._tables)

    async def load(self) -> None:
        """Open tables need no loading: each gets a fresh clock at start, and that shows it."""
        for ended in await self._services.store.read(play.endings_owed):
            self._close(ended)

    def find(self, match_id: int | None) -> LiveTable | None:
        return self._tables.get(match_id or 0)

    def get(self, match_id: int | None) -> LiveTable:
        if table := self.find(match_id):
            return table
        raise RefusedError(Refusal.MATCH_OVER)

    def pressed(self, press: Press, match_id: int) -> LiveTable:
        """The table of a button, noting that the player is there."""
        table = self.get(match_id)
        if table.match.seat_of(press.person.id):
            table.seen_at[press.person.id] = self._services.clock.now()
        return table

    async def meant_by(self, command: Command) -> list[LiveTable]:
        """In a group the table of that topic; in private all of the sender's."""
        store, match_ids = self._services.store, list[int | None]()
        if command.group:
            match_ids += [
                await store.read(queries.table_in, command.group.id, command.to.thread_id)
            ]
        elif command.person:
            match_ids += await store.read(queries.tables_of, command.person.id)
        return [table for table in map(self.find, match_ids) if table]

    async def reload(self, match_ids: list[int]) -> None:
        for update in await self._services.store.read(queries.updates, match_ids):
            if update.match.id in self._tables:
                self._show(update)

    def plays_in_private(self, table: LiveTable, person: PlayerInfo) -> bool:
        if table.match.is_always_private or self.has_private_panel(table, person):
            return True
        return person.reachable and (person.prefers_private or not self.allows_group_panels(table))

    def has_private_panel(self, table: LiveTable, person: PlayerInfo) -> bool:
        return private_panel_key(table.match.id, person.id) in self._services.live

    def allows_group_panels(self, table: LiveTable) -> bool:
        is_off = self._services.settings.ephemeral == "off"
        return not (is_off or table.match.is_always_private or table.lacks_ephemeral)

    def show_board(
        self, table: LiveTable, priority: Priority = Priority.MESSAGE, *, again: bool = False
    ) -> None:
        if to := table.board_address:
            self._services.live.show(
                board_key(table.match.id),
                to,
                partial(self._board, table),
                priority=priority,
                again=again,
                broadcast=table.update.is_broadcast,
                on_shown=partial(self._turn_shown, table, table.turn_key),
            )

    def show_panel(
        self,
        table: LiveTable,
        seat: SeatView,
        priority: Priority | None = None,
        *,
        again: bool = False,
    ) -> None:
        """Redraw a seat's panel wherever it is. One in the group exists only after a press."""
        person, live = seat.person, self._services.live
        if person is None:
            return
        is_dealt = table.match.status is Status.PLAYING
        if self.plays_in_private(table, person):
            if is_dealt or table.board_address is None:
                self.show_private_panel(table, seat, priority, again=again)
            return
        key = group_panel_key(table.match.id, person.id)
        if not table.match.is_playing(seat):
            live.remove(key)
        elif is_dealt and table.board_address and key in live:
            live.show(
                key,
                replace(table.board_address, viewer_id=person.telegram_id),
                partial(self._group_panel, table, seat.number, person),
                priority=self._priority(table, seat) if priority is None else priority,
                on_shown=partial(self._group_panel_shown, table, table.turn_key, seat, person),
                on_refused=partial(self._group_panel_refused, table, person),
            )

    def show_private_panel(
        self,
        table: LiveTable,
        seat: SeatView,
        priority: Priority | None = None,
        *,
        again: bool = False,
    ) -> None:
        """Redraw a seat's panel in its private chat, moving it there if need be."""
        person, match, live = seat.person, table.match, self._services.live
        if person is None or person.telegram_id is None:
            return
        live.remove(group_panel_key(match.id, person.id))
        is_new = again or not self.has_private_panel(table, person)
        live.show(
            private_panel_key(match.id, person.id),
            Address(person.telegram_id),
            partial(self._private_panel, table, seat.number, person),
            priority=self._priority(table, seat) if priority is None else priority,
            again=again,
            broadcast=is_new or table.update.is_broadcast,
            on_shown=partial(self._panel_shown, table, table.turn_key, seat),
            on_refused=partial(self._private_panel_refused, table, person),
        )

    def panel(self, table: LiveTable, seat: int, person: PlayerInfo) -> Panel:
        return Panel(
            table.match,
            table.update.hands[seat],
            table.drafts.get(person.id, Draft()),
            speak(person.language),
            table.deadline(self._services.clock.now()),
            asks_to_resign=person.id in table.resigning,
        )

    def _show(self, update: MatchUpdate) -> None:
        match, services = update.match, self._services
        table = self._tables.get(match.id)
        before = table.match if table else None
        if before and before.version > match.version:
            return
        if before and before.game:
            self.moves_made += match.turn - before.turn
        if match.is_over:
            self._tables.pop(match.id, None)
            if match.game is None:  # a match that was dealt gets its finale from `play`
                self._close(play.MatchEnded(match, []))
            return
        table = self._tables[match.id] = table or LiveTable(update, services.clock.now())
        key = table.turn_key
        table.advance(update)
        if before and before.status is Status.LOBBY:
            self._clear_empty_seats(before, match)
        if before and match.mover and _looks_the_same(before, match):
            self.show_panel(table, match.mover)
            return
        is_new = before is None or before.status is Status.LOBBY
        turn_came = before is not None and table.turn_key.turn != key.turn
        computer_moved = turn_came and before and before.mover and before.mover.level
        now = services.clock.now()
        for seat in match.seats:
            is_called = turn_came and seat is match.mover and table.is_away(seat, now)
            if not (computer_moved and self._can_wait(table, seat)):
                self.show_panel(table, seat, again=is_called)
        self.show_board(table, Priority.MESSAGE if is_new else Priority.BOARD)

    def _close(self, ended: play.MatchEnded) -> None:
        Closing(self._services, ended).show()

    def _clear_empty_seats(self, before: MatchView, match: MatchView) -> None:
        for seat in before.seats:
            if seat.person and not match.seat_of(seat.person.id):
                self._services.live.remove(group_panel_key(match.id, seat.person.id))
                self._services.live.remove(private_panel_key(match.id, seat.person.id))

    def _priority(self, table: LiveTable, seat: SeatView) -> Priority:
        mover = table.match.mover
        if mover is None or mover.number == seat.number:
            return Priority.MOVER
        return Priority.JUST_MOVED if seat.number in table.misleading else Priority.BYSTANDER

    def _can_wait(self, table: LiveTable, seat: SeatView) -> bool:
        """Whether a panel would spend the group's allowance on what the board says anyway."""
        if seat.person is None or self.plays_in_private(table, seat.person):
            return False
        is_counted = self._services.settings.ephemeral == "counted"
        return is_counted and self._priority(table, seat) is Priority.BYSTANDER

    def _board(self, table: LiveTable) -> Screen:
        match = table.match
        language = speak(match.group.language if match.group else None)
        if match.game is None:
            return lobby(match, table.page, language)
        return board(
            match,
            match.game,
            language,
            deadline=table.deadline(self._services.clock.now()),
            private_link=self._private_link(match),
            calls_mover=table.calls_mover,
        )

    def _group_panel(self, table: LiveTable, seat: int, person: PlayerInfo) -> Screen:
        return self.panel(table, seat, person).in_group(self._private_link(table.match))

    def _private_panel(self, table: LiveTable, seat: int, person: PlayerInfo) -> Screen:
        if table.match.game is not None:
            may_return = self.allows_group_panels(table)
            return self.panel(table, seat, person).in_private(may_return=may_return)
        language = speak(person.language)
        if table.board_address:
            return waiting_panel(table.match, language)
        return lobby(table.match, table.page, language)

    def _private_link(self, match: MatchView) -> str:
        return self._services.links.private_chat(ALWAYS_PRIVATE_LINK, match.id)

    def _turn_shown(self, table: LiveTable, key: TurnKey) -> None:
        if table.shown_at is None and key == table.turn_key:
            table.shown_at = self._services.clock.now()

    def _panel_shown(self, table: LiveTable, key: TurnKey, seat: SeatView) -> None:
        if key == table.turn_key:
            table.misleading.discard(seat.number)
        if table.match.mover and table.match.mover.number == seat.number:
            self._turn_shown(table, key)

    def _group_panel_shown(
        self, table: LiveTable, key: TurnKey, seat: SeatView, person: PlayerInfo
    ) -> None:
        self._panel_shown(table, key, seat)
        self.on_group_panel(table.match.id, person.id, is_shown=True)

    def _group_panel_refused(self, table: LiveTable, person: PlayerInfo) -> None:
        self.on_group_panel(table.match.id, person.id, is_shown=False)
        seat = table.match.seat_of(person.id)
        if seat and seat.person and seat.person.reachable and table.match.id in self._tables:
            self.show_private_panel(table, seat)

    def _private_panel_refused(self, table: LiveTable, person: PlayerInfo) -> None:
        services = self._services
        if not table.match.is_always_private:
            services.live.forget(private_panel_key(table.match.id, person.id))
        if person.reachable:
            services.store.write_later(players.update, person.id, reachable=False)

    def _person_changed(self, person: PlayerInfo) -> None:
        self._services.tasks.spawn(self._reload_tables_of(person.id))

    async def _reload_tables_of(self, player_id: int) -> None:
        store = self._services.store
        if match_ids := await store.read(queries.tables_of, player_id, left_too=True):
            await self.reload(match_ids)

    def _group_changed(self, group: GroupInfo) -> None:
        here = [
            i for i, t in self._tables.items() if t.match.group and t.match.group.id == group.id
        ]
        if here:
            self._services.tasks.spawn(self.reload(here))


def _looks_the_same(before: MatchView, after: MatchView) -> bool:
    """True after a secret draw or a restarted clock, which only the mover's panel may show."""

    def looks(match: MatchView) -> object:
        seats = [(seat.person, seat.level) for seat in match.seats]
        return match.game, match.group, match.turn_started_at, match.game_number, seats

    return looks(before) == looks(after)
