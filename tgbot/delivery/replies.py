"""Answers to commands and menu taps. A restart drops them: whoever asked can ask again.

In a group they are silent and remove themselves.
"""

from collections.abc import Sequence
from dataclasses import replace

from telegram.error import BadRequest

from ladder.posts import Post
from tgbot.delivery.failures import has_no_text
from tgbot.delivery.jobs import Address, Call, Job, Priority, TryAgainError
from tgbot.delivery.messenger import MessageGoneError, Messenger
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.screens import InlineResult, Screen
from tgbot.delivery.tidying import Tidying

_MOST_WAITING = 10


class Replies:
    def __init__(self, outbox: Outbox, messenger: Messenger, tidying: Tidying) -> None:
        self._outbox = outbox
        self._messenger = messenger
        self._tidying = tidying

    def toast(
        self, query_id: str, text: str | None, *, url: str | None = None, alert: bool = False
    ) -> None:
        """Answer a press. Telegram does not count these, so they bypass the outbox."""
        self._messenger.answer(query_id, text, url, alert=alert)

    def offer_results(self, query_id: str, results: Sequence[InlineResult]) -> None:
        """Answer an inline query, which Telegram does not count either."""
        self._messenger.offer_results(query_id, results)

    def send(self, to: Address, screen: Screen, subject: str = "") -> None:
        """In a group, a list or a menu replaces the older ones on the same `subject`."""
        self._queue(_Reply(self._messenger, self._tidying, to, screen, None, subject))

    def edit(self, post: Post, screen: Screen) -> None:
        (self._tidying.keep if screen.stays else self._tidying.renew)(post)
        self._queue(_Reply(self._messenger, self._tidying, Address(post.chat_id), screen, post))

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
        self,
        messenger: Messenger,
        tidying: Tidying,
        to: Address,
        screen: Screen,
        post: Post | None,
        subject: str = "",
    ) -> None:
        super().__init__(to, Priority.MESSAGE)
        self._messenger = messenger
        self._tidying = tidying
        self._subject = subject
        self.screen = screen
        self.post = post

    def prepare(self) -> Call:
        return self._deliver

    def refused(self) -> None:
        """The chat takes no message, so its user cannot be told of the refusal."""

    async def _deliver(self) -> None:
        screen = self._messenger.fitted(self.screen, self)
        if self.post is None:
            is_silent = self._tidying.is_silent(self.to, screen, is_asked_for=True)
            post = await self._messenger.send(self.to, replace(screen, is_silent=is_silent))
            self._tidying.note_sent(self.to, screen)
            if not (screen.stays or screen.file):
                self._tidying.remove_later(post, self.to.thread_id, screen, self._subject)
            return
        try:
            await self._messenger.edit(self.post, screen)
        except MessageGoneError:
            return
        except BadRequest as error:
            if self.post.has_photo or not has_no_text(error):
                raise
            # An earlier tap has made it a picture since this one was made.
            self.post = replace(self.post, has_photo=True)
            raise TryAgainError from error
