"""Whose panel is in their private chat. Stored, since that chat may have another worker."""

from ladder import players
from ladder.matches.loaded import LoadedMatch
from ladder.storage.database import Transaction


def note(tx: Transaction, match_id: int, player_id: int, *, in_private: bool) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    seat = loaded.seat_of(player_id)
    if seat and seat.live and seat.in_private != in_private:
        seat.in_private = in_private
        loaded.save(tx)


def return_to_group(tx: Transaction, match_id: int, player_id: int) -> None:
    players.update(tx, player_id, prefers_private=False)
    note(tx, match_id, player_id, in_private=False)
