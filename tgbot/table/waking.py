"""What a table does when its time comes: a nudge, a timeout, a computer's move."""

from datetime import timedelta

from ladder import play
from ladder.matches import lost_time
from ladder.matches.models import DEADLINES
from tgbot.delivery.outbox import Priority
from tgbot.matches.search_pool import SearchPool
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.live_table import LiveTable, board_key
from tgbot.table.tables import Tables

_A_MOMENT_SECONDS = 3


class Waking:
    def __init__(self, services: Services, tables: Tables, search_pool: SearchPool) -> None:
        self._services = services
        self._tables = tables
        self._search_pool = search_pool

    def register(self, routes: Routes) -> None:
        self._services.timekeeper.on_deadline(DEADLINES, self._wake)
        self._services.timekeeper.on_resume.append(lost_time.resume)
        routes.on_start.append(self._tables.load)

    async def _wake(self, match_id: int) -> None:
        store, table = self._services.store, self._tables.find(match_id)
        if table and (wait := await self._silence(table)):
            await store.write(lost_time.hold, match_id, timedelta(seconds=wait))
            return
        if table and table.shown_at and (started := table.match.turn_started_at):
            # Written only now, since most turns are over before their clock matters.
            await store.write(lost_time.restart, match_id, started, table.shown_at)
        match await store.write(play.wake, match_id):
            case play.Due.NUDGE:
                self._nudge(self._tables.get(match_id))
            case play.Due.COMPUTER:
                await self._play_computer(match_id)

    async def _silence(self, table: LiveTable) -> float:
        """For how long the player to move can be shown nothing, through no fault of their own."""
        mover, outbox, live = table.match.mover, self._services.outbox, self._services.live
        if mover is None or mover.level or mover.person is None:
            return 0
        chats = [
            mover.person.telegram_id,
            table.board_address.chat_id if table.board_address else None,
        ]
        if pause := max((outbox.pause_left(chat) for chat in chats if chat), default=0):
            return pause
        if table.shown_at is None and live.is_waiting(board_key(table.match.id)):
            return _A_MOMENT_SECONDS
        # A connection that hangs, and does not fail, goes unnoticed for longer than a short clock.
        is_quiet = outbox.seconds_since_success > _A_MOMENT_SECONDS
        return _A_MOMENT_SECONDS if is_quiet and not await live.messenger.is_in_reach() else 0

    def _nudge(self, table: LiveTable) -> None:
        mover, now = table.match.mover, self._services.clock.now()
        if mover is None or mover.person is None:
            return
        if not self._tables.plays_in_private(table, mover.person):
            table.calls_mover = True
            self._tables.show_board(table, Priority.OVERDUE, again=True)
        elif not table.is_away(mover, table.match.turn_started_at or now):  # or they have had one
            self._tables.show_private_panel(table, mover, again=True)

    async def _play_computer(self, match_id: int) -> None:
        for has_drawn in (False, True):  # a draw may be followed by playing that card
            table = self._tables.find(match_id)
            mover = table.match.mover if table else None
            if table is None or mover is None or mover.level is None:
                return
            hand, turn = table.update.hands[mover.number], table.match.turn
            if has_drawn and hand.drawn is None:
                return
            move = await self._search_pool.choose(mover.level, hand)
            await self._services.store.write(play.computer_move, match_id, turn, move)
