"""How much a bot may send."""

from collections import defaultdict, deque
from dataclasses import dataclass

from tgbot.sandbox.errors import ApiError, too_many_requests
from tgbot.sandbox.model import Chat
from tgbot.sandbox.quirks import Quirks

MINUTE = 60
BURST_CALLS = BURST_SECONDS = 5


@dataclass(slots=True)
class Allowances:
    group_per_minute: int = 20
    private_per_minute: int = 60
    # Over all private chats whose user did nothing there in the last minute. Telegram's is 30.
    broadcasts_per_second: int | None = None


class HeldBackError(Exception):
    """The server sits out this wait by itself, and then makes the call."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Meter:
    """Counts sends and edits."""

    def __init__(self, quirks: Quirks) -> None:
        self.refusals = 0
        self.held_back = 0
        self._quirks = quirks
        self._minutes: defaultdict[int, deque[float]] = defaultdict(deque)
        self._bursts: defaultdict[int, deque[float]] = defaultdict(deque)
        self._broadcasts: deque[float] = deque()

    def charge(self, chat: Chat, allowances: Allowances, now: float, *, is_send: bool) -> None:
        limit = allowances.private_per_minute if chat.user else allowances.group_per_minute
        is_fixed = self._quirks.window == "fixed"
        windows = [(self._minutes[chat.id], limit, MINUTE, now - now % MINUTE if is_fixed else now)]
        if self._quirks.bursts_capped:
            most = max(BURST_CALLS, limit * BURST_SECONDS // MINUTE)
            windows.append((self._bursts[chat.id], most, BURST_SECONDS, now))
        unprompted = is_send and chat.user and now - chat.last_user_action >= MINUTE
        if unprompted and allowances.broadcasts_per_second is not None:
            windows.append((self._broadcasts, allowances.broadcasts_per_second, 1, now))
        for times, most, span, _ in windows:
            while times and times[0] + span <= now:
                times.popleft()
            if len(times) >= most:
                raise self._throttled(times[-most] + span - now if most else span)
        for times, _, _, counted_at in windows:
            times.append(counted_at)

    def _throttled(self, wait: float) -> HeldBackError | ApiError:
        if wait <= self._quirks.held_back_seconds:
            self.held_back += 1
            return HeldBackError(wait)
        self.refusals += 1
        return too_many_requests(int(wait) if self._quirks.retry_after_short else wait)
