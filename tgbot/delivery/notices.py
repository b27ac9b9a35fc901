"""Delivers the notices that transactions wrote, each at least once."""

from collections.abc import Callable, Mapping

from ladder import notices
from ladder.notices import Notice
from tgbot.club import Club
from tgbot.delivery.messenger import Messenger
from tgbot.delivery.outbox import Address, Call, Job, Outbox, Rank
from tgbot.language import Language, speak
from tgbot.screens import Screen

NoticeScreen = Callable[[Notice, Language], Screen]


class Courier:
    def __init__(
        self,
        outbox: Outbox,
        messenger: Messenger,
        club: Club,
        screens: Mapping[str, NoticeScreen],
    ) -> None:
        self._outbox = outbox
        self._club = club
        self.messenger = messenger
        self.screens = screens
        club.watch(Notice, self._queue)

    async def load(self) -> None:
        for notice in await self._club.read(notices.owed):
            self._queue(notice)

    def settle(self, notice: Notice) -> None:
        self._club.note(notices.settle, notice.id)

    def _queue(self, notice: Notice) -> None:
        if notice.chat_id is None:
            self.settle(notice)
        else:
            self._outbox.put(_Delivery(self, notice, Address(notice.chat_id, notice.thread_id)))


class _Delivery(Job):
    def __init__(self, courier: Courier, notice: Notice, to: Address) -> None:
        super().__init__(to, Rank.MESSAGE, broadcast=True)
        self._courier = courier
        self._notice = notice

    def prepare(self) -> Call:
        return self._deliver

    def refused(self) -> None:
        self._courier.settle(self._notice)

    async def _deliver(self) -> None:
        notice, messenger = self._notice, self._courier.messenger
        screen = self._courier.screens[notice.kind](notice, speak(notice.language))
        await messenger.send(self.to, messenger.fitted(screen, self.to))
        self._courier.settle(notice)
