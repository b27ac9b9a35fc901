"""Ratings and results as flat rows. The column names are public: see docs/operating.md."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Integer, Label, Select, case, cast, func, select
from sqlmodel import Session, col

from ladder.groups import Group
from ladder.players import Player
from ladder.ratings import ladders
from ladder.ratings.models import Placing, Rating, Result

Query = Select[*tuple[Any, ...]]
GROUP: tuple[Label[Any], ...] = col(Group.id).label("group"), col(Group.title).label("group_name")
# From the ladder's key to the id, and not the other way, so that the group is found by its index.
_GROUP_OF_LADDER = case(
    (
        col(Rating.ladder).startswith(ladders.GROUP),
        cast(func.substr(col(Rating.ladder), len(ladders.GROUP) + 1), Integer),
    )
)

RATINGS: Query = (
    select(
        col(Rating.ladder),
        col(Rating.player_id).label("player"),
        col(Player.name),
        col(Rating.rating),
        col(Rating.peak),
        col(Rating.games),
        col(Rating.played_at).label("last_played"),
        col(Player.banned),
        *GROUP,
    )
    .select_from(Rating)
    .join(Player)
    .outerjoin(Group, col(Group.id) == _GROUP_OF_LADDER)
    .order_by(col(Rating.ladder), col(Rating.rating).desc(), col(Rating.player_id))
)

RESULTS: Query = (
    select(
        col(Result.sequence),
        col(Result.match_id).label("match"),
        col(Result.ended_at),
        col(Result.kind),
        col(Result.variant),
        col(Result.ending),
        col(Result.ladder),
        col(Result.voided).label("void"),
        col(Result.seats),
        col(Placing.player_id).label("player"),
        col(Player.name),
        col(Placing.place),
        col(Placing.rating_before),
        col(Placing.rating_after),
        *GROUP,
    )
    .select_from(Placing)
    .join(Result)
    .join(Player)
    .outerjoin(Group, col(Group.id) == Result.group_id)
    .order_by(col(Placing.sequence), col(Placing.seat))
)


def columns(query: Query) -> list[str]:
    return list(query.selected_columns.keys())


def rows(session: Session, query: Query) -> Iterator[tuple[object, ...]]:
    """Streamed from one snapshot, which holds up no writer."""
    yield from map(tuple, session.connection().execute(query.execution_options(yield_per=2000)))
