"""Decides which call each chat's allowance is spent on next, and what a failed call means."""

import asyncio
import logging
import warnings
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import IntEnum
from functools import partial
from math import inf

from telegram.error import BadRequest, ChatMigrated, NetworkError, RetryAfter, TelegramError

from tgbot.delivery.budget import WINDOW_SECONDS, Budget, Turnstile
from tgbot.runtime.clock import Clock, Timer
from tgbot.runtime.settings import Settings
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)
# The library warns that `retry_after` will change its type; `seconds_to_wait` takes both.
warnings.filterwarnings("ignore", ".*`retry_after` will be")

# A board then still queues behind the mover's panel, so it may get about twice as old.
OVERDUE_SECONDS = 6
_GROUP_BURST = 2
_PRIVATE_BURST = 3
# Telegram allows about 30.
_BROADCASTS_PER_SECOND = 28
_LONGEST_BACKOFF_SECONDS = 15.0
_MOST_FAILURES = 20


class Priority(IntEnum):
    """Lower goes first. Ranks after MESSAGE leave the last call in the bucket to those before."""

    OPENING = 0
    MOVER = 1
    OVERDUE = 2
    MESSAGE = 3
    BOARD = 4
    JUST_MOVED = 5
    BYSTANDER = 6


@dataclass(frozen=True)
class Address:
    chat_id: int
    thread_id: int | None = None
    viewer_id: int | None = None
    """The only user who sees the message, if it is ephemeral."""


Call = Callable[[], Awaitable[None]]


class Job(ABC):
    """Something to be said in a chat, worded only when its turn comes."""

    def __init__(self, to: Address, priority: Priority, *, broadcast: bool = False) -> None:
        self.to = to
        self.priority = priority
        self.broadcast = broadcast
        """No press caused it, so it also waits for the allowance that all chats share."""
        self.failures = 0

    @abstractmethod
    def prepare(self) -> Call | None:
        """The one counted call to make now; None if there is nothing new to say."""

    @abstractmethod
    def refused(self) -> None:
        """Telegram will not take it, and it is not tried again."""


class TryAgainError(Exception):
    """The call did not do its job, but the job now knows a way that may."""


@dataclass
class _Lane:
    key: tuple[int, int | None]
    budget: Budget
    waiting: dict[Job, float] = field(default_factory=dict)
    """Each job, and since when it has waited."""
    busy: bool = False
    timer: Timer | None = None
    broadcast_slot: float | None = None


