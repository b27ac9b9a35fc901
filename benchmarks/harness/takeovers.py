"""What a worker's fall does to its own tables, and to the clocks of all others."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import inf

from sqlmodel import col, func, select

from benchmarks.harness.figures import percentile
from benchmarks.harness.workers import wait_for
from ladder.clocks.countdown import Countdown
from ladder.matches import reloading
from ladder.matches.models import Cause, LoggedMove, Match, Status
from ladder.shards import Shards
from ladder.storage.database import Database
from tgbot.runtime.alarm import SWEEP_SECONDS

IS_TURN_MOVE = col(LoggedMove.move).regexp_match("^(play|draw|pass)")
_PATIENCE_SECONDS = 120


@dataclass
class Takeovers:
    """Of one kind of fault. A table that never plays on has waited for ever."""

    database: Database
    idle: set[int]
    """The matches at which nobody moves, so that their clocks can be compared."""
    waits: list[float] = field(default_factory=list)
    other_waits: list[float] = field(default_factory=list)
    gains: list[float] = field(default_factory=list)
    fresh_clocks: int = 0

    def before_fall(self, shards: Shards) -> None:
        with self.database.read() as session:
            playing = set(session.exec(select(Match.id).where(Match.status == Status.PLAYING)))
            in_its_chats = set(reloading.open_ids(session, shards))
        self._tables = playing - self.idle
        self._in_its_chats = in_its_chats
        self._clocks = self._clocks_now()

    async def after_fall(self, fell: datetime) -> None:
        """Waits until every table has played on."""
        await wait_for(lambda: inf not in self._waits(fell).values(), _PATIENCE_SECONDS, step=0.5)
        for match_id, wait in self._waits(fell).items():
            (self.waits if match_id in self._in_its_chats else self.other_waits).append(wait)
        # A lone process dates its fall by its last heartbeat.
        last_beat = fell - timedelta(seconds=SWEEP_SECONDS)
        for match_id, after in self._clocks_now().items():
            if (before := self._clocks.get(match_id)) and before.left_at(last_beat) < before.length:
                self.gains.append((after.left_at(fell) - before.left_at(fell)).total_seconds())
                self.fresh_clocks += after.left_at(fell) == after.length

    def figures(self) -> dict[str, float]:
        return {
            "tables": len(self.waits),
            "next move, median s": round(percentile(self.waits, 50), 1),
            "next move, p95 s": round(percentile(self.waits, 95), 1),
            "at other tables, p95 s": round(percentile(self.other_waits, 95), 1),
            "tables stuck": (self.waits + self.other_waits).count(inf),
            "clocks compared": len(self.gains),
            "clocks untouched": self.gains.count(0),
            "fresh clocks": self.fresh_clocks,
            "most s gained": round(max(self.gains, default=inf), 1),
        }

    def _waits(self, fell: datetime) -> dict[int, float]:
        moves = select(LoggedMove.match_id, func.min(LoggedMove.at)).where(
            col(LoggedMove.match_id).in_(self._tables),
            LoggedMove.at > fell,
            LoggedMove.cause == Cause.PLAYER,
            IS_TURN_MOVE,
        )
        with self.database.read() as session:
            still_open = self._tables & set(reloading.open_ids(session))
            first = session.exec(moves.group_by(col(LoggedMove.match_id))).all()
        waits = {match_id: (at - fell).total_seconds() for match_id, at in first}
        return dict.fromkeys(still_open, inf) | waits

    def _clocks_now(self) -> dict[int, Countdown]:
        clocks = select(Match.id, Match.clock).where(col(Match.id).in_(self.idle))
        with self.database.read() as session:
            return dict(session.exec(clocks).all())
