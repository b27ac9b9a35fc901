from sqlmodel import Session, col, select

from core import snapshot
from core.moves import parse_move
from core.record import export_record
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import EarlierGame, LoggedMove, Match, Refusal, Seat
from ladder.matches.views import MatchUpdate, MatchView
from ladder.refusal import RefusedError


def topic_key(group_id: int, thread_id: int | None) -> str:
    return f"{group_id}/{thread_id or 0}"


def table_in(session: Session, group_id: int, thread_id: int | None) -> int | None:
    in_topic = select(Match.id).where(Match.topic == topic_key(group_id, thread_id))
    return session.exec(in_topic).first()


def tables_of(session: Session, player_id: int, *, left_too: bool = False) -> list[int]:
    """The open matches in which a player has a seat, oldest first."""
    seats = select(Seat.match_id).where(Seat.player_id == player_id, col(Seat.live))
    if not left_too:
        seats = seats.where(col(Seat.departure).is_(None))
    return sorted(session.exec(seats))


def open_ids(session: Session) -> list[int]:
    return list(session.exec(select(Match.id).where(col(Match.wake_at).is_not(None))))


def view(session: Session, match_id: int) -> MatchView:
    return LoadedMatch.load(session, match_id).view()


def updates(session: Session, match_ids: list[int]) -> list[MatchUpdate]:
    return [LoadedMatch.load(session, match_id).update() for match_id in match_ids]


def with_ending_owed(session: Session) -> list[MatchView]:
    owed = select(Match.id).where(col(Match.ending_owed).in_([True]))
    return [view(session, match_id) for match_id in session.exec(owed).all()]


def record(session: Session, match_id: int, names: list[str]) -> str:
    """One line of JSON for each game. It gives the seeds away, so the match must be over."""
    loaded = LoadedMatch.load(session, match_id)
    if loaded.match.ended_at is None:
        raise RefusedError(Refusal.NO_SUCH_MATCH)
    earlier = select(EarlierGame.snapshot).where(EarlierGame.match_id == match_id)
    games = [*map(snapshot.load, session.exec(earlier.order_by(col(EarlierGame.number))))]
    log = select(LoggedMove).where(LoggedMove.match_id == match_id)
    rows = session.exec(log.order_by(col(LoggedMove.number))).all()
    lines = []
    for number, game in enumerate([*games, loaded.game], start=1):
        moves = [
            (row.seat, parse_move(row.move))
            for row in rows
            if row.game_number == number and row.move and row.seat is not None
        ]
        lines.append(export_record(game, moves, names) + "\n")
    return "".join(lines)
