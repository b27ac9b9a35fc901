"""What a match does when its time comes: a nudge, a timeout, a computer's move."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from ladder import play
from ladder.matches.models import DEADLINES
from ladder.matches.views import MatchView
from tgbot.matches.open_matches import OpenMatch, OpenMatches
from tgbot.matches.search_pool import SearchPool
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store
from tgbot.runtime.timekeeper import Timekeeper


async def _always(_: MatchView) -> bool:
    return True


class MatchDeadlines:
    def __init__(
        self,
        matches: OpenMatches,
        timekeeper: Timekeeper,
        store: Store,
        clock: Clock,
        search_pool: SearchPool,
    ) -> None:
        self._matches = matches
        self._prompts = timekeeper.prompts
        self._store = store
        self._clock = clock
        self._search_pool = search_pool
        self.can_reach_mover: Callable[[MatchView], Awaitable[bool]] = _always
        self.on_nudge: Callable[[int], object] = lambda match_id: None
        timekeeper.on_deadline(DEADLINES, self._wake, matches.has_clock_here)
        timekeeper.after_resume.append(matches.refresh)

    async def _wake(self, match_id: int) -> None:
        current, row = self._matches.find(match_id), (DEADLINES, match_id)
        if current is None:
            await self._matches.look_up_if_ours(match_id)
            return
        match, prompt, now = current.match, current.prompt, self._clock.now()
        if current.update.wake_at is None or current.update.wake_at > now:
            return  # a move came first
        mover = match.mover
        if mover and not mover.level and not await self.can_reach_mover(match):
            if current.prompt == prompt:
                self._matches.prompt_again(match_id)
        elif self._prompts.are_on_their_way(row):
            return
        elif mover and mover.level and not (match.cap_at and match.cap_at <= now):
            await self._play_computer(current)
        else:
            waited, current.waited = current.waited, timedelta(0)
            if await self._store.write_match(
                play.wake, match_id, self._prompts.take_arrival(row), waited
            ):
                self.on_nudge(match_id)

    async def _play_computer(self, current: OpenMatch) -> None:
        for has_drawn in (False, True):  # a draw may be followed by playing that card
            mover = current.match.mover
            if mover is None or mover.level is None:
                return
            projection, view = current.projection(mover.number), current.update.hands[mover.number]
            if has_drawn and view.drawn is None:
                return
            move = await self._search_pool.choose(mover.level, view)
            await self._store.write_match(
                play.computer_move, current.match.id, projection.turn, move
            )
