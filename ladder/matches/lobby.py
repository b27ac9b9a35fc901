"""Setting a table and dealing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from core.computer import Level
from core.rules import MIN_PLAYERS, Rules
from ladder import groups
from ladder.database import Transaction
from ladder.matches import queries, timing
from ladder.matches.models import Ending, Kind, Match, Refusal, Seat, Status
from ladder.matches.sitting import Sitting
from ladder.matches.views import MatchView
from ladder.players import Player
from ladder.refusal import RefusedError

TABLES_PER_PLAYER = 8
_HOST_PATIENCE = timedelta(minutes=1)


@dataclass(frozen=True, kw_only=True)
class Setup:
    kind: Kind
    rules: Rules
    turn_seconds: float
    rated: bool
    group_id: int | None = None
    thread_id: int | None = None
    has_board: bool = False
    """A public board in the group. Except in a tournament, it is its topic's one table."""
    best_of: int = 1
    cap_seconds: float | None = None


def open_lobby(
    tx: Transaction, setup: Setup, host_id: int | None, computers: Sequence[Level] = ()
) -> MatchView:
    sitting = _set_table(tx, setup)
    if host_id is not None:
        require_room(tx, host_id)
        _seat_person(tx, sitting, host_id)
    for level in computers:
        _seat(tx, sitting, level=level)
    sitting.match.host_id = host_id
    return sitting.save(tx).match


def practise(
    tx: Transaction, setup: Setup, player_id: int | None, computers: Sequence[Level] = ()
) -> MatchView:
    """A lobby that its host starts at once."""
    sitting = Sitting.load(tx.session, open_lobby(tx, setup, player_id, computers).id)
    sitting.deal(tx.now)
    return sitting.save(tx).match


def deal_at_once(tx: Transaction, setup: Setup, player_ids: Sequence[int]) -> MatchView:
    """A match without a lobby. Seats are in the order given."""
    sitting = _set_table(tx, setup)
    for player_id in player_ids:
        _seat_person(tx, sitting, player_id)
    sitting.deal(tx.now)
    return sitting.save(tx, is_broadcast=setup.kind is Kind.TOURNAMENT).match


def require_room(tx: Transaction, player_id: int) -> None:
    if len(queries.tables_of(tx.session, player_id)) >= TABLES_PER_PLAYER:
        raise RefusedError(Refusal.TOO_MANY_TABLES, n=TABLES_PER_PLAYER)


def join(tx: Transaction, match_id: int, player_id: int) -> None:
    sitting = Sitting.load(tx.session, match_id)
    seat = sitting.seat_of(player_id)
    if seat and seat.departure and sitting.match.status is Status.PLAYING:
        raise RefusedError(Refusal.CANNOT_REJOIN)
    if seat and seat.live:
        return
    sitting.require(Status.LOBBY)
    require_room(tx, player_id)
    _seat_person(tx, sitting, player_id)
    sitting.match.host_id = sitting.match.host_id or player_id
    sitting.save(tx)


def leave(tx: Transaction, match_id: int, player_id: int) -> None:
    sitting = Sitting.load(tx.session, match_id).require(Status.LOBBY)
    seat = sitting.seat_of(player_id)
    if seat is None:
        raise RefusedError(Refusal.NOT_SEATED)
    if sitting.match.host_id == player_id:
        others = (other.player_id for other in sitting.seats if other is not seat)
        sitting.match.host_id = next(filter(None, others), None)
    if sitting.match.host_id is None:
        sitting.close(Status.VOID, Ending.CLOSED, tx.now)
    else:
        _unseat(tx, sitting, seat)
    sitting.save(tx)


def set_computers(
    tx: Transaction, match_id: int, player_id: int, count: int | None, level: Level | None = None
) -> None:
    """A count rather than "one more", so that a press that arrives twice adds one."""
    sitting = _hosted(tx, match_id, player_id)
    computers = [seat for seat in sitting.seats if seat.level]
    level = level or (computers[0].level if computers else Level.MEDIUM)
    for seat in computers:
        seat.level = level
    if count is not None and count > len(computers):
        _seat(tx, sitting, level=level)
    elif count is not None and count < len(computers) and computers:
        _unseat(tx, sitting, computers[-1])
    sitting.save(tx)


