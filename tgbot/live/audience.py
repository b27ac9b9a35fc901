"""Who may see a match, and how many watch each."""

from collections import Counter

from ladder.groups import GroupInfo
from ladder.matches import queries
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.unreadable import UnreadableError
from tgbot.live import limits
from tgbot.live.refusals import Refusal, TurnedAwayError
from tgbot.routing.limits import RateLimit
from tgbot.routing.services import Services


class Audience:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._checks = RateLimit(limits.MEMBERSHIP_CHECKS_PER_MINUTE, services.clock)
        self._watched: dict[object, int] = {}
        self._watchers: Counter[int] = Counter()

    async def admit(self, viewer: object, person: PlayerInfo, match_id: int) -> None:
        """Of someone who has the match's link, which is enough outside a group.

        Whoever has no seat, or has lost it, is a watcher until they `leave`, or enter elsewhere.
        """
        match = await self._match(match_id)
        seat = match.seat_of(person.id)
        if seat and (match.is_over or not seat.departure):
            self.leave(viewer)
            return
        if match.group:
            await self.require_member(match.group, person)
        if self._watched.get(viewer) != match_id:
            if self._watchers[match_id] >= limits.WATCHERS_PER_MATCH:
                raise TurnedAwayError(Refusal.TOO_MANY_WATCHERS)
            self.leave(viewer)
            self._watched[viewer] = match_id
            self._watchers[match_id] += 1

    async def require_member(self, group: GroupInfo, person: PlayerInfo) -> None:
        if not self._services.access.serves(group.chat_id or 0):
            raise TurnedAwayError(Refusal.NO_SUCH_TABLE)
        if self._checks.excess(person.id):
            raise TurnedAwayError(Refusal.TOO_FAST)
        if not await self._services.access.is_member(group, person):
            raise TurnedAwayError(Refusal.MEMBERS_ONLY)

    def leave(self, viewer: object) -> None:
        if (match_id := self._watched.pop(viewer, None)) is not None:
            self._watchers[match_id] -= 1
            if not self._watchers[match_id]:
                del self._watchers[match_id]

    async def _match(self, match_id: int) -> MatchView:
        if not 0 < match_id < 2**31:
            raise TurnedAwayError(Refusal.NO_SUCH_TABLE)
        try:
            return await self._services.store.read(queries.view, match_id)
        except (RefusedError, UnreadableError):
            raise TurnedAwayError(Refusal.NO_SUCH_TABLE) from None
