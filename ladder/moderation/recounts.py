"""The rebuild that a strike owes its group's ladder and seasons. It is a row until it is done."""

from datetime import timedelta

from sqlmodel import Field, Session, col, delete

from ladder.clocks.countdown import Countdown
from ladder.clocks.timed import Timed, countdown
from ladder.due import Deadlines
from ladder.ratings import ladders
from ladder.ratings import rebuild as ratings
from ladder.seasons import rebuild as seasons
from ladder.storage import steps
from ladder.storage.database import Transaction
from ladder.storage.steps import Steps

BATCH = 100
"""Results in one step. Every move may have to wait for one."""
_PLAYERS_AT_A_TIME = 5


class Recount(Timed, table=True):
    __tablename__ = "recounts"

    group_id: int = Field(foreign_key="groups.id", primary_key=True)
    start: Countdown | None = countdown()


DEADLINES = Deadlines(col(Recount.wake_at), col(Recount.group_id))


def owe(tx: Transaction, group_id: int) -> None:
    tx.session.add(Recount(group_id=group_id, start=Countdown.running(timedelta(0), tx.now)))


def is_owed(session: Session, group_id: int) -> bool:
    return session.get(Recount, group_id) is not None


def carry_out(group_id: int) -> Steps[None]:
    """It is idempotent, so after a restart it simply begins again."""
    yield from ratings.in_steps(ladders.of_group(group_id), BATCH)
    yield from seasons.in_steps(group_id, _PLAYERS_AT_A_TIME)
    done = delete(Recount).where(col(Recount.group_id) == group_id)
    yield from steps.write(lambda session: session.exec(done).rowcount)
