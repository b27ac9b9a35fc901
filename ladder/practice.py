"""The game against the computer that fills a wait in the ranked queue."""

from ladder import play
from ladder.matches import queries
from ladder.matches.models import Kind, Match
from ladder.ranked import offers
from ladder.storage.database import Transaction


def stop_for_offer(tx: Transaction, player_id: int, offer: int | None) -> None:
    """Before Ready: its clock would keep calling the player away from the match."""
    offers.entry_of(tx.session, player_id, offer)
    for match_id in queries.tables_of(tx.session, player_id):
        if tx.session.get_one(Match, match_id).kind is Kind.PRACTICE:
            play.stop(tx, match_id, player_id, is_admin=False)
