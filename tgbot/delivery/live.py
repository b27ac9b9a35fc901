"""Screens that are kept up to date in place, across restarts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ladder import posts
from ladder.posts import Post
from ladder.shards import Shards, shard_of
from tgbot.delivery.jobs import Address, Call, Job, Priority, TryAgainError
from tgbot.delivery.messenger import MessageGoneError, Messenger
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.screens import Screen
from tgbot.delivery.tidying import Tidying
from tgbot.runtime.share import ShardsLost, Share
from tgbot.runtime.store import Store

_DISCARDED = "discarded/"


def _nothing() -> None:
    pass


def _discarded_key(post: Post) -> str:
    return f"{_DISCARDED}{post.chat_id}/{post.viewer_id or 0}/{post.message_id}"


class LiveScreens:
    def __init__(
        self, outbox: Outbox, messenger: Messenger, tidying: Tidying, store: Store, share: Share
    ) -> None:
        self.outbox = outbox
        self.messenger = messenger
        self.tidying = tidying
        self._store = store
        self._share = share
        self._screens: dict[str, _LiveScreen] = {}
        store.events.on(ShardsLost, lambda lost: self._let_go(lost.shards))

    def __len__(self) -> int:
        return len(self._screens)

    def __contains__(self, key: str) -> bool:
        return key in self._screens

    async def load(self, shards: Shards) -> None:
        for key, post in (await self._store.read(posts.live, shards)).items():
            if key.startswith(_DISCARDED):
                self.discard(post)
            else:
                screen = self._screen(key, Address(post.chat_id, viewer_id=post.viewer_id))
                screen.post, screen.stored_in = post, post.chat_id

    def show(
        self,
        key: str,
        to: Address,
        draw: Callable[[], Screen],
        *,
        priority: Priority = Priority.REFRESH,
        broadcast: bool = False,
        again: bool = False,
        last: bool = False,
        on_shown: Callable[[], object] = _nothing,
        on_refused: Callable[[], object] = _nothing,
    ) -> None:
        """Have the message under `key` show what `draw` returns when the budget allows.

        It is posted if it is not there. With `again` it moves to the bottom of the chat, which
        makes a sound; in a group only as a `broadcast`, which nobody there has asked for.
        After the `last` version it stays as it is and the key is forgotten.
        In another worker's chat nothing happens: that one hears of the same change.
        """
        if not self.is_ours(key, to):
            return
        screen = self._screen(key, to)
        screen.is_news |= broadcast and (again or (screen.post is None and not screen.is_pending))
        if screen.is_pending:
            # Whoever has opened a hand or pressed a button is still waiting for it.
            broadcast = broadcast and screen.broadcast
            is_opening = screen.priority is Priority.OPENING
            priority = (
                min(priority, screen.priority) if is_opening or not to.viewer_id else priority
            )
        screen.to, screen.priority, screen.broadcast = to, priority, broadcast
        screen.again |= again
        screen.version = _Version(draw, on_shown, on_refused, is_last=last)
        screen.is_pending = True
        if last:
            # It joins the end of the queue, so that a champion is named after the final's result.
            self.outbox.cancel(screen)
        self.outbox.put(screen)

    def adopt(self, key: str, post: Post) -> None:
        """Make a message that is already in the chat the one under `key`."""
        self.tidying.keep(post)
        self._screen(key, Address(post.chat_id, viewer_id=post.viewer_id)).move_to(post)

    def post(self, key: str) -> Post | None:
        return self._screens[key].post if key in self._screens else None

    def keys_in(self, chat_id: int) -> list[str]:
        return [key for key, screen in self._screens.items() if screen.to.chat_id == chat_id]

    def force_next_edit(self, key: str) -> None:
        """A user seems to see an older version, so send the next one even if it is the same."""
        if key in self._screens:
            self._screens[key].shown = None

    def forget(self, key: str) -> None:
        """Stop updating the message and leave it in the chat."""
        if screen := self._screens.pop(key, None):
            self.outbox.cancel(screen)
            if screen.stored_in is not None:
                self._store.write_unlocked_later(posts.drop, key, screen.stored_in)

    def remove(self, key: str) -> None:
        """Stop updating the message and delete it."""
        if (screen := self._screens.get(key)) and screen.post:
            self.discard(screen.post)
        self.forget(key)

    def detach(self, key: str) -> Post | None:
        """Stop updating the message. The caller discards it later, or else the next start does."""
        if post := self.post(key):
            self.remember(_discarded_key(post), post)
            self.forget(key)
        return post

    def discard(self, post: Post) -> None:
        """Delete a message. It is noted until that is done, so that a crash leaves none behind."""
        key = _discarded_key(post)
        self.remember(key, post)
        self.messenger.delete(
            post,
            then=partial(self._store.write_unlocked_later, posts.drop, key, post.chat_id),
            if_too_old=lambda: self.outbox.put(_ButtonRemoval(self.messenger, post)),
        )

    def holds(self, screen: "_LiveScreen") -> bool:
        return self._screens.get(screen.key) is screen

    def remember(self, key: str, post: Post) -> None:
        self._store.write_unlocked_later(posts.keep, key, post)

    def is_ours(self, key: str, to: Address) -> bool:
        """A group that is upgraded gets a new id, and with it maybe another worker."""
        if self._share.has(to.chat_id):
            return True
        if key in self._screens and self._screens[key].stored_in not in (None, to.chat_id):
            self.forget(key)
        return False

    def _let_go(self, shards: Shards) -> None:
        screens = self._screens.items()
        self._screens = {key: s for key, s in screens if shard_of(s.to.chat_id) not in shards}

    def _screen(self, key: str, to: Address) -> "_LiveScreen":
        if key not in self._screens:
            self._screens[key] = _LiveScreen(self, key, to)
        return self._screens[key]


class _ButtonRemoval(Job):
    """A message that cannot be deleted must not pass for the one that has replaced it."""

    def __init__(self, messenger: Messenger, post: Post) -> None:
        super().__init__(Address(post.chat_id), Priority.REFRESH, broadcast=True)
        self._remove = partial(messenger.remove_buttons, post)

    def prepare(self) -> Call:
        return self._remove

    def refused(self) -> None:
        """Its buttons stay, and keep their meaning."""


class _Version(NamedTuple):
    """What one call of `show` has asked for."""

    draw: Callable[[], Screen]
    on_shown: Callable[[], object]
    on_refused: Callable[[], object]
    is_last: bool


class _LiveScreen(Job):
    version: _Version

    def __init__(self, owner: LiveScreens, key: str, to: Address) -> None:
        super().__init__(to, Priority.REFRESH)
        self._owner = owner
        self.key = key
        self.post: Post | None = None
        self.stored_in: int | None = None
        """The chat of its stored post, which outlasts a message that has been deleted."""
        self.shown: Screen | None = None
        self.again = self.is_pending = False
        self.is_news = False
        """A broadcast has asked for its next posting, even if a press has changed it since."""

    def prepare(self) -> Call | None:
        if not (self._owner.holds(self) and self._owner.is_ours(self.key, self.to)):
            return None
        self.is_pending = False
        screen = self._owner.messenger.fitted(self.version.draw(), self)
        # `show` may be called again while the call is under way, so the version is bound now.
        done = partial(self._done, self.version, screen)
        post = self.post
        if post is None or self._needs_new_message(post, screen):
            if self.to.viewer_id is None and not self.to.is_inline:
                return partial(self._send, screen, done)
            self.refused()
        elif screen != self.shown:
            return partial(self._edit, post, screen, done)
        else:
            done()
        return None

    def complete_if_unchanged(self) -> bool:
        if self.to.viewer_id is None or (screen := self.version.draw()) != self.shown:
            return False
        self.is_pending = False
        self._done(self.version, screen)
        return True

    def refused(self) -> None:
        if not self._owner.holds(self):
            return
        self.again = self.is_news = False
        if self.is_pending and self.to.viewer_id is None:
            return  # a newer version gets its own try
        if self.to.viewer_id is not None:
            self._owner.remove(self.key)  # only a new press can replace it
        elif self.version.is_last:
            self._owner.forget(self.key)
        self.version.on_refused()

    def move_to(self, post: Post) -> None:
        old, self.post, self.shown = self.post, post, None
        self.stored_in = post.chat_id
        self._owner.remember(self.key, post)
        if old and old.chat_id == post.chat_id and old.message_id != post.message_id:
            self._owner.discard(old)

    def _needs_new_message(self, post: Post, screen: Screen) -> bool:
        return (
            self.again or post.chat_id != self.to.chat_id or (post.has_photo and not screen.picture)
        )

    async def _send(self, screen: Screen, done: Callable[[], None]) -> None:
        tidying = self._owner.tidying
        is_silent = tidying.is_silent(self.to, screen, is_asked_for=not self.is_news)
        post = await self._owner.messenger.send(self.to, replace(screen, is_silent=is_silent))
        tidying.note_sent(self.to, screen)
        if not self._owner.holds(self):
            self._owner.discard(post)
            return
        self.move_to(post)
        self.again, self.is_news, self.shown = False, False, screen
        done()

    async def _edit(self, post: Post, screen: Screen, done: Callable[[], None]) -> None:
        # If the call fails we cannot know which of the two versions the chat shows.
        shown, self.shown = self.shown, None
        try:
            edited = await self._owner.messenger.edit(post, screen, shown)
        except MessageGoneError:
            if self.post == post:
                self.post = None
            raise TryAgainError from None
        if self.post == post and self._owner.holds(self):
            if edited != post:
                self.move_to(edited)
            self.shown = screen
            done()

    def _done(self, version: _Version, screen: Screen) -> None:
        if version.is_last and not self.is_pending:
            if screen.is_spent and self.post:
                self._owner.tidying.remove_later(self.post, self.to.thread_id, screen)
            self._owner.forget(self.key)
        version.on_shown()
