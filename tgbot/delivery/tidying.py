"""Keeps a group quiet and tidy: which of the bot's messages make a sound, and which are removed."""

from functools import partial
from zlib import crc32

from ladder import passing_posts
from ladder.passing_posts import Passing
from ladder.posts import Post
from tgbot.delivery.jobs import Address
from tgbot.delivery.messenger import Messenger
from tgbot.delivery.screens import Screen
from tgbot.language.text import length
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store
from tgbot.runtime.timekeeper import Timekeeper

INVITATIONS_APART_SECONDS = 180
_LONGEST_REMARK = 200


class Tidying:
    def __init__(
        self, messenger: Messenger, store: Store, timekeeper: Timekeeper, clock: Clock
    ) -> None:
        self._messenger = messenger
        self._store = store
        self._clock = clock
        self._just_invited: set[int] = set()
        timekeeper.on_deadline(passing_posts.REMOVALS, self._remove)

    def is_silent(self, to: Address, screen: Screen, *, is_asked_for: bool) -> bool:
        """Whatever a member can make the bot say is silent, but for an invitation now and then."""
        if screen.is_silent or to.chat_id > 0:
            return screen.is_silent
        if screen.is_invitation:
            return to.chat_id in self._just_invited
        return is_asked_for or screen.is_spent

    def note_sent(self, to: Address, screen: Screen) -> None:
        if screen.is_invitation and to.chat_id < 0 and to.chat_id not in self._just_invited:
            self._just_invited.add(to.chat_id)
            expire = partial(self._just_invited.discard, to.chat_id)
            self._clock.call_later(INVITATIONS_APART_SECONDS, expire)

    def remove_later(
        self, post: Post, thread_id: int | None, screen: Screen, subject: str = ""
    ) -> None:
        if _is_public_in_group(post):
            is_page = any(screen.keyboard) or length(screen.text) > _LONGEST_REMARK
            checksum = crc32(repr((screen.text, screen.keyboard)).encode())
            passing = Passing(post, thread_id, is_page, subject, checksum)
            self._store.write_later(passing_posts.note, passing)

    def renew(self, post: Post) -> None:
        if _is_public_in_group(post):
            self._store.write_later(passing_posts.renew, post)

    def keep(self, post: Post) -> None:
        if _is_public_in_group(post):
            self._store.write_later(passing_posts.forget, post)

    async def _remove(self, row_id: int) -> None:
        """Telegram does not count deletions, so they bypass the outbox, whoever has the chat."""
        if post := await self._store.write_when_idle(passing_posts.take_due, row_id):
            done = partial(self._store.write_later, passing_posts.forget, post)
            self._messenger.delete(post, done)


def _is_public_in_group(post: Post) -> bool:
    return post.chat_id < 0 and post.viewer_id is None
