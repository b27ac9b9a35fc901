"""Ways out of a match. What would cost a rated game is left undone, to be confirmed."""

from collections.abc import Collection
from contextlib import suppress

from sqlmodel import Session, col, select

from ladder import engagements, groups, play, players
from ladder.matches import queries
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import IS_OPEN, Departure, Kind, Match, Refusal, Status
from ladder.offers import lifecycle
from ladder.offers.models import Offer
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.unreadable import each_readable


def leave_if_free(tx: Transaction, match_id: int, player_id: int) -> bool:
    """Returns False, with nothing changed, if it would resign a rated game."""
    if _has_result_at_stake(LoadedMatch.load(tx.session, match_id), player_id):
        return False
    play.leave(tx, match_id, player_id)
    return True


def stop_if_free(tx: Transaction, match_id: int, player_id: int | None, *, is_admin: bool) -> bool:
    """Returns False, with nothing changed, if it would resign or void a rated game."""
    loaded = LoadedMatch.load(tx.session, match_id)
    if player_id and _has_result_at_stake(loaded, player_id):
        return False
    if loaded.match.kind is Kind.TOURNAMENT:
        raise RefusedError(Refusal.MAY_NOT_STOP)
    if is_admin and _is_rated_game(loaded):
        return False
    play.stop(tx, match_id, player_id, is_admin=is_admin)
    return True


def void_if_round_waits(tx: Transaction, match_id: int) -> None:
    """Void a tournament's open game if it cannot be read."""
    found = select(Match.id).where(Match.id == match_id, Match.kind == Kind.TOURNAMENT, IS_OPEN)
    if tx.session.exec(found).first() and queries.unreadable(tx.session, [match_id]):
        play.clear_unreadable(tx, match_id, None, is_admin=True)


def leave_group(
    tx: Transaction,
    chat_id: int,
    telegram_id: int,
    how: Departure = Departure.RESIGNED,
    *,
    only_rated: bool = False,
    seated_admins: Collection[int] = (),
) -> None:
    """Give up every seat and offer in the group. A tournament's games go on in private."""
    session = tx.session
    group, player = groups.find(session, chat_id), players.find(session, telegram_id)
    if group is None or player is None:
        return
    if not only_rated:
        lifecycle.decline_all(tx, player.id, col(Offer.group_id) == group.id)
    for loaded in _tables_in(session, group.id, player.id):
        is_meant = not only_rated or (_is_rated_game(loaded) and loaded.match.has_board)
        if is_meant and loaded.match.kind is not Kind.TOURNAMENT:
            with suppress(RefusedError):  # they had already gone out
                if how is Departure.EXPELLED and _is_rated_game(loaded):
                    # A computer plays on, so that the removal decides nothing.
                    play.kick(tx, loaded.match.id, player.id, seated_admins)
                else:
                    play.leave(tx, loaded.match.id, player.id, how)


def forfeit_to(tx: Transaction, chat_id: int, removed_id: int, admin_id: int) -> None:
    """An admin who removes an opponent loses their rated game, or it would be a way out of a loss.

    The ids are Telegram's.
    """
    session = tx.session
    group = groups.find(session, chat_id)
    removed, admin = players.find(session, removed_id), players.find(session, admin_id)
    if not (group and removed and admin):
        return
    for loaded in filter(_is_rated_game, _tables_in(session, group.id, admin.id)):
        if {removed.id, admin.id} <= {seat.player_id for seat in loaded.people_still_in}:
            play.leave(tx, loaded.match.id, admin.id, Departure.FORFEITED)


def _tables_in(session: Session, group_id: int, player_id: int) -> list[LoadedMatch]:
    seats = engagements.seats_of(session, player_id).values()
    return each_readable(session, LoadedMatch.load, [t.id for t in seats if t.group_id == group_id])


def _is_rated_game(loaded: LoadedMatch) -> bool:
    return loaded.match.rated and loaded.match.status is Status.PLAYING


def _has_result_at_stake(loaded: LoadedMatch, player_id: int) -> bool:
    is_for_points = loaded.match.kind is Kind.TOURNAMENT and loaded.match.status is Status.PLAYING
    if not ((is_for_points or _is_rated_game(loaded)) and loaded.seat_of(player_id)):
        return False
    loaded.playing_seat(player_id)  # refuses whoever is out already
    return True
