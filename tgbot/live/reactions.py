"""Five fixed reactions, which stand in for the chat that the players have left."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ladder.matches.models import Departure, Refusal
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from tgbot.language import phrase
from tgbot.matches.submissions import Snag
from tgbot.routing.services import Services

REACTIONS = {
    "👍": phrase("Well played"),
    "😂": phrase("Ha ha"),
    "😮": phrase("Wow"),
    "😭": phrase("Oh no"),
    "🤝": phrase("Good game"),
}
_REST_SECONDS = 3


@dataclass(frozen=True)
class Reacted:
    match_id: int
    player_id: int
    seat: int
    sign: str


Listener = Callable[[Reacted], object]


class Reactions:
    """Every worker hears of every reaction, so each can hold a player to the limit."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._listeners: dict[int, list[Listener]] = {}
        self._resting: set[int] = set()
        services.events.on(Reacted, self._show)

    def listen(self, match_id: int, listener: Listener) -> None:
        self._listeners.setdefault(match_id, []).append(listener)

    def stop_listening(self, match_id: int, listener: Listener) -> None:
        self._listeners[match_id].remove(listener)
        if not self._listeners[match_id]:
            del self._listeners[match_id]

    async def react(self, match: MatchView, player_id: int, sign: str) -> None:
        if (seat := match.seat_of(player_id)) is None or seat.departure is Departure.KICKED:
            raise RefusedError(Refusal.NOT_SEATED)
        if player_id in self._resting:
            raise RefusedError(Snag.BUTTON_RESTS)
        reacted = Reacted(match.id, player_id, seat.number, sign)
        await self._services.store.write_unlocked(lambda tx: tx.changed(reacted))

    def _show(self, reacted: Reacted) -> None:
        if reacted.player_id in self._resting:
            return
        self._resting.add(reacted.player_id)
        wake = partial(self._resting.discard, reacted.player_id)
        self._services.clock.call_later(_REST_SECONDS, wake)
        for listener in tuple(self._listeners.get(reacted.match_id, ())):
            listener(reacted)
