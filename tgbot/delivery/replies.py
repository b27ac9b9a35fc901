"""Answers to commands and menu taps. A restart drops them: whoever asked can ask again."""

from ladder.posts import Post
from tgbot.delivery.jobs import Address, Call, Job, Priority
from tgbot.delivery.messenger import MessageGoneError, Messenger
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.screens import Screen

_MOST_WAITING = 10


class Replies:
    def __init__(self, outbox: Outbox, messenger: Messenger) -> None:
        self._outbox = outbox
        self._messenger = messenger

    def toast(
        self, query_id: str, text: str | None, *, url: str | None = None, alert: bool = False
    ) -> None:
        """Answer a press. Telegram does not count these, so they bypass the outbox."""
        self._messenger.answer(query_id, text, url, alert=alert)

    def send(self, to: Address, screen: Screen) -> None:
        self._queue(_Reply(self._messenger, to, screen, None))

    def edit(self, post: Post, screen: Screen) -> None:
        self._queue(_Reply(self._messenger, Address(post.chat_id), screen, post))

    def _queue(self, reply: "_Reply") -> None:
        jobs = self._outbox.waiting(reply.to)
        waiting = [job for job in jobs if isinstance(job, _Reply)]
        for other in waiting:
            same_message = reply.post is not None and other.post == reply.post
            if same_message or (other.to, other.screen) == (reply.to, reply.screen):
                other.screen = reply.screen
                return
        if len(waiting) >= _MOST_WAITING:
            self._outbox.cancel(waiting[0])
        self._outbox.put(reply)


class _Reply(Job):
    def __init__(
        self, messenger: Messenger, to: Address, screen: Screen, post: Post | None
    ) -> None:
        super().__init__(to, Priority.MESSAGE)
        self._messenger = messenger
        self.screen = screen
        self.post = post

    def prepare(self) -> Call:
        return self._deliver

    def refused(self) -> None:
        """The chat takes no message, so its user cannot be told of the refusal."""

    async def _deliver(self) -> None:
        screen = self._messenger.fitted(self.screen, self)
        if self.post is None:
            await self._messenger.send(self.to, screen)
            return
        try:
            await self._messenger.edit(self.post, screen)
        except MessageGoneError:
            return