class Outbox:
    def __init__(self, settings: Settings, clock: Clock, tasks: Tasks) -> None:
        self._settings = settings
        self._clock = clock
        self._tasks = tasks
        self._lanes: dict[tuple[int, int | None], _Lane] = {}
        self._lane_of: dict[Job, _Lane] = {}
        self._paused_until: dict[int, float] = {}
        self._broadcasts = Turnstile(_BROADCASTS_PER_SECOND)
        self._last_success = -inf
        self._closed = False
        self.floods = 0
        self.on_migration: Callable[[int, int], object] = lambda old, new: None

    def __len__(self) -> int:
        return len(self._lane_of)

    def put(self, job: Job, since: float | None = None) -> None:
        """Queue a job. One that already waits keeps its place."""
        lane = self._lane_for(job.to)
        if self._lane_of.get(job) is not lane:
            self.cancel(job)
            self._lane_of[job] = lane
            lane.waiting[job] = self._clock.seconds() if since is None else since
        elif since is not None:
            lane.waiting[job] = since
        self._wake(lane)

    def cancel(self, job: Job) -> None:
        if lane := self._lane_of.pop(job, None):
            del lane.waiting[job]

    def waiting(self, to: Address, priority: Priority) -> list[Job]:
        lane = self._lanes.get(self._lane_key(to))
        return [job for job in lane.waiting if job.priority is priority] if lane else []

    @property
    def seconds_since_success(self) -> float:
        return self._clock.seconds() - self._last_success

    def pause_left(self, chat_id: int) -> float:
        """For how many more seconds a 429 or a failing connection keeps that chat silent."""
        return max(0.0, self._paused_until.get(chat_id, -inf) - self._clock.seconds())

    def close(self) -> None:
        self._closed = True
        for lane in self._lanes.values():
            if lane.timer:
                lane.timer.cancel()

    def _lane_key(self, to: Address) -> tuple[int, int | None]:
        return to.chat_id, to.viewer_id if self._settings.ephemeral == "free" else None

    def _lane_for(self, to: Address) -> _Lane:
        key = self._lane_key(to)
        if key not in self._lanes:
            if to.chat_id < 0 and key[1] is None:
                rate, burst = self._settings.group_calls_per_minute, _GROUP_BURST
            else:
                rate, burst = self._settings.private_calls_per_minute, _PRIVATE_BURST
            self._lanes[key] = _Lane(key, Budget(rate, burst, self._clock.seconds()))
        return self._lanes[key]

    def _wake(self, lane: _Lane) -> None:
        if lane.timer:
            lane.timer.cancel()
            lane.timer = None
        if not lane.busy and not self._closed:
            lane.busy = True
            self._tasks.spawn(self._drain(lane))

    async def _drain(self, lane: _Lane) -> None:
        try:
            await asyncio.sleep(0)  # the answer to the press goes out before any screen is drawn
            while lane.waiting and not self._closed:
                now = self._clock.seconds()
                job = min(lane.waiting, key=lambda job: _order(job, lane.waiting[job], now))
                if (wait := self._ready_at(lane, job, now) - now) > 1e-6:
                    lane.timer = self._clock.call_later(wait, partial(self._wake, lane))
                    return
                since = lane.waiting[job]
                self.cancel(job)
                await self._attempt(lane, job, since)
            if not self._closed:
                lane.timer = self._clock.call_later(WINDOW_SECONDS + 1, partial(self._retire, lane))
        finally:
            lane.busy = False

    def _ready_at(self, lane: _Lane, job: Job, now: float) -> float:
        ready = lane.budget.free_at(leaving=0)
        if _order(job, lane.waiting[job], now)[0] > Priority.MESSAGE:
            boards = (
                since for other, since in lane.waiting.items() if other.priority is Priority.BOARD
            )
            first_overdue = min(boards, default=inf) + OVERDUE_SECONDS
            ready = max(ready, min(lane.budget.free_at(leaving=1), first_overdue))
        ready = max(ready, self._paused_until.get(job.to.chat_id, -inf))
        if job.broadcast and ready <= now + 1e-6:
            if lane.broadcast_slot is None or lane.broadcast_slot < now - 1:
                lane.broadcast_slot = self._broadcasts.reserve(now)
            return lane.broadcast_slot
        return ready

    async def _attempt(self, lane: _Lane, job: Job, since: float) -> None:
        try:
            if call := job.prepare():
                await self._spend(lane, call)
                job.failures = 0
        except TryAgainError:
            self.put(job, since)
        except TelegramError as error:
            if self._worth_repeating(job, error):
                self.put(job, since)
            else:
                log.info("Chat %s refused a message: %s", job.to.chat_id, error)
                job.refused()
        except Exception:
            log.exception("Could not draw a message for chat %s", job.to.chat_id)
            job.refused()

    async def _spend(self, lane: _Lane, call: Call) -> None:
        started = self._clock.seconds()
        lane.broadcast_slot = None
        try:
            await call()
            self._last_success = self._clock.seconds()
        finally:
            lane.budget.spend(started, self._clock.seconds())

    def _worth_repeating(self, job: Job, error: TelegramError) -> bool:
        now = self._clock.seconds()
        if isinstance(error, RetryAfter):
            self.floods += 1
            self._paused_until[job.to.chat_id] = now + seconds_to_wait(error)
            log.warning("Chat %s is paused: %s", job.to.chat_id, error)
            return True
        if isinstance(error, ChatMigrated) and job.to.chat_id != error.new_chat_id:
            self.on_migration(job.to.chat_id, error.new_chat_id)
            job.to = replace(job.to, chat_id=error.new_chat_id)
            return True
        if not is_passing(error):
            return False
        job.failures += 1
        self._paused_until[job.to.chat_id] = now + backoff(job.failures)
        # An outage is sat out, but a call that fails alone must not block its chat for ever.
        others_succeed = self.seconds_since_success < _LONGEST_BACKOFF_SECONDS
        return job.failures < _MOST_FAILURES or not others_succeed

    def _retire(self, lane: _Lane) -> None:
        del self._lanes[lane.key]
        if not self.pause_left(lane.key[0]):
            self._paused_until.pop(lane.key[0], None)


def _order(job: Job, since: float, now: float) -> tuple[Priority, float]:
    overdue = job.priority is Priority.BOARD and now - since >= OVERDUE_SECONDS - 1e-6
    return Priority.OVERDUE if overdue else job.priority, since


def is_passing(error: TelegramError) -> bool:
    """Whether the same call may work later. The library counts a 400 among its network errors."""
    if type(error) is TelegramError:  # an answer that cannot be parsed
        return True
    return isinstance(error, NetworkError) and not isinstance(error, BadRequest)


def backoff(failures: int) -> float:
    return min(0.5 * 2.0 ** min(failures - 1, 8), _LONGEST_BACKOFF_SECONDS)


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
