"""The open matches as they were last committed, and who is told what of them."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from core.drafts import Draft
from ladder.groups import GroupInfo
from ladder.matches import lost_time, queries, reloading
from ladder.matches.models import DEADLINES, Refusal, Status
from ladder.matches.views import MatchUpdate, MatchView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.shards import Shards
from ladder.unreadable import Unreadable, UnreadableError
from tgbot.matches.projections import Holding, Projection
from tgbot.runtime.clock import Clock
from tgbot.runtime.prompts import Prompts
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

# Presses share the store's thread, so a long list is read in short pieces.
_LOADED_AT_A_TIME = 20
_WORTH_A_LATER_CAP = timedelta(seconds=10)

Viewer = Callable[[int | None, Projection], object]
"""Gets a seat's number, or None for the public, and what that viewer now knows."""


@dataclass(frozen=True)
class MatchChanged:
    """By another worker."""

    id: int
    version: int
    shards: Shards
    """Of the chats in which it may have a screen."""
    is_major: bool
    """More than a move. Every worker hears of these."""
    is_broadcast: bool


@dataclass
class OpenMatch:
    """Secrets included, so it stays inside this package."""

    update: MatchUpdate
    prompt: int = 0
    prompted_at: datetime | None = None
    """None once the prompt has reached the player to move."""
    waited: timedelta = timedelta(0)
    """For prompts, and not yet added to the time cap."""
    drafts: dict[int, Draft] = field(default_factory=dict)
    rests_until: dict[int, float] = field(default_factory=dict)
    handed_over: dict[int | None, Projection] = field(default_factory=dict)

    @property
    def match(self) -> MatchView:
        return self.update.match

    def projection(self, seat: int | None, *, is_broadcast: bool = False) -> Projection:
        update, holding = self.update, None
        if seat is not None and update.hands:
            draft = self.drafts.get(seat, Draft())
            holding = Holding(
                update.hands[seat], draft, seat in update.announced, update.coached.get(seat)
            )
        return Projection(update.match, self.prompt, holding, is_broadcast)


