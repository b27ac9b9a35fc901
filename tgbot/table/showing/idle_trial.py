"""`auto` learns whether ephemeral calls count on a panel that a finished game has left over."""

from collections.abc import Callable
from functools import partial

from telegram.error import RetryAfter, TelegramError

from ladder import findings
from ladder.matches.views import MatchUpdate
from ladder.posts import Post
from ladder.shards import Shards, shard_of
from tgbot.delivery.edit_trial import EditTrial
from tgbot.delivery.failures import seconds_to_wait
from tgbot.delivery.jobs import Address, Call, Job, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import speak
from tgbot.routing.services import Services
from tgbot.runtime.clock import Timer
from tgbot.runtime.share import ShardsLost
from tgbot.table.showing.chat_table import BOARD_KEYS, group_panel_key
from tgbot.table.showing.closing import PanelsClosing
from tgbot.table.showing.in_group import address_in_group

# The trial waits this long after a game, since by then a rematch is unlikely.
_FIRST_TRY_SECONDS = 300
_NEXT_TRY_SECONDS = 90
# Ephemeral messages are said to vanish after about 25 minutes.
_LAST_TRY_SECONDS = 1200
_MOST_TRIES = 3


class IdleTrials:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._panels: dict[int, _LeftOverPanel] = {}
        services.events.on(PanelsClosing, self._keep_a_panel)
        services.events.on(MatchUpdate, self._give_way)
        services.events.on(ShardsLost, lambda lost: self._let_go(lost.shards))

    @property
    def is_any_running(self) -> bool:
        return any(panel.trial for panel in self._panels.values())

    def discard(self, chat_id: int) -> None:
        if panel := self._panels.pop(chat_id, None):
            panel.stop()
            self._services.live.discard(panel.post)

    def _keep_a_panel(self, closing: PanelsClosing) -> None:
        services = self._services
        if not services.outbox.ephemeral.is_trial_due:
            return
        for person in (seat.person for seat in closing.match.seats if seat.person):
            if post := services.live.detach(group_panel_key(closing.match.id, person.id)):
                self.discard(post.chat_id)
                self._panels[post.chat_id] = _LeftOverPanel(self, services, post, person.language)
                return

    def _give_way(self, update: MatchUpdate) -> None:
        if self._panels and not update.match.is_over and (to := address_in_group(update.match)):
            self.discard(to.chat_id)

    def _let_go(self, shards: Shards) -> None:
        """The chat's next worker deletes the panel."""
        for chat_id in [chat_id for chat_id in self._panels if shard_of(chat_id) in shards]:
            self._panels.pop(chat_id).stop()


class _LeftOverPanel(Job):
    """Each edit is a job of the outbox, so that the group's budget knows of it."""

    def __init__(self, owner: IdleTrials, services: Services, post: Post, language: str) -> None:
        super().__init__(Address(post.chat_id, viewer_id=post.viewer_id), Priority.REMINDER)
        self._owner = owner
        self._services = services
        self._outbox = services.outbox
        self._clock = services.clock
        self._language = speak(language)
        self.post = post
        self.trial: EditTrial | None = None
        self._left_at = self._tried_at = self._clock.seconds()
        self._tries = 0
        self._was_throttled = self._is_stopped = False
        self._timer: Timer = self._clock.call_later(_FIRST_TRY_SECONDS, self._try)
        self._outbox.put(self)  # the first edit takes the cards away

    def stop(self) -> None:
        self._is_stopped = True
        self._timer.cancel()
        self._outbox.cancel(self)

    def prepare(self) -> Call | None:
        if self._is_stopped:
            return None
        if self.trial is None:
            return self._edit if self._tries == 0 else None
        if self._outbox.last_wanted(self.to.chat_id) >= self._tried_at:
            self._try_later()
            return None
        self.is_charged = not self.trial.is_brisk
        return partial(self._step, self.trial)

    def refused(self) -> None:
        if not self._is_stopped:
            self._owner.discard(self.to.chat_id)

    def _try(self) -> None:
        chat_id, now = self.to.chat_id, self._clock.seconds()
        is_spent = self._tries == _MOST_TRIES or now - self._left_at > _LAST_TRY_SECONDS
        has_table = any(key.startswith(BOARD_KEYS) for key in self._services.live.keys_in(chat_id))
        if is_spent or not self._outbox.ephemeral.is_trial_due:
            self._owner.discard(chat_id)
        elif has_table or self._owner.is_any_running or not self._outbox.is_at_rest(chat_id):
            self._try_later()
        else:
            self.trial, self.priority = EditTrial(self._edit, self._clock), Priority.TRIAL
            self._tries, self._tried_at = self._tries + 1, now
            self._after(self.trial.seconds_to_next, partial(self._outbox.put, self))

    def _try_later(self, pause: float = 0) -> None:
        self.trial = None
        self._after(pause + _NEXT_TRY_SECONDS, self._try)

    async def _step(self, trial: EditTrial) -> None:
        try:
            await trial.step()
        except RetryAfter as error:
            self._throttled(trial, seconds_to_wait(error))
            raise  # so that the outbox pauses the chat
        except TelegramError:
            self._try_later()  # a run with a gap proves nothing
            raise
        if trial.is_held_back:
            self._throttled(trial, 0)
        elif trial.is_over:
            self._conclude(findings.FREE)
        else:
            self._after(trial.seconds_to_next, partial(self._outbox.put, self))

    def _throttled(self, trial: EditTrial, pause: float) -> None:
        if trial.is_past_allowance or self._was_throttled:
            self._conclude(findings.COUNTED)
        else:
            self._was_throttled = True
            self._try_later(pause)

    def _conclude(self, finding: str) -> None:
        self._outbox.ephemeral.find(finding)
        self.refused()

    def _after(self, seconds: float, then: Callable[[], object]) -> None:
        if not self._is_stopped:
            self._timer = self._clock.call_later(seconds, then)

    async def _edit(self, number: int = 0, total: int = 0) -> None:
        say = self._language.say
        text = say("This game is over.")
        if number:
            text = say(
                "This game is over. I am testing how fast hands can be updated ({number}/{total}). "
                "This message will go away by itself.",
                number=number,
                total=total,
            )
        await self._services.live.messenger.edit(self.post, Screen(text))
