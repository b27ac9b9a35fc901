"""What a match does when its time comes: a nudge, a timeout, a computer's move."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from ladder import play, timeouts
from tgbot.matches.search_pool import SearchPool
from tgbot.runtime.store import Store


class MatchDeadlines:
    def __init__(
        self,
        store: Store,
        search_pool: SearchPool,
        chats_silent_for: Callable[[], Awaitable[timedelta | None]],
    ) -> None:
        """`chats_silent_for` finds an outage that is too young for the poller to have noticed."""
        self._store = store
        self._search_pool = search_pool
        self._chats_silent_for = chats_silent_for

    async def wake(self, match_id: int) -> None:
        write = self._store.write_match
        turn = await write(timeouts.wake, match_id, await self._chats_silent_for())
        while turn:  # a draw may be followed by playing that card
            move = await self._search_pool.choose(turn.level, turn.view)
            turn = await write(play.computer_move, match_id, turn.turn, move)
