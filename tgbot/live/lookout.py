"""Tells the pages at this worker when their player, or a tournament, has moved on."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from ladder import engagements, watching
from ladder.engagements import InTournament
from ladder.matches.views import MatchView
from ladder.movements import WhereaboutsChanged
from ladder.outages import TimeGivenBack
from ladder.players import PlayerInfo
from ladder.tournaments import views
from ladder.tournaments.views import TournamentView
from tgbot.routing.services import Services

log = logging.getLogger(__name__)
L = TypeVar("L", bound=Callable[..., None])

# A round's tables end in a rush.
_REREAD_SECONDS = 1.0


@dataclass(frozen=True)
class TournamentState:
    view: TournamentView
    places: dict[int, InTournament]
    tables: list[MatchView]


def tournament_state(session: Session, tournament_id: int, now: datetime) -> TournamentState:
    return TournamentState(
        views.tournament(session, tournament_id),
        engagements.in_tournament(session, tournament_id, now),
        watching.tables_in(session, tournament_id),
    )


class Listeners(dict[int, set[L]], Generic[L]):
    def add(self, row_id: int, listener: L) -> None:
        self.setdefault(row_id, set()).add(listener)

    def discard(self, row_id: int, listener: L) -> None:
        self.get(row_id, set()).discard(listener)
        if not self.get(row_id):
            self.pop(row_id, None)


class Lookout:
    """A tournament is read once for all its pages."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self.players = Listeners[Callable[[], None]]()
        self.tournaments = Listeners[Callable[[TournamentState], None]]()
        self._stale: set[int] = set()
        self._throttled: set[int] = set()
        services.events.on(WhereaboutsChanged, self._hear)
        services.events.on(PlayerInfo, lambda person: self._tell(person.id))
        services.events.on(TimeGivenBack, lambda _: self._tell(*self.players))

    def _hear(self, change: WhereaboutsChanged) -> None:
        self._tell(*change.player_ids)
        if change.tournament_id:
            self.reread(change.tournament_id)

    def _tell(self, *player_ids: int) -> None:
        for player_id in player_ids:
            for listener in list(self.players.get(player_id, ())):
                listener()

    def reread(self, tournament_id: int) -> None:
        if tournament_id in self._throttled:
            self._stale.add(tournament_id)
        elif tournament_id in self.tournaments:
            self._throttled.add(tournament_id)
            self._services.tasks.spawn(self._read(tournament_id))

    async def _read(self, tournament_id: int) -> None:
        store, clock = self._services.store, self._services.clock
        try:
            state = await store.read_when_idle(tournament_state, tournament_id, clock.now())
        except SQLAlchemyError as error:
            log.warning("The pages of tournament %s have to wait: %s", tournament_id, error)
            self._stale.add(tournament_id)
        else:
            for listener in list(self.tournaments.get(tournament_id, ())):
                listener(state)
        finally:
            clock.call_later(_REREAD_SECONDS, lambda: self._release(tournament_id))

    def _release(self, tournament_id: int) -> None:
        self._throttled.discard(tournament_id)
        if tournament_id in self._stale:
            self._stale.discard(tournament_id)
            self.reread(tournament_id)