def configure(
    tx: Transaction,
    match_id: int,
    player_id: int,
    *,
    rules: Rules | None = None,
    rated: bool | None = None,
    turn_seconds: float | None = None,
) -> None:
    sitting = _hosted(tx, match_id, player_id)
    match = sitting.match
    if rules is not None:
        if len(sitting.seats) > rules.max_players:
            raise RefusedError(Refusal.TOO_MANY_FOR_RULES, n=rules.max_players)
        match.variant, match.options = rules.name, groups.stored_options(rules)
    if rated is not None:
        match.rated = rated and match.kind is Kind.GROUP
    match.turn_seconds = turn_seconds or match.turn_seconds
    sitting.save(tx)


def start(tx: Transaction, match_id: int, player_id: int) -> None:
    sitting = Sitting.load(tx.session, match_id).require(Status.LOBBY)
    match = sitting.match
    if sitting.seat_of(player_id) is None:
        raise RefusedError(Refusal.NOT_SEATED)
    # A host who has wandered off must not hold up the others.
    last_change = (match.deadline or tx.now) - timing.lobby_lifetime(match)
    if player_id != match.host_id and tx.now - last_change < _HOST_PATIENCE:
        raise RefusedError(Refusal.HOST_ONLY)
    if len(sitting.seats) < MIN_PLAYERS:
        raise RefusedError(Refusal.TOO_FEW_PLAYERS)
    match.rated &= not any(seat.level for seat in sitting.seats)
    sitting.deal(tx.now)
    sitting.save(tx)


def _set_table(tx: Transaction, setup: Setup) -> Sitting:
    topic = None
    if setup.has_board and setup.group_id and setup.kind is not Kind.TOURNAMENT:
        if queries.table_in(tx.session, setup.group_id, setup.thread_id):
            raise RefusedError(Refusal.TABLE_IN_USE)
        topic = queries.topic_key(setup.group_id, setup.thread_id)
    match = Match(
        kind=setup.kind,
        group_id=setup.group_id,
        thread_id=setup.thread_id,
        has_board=setup.has_board,
        topic=topic,
        variant=setup.rules.name,
        options=groups.stored_options(setup.rules),
        rated=setup.rated,
        turn_seconds=setup.turn_seconds,
        cap_seconds=setup.cap_seconds,
        best_of=setup.best_of,
        created_at=tx.now,
    )
    venue = groups.venue(tx.session, setup.group_id) if setup.group_id else None
    return Sitting(tx.insert(match), venue, [], {}, None)


def _hosted(tx: Transaction, match_id: int, player_id: int) -> Sitting:
    sitting = Sitting.load(tx.session, match_id).require(Status.LOBBY)
    if sitting.match.host_id != player_id:
        raise RefusedError(Refusal.HOST_ONLY)
    return sitting


def _seat_person(tx: Transaction, sitting: Sitting, player_id: int) -> None:
    sitting.people[player_id] = tx.session.get_one(Player, player_id).person()
    _seat(tx, sitting, player_id=player_id)


def _seat(
    tx: Transaction, sitting: Sitting, *, player_id: int | None = None, level: Level | None = None
) -> None:
    number = len(sitting.seats)
    if number >= sitting.rules.max_players:
        raise RefusedError(Refusal.TABLE_FULL)
    seat = Seat(match_id=sitting.match.id, number=number, player_id=player_id, level=level)
    tx.session.add(seat)
    sitting.seats.append(seat)


def _unseat(tx: Transaction, sitting: Sitting, seat: Seat) -> None:
    tx.session.delete(seat)
    sitting.seats = [other for other in sitting.seats if other is not seat]
    for number, other in enumerate(sitting.seats):
        other.number = number
