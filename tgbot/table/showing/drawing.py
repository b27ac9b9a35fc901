"""Which screen a table's message shows at this moment."""

from dataclasses import replace

from ladder.players import PlayerInfo
from tgbot.delivery.screens import Screen
from tgbot.language import Language, speak
from tgbot.routing.services import Services
from tgbot.table.screens.board import board
from tgbot.table.screens.lobby import guest_lobby, lobby, waiting_panel
from tgbot.table.screens.panels.hand_panel import hand_panel
from tgbot.table.screens.panels.turn_panel import Panel
from tgbot.table.screens.resting import resting_board, resting_panel
from tgbot.table.showing.chat_table import ChatTable
from tgbot.table.showing.placement import ALWAYS_PRIVATE_LINK, Place, Placement
from tgbot.wording.names import language_at


class Drawing:
    def __init__(self, services: Services, placement: Placement) -> None:
        self._services = services
        self._placement = placement

    def board(self, table: ChatTable) -> Screen:
        language = speak(table.match.group.language if table.match.group else None)
        screen, links = self._board(table, language), self._services.table_links
        return links.with_way_in(screen, table.match.id, language, in_private=False)

    def private_panel(self, table: ChatTable, seat: int, person: PlayerInfo) -> Screen:
        screen, links = self._private_panel(table, seat, person), self._services.table_links
        return links.with_way_in(screen, table.match.id, speak(person.language), in_private=True)

    def _board(self, table: ChatTable, language: Language) -> Screen:
        match = table.match
        if match.game is None:
            screen = lobby(match, table.page, language, table.options_page)
            return replace(screen, is_invitation=True)
        screen = board(
            match,
            match.game,
            language,
            deadline=table.deadline(self._services.clock.now()),
            private_link=self._services.links.private_chat(ALWAYS_PRIVATE_LINK, match.id),
            mentions_mover=table.asked.mentions_mover,
            points_to_hand=self._mover_may_lack_hand(table),
            explains_panels=match.turn < table.explains_until_turn,
        )
        if table.rested_at and not match.adjourned_until:
            return resting_board(match, table.rested_at, screen.keyboard, language)
        # A game against computers is no reason to disturb the group.
        return replace(screen, is_silent=True) if match.has_one_person else screen

    def group_panel(self, table: ChatTable, seat: int, person: PlayerInfo) -> Screen:
        if table.rests_for(person):
            language, links = speak(person.language), self._services.table_links
            screen = resting_panel(table.match, language, in_private=False)
            return links.with_way_in(screen, table.match.id, language, in_private=False)
        panel = self._panel(table, seat, person)
        return hand_panel(panel) if self._placement.board_owns_turn else panel.in_group()

    def _private_panel(self, table: ChatTable, seat: int, person: PlayerInfo) -> Screen:
        if table.rests_for(person):
            return resting_panel(table.match, speak(person.language), in_private=True)
        if table.match.game is not None:
            return self._panel(table, seat, person).in_private(
                table.deadline(self._services.clock.now()),
                may_return=self._placement.allows_group_panels(table),
            )
        language = speak(person.language)
        if table.board_address:
            return waiting_panel(table.match, language)
        if person.id != table.match.host_id:
            return guest_lobby(table.match, language)
        return lobby(table.match, table.page, language, table.options_page)

    def _panel(self, table: ChatTable, seat: int, person: PlayerInfo) -> Panel:
        projection, visitor = table.seats[seat], table.visitor(person)
        return Panel(
            projection,
            language_at(table.match, speak(person.language)),
            asks_to_resign=visitor.is_resigning,
            unfolded_hand=visitor.unfolded_hand,
        )

    def _mover_may_lack_hand(self, table: ChatTable) -> bool:
        mover = table.match.mover
        if mover is None or mover.level or mover.person is None or table.rests_for(mover.person):
            return False
        place = self._placement.of(table, mover.person)
        if place is Place.NOWHERE:
            return not table.visitor(mover.person).is_opening_hand
        return place is Place.GROUP and table.asked.mentions_mover
