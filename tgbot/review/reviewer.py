"""Replays finished matches and judges their moves, for the chat and the live table alike.

A review follows from the moves alone and comes out the same every time, so nothing is stored. What
is kept in memory only saves work.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from enum import Enum, auto

from core.review.judging import Judgement
from core.review.summary import Review
from ladder.matches.past import recorded_games
from ladder.refusal import RefusedError
from tgbot.matches.search_pool import SearchPool
from tgbot.review.parts import Deal, Part, deals_of
from tgbot.runtime.store import Store

MOST_AT_ONCE = 8
_TURNS_AT_A_TIME = 4
"""Small pieces, so that several reviews advance together."""
_MOST_KEPT = 256
_MOST_MOVES_KEPT = 5000
"""Of replayed matches, which hold a position for every move."""

_Findings = tuple[tuple[Judgement, ...], int]
"""A review's judgements, and its replays won."""


class Refusal(Enum):
    NOT_YOURS = auto()
    UNDER_WAY = auto()
    TOO_MANY = auto()


class Reviewer:
    def __init__(self, store: Store, search_pool: SearchPool) -> None:
        self._store = store
        self._search_pool = search_pool
        self._judged: OrderedDict[tuple[int, int, int], _Findings] = OrderedDict()
        self._replayed: OrderedDict[tuple[int, int | None], list[Deal]] = OrderedDict()
        self._waiting: set[int] = set()

    async def deals(self, match_id: int, seat: int | None) -> list[Deal]:
        """Every deal of a finished match. The least recently read make room."""
        kept = self._replayed
        deals = kept.pop((match_id, seat), None)
        if deals is None:
            games = await self._store.read_when_idle(recorded_games, match_id, seat)
            deals = await asyncio.to_thread(deals_of, games)
        kept[match_id, seat] = deals
        moves = sum(map(_moves_in, kept.values()))
        while moves > _MOST_MOVES_KEPT and len(kept) > 1:
            moves -= _moves_in(kept.popitem(last=False)[1])
        return deals

    def known(self, part: Part) -> Review | None:
        findings = self._judged.get(_identity(part))
        return Review(part.hand, part.seat, *findings) if findings else None

    def require_room(self, player_id: int) -> None:
        if player_id in self._waiting:
            raise RefusedError(Refusal.UNDER_WAY)
        if len(self._waiting) >= MOST_AT_ONCE:
            raise RefusedError(Refusal.TOO_MANY)

    def begin(
        self, player_id: int, part: Part, on_progress: Callable[[int, int], None]
    ) -> asyncio.Task[Review]:
        """It holds the player's one place until it is done or cancelled. The caller awaits it."""
        self._waiting.add(player_id)
        task = asyncio.create_task(self._judge(part, on_progress))
        task.add_done_callback(lambda _: self._waiting.discard(player_id))
        return task

    async def _judge(self, part: Part, on_progress: Callable[[int, int], None]) -> Review:
        turns, judgements = part.turns, list[Judgement]()
        for done in range(0, len(turns), _TURNS_AT_A_TIME):
            on_progress(done, len(turns))
            judgements += await self._search_pool.judge(turns[done : done + _TURNS_AT_A_TIME])
        replays_won = await self._search_pool.replays_won(part.hand.start.state, part.seat)
        self._judged[_identity(part)] = tuple(judgements), replays_won
        if len(self._judged) > _MOST_KEPT:
            self._judged.popitem(last=False)
        return Review(part.hand, part.seat, tuple(judgements), replays_won)


def _moves_in(deals: list[Deal]) -> int:
    """A deal itself counts as one, so that matches without a move cannot pile up."""
    return sum(len(deal.hand.moves) + 1 for deal in deals)


def _identity(part: Part) -> tuple[int, int, int]:
    return part.match.id, part.seat, part.number
