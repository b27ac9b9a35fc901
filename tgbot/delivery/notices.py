"""Delivers the notices that transactions wrote, each at least once."""

from collections.abc import Callable, Mapping

from ladder import notices
from ladder.notices import Notice
from tgbot.delivery.jobs import Address, Call, Job, Priority
from tgbot.delivery.messenger import Messenger
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.screens import Screen
from tgbot.language import Language, speak
from tgbot.runtime.store import Store

NoticeScreen = Callable[[Notice, Language], Screen]


class NoticeSender:
    def __init__(
        self,
        outbox: Outbox,
        messenger: Messenger,
        store: Store,
        screens: Mapping[str, NoticeScreen],
    ) -> None:
        self._outbox = outbox
        self._store = store
        self.messenger = messenger
        self.screens = screens
        store.watch(Notice, self._queue)

    async def load(self) -> None:
        for notice in await self._store.read(notices.owed):
            self._queue(notice)

    def settle(self, notice: Notice) -> None:
        self._store.write_later(notices.settle, notice.id)

    def _queue(self, notice: Notice) -> None:
        if notice.chat_id is None:
            self.settle(notice)
        else:
            self._outbox.put(_Delivery(self, notice, Address(notice.chat_id, notice.thread_id)))


class _Delivery(Job):
    def __init__(self, sender: NoticeSender, notice: Notice, to: Address) -> None:
        super().__init__(to, Priority.MESSAGE, broadcast=True)
        self._sender = sender
        self._notice = notice

    def prepare(self) -> Call:
        return self._deliver

    def refused(self) -> None:
        self._sender.settle(self._notice)

    async def _deliver(self) -> None:
        notice, messenger = self._notice, self._sender.messenger
        screen = self._sender.screens[notice.kind](notice, speak(notice.language))
        await messenger.send(self.to, messenger.fitted(screen, self))
        self._sender.settle(notice)
