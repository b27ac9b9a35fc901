"""Taking a player out of a lobby or a game, and stopping a rated game for everyone.

A kick must decide nothing. So a computer plays the hand on, and its place is the player's.
`ratings/guards.py` sees that whoever kicked gains nothing from them.
"""

from enum import Enum, auto

from ladder import play
from ladder.matches import lobby
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Kind, Status
from ladder.matches.models import Refusal as MatchRefusal
from ladder.moderation import acts
from ladder.moderation.acts import ActKind
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction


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


def kick(tx: Transaction, match_id: int, admin_id: int, player_id: int) -> None:
    """From a game that has been dealt."""
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.PLAYING)
    if loaded.match.kind is Kind.TOURNAMENT:
        raise RefusedError(Refusal.TOURNAMENT_GAME)
    _require_at_table(loaded, admin_id, player_id)
    _record(tx, loaded, admin_id, ActKind.KICKED, player_id)
    play.kick(tx, match_id, player_id, admin_id)


def void_game(tx: Transaction, match_id: int, admin_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    _record(tx, loaded, admin_id, ActKind.STOPPED)
    play.stop(tx, match_id, admin_id, is_admin=True)


def _require_at_table(loaded: LoadedMatch, by_id: int, player_id: int) -> None:
    if player_id == by_id:
        raise RefusedError(Refusal.ONESELF)
    if not loaded.view().is_still_in(player_id):
        raise RefusedError(Refusal.NOT_AT_THE_TABLE)


def _record(
    tx: Transaction, loaded: LoadedMatch, by_id: int, kind: ActKind, player_id: int | None = None
) -> None:
    match = loaded.match
    assert match.group_id, "only a group has admins, and lobbies with a second person"
    acts.record(
        tx,
        match.group_id,
        by_id,
        kind,
        player_id=player_id,
        match_id=match.id,
        thread_id=match.thread_id,
    )
