"""Where a player is, as values that hold no Telegram id, and the way out of each place."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import bindparam, exists
from sqlmodel import Session, col, select

from ladder import engagements, play, withdrawals
from ladder.engagements import AtTable, Busy, Entered, InTournament, Seated
from ladder.matches import lobby
from ladder.movements import WhereaboutsChanged
from ladder.offers import lifecycle
from ladder.offers import views as offers
from ladder.offers.models import IS_OPEN, Offer, Party, Purpose
from ladder.ranked import queue
from ladder.ranked.models import QueueEntry
from ladder.ranked.views import update_for
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.tournaments.arena import pauses

# Every open page asks at each deal and ending, and most players wait for nothing.
_MAY_WAIT = Prepared(
    select(
        exists().where(col(QueueEntry.player_id) == bindparam("player_id"))
        | exists().where(
            col(Party.player_id) == bindparam("player_id"), col(Offer.id) == Party.offer_id, IS_OPEN
        )
        | engagements.has_entry(bindparam("player_id"))
    )
)


@dataclass(frozen=True, slots=True)
class InQueue:
    until: datetime
    held_by: Busy | None
    id: int = 0
    group_id: None = None


@dataclass(frozen=True, slots=True)
class InOffer:
    """Asked to answer, waiting for the others to, or promised a seat in a group's next game."""

    id: int
    purpose: Purpose
    must_answer: bool
    variant: str
    group_id: int | None
    group_title: str | None


Place = AtTable | InQueue | InOffer | InTournament


class WayOut(StrEnum):
    LEAVE_LOBBY = auto()
    RESIGN = auto()
    LEAVE_QUEUE = auto()
    DECLINE = auto()
    TAKE_BACK = auto()
    PAUSE = auto()
    WITHDRAW = auto()


@dataclass(frozen=True, slots=True)
class Whereabouts:
    player_id: int
    tables: tuple[AtTable, ...]
    waits: tuple[InQueue | InOffer | InTournament, ...]
    """Everything else, which may lead to a table."""

    @property
    def seats(self) -> list[int]:
        """The matches that they have not left, oldest first."""
        return [table.id for table in self.tables if table.state is not Seated.LEFT]

    def is_outdated_by(self, change: WhereaboutsChanged) -> bool:
        entered = [place.id for place in self.waits if isinstance(place, InTournament)]
        return self.player_id in change.player_ids or change.tournament_id in entered


def of(session: Session, player_id: int, now: datetime) -> Whereabouts:
    if not _MAY_WAIT.scalar(session, player_id=player_id):
        return Whereabouts(player_id, engagements.tables_of(session, player_id), ())
    engaged, entry = engagements.of(session, player_id, now), session.get(QueueEntry, player_id)
    queued = [InQueue(entry.wait.ends_at, engaged.busy())] if entry and not entry.offer else []
    offered = [
        InOffer(
            offer.id,
            offer.purpose,
            offer.awaits(player_id),
            offer.rules.name,
            offer.group.id if offer.group else None,
            offer.group.title if offer.group else None,
        )
        for offer in offers.open_of(session, player_id)
        if offer.purpose is not Purpose.OTHER_TABLE  # that one only remembers a wish
    ]
    return Whereabouts(player_id, engaged.tables, (*queued, *offered, *engaged.tournaments))


def way_out(place: Place) -> WayOut | None:
    match place:
        case AtTable(state=state):
            return {Seated.IN_LOBBY: WayOut.LEAVE_LOBBY, Seated.PLAYING: WayOut.RESIGN}.get(state)
        case InQueue():
            return WayOut.LEAVE_QUEUE
        case InOffer(must_answer=must_answer):
            return WayOut.DECLINE if must_answer else WayOut.TAKE_BACK
        case InTournament(state=Entered.NO_GAME_LEFT):
            return None
        case InTournament(round=present) if present and present.only_result_is_left:
            return None
        case InTournament(state=Entered.PLAYING | Entered.RESTING | Entered.AWAITING_OPPONENT):
            return WayOut.WITHDRAW if place.system.has_rounds else WayOut.PAUSE
    return WayOut.WITHDRAW


def get_out(tx: Transaction, player_id: int, way: WayOut, place_id: int, *, sure: bool) -> bool:
    """False, with nothing done, if it has a cost and the player is not yet `sure`."""
    match way:
        case WayOut.LEAVE_LOBBY:
            lobby.leave(tx, place_id, player_id)
        case WayOut.RESIGN if not sure:
            return False
        case WayOut.RESIGN:
            play.leave(tx, place_id, player_id)
        case WayOut.LEAVE_QUEUE:
            queue.leave(tx, player_id)
            tx.changed(update_for(tx.session, [player_id]))
        case WayOut.DECLINE | WayOut.TAKE_BACK:
            entry = tx.session.get(QueueEntry, player_id)
            if entry and entry.offer == place_id and not sure:
                return False
            lifecycle.decline_all(tx, player_id, col(Offer.id) == place_id)
        case WayOut.PAUSE:
            pauses.pause(tx, place_id, player_id)
        case WayOut.WITHDRAW if not sure:
            return withdrawals.withdraw_if_free(tx, place_id, player_id)
        case WayOut.WITHDRAW:
            withdrawals.withdraw(tx, place_id, player_id)
    return True
