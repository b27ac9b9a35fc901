"""Recomputing ratings from the results while the bot goes on adding to them.

The arithmetic runs on reads. The write lock is taken only for rows that turn out to differ, a batch
at a time. A game that ends meanwhile may be rated from a figure that is not corrected yet, so each
batch first replays such games, and the rebuild ends only when it holds the lock with nothing left.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter

from sqlalchemy import bindparam, func, union, update
from sqlalchemy import select as select_many
from sqlmodel import Session, col, select

from ladder.ratings import bands, stored, tally
from ladder.ratings.models import Placing, Rating, Result
from ladder.storage.database import Database

BATCH = 1000
PAUSE_SECONDS = 0.12
"""SQLite has no queue of writers: one that waits looks again every tenth of a second."""
Progress = Callable[[int], object]
"""Told how many more results are done."""
_Correction = dict[str, float | None]

_CORRECT = (
    update(Placing)
    .where(col(Placing.sequence) == bindparam("result"), col(Placing.seat) == bindparam("number"))
    .values(rating_before=bindparam("before"), rating_after=bindparam("after"))
)


@dataclass(frozen=True, slots=True)
class Rebuilt:
    results: int
    ratings: int
    corrected_ratings: int
    corrected_placings: int

    def __add__(self, other: "Rebuilt") -> "Rebuilt":
        return Rebuilt(
            self.results + other.results,
            self.ratings + other.ratings,
            self.corrected_ratings + other.corrected_ratings,
            self.corrected_placings + other.corrected_placings,
        )


class _VoidedMeanwhileError(Exception):
    """Another command voided a result that this pass may already have counted."""


def count_results(session: Session, ladder: str | None = None) -> int:
    rated = col(Result.ladder) == ladder if ladder else col(Result.ladder).is_not(None)
    return session.exec(select(func.count()).select_from(Result).where(rated)).one()


def rebuild_all(database: Database, progress: Progress) -> Rebuilt:
    with database.read() as session:
        keys = session.scalars(union(select(Result.ladder), select(Rating.ladder))).all()
    return sum((rebuild(database, key, progress) for key in keys if key), Rebuilt(0, 0, 0, 0))


def rebuild(database: Database, ladder: str, progress: Progress) -> Rebuilt:
    while True:
        replay = _Replay(database, ladder)
        try:
            return replay.run(progress)
        except _VoidedMeanwhileError:
            progress(-replay.results)


class _Replay:
    def __init__(self, database: Database, ladder: str) -> None:
        self._database = database
        self._ladder = ladder
        self._figures: dict[int, tally.Figures] = {}
        self._sequence = self._corrected_placings = self.results = 0
        with database.read() as session:
            self._voids = _count_voids(session)

    def run(self, progress: Progress) -> Rebuilt:
        wrong = None
        while wrong is None:
            done = self.results
            with self._database.read() as session:
                corrections = self._replay_batch(session, set())
                if self.results - done < BATCH:
                    wrong = self._differing(stored.load(session, self._ladder))
            if corrections:
                with self._writing() as session:
                    self._correct(session, corrections)
            progress(self.results - done)
        corrected = self._publish(wrong) if wrong else 0
        with self._database.read() as session:
            are_counts_right = bands.are_right(session, self._ladder)
        if not are_counts_right:
            with self._writing() as session:
                bands.recount(session, self._ladder)
        return Rebuilt(self.results, len(self._figures), corrected, self._corrected_placings)

    def _publish(self, suspects: set[int]) -> int:
        written: set[int] = set()
        while suspects:
            with self._writing() as session:
                done = -1
                while done < self.results:
                    done = self.results
                    self._correct(session, self._replay_batch(session, suspects))
                batch = {suspects.pop() for _ in range(min(BATCH, len(suspects)))}
                right = {each: self._figures[each] for each in batch if each in self._figures}
                stored.save(session, self._ladder, right)
                stored.remove(session, self._ladder, batch - right.keys())
            written |= batch
            if suspects:
                time.sleep(PAUSE_SECONDS)
        return len(written)

    def _differing(self, stored: dict[int, tally.Figures]) -> set[int]:
        players = stored.keys() | self._figures.keys()
        return {player for player in players if stored.get(player) != self._figures.get(player)}

    def _replay_batch(self, session: Session, seen: set[int]) -> list[_Correction]:
        """Enter the next results, add their players to `seen`, and return what is stored wrong."""
        batch = (
            select(Result.sequence, Result.rated_seats, Result.ended_at, Result.voided)
            .where(Result.ladder == self._ladder, Result.sequence > self._sequence)
            .order_by(col(Result.sequence))
            .limit(BATCH)
            .add_columns(col(Result.computer_rating), col(Result.computer_place))
            .subquery()
        )
        names = (*tally.Finisher._fields, "rating_before", "rating_after")
        rows = session.connection().execute(
            select_many(batch, *(getattr(Placing, name) for name in names))
            .join(Placing, col(Placing.sequence) == batch.c.sequence)
            .order_by(batch.c.sequence, col(Placing.seat))
        )
        corrections: list[_Correction] = []
        for result, placings in groupby(rows.all(), itemgetter(slice(6))):
            sequence, size, at, voided, rating, place = result
            computer = tally.Computer(rating, place) if place else None
            stored = {tally.Finisher(*row[6:-2]): row[-2:] for row in placings}
            moved = {}
            if not voided:
                moved = tally.enter(self._figures, list(stored), size, at, computer=computer)
            for finisher, ratings in stored.items():
                seen.add(finisher.player_id)
                before, after = moved.get(finisher.player_id, (None, None))
                if ratings != (before, after):
                    where = {"result": sequence, "number": finisher.seat}
                    corrections.append({**where, "before": before, "after": after})
            self._sequence = sequence
            self.results += 1
        return corrections

    def _correct(self, session: Session, corrections: list[_Correction]) -> None:
        if corrections:
            session.connection().execute(_CORRECT, corrections)
            self._corrected_placings += len(corrections)

    @contextmanager
    def _writing(self) -> Iterator[Session]:
        with self._database.write(lambda: datetime.now(UTC)) as tx:
            if _count_voids(tx.session) != self._voids:
                raise _VoidedMeanwhileError
            yield tx.session


def _count_voids(session: Session) -> int:
    voided = col(Result.voided).in_([True])
    return session.exec(select(func.count()).select_from(Result).where(voided)).one()
