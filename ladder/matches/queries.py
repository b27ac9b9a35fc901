from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from core import snapshot
from core.game import Game
from core.moves import parse_move
from core.record import export_record
from core.shuffle import commitment
from ladder.matches import reloading
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import (
    IS_OPEN,
    EarlierGame,
    Kind,
    LoggedMove,
    Match,
    Refusal,
    Seat,
    Status,
)
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from ladder.storage.prepared import Prepared
from ladder.unreadable import skipped

_IN_TOPIC = Prepared(select(Match.id).where(Match.topic == bindparam("topic")))
_SEATS = Prepared(
    select(Seat.match_id).where(
        Seat.player_id == bindparam("player_id"), col(Seat.live), col(Seat.departure).is_(None)
    )
)


def topic_key(group_id: int, thread_id: int | None) -> str:
    return f"{group_id}/{thread_id or 0}"


def table_in(session: Session, group_id: int, thread_id: int | None) -> int | None:
    found: int | None = _IN_TOPIC.scalar(session, topic=topic_key(group_id, thread_id))
    return found


def boards_in(
    session: Session, group_id: int, thread_id: int | None, status: Status | None = None
) -> list[int]:
    """The open matches with a message in a topic: its own table first, then the rest by age."""
    shown = select(Match.id).where(
        IS_OPEN,
        col(Match.has_board) | col(Match.kind).in_([Kind.GROUP, Kind.CHALLENGE]),
        Match.group_id == group_id,
        Match.thread_id == thread_id,
    )
    if status:
        shown = shown.where(Match.status == status)
    return list(session.exec(shown.order_by(col(Match.topic).is_(None), col(Match.id))))


def tables_of(session: Session, player_id: int) -> list[int]:
    """The ids of `engagements.seats_of`, for the lobby, which may not import that."""
    return sorted(match_id for (match_id,) in _SEATS.run(session, player_id=player_id))


def playing_aside(session: Session) -> list[MatchView]:
    aside = select(Match.id).where(
        IS_OPEN,
        Match.status == Status.PLAYING,
        col(Match.group_id).is_not(None),
        ~col(Match.has_board),
        col(Match.kind).in_([Kind.GROUP, Kind.CHALLENGE]),
    )
    return reloading.views(session, session.exec(aside).all())


def view(session: Session, match_id: int) -> MatchView:
    return LoadedMatch.load(session, match_id).view()


def unreadable(session: Session, match_ids: list[int]) -> list[int]:
    reloading.views(session, match_ids)
    return [row.id for row in skipped(session) if row.table == "matches"]


def commitments(session: Session, match_id: int) -> tuple[str, ...]:
    """The hash of each game that has been dealt, in order."""
    return tuple(
        commitment(game.seed) for game in _games(session, session.get_one(Match, match_id))
    )


def record(session: Session, match_id: int, names: list[str]) -> str:
    """One line of JSON for each game. It gives the seeds away, so the match must be over."""
    loaded = LoadedMatch.load(session, match_id)
    if loaded.match.ended_at is None:
        raise RefusedError(Refusal.NO_SUCH_MATCH)
    log = select(LoggedMove).where(LoggedMove.match_id == match_id)
    rows = session.exec(log.order_by(col(LoggedMove.number))).all()
    lines = []
    for number, game in enumerate(_games(session, loaded.match), start=1):
        moves = [
            (row.seat, parse_move(row.move))
            for row in rows
            if row.game_number == number and row.move and row.seat is not None
        ]
        lines.append(export_record(game, moves, names) + "\n")
    return "".join(lines)


def _games(session: Session, match: Match) -> list[Game]:
    earlier = select(EarlierGame.snapshot).where(EarlierGame.match_id == match.id)
    stored = session.exec(earlier.order_by(col(EarlierGame.number))) if match.best_of > 1 else ()
    return [snapshot.load(each) for each in (*stored, match.snapshot) if each]
