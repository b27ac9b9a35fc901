"""Decides which call each chat's allowance is spent on next, and when one is tried again."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf

from telegram.error import ChatMigrated, RetryAfter, TelegramError

from ladder import findings
from ladder.shards import COUNT, Shards, shard_of
from tgbot.delivery import failures
from tgbot.delivery.budget import RUSH_SECONDS, WINDOW_SECONDS, Budget
from tgbot.delivery.chat_events import ChatPaused, ChatUpgraded, FloodWait, PrivateChatClosed
from tgbot.delivery.edit_trial import HELD_BACK_SECONDS
from tgbot.delivery.ephemeral import EphemeralCost
from tgbot.delivery.jobs import Address as Address
from tgbot.delivery.jobs import Call, Job, TryAgainError
from tgbot.delivery.jobs import Priority as Priority
from tgbot.delivery.journal import Journal
from tgbot.delivery.lane import Lane
from tgbot.delivery.turnstile import Turnstile
from tgbot.runtime.clock import NOTICEABLE_SECONDS, Clock
from tgbot.runtime.events import Events
from tgbot.runtime.settings import Settings
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

# Telegram allows a bot about 30 messages a second across all chats.
_BROADCASTS_PER_SECOND = 28
_MOST_FAILURES = 20
_BRIEF_PAUSE_SECONDS = 3
_AN_INSTANT = 1e-6
# A press is answered before any screen is drawn. That takes three turns of the event loop: its
# handler ends, its call is made, and its bytes are written.
_LOOP_TURNS_OF_AN_ANSWER = 3


class Outbox:
    def __init__(
        self,
        settings: Settings,
        ephemeral: EphemeralCost,
        events: Events,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._settings = settings
        self.ephemeral = ephemeral
        self._events = events
        self._clock = clock
        self._tasks = tasks
        self._lanes: dict[int, Lane] = {}
        self._lane_of: dict[Job, Lane] = {}
        self._broadcasts = Turnstile(_BROADCASTS_PER_SECOND, clock)
        self._last_success = -inf
        self.journal = Journal(events, clock)
        self._closed = False
        self.floods = 0

    def __len__(self) -> int:
        return len(self._lane_of)

    def share_broadcasts(self, ours: Shards) -> None:
        self._broadcasts.per_second = _BROADCASTS_PER_SECOND * max(len(ours), 1) / COUNT

    async def release(self, shards: Shards, drain_seconds: float) -> None:
        """Drop the jobs of those chats, and wait for their calls that are under way."""
        lanes = [lane for lane in self._lanes.values() if shard_of(lane.chat_id) in shards]
        for lane in lanes:
            del self._lanes[lane.chat_id]
            lane.close()
            for job in list(lane.waiting):
                self.cancel(job)
        if busy := [lane.draining for lane in lanes if lane.draining]:
            await asyncio.wait(busy, timeout=drain_seconds)
        unfinished = {shard_of(lane.chat_id) for lane in lanes if lane.draining}
        self.journal.note_release(shards - unfinished)

    def put(self, job: Job, since: float | None = None) -> None:
        """Queue a job. One that already waits keeps its place."""
        lane = self._lane_for(job.to.chat_id)
        if job.priority is not Priority.TRIAL:
            lane.wanted_at = self._clock.seconds()
        if self._lane_of.get(job) is not lane:
            self.cancel(job)
            self._lane_of[job] = lane
            lane.waiting[job] = self._clock.seconds() if since is None else since
        elif since is not None:
            lane.waiting[job] = since
        self._wake(lane)

    def rush(self, chat_id: int) -> None:
        """For a few seconds, let that group spend faster than it could keep up."""
        self._lane_for(chat_id).rushes_until = self._clock.seconds() + RUSH_SECONDS
        self.journal.note_rush(chat_id)

    def cancel(self, job: Job) -> None:
        if lane := self._lane_of.pop(job, None):
            del lane.waiting[job]

    def waiting(self, to: Address) -> list[Job]:
        lane = self._lanes.get(to.chat_id)
        return list(lane.waiting) if lane else []

    def is_at_rest(self, chat_id: int) -> bool:
        """Nothing waits for that chat, and its last call is over a minute old."""
        return chat_id not in self._lanes

    def last_wanted(self, chat_id: int) -> float:
        lane = self._lanes.get(chat_id)
        return lane.wanted_at if lane else -inf

    def when_caught_up(self, chat_id: int, then: Callable[[], object]) -> None:
        """Call `then` once the public messages that now wait for that chat are sent or refused."""
        if lane := self._lanes.get(chat_id):
            lane.when_caught_up.append((self._clock.seconds(), then))
            if not lane.draining:
                lane.report_caught_up()
        else:
            then()

    @property
    def seconds_since_success(self) -> float:
        return self._clock.seconds() - self._last_success

    @property
    def is_backlogged(self) -> bool:
        """People are waiting for more broadcasts than go out in a second."""
        return self._broadcasts.count_waiting(Priority.MESSAGE) > self._broadcasts.per_second

    def pause_left(self, chat_id: int) -> float:
        """For how many more seconds a 429 or a failing connection keeps that chat silent."""
        lane = self._lanes.get(chat_id)
        return max(0.0, lane.paused_until - self._clock.seconds()) if lane else 0

    def silence_left(self, chat_id: int) -> float:
        """Like `pause_left`, but also while the chat's allowance is used up."""
        lane = self._lanes.get(chat_id)
        free_in = self._budget(lane, None).free_at() - self._clock.seconds() if lane else 0
        return max(self.pause_left(chat_id), free_in)

    def close(self) -> None:
        self._closed = True
        for lane in self._lanes.values():
            lane.close()

    def _lane_for(self, chat_id: int) -> Lane:
        if chat_id not in self._lanes:
            self._lanes[chat_id] = self._new_lane(chat_id)
        return self._lanes[chat_id]

    def _new_lane(self, chat_id: int) -> Lane:
        if chat_id > 0:
            return Lane(chat_id, self._new_personal_budget(chat_id))
        journal, blank = self.journal, Budget(self._settings.group_calls_per_minute)
        journal.add_unstored(blank, chat_id, public_only=not self.ephemeral.is_counted)
        budget = self._new_group_budget(chat_id, public_only=False)
        return Lane(chat_id, budget, rushes_until=journal.rushes_until(chat_id))

    def _new_group_budget(self, chat_id: int, *, public_only: bool) -> Budget:
        budget = Budget(self._settings.group_calls_per_minute)
        self.journal.charge(budget, chat_id, public_only=public_only)
        return budget

    def _new_personal_budget(self, chat_id: int) -> Budget:
        return Budget(self._settings.private_calls_per_minute, self.journal.taken_over_at(chat_id))

    def _budget(self, lane: Lane, viewer_id: int | None) -> Budget:
        return lane.everything if self.ephemeral.is_counted else self._budget_apart(lane, viewer_id)

    def _budget_apart(self, lane: Lane, viewer_id: int | None) -> Budget:
        if lane.chat_id > 0:
            return lane.everything
        if viewer_id not in lane.apart:
            lane.apart[viewer_id] = (
                self._new_personal_budget(lane.chat_id)
                if viewer_id
                else self._new_group_budget(lane.chat_id, public_only=True)
            )
        return lane.apart[viewer_id]

    def _wake(self, lane: Lane) -> None:
        if lane.timer:
            lane.timer.cancel()
            lane.timer = None
        if not lane.draining and not self._closed:
            lane.draining = self._tasks.spawn(self._drain(lane))

    async def _drain(self, lane: Lane) -> None:
        try:
            for _ in range(_LOOP_TURNS_OF_AN_ANSWER):
                await asyncio.sleep(0)
            while lane.waiting and not lane.is_closed:
                lane.report_caught_up()
                job, wait = self._next(lane)
                if job:
                    since = lane.waiting[job]
                    self.cancel(job)
                    await self._attempt(lane, job, since)
                elif not self._complete_unchanged_prompt(lane):
                    if wait < inf:
                        lane.timer = self._clock.call_later(wait, partial(self._wake, lane))
                    return
            if not lane.is_closed:
                lane.report_caught_up()
                rest = max(WINDOW_SECONDS, self.pause_left(lane.chat_id)) + 1
                lane.timer = self._clock.call_later(rest, partial(self._lanes.pop, lane.chat_id))
        finally:
            lane.draining = None

    def _next(self, lane: Lane) -> tuple[Job | None, float]:
        """The job to do now, or else how long to wait. The turnstile ends a wait of `inf`."""
        now, wait = self._clock.seconds(), inf
        overdue, is_counted = lane.overdue(now), self.ephemeral.is_counted
        reserved: Budget | None = None
        for job in lane.in_order(overdue, partial(self._budget, lane, None)):
            if (budget := self._budget(lane, job.to.viewer_id)) is reserved:
                continue
            is_spare = job.priority >= Priority.REFRESH and job is not overdue
            is_rushed = now < lane.rushes_until and (is_counted or not job.to.viewer_id)
            free_at = budget.free_at(is_spare=is_spare, is_rushed=is_rushed)
            ready = -inf if job.priority is Priority.TRIAL else free_at
            if (
                left := max(ready, lane.held_until(job, budget), lane.paused_until) - now
            ) > _AN_INSTANT:
                wait = min(wait, left)
            elif not job.broadcast or self._may_broadcast(lane, job, now):
                if job is overdue:
                    lane.overdue_served_at = now
                return job, 0
            elif job.priority is Priority.TURN:
                reserved = budget  # or lesser jobs would spend it while the board is queued
        return None, wait

    def _complete_unchanged_prompt(self, lane: Lane) -> bool:
        """A clock must not wait for a screen that the chat shows already."""
        prompts = [job for job in lane.waiting if job.priority is Priority.PROMPT]
        for job in prompts:
            since = lane.waiting[job]
            self.cancel(job)
            if job.complete_if_unchanged():
                return True
            self._lane_of[job], lane.waiting[job] = lane, since
        return False

    def _may_broadcast(self, lane: Lane, job: Job, now: float) -> bool:
        if now > lane.admitted_until and self._broadcasts.try_to_pass():
            lane.admitted_until = now + 1
        if now > lane.admitted_until:
            self._broadcasts.queue(lane, job.priority, partial(self._admit, lane))
        return now <= lane.admitted_until

    def _admit(self, lane: Lane) -> bool:
        if not any(job.broadcast for job in lane.waiting):
            if self._lanes.get(lane.chat_id) is lane:
                self._wake(lane)
            return False
        lane.admitted_until = self._clock.seconds() + 1
        self._wake(lane)
        return True

    async def _attempt(self, lane: Lane, job: Job, since: float) -> None:
        try:
            if call := job.prepare():
                await self._spend(lane, job, call)
                job.failures, job.is_plain = 0, False
        except (TryAgainError, TelegramError) as error:
            if lane.is_closed:
                return
            if isinstance(error, TryAgainError) or self._should_retry(lane, job, error):
                self.put(job, since)
            else:
                self._give_up(job, error)
        except Exception:
            log.exception("Could not draw a message for chat %s", job.to.chat_id)
            job.refused()

    async def _spend(self, lane: Lane, job: Job, call: Call) -> None:
        started, is_trial = self._clock.seconds(), job.priority is Priority.TRIAL
        is_over_if_counted = not is_trial and lane.everything.is_spent(started)
        if job.broadcast:
            lane.admitted_until = -inf
        is_public = is_trial or job.to.viewer_id is None
        is_counted = is_public or self.ephemeral.is_counted
        if is_counted:
            self.journal.before_call(lane.chat_id)
        try:
            await call()
        except RetryAfter as error:
            if is_over_if_counted:
                is_brief = failures.seconds_to_wait(error) <= _BRIEF_PAUSE_SECONDS
                self._suspect_ephemeral_counts(lane, may_be_chance=is_brief)
            raise
        finally:
            # Both budgets are charged, since ephemeral calls may turn out to count at any time.
            ended = self._clock.seconds()
            apart = self._budget_apart(lane, None if is_public else job.to.viewer_id)
            for budget in {lane.everything, apart} if job.is_charged else ():
                budget.spend(ended)
            if job.is_charged and lane.chat_id < 0:
                self.journal.note_call(lane.chat_id, is_public=is_public, is_counted=is_counted)
        self._last_success = ended
        # Only ephemeral calls are timed: a public one may be slow because it uploads a picture.
        if is_over_if_counted and job.to.viewer_id and ended - started >= HELD_BACK_SECONDS:
            self._suspect_ephemeral_counts(lane, may_be_chance=True)

    def _suspect_ephemeral_counts(self, lane: Lane, *, may_be_chance: bool) -> None:
        """Throttling that may be chance counts as evidence only if it recurs within a minute."""
        now = self._clock.seconds()
        is_again, lane.throttled_at = now - lane.throttled_at < WINDOW_SECONDS, now
        if lane.chat_id < 0 and self.ephemeral.is_found_free and (is_again or not may_be_chance):
            self.ephemeral.find(findings.SUSPECTED)

    def _should_retry(self, lane: Lane, job: Job, error: TelegramError) -> bool:
        if isinstance(error, RetryAfter):
            self.floods += 1
            self._events.publish(FloodWait())
            self._pause(lane, failures.seconds_to_wait(error))
            log.warning("Chat %s is paused: %s", job.to.chat_id, error)
            return True
        if isinstance(error, ChatMigrated) and job.to.chat_id != error.new_chat_id:
            self._events.publish(ChatUpgraded(job.to.chat_id, error.new_chat_id))
            job.to = replace(job.to, chat_id=error.new_chat_id)
            return True
        if failures.is_our_fault(error, is_ephemeral=job.to.viewer_id is not None):
            log.error("Telegram refused a message for chat %s: %s", job.to.chat_id, error)
            job.is_plain = not job.is_plain
            return job.is_plain
        if not failures.is_transient(error):
            return False
        job.failures += 1
        self._pause(lane, failures.backoff(job.failures))
        # Retries go on through an outage, but a call that alone fails must not block its chat.
        others_succeed = self.seconds_since_success < failures.LONGEST_BACKOFF_SECONDS
        return job.failures < _MOST_FAILURES or not others_succeed

    def _pause(self, lane: Lane, seconds: float) -> None:
        lane.paused_until = self._clock.seconds() + seconds
        if seconds >= NOTICEABLE_SECONDS:
            self._events.publish(ChatPaused(lane.chat_id))

    def _give_up(self, job: Job, error: TelegramError) -> None:
        log.info("Chat %s refused a message: %s", job.to.chat_id, error)
        if job.to.chat_id > 0 and failures.is_closed_chat(error):
            self._events.publish(PrivateChatClosed(job.to.chat_id))
        job.refused()
