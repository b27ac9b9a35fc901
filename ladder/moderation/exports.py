"""One group's part of the operator's exports, and its seasons."""

from dataclasses import dataclass
from io import StringIO

from sqlalchemy import select as select_many
from sqlmodel import Session, col, select

from ladder import spreadsheet
from ladder.groups import Group
from ladder.players import Player
from ladder.ratings import export, ladders
from ladder.ratings.export import Query
from ladder.ratings.models import Rating, Result
from ladder.seasons.models import Score, Season
from ladder.storage import steps
from ladder.storage.steps import Steps

MOST = 10_000
"""The latest games, the best ratings, or the latest seasons' scores."""
_GAMES_AT_A_TIME = 200

_SEASONS: Query = (
    select_many(
        col(Season.month),
        col(Score.player_id).label("player"),
        col(Player.name),
        col(Score.points),
        col(Score.games),
        *export.GROUP,
        col(Season.last_day),
    )
    .select_from(Score)
    .join(Season)
    .join(Player)
    .join(Group, col(Group.id) == Season.group_id)
    .order_by(col(Season.month).desc(), col(Score.points).desc(), col(Score.player_id))
)
# A ban is the operator's business, and no part of any group.
_RATINGS: Query = export.RATINGS.with_only_columns(
    *(column for column in export.RATINGS.selected_columns if column.key != "banned")
)


@dataclass(frozen=True, slots=True)
class Sheet:
    content: bytes
    is_cut: bool


def results(group_id: int) -> Steps[Sheet]:
    latest = select(Result.sequence).where(Result.group_id == group_id)
    latest = latest.order_by(col(Result.sequence).desc()).limit(MOST + 1)
    found = yield from steps.read(lambda session: session.exec(latest).all())
    sequences, text = sorted(found[:MOST]), StringIO(newline="")
    spreadsheet.write_csv(text, export.columns(export.RESULTS), [])
    for start in range(0, len(sequences), _GAMES_AT_A_TIME):
        some = col(Result.sequence).in_(sequences[start : start + _GAMES_AT_A_TIME])
        spreadsheet.add_rows(text, (yield from steps.read(_rows, export.RESULTS.where(some))))
    return Sheet(text.getvalue().encode(spreadsheet.ENCODING), len(found) > MOST)


def ratings(group_id: int) -> Steps[Sheet]:
    return _sheet(_RATINGS.where(col(Rating.ladder) == ladders.of_group(group_id)))


def seasons(group_id: int) -> Steps[Sheet]:
    return _sheet(_SEASONS.where(col(Season.group_id) == group_id))


def _sheet(query: Query) -> Steps[Sheet]:
    rows, text = (yield from steps.read(_rows, query.limit(MOST + 1))), StringIO(newline="")
    spreadsheet.write_csv(text, export.columns(query), rows[:MOST])
    return Sheet(text.getvalue().encode(spreadsheet.ENCODING), len(rows) > MOST)


def _rows(session: Session, query: Query) -> list[tuple[object, ...]]:
    return list(export.rows(session, query))
