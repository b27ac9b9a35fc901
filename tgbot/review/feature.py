"""The `Review` button, and the one message in the private chat in which a review is read."""

import logging
import re
from collections.abc import Awaitable
from functools import partial

from core.review.summary import Review
from ladder import posts
from ladder.matches.past import seat_in
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.shards import Shards
from tgbot.delivery.buttons import decode, encode
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import phrase, speak
from tgbot.review import screens
from tgbot.review.actions import LAST_PART, ShowReview
from tgbot.review.parts import Part, parts_of
from tgbot.review.reviewer import Refusal, Reviewer
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.routing.table_links import Target
from tgbot.runtime.share import ShardsGained
from tgbot.table.buttons.review import OpenReview

log = logging.getLogger(__name__)

_LINK = "review"
_KEY = "review/"
_MATCH_ID = re.compile(r"[0-9]{1,9}")
_PROGRESS_SECONDS = 1.5
_DOUBLE_TAP_SECONDS = 5
_REFUSALS = {
    Refusal.NOT_YOURS: phrase("A review is for those who played the game, once it is over."),
    Refusal.UNDER_WAY: phrase("One review at a time. Ask again once you have it."),
    Refusal.TOO_MANY: phrase("I am reviewing many games just now. Try again in a minute."),
}


class Reviews:
    def __init__(self, services: Services, reviewer: Reviewer) -> None:
        self._services = services
        self._store = services.store
        self._reviewer = reviewer
        self._just_sent: set[tuple[int, int]] = set()  # players, each with a match
        self._waiting: dict[int, int] = {}  # the match that each player waits for

    def register(self, routes: Routes) -> None:
        routes.button(OpenReview, self._open)
        routes.button(ShowReview, self._turn_page)
        routes.link(_LINK, self._follow_link)
        routes.refusals(_REFUSALS)
        self._services.events.on(ShardsGained, lambda gained: self._resume(gained.shards))

    async def _open(self, press: Press, action: OpenReview) -> None:
        if press.is_in_private:
            await self._show(press.person, ShowReview(action.match))
            return
        try:
            await self._store.read(seat_in, action.match, press.person.id)
        except RefusedError:
            raise RefusedError(Refusal.NOT_YOURS) from None
        press.answer(url=self._services.links.private_chat(_LINK, action.match))

    async def _follow_link(self, command: Command, value: str) -> None:
        if command.group or command.person is None or not _MATCH_ID.fullmatch(value):
            raise RefusedError(Refusal.NOT_YOURS)
        await self._show(command.person, ShowReview(int(value)))

    async def _turn_page(self, press: Press, wanted: ShowReview) -> None:
        if press.is_in_private:
            await self._show(press.person, wanted, press.post)
        else:
            await self._open(press, OpenReview(wanted.match))

    async def _resume(self, shards: Shards) -> None:
        """A restart must not leave a sign of progress standing."""
        live = self._services.live
        for key in await self._store.read(posts.live, shards):
            if key.startswith(_KEY) and key in live:
                player_id, _, page = key.removeprefix(_KEY).partition("/")
                wanted = decode(page)
                assert isinstance(wanted, ShowReview)
                part = await self._part(int(player_id), wanted)
                if person := part.match.seats[part.seat].person:
                    self._begin(key, person, part, wanted)

    async def _show(
        self, person: PlayerInfo, wanted: ShowReview, post: posts.Post | None = None
    ) -> None:
        """In place of `post`, or else in a new message."""
        services = self._services
        is_under_way = self._waiting.get(person.id) == wanted.match
        if post is None and (is_under_way or (person.id, wanted.match) in self._just_sent):
            return  # a double tap, which the first tap's message answers
        if person.id in self._waiting:
            raise RefusedError(Refusal.UNDER_WAY)
        try:
            part = await self._part(person.id, wanted)
        except RefusedError:
            raise RefusedError(Refusal.NOT_YOURS) from None
        if review := self._reviewer.known(part):
            screen = self._screen(person, part, review, wanted)
            if post:
                services.replies.edit(post, screen)
            else:
                services.replies.send(_private_chat(person), screen)
                self._note_sent(person, part)
            return
        self._reviewer.require_room(person.id)
        key = f"{_KEY}{person.id}/{encode(wanted)}"
        if post:
            services.live.adopt(key, post)
        self._begin(key, person, part, wanted)

    async def _part(self, player_id: int, wanted: ShowReview) -> Part:
        match, seat = await self._store.read(seat_in, wanted.match, player_id)
        parts = parts_of(match, seat, await self._reviewer.deals(match.id, seat))
        return parts[wanted.part if 0 <= wanted.part < len(parts) else LAST_PART]

    def _screen(self, person: PlayerInfo, part: Part, review: Review, wanted: ShowReview) -> Screen:
        language = speak(person.language)
        screen = screens.review_screen(part, review, wanted, language)
        return self._services.table_links.with_way_in(
            screen, part.match.id, language, in_private=True, target=Target.REPLAY
        )

    def _note_sent(self, person: PlayerInfo, part: Part) -> None:
        sent = person.id, part.match.id
        self._just_sent.add(sent)
        self._services.clock.call_later(_DOUBLE_TAP_SECONDS, partial(self._just_sent.discard, sent))

    def _begin(self, key: str, person: PlayerInfo, part: Part, wanted: ShowReview) -> None:
        clock, language = self._services.clock, speak(person.language)
        show = partial(self._services.live.show, key, _private_chat(person))
        shown_at = -_PROGRESS_SECONDS

        def show_progress(done: int, total: int) -> None:
            nonlocal shown_at
            if not done or clock.seconds() - shown_at >= _PROGRESS_SECONDS:
                shown_at = clock.seconds()
                priority = Priority.REFRESH if done else Priority.MESSAGE
                show(partial(screens.progress, part, done, total, language), priority=priority)

        async def show_outcome(judging: Awaitable[Review]) -> None:
            try:
                screen = self._screen(person, part, await judging, wanted)
                self._note_sent(person, part)
            except Exception:
                log.exception("The review of match %s failed", part.match.id)
                screen = screens.failure(part, wanted, language)
            finally:
                self._waiting.pop(person.id, None)
            show(lambda: screen, priority=Priority.MESSAGE, last=True)

        self._waiting[person.id] = wanted.match
        judging = self._reviewer.begin(person.id, part, show_progress)
        self._services.tasks.spawn(show_outcome(judging))


def _private_chat(person: PlayerInfo) -> Address:
    assert person.telegram_id
    return Address(person.telegram_id)
