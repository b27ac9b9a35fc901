"""Delivers the notices that transactions wrote, each at least once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from ladder import notices
from ladder.notices import Notice
from ladder.posts import Post
from ladder.shards import Shards, shard_of
from ladder.unreadable import UnreadableError, reading
from tgbot.delivery.jobs import Address, Call, Job, Priority
from tgbot.delivery.messenger import Messenger
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.screens import Screen
from tgbot.language import Language, speak
from tgbot.runtime.share import ShardsLost, Share
from tgbot.runtime.store import Store

NoticeScreen = Callable[[Notice, Language], Screen]


@dataclass(frozen=True)
class NoticeRoute:
    screen: NoticeScreen
    priority: Priority


@dataclass(frozen=True)
class NoticeSent:
    notice: Notice
    post: Post
    screen: Screen


def draw_notice(notice: Notice, routes: Mapping[str, NoticeRoute]) -> Screen:
    with reading("notices", notice.id):
        return routes[notice.kind].screen(notice, speak(notice.language))


class NoticeSender:
    def __init__(
        self,
        outbox: Outbox,
        messenger: Messenger,
        store: Store,
        share: Share,
        routes: Mapping[str, NoticeRoute],
    ) -> None:
        self._outbox = outbox
        self.store = store
        self.messenger = messenger
        self.routes = routes
        self._share = share
        self._queued: dict[int, Notice] = {}
        store.events.on(Notice, self._queue)
        store.events.on(ShardsLost, lambda lost: self._let_go(lost.shards))

    async def load(self, shards: Shards) -> None:
        for notice in await self.store.read(notices.owed):
            if shard_of(notice.chat_id) in shards:
                self._queue(notice)

    def settle(self, notice: Notice) -> None:
        self._queued.pop(notice.id, None)
        self.store.write_unlocked_later(notices.settle, notice.id)

    def _queue(self, notice: Notice) -> None:
        if not self._share.has(notice.chat_id) or self._queued.get(notice.id) == notice:
            return
        if notice.chat_id is None:
            self.settle(notice)
        else:
            self._queued[notice.id] = notice
            self._outbox.put(_Delivery(self, notice, Address(notice.chat_id, notice.thread_id)))

    def _let_go(self, _shards: Shards) -> None:
        self._queued = {n.id: n for n in self._queued.values() if self._share.has(n.chat_id)}


class _Delivery(Job):
    def __init__(self, sender: NoticeSender, notice: Notice, to: Address) -> None:
        route = sender.routes.get(notice.kind)
        super().__init__(to, route.priority if route else Priority.NEWS, broadcast=True)
        self._sender = sender
        self._notice = notice

    def prepare(self) -> Call | None:
        try:
            return partial(self._deliver, draw_notice(self._notice, self._sender.routes))
        except UnreadableError as error:
            self._sender.store.set_aside(error.row)
            return None

    def refused(self) -> None:
        self._sender.settle(self._notice)

    async def _deliver(self, screen: Screen) -> None:
        messenger = self._sender.messenger
        post = await messenger.send(self.to, messenger.fitted(screen, self))
        self._sender.store.events.publish(NoticeSent(self._notice, post, screen))
        self._sender.settle(self._notice)
