"""Taking a player out of a lobby or a game, and stopping a rated game or a tournament.

A kick must decide nothing. So a computer plays the hand on, and its place is the player's.
`ratings/guards.py` sees that no admin gains from them.
"""

from collections.abc import Collection
from enum import Enum, auto

from ladder import play
from ladder.matches import lobby
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Kind, Status
from ladder.matches.models import Refusal as MatchRefusal
from ladder.moderation import acts
from ladder.moderation.acts import ActKind
from ladder.offers import fixtures
from ladder.ratings.guards import MOVES_TO_PAY
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import queries, steps


class Refusal(Enum):
    ONESELF = auto()
    NOT_AT_THE_TABLE = auto()
    TOURNAMENT_GAME = auto()


def unseat(
    tx: Transaction, match_id: int, by_id: int, player_id: int, *, is_admin: bool = False
) -> None:
    """From a lobby, to which they cannot return. Its host may do this, but only until the deal."""
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.LOBBY)
    if not (is_admin or by_id == loaded.match.host_id):
        raise RefusedError(MatchRefusal.HOST_ONLY)
    _require_at_table(loaded, by_id, player_id)
    lobby.unseat(tx, match_id, player_id)
    _record(tx, loaded, by_id, ActKind.UNSEATED, player_id)


def kick(
    tx: Transaction, match_id: int, admin_id: int, player_id: int, seated_admins: Collection[int]
) -> None:
    """From a game that has been dealt."""
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.PLAYING)
    if loaded.match.kind is Kind.TOURNAMENT:
        raise RefusedError(Refusal.TOURNAMENT_GAME)
    _require_at_table(loaded, admin_id, player_id)
    _record(tx, loaded, admin_id, ActKind.KICKED, player_id)
    play.kick(tx, match_id, player_id, {admin_id, *seated_admins})


def stop_game(tx: Transaction, match_id: int, admin_id: int) -> None:
    """A void would spare whoever is losing, so computers finish a game that is under way."""
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.PLAYING)
    _record(tx, loaded, admin_id, ActKind.STOPPED)
    if not any(seat.moves >= MOVES_TO_PAY or seat.departure for seat in loaded.seats):
        play.stop(tx, match_id, admin_id, is_admin=True)
        return
    for seat in loaded.people_still_in:
        assert seat.player_id
        play.kick(tx, match_id, seat.player_id)


def call_off(tx: Transaction, tournament_id: int, admin_id: int) -> None:
    steps.call_off(tx, tournament_id)
    fixtures.review(tx, tournament_id)
    tournament = queries.tournament(tx.session, tournament_id)
    if tournament.group_id:
        acts.record(
            tx,
            tournament.group_id,
            admin_id,
            ActKind.CALLED_OFF,
            tournament_id=tournament_id,
            thread_id=tournament.thread_id,
        )


def _require_at_table(loaded: LoadedMatch, by_id: int, player_id: int) -> None:
    if player_id == by_id:
        raise RefusedError(Refusal.ONESELF)
    if not loaded.view().is_still_in(player_id):
        raise RefusedError(Refusal.NOT_AT_THE_TABLE)


def _record(
    tx: Transaction, loaded: LoadedMatch, by_id: int, kind: ActKind, player_id: int | None = None
) -> None:
    match = loaded.match
    if match.group_id is None:
        return  # a friendly table has no group to answer to
    acts.record(
        tx,
        match.group_id,
        by_id,
        kind,
        player_id=player_id,
        match_id=match.id,
        thread_id=match.thread_id,
    )
