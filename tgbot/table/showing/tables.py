"""Subscribes to the running matches that have a screen in one of our chats."""

from collections.abc import Callable
from functools import partial

from ladder import engagements
from ladder.matches import queries, reloading
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from ladder.shards import Shards
from ladder.unreadable import UnreadableError
from tgbot.delivery.chat_events import ChatPaused
from tgbot.delivery.ephemeral import CostChanged
from tgbot.matches.attendance import AttentionChanged
from tgbot.matches.projections import Projection
from tgbot.matches.running_match import RunningMatch
from tgbot.matches.running_matches import MatchSeen, RunningMatches
from tgbot.routing.interactions import Command, Press
from tgbot.routing.services import Services
from tgbot.runtime.share import ShardsGained, ShardsLost
from tgbot.table.showing.chat_table import (
    Asked,
    ChatTable,
)
from tgbot.table.showing.closing import Closing
from tgbot.table.showing.placement import Placement
from tgbot.table.showing.redrawing import Redrawing


class Tables:
    """The chat as a client of the running matches."""

    def __init__(self, services: Services, matches: RunningMatches) -> None:
        self._services = services
        self._matches = matches
        self.placement = Placement(services)
        self.redrawing = Redrawing(services, self.placement, lambda id_: id_ in self._tables)
        self._tables: dict[int, ChatTable] = {}
        services.events.on(MatchSeen, self._subscribe_if_ours)
        services.events.on(ShardsLost, self._let_go)
        services.events.on(AttentionChanged, self._follow_attention)
        services.events.on(ChatPaused, self._stop_clocks_in)
        services.events.on(CostChanged, self._change_kind_of_panels)
        services.events.on(ShardsGained, lambda gained: self._take_over(gained.shards))

    def __len__(self) -> int:
        return len(self._tables)

    def find(self, match_id: int | None) -> ChatTable | None:
        return self._tables.get(match_id or 0)

    def get(self, match_id: int | None) -> ChatTable:
        return self._tables[self._matches.get(match_id or 0).match.id]

    def pressed(self, press: Press, match_id: int) -> ChatTable:
        """The table of a button, noting that the player is there."""
        table = self.get(match_id)
        if seat := table.match.seat_of(press.person.id):
            visitor = table.visitor(press.person)
            visitor.seen_at, visitor.has_left_live_table = self._services.clock.now(), False
            self.redrawing.stop_resting(table, seat)
        return table

    async def look_in(self, match_ids: list[int]) -> None:
        """Bring these up to date, whoever's they are. Raises `UnreadableError` if none can be."""
        damage = None
        for match_id in match_ids:
            table = self.find(match_id)
            if table is None or not self._has_chat_of(table.match):
                try:
                    running = await self._matches.look_up(match_id)
                except UnreadableError as error:
                    damage = damage or error
                else:
                    if not running.match.is_over:
                        self._subscribe(running)
        if damage and not any(map(self.find, match_ids)):
            raise damage

    async def meant_by(self, command: Command) -> list[ChatTable]:
        match_ids = await self.ids_meant_by(command)
        await self.look_in(match_ids)
        return [table for table in map(self.find, match_ids) if table]

    async def ids_meant_by(self, command: Command) -> list[int]:
        """In a group the boards of that topic; in private all of the sender's."""
        read = self._services.store.read
        if command.group:
            return await read(queries.boards_in, command.group.id, command.to.thread_id)
        return await self.seats_of(command.person)

    async def seats_of(self, person: PlayerInfo | None) -> list[int]:
        read = self._services.store.read
        return list(await read(engagements.seats_of, person.id)) if person else []

    def _subscribe_if_ours(self, seen: MatchSeen) -> None:
        if self._has_chat_of(seen.running.match):
            self._subscribe(seen.running)

    def _subscribe(self, running: RunningMatch) -> None:
        if running.match.id not in self._tables:
            now, public = self._services.clock.now(), running.projection(None)
            table = ChatTable(running, public, now, Asked(public.match.prompt))
            self._tables[running.match.id] = table
            self.placement.note_board(table)
            self._subscribe_as(table, None, self._show_public)

    def _subscribe_as(
        self, table: ChatTable, player_id: int | None, show: Callable[[ChatTable, Projection], None]
    ) -> None:
        listener = partial(show, table)
        subscription = table.running.subscribe(player_id, listener, with_addresses=True)
        table.subscriptions[player_id] = subscription

    def _show_public(self, table: ChatTable, public: Projection) -> None:
        before, match = table.match, public.match
        if public.ending:
            self._tables.pop(match.id, None)
            Closing(self._services, public.ending).show()
        if match.is_over:
            return
        table.public = public
        if public.is_clock_start:
            self.redrawing.after_clock_start(table, before)
            return
        self.redrawing.after_public_change(table, before)
        for seat in match.in_order_of_play():
            if seat.person and seat.person.id not in table.subscriptions:
                show = partial(self.redrawing.after_seat_change, seat.person.id)
                self._subscribe_as(table, seat.person.id, show)
        if match.nudges > before.nudges:
            self.redrawing.nudge(table)
        self.redrawing.check_arrival(table)

    def _has_chat_of(self, match: MatchView) -> bool:
        return any(map(self._services.share.has, match.chats))

    def _let_go(self, _: ShardsLost) -> None:
        for table in [each for each in self._tables.values() if not self._has_chat_of(each.match)]:
            del self._tables[table.match.id]
            for subscription in table.subscriptions.values():
                self._matches.unsubscribe(table.running, subscription)

    def _stop_clocks_in(self, paused: ChatPaused) -> None:
        for table in self._tables.values():
            if self.redrawing.chat_of_mover(table) == paused.chat_id:
                table.running.was_lost()

    async def _take_over(self, gained: Shards) -> None:
        """A table that was followed for another of its chats has drawn nothing in these."""
        match_ids = await self._services.store.read(reloading.open_ids, gained)
        known = [table for table in map(self.find, match_ids) if table]
        await self._matches.load(match_ids)
        for running in filter(None, map(self._matches.find, match_ids)):
            self._subscribe(running)
        for table in (each for each in known if self.find(each.match.id)):
            self.redrawing.show_board(table, broadcast=True)
            for seat in table.match.seats:
                self.redrawing.show_panel(table, seat, broadcast=True)
        for table in filter(None, map(self.find, match_ids)):
            if table.match.adjourned_until:  # its last worker may not have called the players
                self.redrawing.nudge(table)

    def _follow_attention(self, changed: AttentionChanged) -> None:
        if table := self.find(changed.match_id):
            self.redrawing.after_attention_change(table, changed.player_id)

    def _change_kind_of_panels(self, _: CostChanged) -> None:
        for table in self._tables.values():
            self.redrawing.change_kind_of_panels(table)
