"""Leaving a tournament, which also resigns the game in hand."""

from ladder import groups, play, players
from ladder.storage.database import Transaction
from ladder.tournaments import entries, queries, regulars
from ladder.tournaments.models import COMING, Phase


def withdraw(tx: Transaction, tournament_id: int, player_id: int) -> None:
    if match_id := entries.withdraw(tx, tournament_id, player_id):
        play.leave(tx, match_id, player_id)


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


def expel(tx: Transaction, chat_id: int, telegram_id: int) -> None:
    """Whoever is removed from a group is out of its tournaments too, but for a finished result."""
    group, player = groups.find(tx.session, chat_id), players.find(tx.session, telegram_id)
    if group and player:
        regulars.leave_group(tx, group.id, player.id)
        for tournament in queries.entered(tx.session, player.id, [*COMING, Phase.RUNNING]):
            if tournament.group_id == group.id and (
                tournament.phase.is_coming
                or entries.has_game_left(tx.session, tournament.id, player.id)
            ):
                withdraw(tx, tournament.id, player.id)
