"""Leaving a tournament, which also resigns the game in hand, and being put out of a group."""

from ladder import groups, membership, play, players
from ladder.matches.models import Departure
from ladder.membership import Removal
from ladder.ratings import stored
from ladder.seasons import months
from ladder.storage.database import Transaction
from ladder.tournaments import entries, notify, queries, regulars
from ladder.tournaments.models import COMING, Phase, Tournament
from ladder.tournaments.notify import NoticeKind


def withdraw(
    tx: Transaction, tournament_id: int, player_id: int, how: Departure = Departure.RESIGNED
) -> None:
    if match_id := entries.withdraw(tx, tournament_id, player_id):
        play.leave(tx, match_id, player_id, how)


def withdraw_if_free(tx: Transaction, tournament_id: int, player_id: int) -> bool:
    """False, with nothing done, if it would cost the player their place: they must be asked."""
    if entries.has_game_left(tx.session, tournament_id, player_id):
        return False
    withdraw(tx, tournament_id, player_id)
    return True


def leave_group(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    """Whoever leaves keeps the sign-ups that they have, and gets no more."""
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player:
        regulars.leave_group(tx, group.id, player.id)


def expel(tx: Transaction, chat_id: int, telegram_id: int, admin_id: int | None = None) -> None:
    """Whoever is removed from a group is off its lists and out of its unfinished tournaments.

    The ids are Telegram's.
    """
    admin = players.find(tx.session, admin_id) if admin_id else None
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player:
        month, _ = months.current(tx.session, group.info(), tx.now)
        tx.session.merge(Removal(group_id=group.id, player_id=player.id, month=month))
        stored.relist(tx.session, player.id)
        regulars.leave_group(tx, group.id, player.id)
        for tournament in queries.entered(tx.session, player.id, [*COMING, Phase.RUNNING]):
            if tournament.group_id == group.id and (
                tournament.phase.is_coming
                or entries.has_game_left(tx.session, tournament.id, player.id)
            ):
                withdraw(tx, tournament.id, player.id, Departure.EXPELLED)
                notify.players(tx, tournament, NoticeKind.EXPELLED, {player.id: {}})
                if admin and tournament.phase is Phase.RUNNING:
                    _disqualify(tx, tournament, admin.id)


def note_presence(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    """Whoever was removed and is back in the group is listed again, with all that they had."""
    membership.note_sighting(tx, chat_id, telegram_id)
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player and (removal := tx.session.get(Removal, (group.id, player.id))):
        tx.session.delete(removal)
        stored.relist(tx.session, player.id)


def _disqualify(tx: Transaction, tournament: Tournament, player_id: int) -> None:
    """Removing a rival must bring no walkover or better place, even after one's own last game."""
    entrant = queries.entrant(tx.session, tournament.id, player_id)
    if entrant is None or entrant.withdrawn:
        return
    if entries.has_game_left(tx.session, tournament.id, player_id):
        withdraw(tx, tournament.id, player_id, Departure.FORFEITED)
    entrant.withdrawn = True
    notify.players(tx, tournament, NoticeKind.FORFEITED, {player_id: {}})
