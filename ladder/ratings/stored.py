"""Reading and writing a ladder's figures in bulk."""

from collections.abc import Collection, Mapping

from sqlalchemy import Boolean, and_, bindparam, delete, exists, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, col

from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.models import Rating
from ladder.ratings.tally import OPPONENTS_TO_QUALIFY, Figures


def load(
    session: Session, ladder: str, player_ids: Collection[int] | None = None
) -> dict[int, Figures]:
    rows = select(Rating).where(col(Rating.ladder) == ladder)
    if player_ids is not None:
        rows = rows.where(col(Rating.player_id).in_(player_ids))
    return {
        row.player_id: Figures(
            row.rating,
            row.peak,
            row.games,
            row.played_at,
            tuple(map(int, row.first_opponents.split())),
        )
        for row in session.connection().execute(rows)
    }


def save(session: Session, ladder: str, players: Mapping[int, Figures]) -> None:
    if not players:
        return
    connection = session.connection()
    insert = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(Rating)
    is_shown = exists().where(
        col(Player.id) == bindparam("player"),
        ~col(Player.banned),
        col(Player.telegram_id).is_not(None),
    )
    upsert = insert.values(
        player_id=bindparam("player"), listed=and_(bindparam("qualified", type_=Boolean), is_shown)
    ).on_conflict_do_update(
        index_elements=["ladder", "player_id"],
        set_={name: insert.excluded[name] for name in (*Figures._fields, "listed")},
    )
    needed = OPPONENTS_TO_QUALIFY if ladders.is_global(ladder) else 0
    rows = [
        {
            **figures._asdict(),
            "ladder": ladder,
            "player": player_id,
            "first_opponents": " ".join(map(str, figures.first_opponents)),
            "qualified": len(figures.first_opponents) >= needed,
        }
        for player_id, figures in players.items()
    ]
    connection.execute(upsert, rows)


def relist(session: Session, player_id: int) -> None:
    """After a ban, its undoing, or a forgetting."""
    session.flush()
    own = select(col(Rating.ladder)).where(col(Rating.player_id) == player_id)
    for ladder in session.scalars(own).all():
        save(session, ladder, load(session, ladder, [player_id]))


def remove(session: Session, ladder: str, player_ids: Collection[int]) -> None:
    if player_ids:
        row = delete(Rating).where(
            col(Rating.ladder) == ladder, col(Rating.player_id) == bindparam("player")
        )
        session.connection().execute(row, [{"player": player_id} for player_id in player_ids])
