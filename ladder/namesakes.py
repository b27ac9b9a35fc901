"""Of two people in a group who go by one name, the later gets a number there, and keeps it."""

from collections.abc import Callable
from itertools import count

from sqlmodel import Session, select

from ladder import players
from ladder.membership import Sighting
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.models import Rating
from ladder.storage.database import Transaction


def tell_apart(tx: Transaction, telegram_id: int, as_shown: Callable[[str], str]) -> None:
    """Number this player in each of their groups where somebody reads the same on a screen."""
    player = players.find(tx.session, telegram_id)
    if player is None or not as_shown(player.name or ""):
        return
    theirs = select(Sighting.group_id).where(Sighting.player_id == player.id)
    for group_id in tx.session.exec(theirs).all():
        taken = {as_shown(name).casefold() for name in _others_in(tx.session, group_id, player.id)}
        if as_shown(player.name_in(group_id) or "").casefold() in taken:
            free = (n for n in count(2) if as_shown(f"{player.name} {n}").casefold() not in taken)
            player.number_in(group_id, next(free))
            tx.changed(player.info())


def _others_in(session: Session, group_id: int, player_id: int) -> list[str]:
    """Their names. Someone who has left the group is still on its ladder."""
    others = select(Player).where(Player.id != player_id)
    seen = session.exec(others.join(Sighting).where(Sighting.group_id == group_id)).all()
    rated = session.exec(others.join(Rating).where(Rating.ladder == ladders.of_group(group_id)))
    return [name for each in (*seen, *rated) if (name := each.name_in(group_id))]
