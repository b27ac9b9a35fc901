"""The `Review` button, and the one message in the private chat in which a review is read.

A review follows from the moves alone and comes out the same every time, so nothing is stored. What
is kept in memory only saves work.
"""

import asyncio
import logging
import re
from collections import OrderedDict
from enum import Enum, auto
from functools import partial

from core.review.judging import Judgement
from core.review.summary import Review
from ladder import posts
from ladder.matches.past import past_match, seat_in
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.shards import Shards
from tgbot.delivery.buttons import decode, encode
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import phrase, speak
from tgbot.matches.search_pool import SearchPool
from tgbot.review import screens
from tgbot.review.actions import ShowReview
from tgbot.review.parts import Deal, Part, deals_of, part_of
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import ShardsGained
from tgbot.table.buttons.review import OpenReview

log = logging.getLogger(__name__)

MOST_AT_ONCE = 8
_LINK = "review"
_KEY = "review/"
_MATCH_ID = re.compile(r"[0-9]{1,9}")
_TURNS_AT_A_TIME = 4
"""Small pieces, so that several reviews advance together."""
_PROGRESS_SECONDS = 1.5
_MOST_KEPT = 256
_MOST_MOVES_KEPT = 5000
"""Of replayed matches, which hold a position for every move."""
_DOUBLE_TAP_SECONDS = 5

_Findings = tuple[tuple[Judgement, ...], int]
"""A review's judgements, and its replays won."""


class Refusal(Enum):
    NOT_YOURS = auto()
    UNDER_WAY = auto()
    TOO_MANY = auto()


_REFUSALS = {
    Refusal.NOT_YOURS: phrase("A review is for those who played the game, once it is over."),
    Refusal.UNDER_WAY: phrase("One review at a time. Ask again once you have it."),
    Refusal.TOO_MANY: phrase("I am reviewing many games just now. Try again in a minute."),
}


class Reviews:
    def __init__(self, services: Services, search_pool: SearchPool) -> None:
        self._services = services
        self._store = services.store
        self._search_pool = search_pool
        self._judged: OrderedDict[tuple[int, int, int], _Findings] = OrderedDict()
        self._replayed: OrderedDict[tuple[int, int], list[Deal]] = OrderedDict()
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
        if findings := self._judged.get(_identity(part)):
            review = Review(part.hand, part.seat, *findings)
            screen = screens.review_screen(part, review, wanted, speak(person.language))
            if post:
                services.replies.edit(post, screen)
            else:
                services.replies.send(_private_chat(person), screen)
                self._note_sent(person, part)
            return
        if len(self._waiting) >= MOST_AT_ONCE:
            raise RefusedError(Refusal.TOO_MANY)
        key = f"{_KEY}{person.id}/{encode(wanted)}"
        if post:
            services.live.adopt(key, post)
        self._begin(key, person, part, wanted)

    async def _part(self, player_id: int, wanted: ShowReview) -> Part:
        match, seat = await self._store.read(seat_in, wanted.match, player_id)
        deals = self._replayed.pop((match.id, seat), None)
        if deals is None:
            past = await self._store.read_when_idle(past_match, match.id, player_id)
            deals = await asyncio.to_thread(deals_of, past)
        self._keep_replayed((match.id, seat), deals)
        return part_of(match, seat, deals, wanted.part)

    def _keep_replayed(self, key: tuple[int, int], deals: list[Deal]) -> None:
        """The least recently read make room."""
        kept = self._replayed
        kept[key] = deals
        moves = sum(map(_moves_in, kept.values()))
        while moves > _MOST_MOVES_KEPT and len(kept) > 1:
            moves -= _moves_in(kept.popitem(last=False)[1])

    def _note_sent(self, person: PlayerInfo, part: Part) -> None:
        sent = person.id, part.match.id
        self._just_sent.add(sent)
        self._services.clock.call_later(_DOUBLE_TAP_SECONDS, partial(self._just_sent.discard, sent))

    def _begin(self, key: str, person: PlayerInfo, part: Part, wanted: ShowReview) -> None:
        self._waiting[person.id] = wanted.match
        self._services.tasks.spawn(self._work(key, person, part, wanted))

    async def _work(self, key: str, person: PlayerInfo, part: Part, wanted: ShowReview) -> None:
        language, screen = speak(person.language), None
        show = partial(self._services.live.show, key, _private_chat(person))
        clock, turns = self._services.clock, part.turns
        judgements: list[Judgement] = []
        shown_at = -_PROGRESS_SECONDS
        try:
            for done in range(0, len(turns), _TURNS_AT_A_TIME):
                if not done or clock.seconds() - shown_at >= _PROGRESS_SECONDS:
                    shown_at = clock.seconds()
                    priority = Priority.REFRESH if done else Priority.MESSAGE
                    show(
                        partial(screens.progress, part, done, len(turns), language),
                        priority=priority,
                    )
                judgements += await self._search_pool.judge(turns[done : done + _TURNS_AT_A_TIME])
            replays_won = await self._search_pool.replays_won(part.hand.start.state, part.seat)
            review = Review(part.hand, part.seat, tuple(judgements), replays_won)
            screen = screens.review_screen(part, review, wanted, language)
            self._keep(part, review)
            self._note_sent(person, part)
        except Exception:
            log.exception("The review of match %s failed", part.match.id)
        finally:
            self._waiting.pop(person.id, None)
        last: Screen = screen or screens.failure(part, wanted, language)
        show(lambda: last, priority=Priority.MESSAGE, last=True)

    def _keep(self, part: Part, review: Review) -> None:
        self._judged[_identity(part)] = review.judgements, review.replays_won
        if len(self._judged) > _MOST_KEPT:
            self._judged.popitem(last=False)


def _moves_in(deals: list[Deal]) -> int:
    """A deal itself counts as one, so that matches without a move cannot pile up."""
    return sum(len(deal.hand.moves) + 1 for deal in deals)


def _identity(part: Part) -> tuple[int, int, int]:
    return part.match.id, part.seat, part.number


def _private_chat(person: PlayerInfo) -> Address:
    assert person.telegram_id
    return Address(person.telegram_id)
