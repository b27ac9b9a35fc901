"""The event that tells of a change in where players are. It reaches every worker."""

from collections.abc import Iterable
from dataclasses import dataclass

from ladder.storage.database import Transaction


@dataclass(frozen=True, slots=True)
class WhereaboutsChanged:
    """For these players, and for all who are in that tournament, they may have changed."""

    player_ids: frozenset[int] = frozenset()
    tournament_id: int | None = None


def announce(tx: Transaction, player_ids: Iterable[int | None]) -> None:
    if moved := frozenset(filter(None, player_ids)):
        tx.changed(WhereaboutsChanged(moved))
