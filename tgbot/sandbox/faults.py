"""Trouble that a test injects between the bot and Telegram."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tgbot.sandbox.errors import ApiError, bad_gateway, too_many_requests
from tgbot.sandbox.model import Chat
from tgbot.sandbox.updates import Updates


@dataclass
class _Trap:
    method: str | None
    chat: Chat | None
    times: int
    # None: the call takes effect and its answer is lost.
    error: ApiError | None

    def matches(self, method: str, chat_id: int | None) -> bool:
        if self.chat and self.chat.id != chat_id:
            return False
        return self.method.lower() == method.lower() if self.method else method != "getUpdates"


class Faults:
    def __init__(self, now: Callable[[], float], updates: Updates) -> None:
        self._now = now
        self._updates = updates
        self._outage = False
        self._flooded_until: dict[int, float] = {}
        self._traps: list[_Trap] = []
        self.hanging_posts: set[int] = set()
        """Ids of users whose presses do not reach the webhook, and cause no error."""
        self.randomize(seed=0)

    @property
    def outage(self) -> bool:
        """While true, every call gets a 502 and no update is delivered."""
        return self._outage

    @outage.setter
    def outage(self, value: bool) -> None:
        self._outage = value
        self._updates.interrupt(bad_gateway() if value else None)

    def flood(self, chat: Chat, seconds: float) -> None:
        """Answer every call about this chat with a 429 for so long."""
        self._flooded_until[chat.id] = self._now() + seconds

    def fail_next(
        self,
        method: str | None = None,
        *,
        error: ApiError | None = None,
        chat: Chat | None = None,
        times: int = 1,
    ) -> None:
        """Refuse matching calls, by default with a 502. No method means all but getUpdates."""
        self._traps.append(_Trap(method, chat, times, error or bad_gateway()))

    def drop_next(
        self, method: str | None = None, *, chat: Chat | None = None, times: int = 1
    ) -> None:
        """Carry out matching calls, then close the connection without an answer."""
        self._traps.append(_Trap(method, chat, times, None))

    def randomize(
        self,
        *,
        seed: int,
        floods: float = 0,
        bad_gateways: float = 0,
        drops: float = 0,
        repeats: float = 0,
        failed_lookups: float = 0,
    ) -> None:
        """Set the share of calls about a chat or a press that fail, and of updates that repeat.

        `failed_lookups` is the share of a plain bot's getChatMember calls that are refused.
        Polls are spared: their number depends on timing, which would defeat the seed.
        """
        self._random = Random(seed)
        self._floods = floods
        self._bad_gateways = bad_gateways
        self._drops = drops
        self._repeats = repeats
        self._failed_lookups = failed_lookups

    def fails_lookup(self) -> bool:
        return self._happens(self._failed_lookups)

    def repeats_update(self) -> bool:
        return self._happens(self._repeats)

    def refuse(self, method: str, chat_id: int | None) -> None:
        """Raise the error that this call is due, if any."""
        if self._outage:
            raise bad_gateway()
        if chat_id is not None:
            now = self._now()
            if self._flooded_until.get(chat_id, now) <= now and self._happens(self._floods):
                self._flooded_until[chat_id] = now + self._random.randint(1, 5)
            if (wait := self._flooded_until.get(chat_id, now) - now) > 0:
                raise too_many_requests(wait)
        trap = self._spring(method, chat_id, refusing=True)
        if trap and trap.error:
            raise trap.error.with_traceback(None)
        if _is_part_of_play(method, chat_id) and self._happens(self._bad_gateways):
            raise bad_gateway()

    def drops_answer(self, method: str, chat_id: int | None) -> bool:
        if self._spring(method, chat_id, refusing=False):
            return True
        return _is_part_of_play(method, chat_id) and self._happens(self._drops)

    def _happens(self, rate: float) -> bool:
        return rate > 0 and self._random.random() < rate

    def _spring(self, method: str, chat_id: int | None, *, refusing: bool) -> _Trap | None:
        for trap in self._traps:
            if trap.times > 0 and bool(trap.error) == refusing and trap.matches(method, chat_id):
                trap.times -= 1
                self._traps = [other for other in self._traps if other.times > 0]
                return trap
        return None


def _is_part_of_play(method: str, chat_id: int | None) -> bool:
    return chat_id is not None or method == "answerCallbackQuery"
