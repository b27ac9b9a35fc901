"""Where a player's panel is."""

from enum import Enum, auto

from ladder.players import PlayerInfo
from tgbot.routing.services import Services
from tgbot.table.showing.chat_table import ChatTable, board_key, group_panel_key, private_panel_key

ALWAYS_PRIVATE_LINK, THIS_TABLE_LINK = "private", "table"
_MESSAGES_TO_A_SCREEN = 6
_SUPERGROUP_IDS_BELOW = -(10**12)


class Place(Enum):
    PRIVATE = auto()
    GROUP = auto()
    NOWHERE = auto()
    """The player has no panel yet, since one in the group opens only on a press."""


class Placement:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._live = services.live

    @property
    def board_owns_turn(self) -> bool:
        """Where ephemeral calls count, a panel in the group cannot keep up with the turn."""
        return self._services.outbox.ephemeral.is_counted

    def of(self, table: ChatTable, person: PlayerInfo | None) -> Place:
        if person is None or person.telegram_id is None:
            return Place.NOWHERE
        seat = table.match.seat_of(person.id)
        if (seat and table.match.is_private_for(seat)) or self.has_private_panel(table, person):
            return Place.PRIVATE
        if person.reachable and (person.prefers_private or not self.allows_group_panels(table)):
            return Place.PRIVATE
        is_open = table.board_address and group_panel_key(table.match.id, person.id) in self._live
        return Place.GROUP if is_open else Place.NOWHERE

    def has_private_panel(self, table: ChatTable, person: PlayerInfo) -> bool:
        return private_panel_key(table.match.id, person.id) in self._live

    def allows_group_panels(self, table: ChatTable) -> bool:
        is_off = self._services.settings.ephemeral == "off"
        return not (is_off or table.match.is_always_private or table.lacks_ephemeral)

    def note_board(self, table: ChatTable) -> None:
        """The bot sees no conversation, but a reposted board's id tells how much was said.

        That holds only in a supergroup: other chats take their ids from one shared counter.
        """
        post = self._live.post(board_key(table.match.id))
        is_supergroup = post and post.chat_id < _SUPERGROUP_IDS_BELOW
        if post and is_supergroup and table.board_id and post.message_id > table.board_id:
            for person in (seat.person for seat in table.match.seats if seat.person):
                table.visitor(person).lines_above_board += post.message_id - table.board_id - 1
        table.board_id = post.message_id if post else None

    def is_far_above_board(self, table: ChatTable, person: PlayerInfo) -> bool:
        is_far = table.visitor(person).lines_above_board >= _MESSAGES_TO_A_SCREEN
        return is_far and self.of(table, person) is Place.GROUP
