"""Cooldowns: they double with each offence and heal with each ranked game played to its end."""

from datetime import datetime, timedelta

from sqlmodel import Session

from ladder import notices, remnants
from ladder.matches import usual
from ladder.matches.models import EndReason, Kind, Status
from ladder.matches.views import MatchView, SeatView
from ladder.ranked.models import NoticeKind, RankedPlayer
from ladder.storage.database import Transaction

FIRST_COOLDOWN = timedelta(minutes=10)
LONGEST_COOLDOWN = timedelta(days=1)


def ranked_player(tx: Transaction, player_id: int) -> RankedPlayer:
    session = tx.session
    if row := session.get(RankedPlayer, player_id):
        return row
    rows = (session.get(RankedPlayer, each) for each in remnants.selves(session, player_id))
    strikes = next((former.strikes for former in rows if former), 0)
    variants = usual.variant_of(session, player_id)
    return tx.insert(RankedPlayer(player_id=player_id, variants=variants, strikes=strikes))


def forget(tx: Transaction, player_id: int) -> None:
    """Only the strikes stay, for as long as the remnant does."""
    if row := tx.session.get(RankedPlayer, player_id):
        row.sqlmodel_update(RankedPlayer(player_id=player_id, strikes=row.strikes).model_dump())


def cooldown_until(session: Session, player_id: int, now: datetime) -> datetime | None:
    row = session.get(RankedPlayer, player_id)
    return row.cooldown_until if row and row.cooldown_until and row.cooldown_until > now else None


def next_cooldown(strikes: int) -> timedelta:
    """What one more offence costs."""
    return min(FIRST_COOLDOWN * (1 << strikes), LONGEST_COOLDOWN)


def penalise(tx: Transaction, player_id: int, notice: NoticeKind) -> None:
    offender = ranked_player(tx, player_id)
    offender.cooldown_until = until = tx.now + next_cooldown(offender.strikes)
    # Strikes stop at the longest cooldown, so that healing never takes longer than it must.
    if not offender.strikes or next_cooldown(offender.strikes - 1) < LONGEST_COOLDOWN:
        offender.strikes += 1
    notices.tell_player(tx, player_id, notice, until=until.isoformat())


def note_result(tx: Transaction, match: MatchView) -> None:
    if match.kind is not Kind.RANKED:
        return
    seats = {seat.person.id: seat for seat in match.seats if seat.person}
    for player_id, seat in seats.items():
        player = ranked_player(tx, player_id)
        player.last_opponents = " ".join(str(other) for other in seats if other != player_id)
        if _walked_away(match, seat):
            penalise(tx, player_id, NoticeKind.LEFT)
        elif match.status is Status.FINISHED:
            player.strikes = max(0, player.strikes - 1)


def _walked_away(match: MatchView, seat: SeatView) -> bool:
    nobody_played_on = match.ending in (EndReason.ABANDONED, EndReason.DESERTED)
    return seat.departure is not None or (nobody_played_on and seat.timeouts > 0)
