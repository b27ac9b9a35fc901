"""Recomputing ratings from the results while the bot goes on adding to them.

The arithmetic runs on reads. The write lock is taken only for rows that turn out to differ, a batch
at a time. A game that ends meanwhile may be rated from a figure that is not corrected yet, so each
batch first replays such games, and the rebuild ends only when it holds the lock with nothing left.
"""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from sqlalchemy import bindparam, func, union, update
from sqlalchemy import select as select_many
from sqlmodel import Session, col, select

from ladder.ratings import bands, stored, tally
from ladder.ratings.models import Placing, Rating, Result
from ladder.storage import steps
from ladder.storage.database import Database
from ladder.storage.steps import Steps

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
    return steps.run(database, in_steps(ladder, BATCH, progress, PAUSE_SECONDS))


def in_steps(
    ladder: str, batch: int, progress: Progress = lambda _: None, pause_seconds: float | None = None
) -> Steps[Rebuilt]:
    """Only a process beside the bot pauses: the bot's own writers wait in a queue."""
    while True:
        replay = _Replay(ladder, batch)
        try:
            return (yield from replay.run(progress, pause_seconds))
        except _VoidedMeanwhileError:
            progress(-replay.results)


def ratings_without(ladder: str, sequences: Collection[int], batch: int) -> Steps[dict[int, float]]:
    """By player, what the ratings would be if those results were void. It writes nothing."""
    replay = _Replay(ladder, batch, frozenset(sequences))
    while (yield from steps.read(replay.skim)):
        pass
    return {player_id: each.rating for player_id, each in replay.figures.items()}


class _Replay:
    def __init__(self, ladder: str, batch: int, skipped: frozenset[int] = frozenset()) -> None:
        self._ladder = ladder
        self._batch = batch
        self._skipped = skipped
        self.figures: dict[int, tally.Figures] = {}
        self._sequence = self._corrected_placings = self._voids = self.results = 0

    def run(self, progress: Progress, pause_seconds: float | None) -> Steps[Rebuilt]:
        self._voids = yield from steps.read(count_voids, self._ladder)
        wrong = None
        while wrong is None:
            done = self.results
            corrections, wrong = yield from steps.read(self._check_batch)
            if corrections:
                yield from self._write(self._correct, corrections)
            progress(self.results - done)
        written: set[int] = set()
        while wrong:
            yield from self._write(self._publish_batch, wrong, written)
            if wrong and pause_seconds is not None:
                time.sleep(pause_seconds)
        if not (yield from steps.read(bands.are_right, self._ladder)):
            yield from self._write(bands.recount, self._ladder)
        return Rebuilt(self.results, len(self.figures), len(written), self._corrected_placings)

    def skim(self, session: Session) -> bool:
        """Enter a batch and correct nothing. Returns whether there may be more."""
        done = self.results
        self._replay_batch(session, set())
        return self.results - done == self._batch

    def _check_batch(self, session: Session) -> tuple[list[_Correction], set[int] | None]:
        """The placings that are stored wrong and, after the last batch, the players who are."""
        done = self.results
        corrections = self._replay_batch(session, set())
        if self.results - done == self._batch:
            return corrections, None
        return corrections, self._differing(stored.load(session, self._ladder))

    def _publish_batch(self, session: Session, suspects: set[int], written: set[int]) -> None:
        done = -1
        while done < self.results:
            done = self.results
            self._correct(session, self._replay_batch(session, suspects))
        batch = {suspects.pop() for _ in range(min(self._batch, len(suspects)))}
        right = {each: self.figures[each] for each in batch if each in self.figures}
        stored.save(session, self._ladder, right)
        stored.remove(session, self._ladder, batch - right.keys())
        written |= batch

    def _differing(self, stored: dict[int, tally.Figures]) -> set[int]:
        players = stored.keys() | self.figures.keys()
        return {player for player in players if stored.get(player) != self.figures.get(player)}

    def _replay_batch(self, session: Session, seen: set[int]) -> list[_Correction]:
        """Enter the next results, add their players to `seen`, and return what is stored wrong."""
        batch = (
            select(Result.sequence, Result.rated_seats, Result.ended_at, Result.voided)
            .where(Result.ladder == self._ladder, Result.sequence > self._sequence)
            .order_by(col(Result.sequence))
            .limit(self._batch)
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
            if not voided and sequence not in self._skipped:
                moved = tally.enter(self.figures, list(stored), size, at, computer=computer)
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

    def _write(self, work: Callable[..., None], *args: object) -> Steps[None]:
        def unless_stale(session: Session) -> bool:
            if is_current := count_voids(session, self._ladder) == self._voids:
                work(session, *args)
            return is_current

        if not (yield from steps.write(unless_stale)):
            raise _VoidedMeanwhileError


def count_voids(session: Session, ladder: str) -> int:
    # As a condition, the ladder would lead SQLite to its index, and through all its results.
    on_ladder = func.count().filter(col(Result.ladder) == ladder)
    return session.exec(select(on_ladder).where(col(Result.voided).in_([True]))).one()
