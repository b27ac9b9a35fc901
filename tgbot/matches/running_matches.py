"""The matches that this process follows, kept as they were last committed."""

from dataclasses import dataclass, replace

from ladder import endings, play
from ladder.endings import MatchEnded
from ladder.groups import GroupInfo
from ladder.matches import reloading
from ladder.matches.models import Refusal
from ladder.matches.views import MatchUpdate, MatchView
from ladder.outages import TimeGivenBack
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.unreadable import Unreadable, UnreadableError
from tgbot.matches.attendance import AttendsElsewhere
from tgbot.matches.running_match import RunningMatch, Subscription, turn_moves
from tgbot.matches.search_pool import SearchPool
from tgbot.runtime.clock import Clock
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

# Presses share the store's thread, so a long list is read in short pieces.
_LOADED_AT_A_TIME = 20


@dataclass(frozen=True)
class MatchSeen:
    """One that no chat here follows has changed. It is kept for as long as anyone subscribes."""

    running: RunningMatch


class RunningMatches:
    def __init__(
        self, store: Store, share: Share, clock: Clock, tasks: Tasks, search_pool: SearchPool
    ) -> None:
        self._store = store
        self._share = share
        self._clock = clock
        self._tasks = tasks
        self._search_pool = search_pool
        self._running: dict[int, RunningMatch] = {}
        self.moves_made = 0
        events = store.events
        events.on(MatchUpdate, self._take)
        events.on(MatchEnded, self._end)
        events.on(AttendsElsewhere, self._note_lease)
        events.on(PlayerInfo, lambda player: tasks.spawn(self._reload_tables_of(player)))
        events.on(GroupInfo, lambda group: tasks.spawn(self._reload_tables_in(group)))
        events.on(TimeGivenBack, lambda _: tasks.spawn(self.load(list(self._running))))

    def __len__(self) -> int:
        return len(self._running)

    def find(self, match_id: int) -> RunningMatch | None:
        return self._running.get(match_id)

    def get(self, match_id: int) -> RunningMatch:
        if found := self.find(match_id):
            return found
        if (row := Unreadable("matches", match_id)) in self._store.unreadable:
            raise UnreadableError(row)
        raise RefusedError(Refusal.MATCH_OVER)

    async def follow(self, match_id: int) -> RunningMatch:
        """Any match by its id, at any worker. From now on each of its moves is heard here."""
        running = self.find(match_id)
        if self._store.has_peers and not (running and running.update.is_followed_anywhere):
            await self._store.write_match(play.follow_anywhere, match_id)
            running = None
        return running or await self.look_up(match_id)

    async def look_up(self, match_id: int) -> RunningMatch:
        """As it is now. Of a match in other workers' chats, only more than a move is heard here."""
        update = await self._store.read(reloading.update, match_id)
        if update.match.is_over:
            running = self._new(update)
            running.end(await self._store.read(endings.ending_of, match_id))
            return running
        self._take(update)
        return self.find(match_id) or self._running.setdefault(match_id, self._new(update))

    def unsubscribe(self, running: RunningMatch, subscription: Subscription) -> None:
        running.unsubscribe(subscription)
        self._drop_if_unfollowed(running)

    async def load(self, match_ids: list[int], *, is_broadcast: bool = True) -> None:
        for start in range(0, len(match_ids), _LOADED_AT_A_TIME):
            piece = match_ids[start : start + _LOADED_AT_A_TIME]
            for update in await self._store.read(reloading.updates, piece):
                if not update.match.is_over:  # an ending is told once, by its own event
                    self._take(replace(update, is_broadcast=is_broadcast))

    def count_own(self) -> int:
        return sum(self._is_counted_here(running.match) for running in self._running.values())

    def _take(self, update: MatchUpdate) -> None:
        match = update.match
        if running := self.find(match.id):
            if running.match.game and self._is_counted_here(match):
                self.moves_made += max(0, turn_moves(update) - turn_moves(running.update))
            running.take(update)
            # Only pages follow it here, but it may have gained one of this worker's chats.
            if not any(each.with_addresses for each in running.subscriptions):
                self._store.events.publish(MatchSeen(running))
        else:
            self._running[match.id] = running = self._new(update)
            self._store.events.publish(MatchSeen(running))
            self._drop_if_unfollowed(running)
        if match.is_over and match.game is None:  # a lobby has no result to wait for
            self._end(MatchEnded(match, []))

    def _end(self, ending: MatchEnded) -> None:
        if running := self._running.pop(ending.match.id, None):
            running.end(ending)

    def _note_lease(self, lease: AttendsElsewhere) -> None:
        if lease.worker != self._share.worker and (running := self.find(lease.match_id)):
            running.attendance.lease(lease.player_id, lease.worker, lease.seconds)

    def _new(self, update: MatchUpdate) -> RunningMatch:
        return RunningMatch(update, self._store, self._clock, self._tasks, self._search_pool)

    def _drop_if_unfollowed(self, running: RunningMatch) -> None:
        if not running.subscriptions and self.find(running.match.id) is running:
            del self._running[running.match.id]

    def _is_counted_here(self, match: MatchView) -> bool:
        """So that the workers' metrics add up. That chat's worker follows it in any case."""
        return self._share.has(match.home_chat)

    async def _reload_tables_of(self, player: PlayerInfo) -> None:
        match_ids = [id_ for id_, each in self._running.items() if each.match.seat_of(player.id)]
        await self.load(match_ids, is_broadcast=False)

    async def _reload_tables_in(self, group: GroupInfo) -> None:
        match_ids = await self._store.read(reloading.open_in_group, group.id)
        await self.load(match_ids, is_broadcast=False)
