"""Setting a table and dealing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from core.computer import Level
from core.rules import MIN_PLAYERS, Rules
from ladder import bars, deal_stop, groups, movements
from ladder.matches import choices, gatherings, queries, stalling, usual
from ladder.matches.gatherings import Invitation
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import EndReason, Kind, Match, Refusal, Status
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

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
    is_promised: bool = False
    """Its players were promised their seats, so it is set even while deals are stopped."""


def open_lobby(
    tx: Transaction, setup: Setup, host_id: int | None, computers: Sequence[Level] = ()
) -> MatchView:
    return gather(tx, setup, [] if host_id is None else [host_id], computers)


def gather(
    tx: Transaction,
    setup: Setup,
    seated: Sequence[int],
    computers: Sequence[Level] = (),
    *,
    invited: Sequence[int] = (),
    rematch_of: int | None = None,
    is_broadcast: bool = False,
) -> MatchView:
    """A lobby that the first of `seated` hosts, and that calls the `invited` by name."""
    loaded = _set_table(tx, setup)
    match = loaded.match
    for player_id in seated:
        require_room(tx, player_id)
        _seat_person(tx, loaded, player_id)
    for level in computers:
        loaded.add_seat(tx, None, level)
    match.host_id = seated[0] if seated else None
    if setup.group_id:
        invited = [each for each in invited if not bars.find(tx.session, setup.group_id, each)]
        gatherings.begin(tx, match.id, setup.group_id, rematch_of, invited)
        loaded.invited = gatherings.invited(tx.session, match.id, match.group_id)
        movements.announce(tx, invited)
    return loaded.save(tx, is_broadcast=is_broadcast).match


def practise(
    tx: Transaction, setup: Setup, player_id: int | None, computers: Sequence[Level] = ()
) -> MatchView:
    """A lobby that its host starts at once."""
    loaded = LoadedMatch.load(tx.session, open_lobby(tx, setup, player_id, computers).id)
    loaded.deal(tx.now)
    return loaded.save(tx).match


def deal_at_once(
    tx: Transaction,
    setup: Setup,
    player_ids: Sequence[int],
    computers: Sequence[Level] = (),
    ratings: Sequence[int] = (),
) -> MatchView:
    """A match without a lobby. Seats are in the order given, and so are any ratings to show."""
    loaded = _set_table(tx, setup)
    for player_id in player_ids:
        _seat_person(tx, loaded, player_id)
    for level in computers:
        loaded.add_seat(tx, None, level)
    for seat, rating in zip(loaded.seats, ratings, strict=False):
        seat.rating = rating
    stalling.carry_over(tx.session, loaded.match, loaded.seats, tx.now)
    loaded.deal(tx.now)
    return loaded.save(tx, is_broadcast=setup.kind is Kind.TOURNAMENT).match


def require_room(tx: Transaction, player_id: int) -> None:
    if len(queries.tables_of(tx.session, player_id)) >= TABLES_PER_PLAYER:
        raise RefusedError(Refusal.TOO_MANY_TABLES, n=TABLES_PER_PLAYER)


def join(tx: Transaction, match_id: int, player_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.seat_of(player_id)
    if seat and seat.departure and loaded.match.status is Status.PLAYING:
        raise RefusedError(Refusal.CANNOT_REJOIN)
    if seat and seat.live:
        return
    if loaded.match.status is Status.PLAYING and seat is None:
        raise RefusedError(Refusal.DEALT_WITHOUT_YOU)
    if reason := loaded.require(Status.LOBBY).view().why_no_seat(player_id):
        raise RefusedError(reason)
    require_room(tx, player_id)
    _seat_person(tx, loaded, player_id)
    loaded.match.host_id = loaded.match.host_id or player_id
    loaded.save(tx)


def leave(tx: Transaction, match_id: int, player_id: int) -> None:
    _vacate(tx, LoadedMatch.load(tx.session, match_id), player_id)


def unseat(tx: Transaction, match_id: int, player_id: int) -> None:
    """Like `leave`, but they cannot join this lobby again."""
    loaded = LoadedMatch.load(tx.session, match_id)
    loaded.match.unseated += f" {player_id}"
    _vacate(tx, loaded, player_id)


def lock(tx: Transaction, match_id: int, player_id: int, *, locked: bool) -> None:
    loaded = _hosted(tx, match_id, player_id)
    loaded.match.is_locked = locked
    loaded.save(tx)


def set_computers(
    tx: Transaction, match_id: int, player_id: int, count: int | None, level: Level | None = None
) -> None:
    """A count rather than "one more", so that a press that arrives twice adds one."""
    loaded = _hosted(tx, match_id, player_id)
    computers = [seat for seat in loaded.seats if seat.level]
    level = level or (computers[0].level if computers else Level.MEDIUM)
    for seat in computers:
        seat.level = level
    if count is not None and count > len(computers):
        loaded.add_seat(tx, None, level)
    elif count is not None and count < len(computers) and computers:
        loaded.remove_seat(tx, computers[-1])
    loaded.save(tx)


def configure(
    tx: Transaction,
    match_id: int,
    player_id: int,
    *,
    rules: Rules | None = None,
    variant: str | None = None,
    rated: bool | None = None,
    turn_seconds: float | None = None,
) -> None:
    loaded = _hosted(tx, match_id, player_id)
    match = loaded.match
    if variant is not None:
        chosen = choices.of(tx, match_id)
        own = loaded.group.rules if loaded.group else usual.rules_of(tx.session, player_id, variant)
        rules, chosen.shelved_rules = groups.switch_variant(
            loaded.rules, chosen.shelved_rules, variant, own
        )
    if rules is not None:
        if len(loaded.seats) > rules.max_players:
            raise RefusedError(Refusal.TOO_MANY_FOR_RULES, n=rules.max_players)
        match.variant, match.options = rules.name, groups.stored_options(rules)
    if rated is not None:
        match.rated = rated and match.kind is Kind.GROUP
    match.turn_seconds = turn_seconds or match.turn_seconds
    loaded.save(tx)


def start(tx: Transaction, match_id: int, player_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.LOBBY)
    match = loaded.match
    if loaded.seat_of(player_id) is None:
        raise RefusedError(Refusal.NOT_SEATED)
    deal_stop.require_none(tx.session)
    # A host who has wandered off must not hold up the others.
    assert match.clock
    unchanged_for = match.clock.length - match.clock.left_at(tx.now)
    if player_id != match.host_id and unchanged_for < _HOST_PATIENCE:
        raise RefusedError(Refusal.HOST_ONLY)
    if len(loaded.seats) < MIN_PLAYERS:
        raise RefusedError(Refusal.TOO_FEW_PLAYERS)
    if any(seat.level for seat in loaded.seats):
        choices.of(tx, match_id).rated, match.rated = match.rated, False
    stalling.carry_over(tx.session, match, loaded.seats, tx.now)
    loaded.deal(tx.now)
    loaded.save(tx)


def _set_table(tx: Transaction, setup: Setup) -> LoadedMatch:
    if not setup.is_promised:
        deal_stop.require_none(tx.session)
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
    return LoadedMatch.load(tx.session, tx.insert(match).id)


def _vacate(tx: Transaction, loaded: LoadedMatch, player_id: int) -> None:
    match_id, seat = loaded.match.id, loaded.seat_of(player_id)
    if loaded.match.status is Status.PLAYING and seat in loaded.people_still_in:
        raise RefusedError(Refusal.DEALT_WITH_YOU)
    loaded.require(Status.LOBBY)
    if seat is None:
        raise RefusedError(Refusal.NOT_SEATED)
    if loaded.match.host_id == player_id:
        others = (other.player_id for other in loaded.seats if other is not seat)
        loaded.match.host_id = next(filter(None, others), None)
    if loaded.match.host_id is None:
        loaded.close(Status.VOID, EndReason.CLOSED, tx.now)
    else:
        loaded.remove_seat(tx, seat)
    if invitation := tx.session.get(Invitation, (match_id, player_id)):
        tx.session.delete(invitation)
        loaded.invited = gatherings.invited(tx.session, match_id, loaded.match.group_id)
    loaded.save(tx)


def _hosted(tx: Transaction, match_id: int, player_id: int) -> LoadedMatch:
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.LOBBY)
    if loaded.match.host_id != player_id:
        raise RefusedError(Refusal.HOST_ONLY)
    return loaded


def _seat_person(tx: Transaction, loaded: LoadedMatch, player_id: int) -> None:
    if loaded.match.kind is not Kind.TOURNAMENT:  # which has admitted them already
        bars.require_none(tx.session, loaded.match.group_id, player_id)
    loaded.people[player_id] = gatherings.person(tx.session, player_id, loaded.match.group_id)
    is_practice = loaded.match.kind is Kind.PRACTICE
    coaching = usual.coaching_of(tx.session, player_id) if is_practice else None
    loaded.add_seat(tx, player_id, None).coaching = coaching