class OpenMatches:
    def __init__(
        self, store: Store, share: Share, prompts: Prompts, clock: Clock, tasks: Tasks
    ) -> None:
        self._store = store
        self._share = share
        self._prompts = prompts
        self._clock = clock
        self._tasks = tasks
        self._open: dict[int, OpenMatch] = {}
        self.viewers: list[Viewer] = []
        """Told of each change: the public first, then the seats in the order of play."""
        self.on_let_go: Callable[[int], object] = lambda match_id: None
        self.moves_made = 0
        share.on_loss.append(self._let_go)
        store.watch(MatchUpdate, self._take)
        store.watch(PlayerInfo, lambda player: tasks.spawn(self._reload_tables_of(player)))
        store.watch(GroupInfo, lambda group: tasks.spawn(self._reload_tables_in(group)))

    def __len__(self) -> int:
        return len(self._open)

    def find(self, match_id: int) -> OpenMatch | None:
        return self._open.get(match_id)

    def get(self, match_id: int) -> OpenMatch:
        if found := self.find(match_id):
            return found
        if (row := Unreadable("matches", match_id)) in self._store.unreadable:
            raise UnreadableError(row)
        raise RefusedError(Refusal.MATCH_OVER)

    def count_own(self) -> int:
        """Each match counts at one worker."""
        return sum(self._share.has(each.match.home_chat) for each in self._open.values())

    def has_clock_here(self, match_id: int) -> bool:
        """Also for one that is not at hand, which may turn out to be ours."""
        current = self.find(match_id)
        return current is None or self._share.has(current.match.clock_chat)

    def cares_about(self, change: MatchChanged) -> bool:
        return change.id in self._open or not self._share.shards.isdisjoint(change.shards)

    async def load(self, shards: Shards) -> None:
        await self._reload_in_pieces(await self._store.read(reloading.open_ids, shards))

    async def refresh(self, shards: Shards) -> None:
        match_ids = await self._store.read(reloading.open_ids, shards)
        are_ours = shards <= self._share.shards
        await self._reload_in_pieces([each for each in match_ids if are_ours or self.find(each)])

    async def reload(self, match_ids: list[int], *, is_broadcast: bool = False) -> None:
        for update in await self._store.read(reloading.updates, match_ids):
            match = update.match
            if not match.is_over and (match.id in self._open or self._is_followed(match)):
                self._take(update, is_broadcast=is_broadcast)

    async def look_in(self, match_ids: list[int]) -> None:
        """Bring these up to date, whoever's they are. Raises `UnreadableError` if none can be."""
        at_hand = {each.match.id: each.match for each in map(self.find, match_ids) if each}
        stale = [i for i in match_ids if i not in at_hand or not self._is_followed(at_hand[i])]
        if stale:
            for update in await self._store.read(reloading.updates, stale):
                if not update.match.is_over:
                    self._take(update)
            if not any(map(self.find, match_ids)):
                await self._look_up(stale[0])

    async def look_up_if_ours(self, match_id: int) -> None:
        """Raises `UnreadableError`."""
        if await self._store.read(reloading.open_ids, self._share.shards, match_id):
            await self._look_up(match_id)

    def prompt_arrived(self, match_id: int, prompt: int) -> None:
        """The front end has shown the player to move all that they need. Their clock starts."""
        current = self.find(match_id)
        if current is None or current.prompt != prompt or current.prompted_at is None:
            return
        if current.match.cap_at:
            current.waited += max(self._clock.now() - current.prompted_at, timedelta(0))
        current.prompted_at = None
        if current.waited >= _WORTH_A_LATER_CAP and not self._is_due(current):
            waited, current.waited = current.waited, timedelta(0)
            self._store.write_later(lost_time.extend_cap, match_id, waited)
        self._prompts.arrived((DEADLINES, match_id))

    def prompt_again(self, match_id: int) -> None:
        """The player to move has lost time, and gets a fresh clock once they are asked anew."""
        if current := self.find(match_id):
            self._prompt(current)
            self.hand_over(current)

    def hand_over(self, current: OpenMatch, *, is_broadcast: bool = False) -> None:
        """Give each viewer their projection, if it differs from the last."""
        for seat in (None, *_in_order_of_play(current.match)):
            projection = current.projection(seat, is_broadcast=is_broadcast)
            if projection != current.handed_over.get(seat):
                current.handed_over[seat] = projection
                for viewer in self.viewers:
                    viewer(seat, projection)

    def _take(self, update: MatchUpdate, *, is_broadcast: bool = False) -> None:
        match, current = update.match, self._open.get(update.match.id)
        before = current.update if current else None
        if before and before.version > update.version:
            return
        current = self._open[match.id] = current or OpenMatch(update)
        current.update = update
        if before and before.match.game and self._share.has(match.home_chat):
            self.moves_made += _turn_moves(update) - _turn_moves(before)
        if before and _turn_moves(before) != _turn_moves(update):
            current.drafts.clear()
        if match.is_over:
            del self._open[match.id]
            self._prompts.forget((DEADLINES, match.id))
        elif match.status is Status.PLAYING and (not before or _turn(before) != _turn(update)):
            self._prompt(current)
        self.hand_over(current, is_broadcast=is_broadcast or update.is_broadcast)

    def _prompt(self, current: OpenMatch) -> None:
        row = DEADLINES, current.match.id
        current.prompt += 1
        current.prompted_at = self._clock.now()
        self._prompts.forget(row)
        self._prompts.sent(row)

    def _is_due(self, current: OpenMatch) -> bool:
        return (current.update.wake_at or self._clock.now()) <= self._clock.now()

    async def _reload_tables_of(self, player: PlayerInfo) -> None:
        if match_ids := await self._store.read(queries.tables_of, player.id, left_too=True):
            await self.reload(match_ids)

    async def _reload_tables_in(self, group: GroupInfo) -> None:
        await self.reload(await self._store.read(reloading.open_in_group, group.id))

    async def _reload_in_pieces(self, match_ids: list[int]) -> None:
        for start in range(0, len(match_ids), _LOADED_AT_A_TIME):
            await self.reload(match_ids[start : start + _LOADED_AT_A_TIME], is_broadcast=True)

    async def _look_up(self, match_id: int) -> None:
        update = await self._store.read(reloading.update, match_id)
        if not update.match.is_over:
            self._take(update, is_broadcast=True)

    def _is_followed(self, match: MatchView) -> bool:
        """Whether every move reaches us. Of the others at hand, only major changes do."""
        return any(map(self._share.has, match.chats))

    def _let_go(self, _shards: Shards) -> None:
        for match in [each.match for each in self._open.values()]:
            if not self._is_followed(match):
                del self._open[match.id]
                self._prompts.forget((DEADLINES, match.id))
                self.on_let_go(match.id)


def _turn(update: MatchUpdate) -> tuple[int, datetime | None]:
    return update.match.turn, update.match.turn_started_at


def _turn_moves(update: MatchUpdate) -> int:
    return update.match.turn + any(hand.drawn for hand in update.hands)


def _in_order_of_play(match: MatchView) -> Iterable[int]:
    count, game = len(match.seats), match.game
    first, direction = (game.turn or 0, game.direction) if game else (0, 1)
    return [(first + step * direction) % count for step in range(count)]
