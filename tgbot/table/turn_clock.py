"""What the match's clock needs to know of the chat, and what it has the chat do."""

from ladder.matches.views import MatchView
from tgbot.matches.deadlines import MatchDeadlines
from tgbot.routing.services import Services
from tgbot.table.live_table import address_of_board
from tgbot.table.placement import Place
from tgbot.table.tables import Tables

_A_MOMENT_SECONDS = 3


class TurnClock:
    def __init__(self, services: Services, tables: Tables, deadlines: MatchDeadlines) -> None:
        self._services = services
        self._tables = tables
        deadlines.can_reach_mover = self._can_reach_mover
        deadlines.on_nudge = self._nudge

    async def _can_reach_mover(self, match: MatchView) -> bool:
        """False while they can be shown nothing, through no fault of their own."""
        outbox, board = self._services.outbox, address_of_board(match)
        person = match.mover.person if match.mover else None
        table = self._tables.find(match.id)
        is_private = table and self._tables.placement.of(table, person) is Place.PRIVATE
        chat_id = person and person.telegram_id if is_private else board and board.chat_id
        if chat_id and outbox.pause_left(chat_id):
            return False
        # A connection that hangs, and does not fail, goes unnoticed for longer than a short clock.
        is_quiet = outbox.seconds_since_success > _A_MOMENT_SECONDS
        return not is_quiet or await self._services.live.messenger.is_in_reach()

    def _nudge(self, match_id: int) -> None:
        table = self._tables.find(match_id)
        person = table.match.mover.person if table and table.match.mover else None
        if table and person:
            is_private = self._tables.placement.of(table, person) is Place.PRIVATE
            began = table.match.turn_started_at or self._services.clock.now()
            if not (is_private and table.is_away(person, began)):  # or they have had their sound
                self._tables.call_mover(table)
