"""How much a bot may send."""

from collections import defaultdict, deque
from dataclasses import dataclass

from tgbot.sandbox.errors import too_many_requests
from tgbot.sandbox.model import Chat

MINUTE = 60


@dataclass(slots=True)
class Allowances:
    group_per_minute: int = 20
    private_per_minute: int = 60
    # Over all private chats whose user did nothing there in the last minute. Telegram's is 30.
    broadcasts_per_second: int | None = None


class Meter:
    """Counts sends and edits in sliding windows."""

    def __init__(self) -> None:
        self.refusals = 0
        self._chats: defaultdict[int, deque[float]] = defaultdict(deque)
        self._broadcasts: deque[float] = deque()

    def charge(self, chat: Chat, allowances: Allowances, now: float, *, is_send: bool) -> None:
        limit = allowances.private_per_minute if chat.user else allowances.group_per_minute
        windows = [(self._chats[chat.id], limit, MINUTE)]
        unprompted = is_send and chat.user and now - chat.last_user_action >= MINUTE
        if unprompted and allowances.broadcasts_per_second is not None:
            windows.append((self._broadcasts, allowances.broadcasts_per_second, 1))
        for times, most, span in windows:
            while times and times[0] + span <= now:
                times.popleft()
            if len(times) >= most:
                self.refusals += 1
                raise too_many_requests(times[-most] + span - now if most else span)
        for times, _, _ in windows:
            times.append(now)
