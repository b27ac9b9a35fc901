"""Reading and writing a ladder's figures in bulk."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import (
    Boolean,
    Insert,
    Integer,
    and_,
    bindparam,
    case,
    delete,
    exists,
    inspect,
    select,
)
from sqlmodel import Session, col

from ladder import bars
from ladder.membership import Removal
from ladder.players import NOT_BANNED, Player
from ladder.ratings import bands, elo, ladders
from ladder.ratings.models import Rating
from ladder.ratings.tally import OPPONENTS_TO_QUALIFY, Figures
from ladder.storage.prepared import Prepared
from ladder.storage.rows import upsert

_RATINGS = select(*inspect(Rating).columns).where(col(Rating.ladder) == bindparam("ladder"))
_OF_ALL = Prepared(_RATINGS)
_OF_SOME = Prepared(_RATINGS.where(col(Rating.player_id).in_(bindparam("player_ids"))))


def load(
    session: Session, ladder: str, player_ids: Collection[int] | None = None
) -> dict[int, Figures]:
    if player_ids is None:
        rows = _OF_ALL.run(session, ladder=ladder)
    else:
        rows = _OF_SOME.run(session, ladder=ladder, player_ids=[*player_ids])
    return {
        row.player_id: Figures(
            row.rating,
            row.peak,
            row.games,
            row.played_at,
            tuple(map(int, row.first_opponents.split())),
        )
        for row in rows
    }


def shown_ratings(session: Session, ladder: str, player_ids: Sequence[int]) -> list[int]:
    """In the order given, and for a newcomer the one that they start with."""
    figures = load(session, ladder, player_ids)
    return [round(figures[each].rating if each in figures else elo.START) for each in player_ids]


def save(session: Session, ladder: str, players: Mapping[int, Figures]) -> None:
    if not players:
        return
    needed = OPPONENTS_TO_QUALIFY if ladders.is_global(ladder) else 0
    rows = [
        {
            **figures._asdict(),
            "ladder": ladder,
            "group": ladders.group_id(ladder),
            "player": player_id,
            "first_opponents": " ".join(map(str, figures.first_opponents)),
            "qualified": len(figures.first_opponents) >= needed,
            "own_band": bands.band_of(figures.rating),
        }
        for player_id, figures in players.items()
    ]
    with bands.following(session, ladder, players.keys()):
        _upsert.run_many(session, rows)


@Prepared
def _upsert(dialect: str) -> Insert:
    """On a global ladder `group` is null, which no removal or bar has."""
    insert = upsert(dialect, Rating)
    is_removed = exists().where(
        col(Removal.group_id) == bindparam("group"), col(Removal.player_id) == bindparam("player")
    )
    is_shown = exists().where(
        col(Player.id) == bindparam("player"),
        NOT_BANNED,
        col(Player.telegram_id).is_not(None),
        ~is_removed,
        col(Player.id).not_in(bars.barred_from(bindparam("group"))),
    )
    return insert.values(
        player_id=bindparam("player"),
        listed=and_(bindparam("qualified", type_=Boolean), is_shown),
        band=case((is_shown, bindparam("own_band", type_=Integer))),
    ).on_conflict_do_update(
        index_elements=["ladder", "player_id"],
        set_={name: insert.excluded[name] for name in (*Figures._fields, "listed", "band")},
    )


def relist(session: Session, player_id: int) -> None:
    """After a ban, a bar, a removal from a group, the undoing of one, or a forgetting."""
    session.flush()
    own = select(col(Rating.ladder)).where(col(Rating.player_id) == player_id)
    for ladder in session.scalars(own).all():
        save(session, ladder, load(session, ladder, [player_id]))


def remove(session: Session, ladder: str, player_ids: Collection[int]) -> None:
    if player_ids:
        row = delete(Rating).where(
            col(Rating.ladder) == ladder, col(Rating.player_id) == bindparam("player")
        )
        with bands.following(session, ladder, player_ids):
            session.connection().execute(row, [{"player": player_id} for player_id in player_ids])
