import asyncio
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

from ladder import posts
from tgbot.delivery.screens import Picture
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store

_REFUSAL_SECONDS = 600
_DRAWINGS_KEPT = 32
# Pictures are drawn on one thread: more would take turns, and each would keep its own memory.
_DRAWING_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")


class Photos:
    """Which pictures Telegram already has, and which chats take none."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._drawn: OrderedDict[str, asyncio.Future[bytes]] = OrderedDict()
        self._file_ids: dict[str, str] = {}
        self._refusing: set[int] = set()

    async def load(self) -> None:
        self._file_ids = await self._store.read(posts.uploads)

    async def draw(self, picture: Picture) -> bytes:
        """Several chats often want the same picture before the first has uploaded it."""
        drawing = self._drawn.get(picture.key)
        if drawing is None:
            drawing = asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, picture.draw)
        if picture.reusable:
            self._drawn[picture.key] = drawing
            if len(self._drawn) > _DRAWINGS_KEPT:
                self._drawn.popitem(last=False)
        return await asyncio.shield(drawing)

    def file_id(self, key: str) -> str | None:
        return self._file_ids.get(key)

    def keep(self, key: str, file_id: str) -> None:
        self._file_ids[key] = file_id
        self._store.write_later(posts.keep_upload, key, file_id)

    def forget(self, key: str) -> None:
        self._file_ids.pop(key, None)

    def are_refused_in(self, chat_id: int) -> bool:
        return chat_id in self._refusing

    def refuse_in(self, chat_id: int) -> None:
        self._refusing.add(chat_id)
        self._clock.call_later(_REFUSAL_SECONDS, lambda: self._refusing.discard(chat_id))
