"""Leaving a tournament, which also resigns the game in hand, and being put out of a group."""

from datetime import datetime

from ladder import groups, membership, play, players
from ladder.membership import Removal
from ladder.offers import fixtures
from ladder.ratings import stored
from ladder.seasons import months
from ladder.seasons.periods import DAY
from ladder.storage.database import Transaction
from ladder.tournaments import entries, notify, queries, regulars
from ladder.tournaments.models import COMING
from ladder.tournaments.notify import NoticeKind


def withdraw(tx: Transaction, tournament_id: int, player_id: int) -> None:
    if match_id := entries.withdraw(tx, tournament_id, player_id):
        play.leave(tx, match_id, player_id)
    fixtures.review(tx, tournament_id)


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


def expel(tx: Transaction, chat_id: int, telegram_id: int, by_id: int | None = None) -> None:
    """Whoever is removed from a group is off its lists, and out of its coming tournaments.

    The ids are Telegram's.
    """
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player:
        running, _ = months.current(tx.session, group.info(), tx.now)
        # Telegram may report one removal twice, and name the admin only once.
        removal = tx.session.get(Removal, (group.id, player.id)) or Removal(
            group_id=group.id, player_id=player.id, month=running.last + DAY
        )
        if by_id and (admin := players.find(tx.session, by_id)):
            removal.admin_id = admin.id
        tx.session.add(removal)
        stored.relist(tx.session, player.id)
        regulars.leave_group(tx, group.id, player.id)
        cancel_sign_ups(tx, group.id, player.id, NoticeKind.EXPELLED)


def cancel_sign_ups(
    tx: Transaction, group_id: int, player_id: int, why: NoticeKind, until: datetime | None = None
) -> None:
    """They stay in a tournament that has begun, or any admin could hand a friend a walkover."""
    for tournament in queries.entered(tx.session, player_id, COMING):
        if tournament.group_id == group_id and (until is None or tournament.starts_at < until):
            entries.withdraw(tx, tournament.id, player_id)
            notify.players(tx, tournament, why, {player_id: {}})


def note_presence(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    """Whoever was removed and is back in the group is listed again, with all that they had."""
    membership.note_sighting(tx, chat_id, telegram_id)
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player and (removal := tx.session.get(Removal, (group.id, player.id))):
        tx.session.delete(removal)
        stored.relist(tx.session, player.id)
