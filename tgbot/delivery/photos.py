import asyncio
from concurrent.futures import ThreadPoolExecutor

from ladder import posts
from tgbot.clock import Clock
from tgbot.club import Club
from tgbot.screens import Picture
from tgbot.tasks import Tasks

_REFUSAL_SECONDS = 600
# One thread: more would only take turns, and each would hold on to its own memory.
_EASEL = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")


class Photos:
    """Which pictures Telegram already has, and which chats take none."""

    def __init__(self, club: Club, clock: Clock, tasks: Tasks) -> None:
        self._club = club
        self._clock = clock
        self._tasks = tasks
        self._file_ids: dict[str, str] = {}
        self._refusing: set[int] = set()

    async def load(self) -> None:
        self._file_ids = await self._club.read(posts.uploads)

    async def draw(self, picture: Picture) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(_EASEL, picture.draw)

    def file_id(self, key: str) -> str | None:
        return self._file_ids.get(key)

    def keep(self, key: str, file_id: str) -> None:
        self._file_ids[key] = file_id
        self._tasks.spawn(self._club.write(posts.keep_upload, key, file_id))

    def forget(self, key: str) -> None:
        self._file_ids.pop(key, None)

    def are_refused_in(self, chat_id: int) -> bool:
        return chat_id in self._refusing

    def refuse_in(self, chat_id: int) -> None:
        self._refusing.add(chat_id)
        self._clock.call_later(_REFUSAL_SECONDS, lambda: self._refusing.discard(chat_id))
