"""Of two people in a group who go by one name, the later gets a number, and keeps it."""

from collections.abc import Callable
from itertools import count

from sqlmodel import Session, col, select

from ladder import players
from ladder.membership import Sighting
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.models import Rating
from ladder.storage.database import Transaction


def tell_apart(tx: Transaction, telegram_id: int, as_shown: Callable[[str], str]) -> None:
    """Number this player if someone in one of their groups reads the same on a screen."""
    player = players.find(tx.session, telegram_id)
    if player is None or player.name is None:
        return
    taken = {as_shown(name).casefold() for name in _names_around(tx.session, player.id) if name}

    def is_free(name: str) -> bool:
        return not (shown := as_shown(name)) or shown.casefold() not in taken

    if not is_free(player.name):
        own = player.name.removesuffix(f" {player.namesake}") if player.namesake else player.name
        player.namesake = next(n for n in count(2) if is_free(players.numbered(own, n)))
        player.name = players.numbered(own, player.namesake)
        tx.changed(player.info())


def _names_around(session: Session, player_id: int) -> list[str | None]:
    """Of the others in this player's groups. Someone who has left is still on its ladder."""
    groups = session.exec(select(Sighting.group_id).where(Sighting.player_id == player_id)).all()
    others = select(Player.name).where(Player.id != player_id)
    seen = others.join(Sighting).where(col(Sighting.group_id).in_(groups))
    rated = others.join(Rating).where(col(Rating.ladder).in_([*map(ladders.of_group, groups)]))
    return [*session.exec(seen), *session.exec(rated)]
