"""A player's way through a puzzle, tap by tap."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from sqlmodel import Session, col, select

from core.cards import format_cards, parse_cards
from core.choices import needs_name
from core.drafts import Draft
from core.game import Game, apply
from core.moves import IllegalMove, Play, Reason, TurnMove
from core.puzzle.moves import SOLVER
from core.puzzle.puzzle import Exchange, format_line, parse_line
from core.views import PlayerView, player_view
from ladder import remnants
from ladder.matches import usual
from ladder.puzzles import daily, solvers
from ladder.puzzles.daily import PuzzleInfo
from ladder.puzzles.models import Attempt, DailyPuzzle
from ladder.puzzles.streaks import streak
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

Tap = Callable[[PlayerView, Draft], Draft | TurnMove]


class Refusal(Enum):
    NOT_OPENED = auto()


@dataclass(frozen=True, slots=True)
class Progress:
    info: PuzzleInfo
    step: int
    exchanges: tuple[Exchange, ...]
    picked: str
    solved: bool | None
    """How the first try ended."""
    counts: bool
    """Whether the first try decides, or decided, its day of the streak."""
    is_late: bool
    """The first try was not finished in time for the streak."""
    streak: int

    @property
    def game(self) -> Game:
        return Game(self.exchanges[-1].state if self.exchanges else self.info.puzzle.start)

    @property
    def view(self) -> PlayerView:
        return player_view(self.game, SOLVER)

    @property
    def draft(self) -> Draft:
        cards = parse_cards(self.picked)
        naming = cards[-1] if cards and needs_name(self.view, cards[-1]) else None
        cards = cards[:-1] if naming else cards
        return Draft(cards, (1,) * len(cards), naming)

    @property
    def is_over(self) -> bool:
        return bool(self.exchanges) and not self.exchanges[-1].answer.then

    @property
    def is_first_try(self) -> bool:
        return self.step == len(self.exchanges)


@dataclass(frozen=True, slots=True)
class Tapped:
    progress: Progress
    refusal: Reason | None = None
    is_old: bool = False
    """The button was from an earlier step, and changed nothing."""


def begin(tx: Transaction, player_id: int, puzzle_id: int) -> Progress:
    """Or go on from where the player left off."""
    attempt = tx.session.get(Attempt, (player_id, puzzle_id))
    if attempt is None:
        selves = remnants.selves(tx.session, player_id)
        earlier = select(Attempt).where(col(Attempt.player_id).in_(selves))
        is_spent = tx.session.exec(earlier.where(Attempt.puzzle_id == puzzle_id)).first()
        solved = False if is_spent else None
        attempt = tx.insert(Attempt(player_id=player_id, puzzle_id=puzzle_id, solved=solved))
    attempt.visited_at = tx.now
    return _progress(tx, attempt)


def look(tx: Transaction, player_id: int, puzzle_id: int) -> Progress:
    return _progress(tx, _opened(tx, player_id, puzzle_id))


def tap(tx: Transaction, player_id: int, puzzle_id: int, step: int, make: Tap) -> Tapped:
    """Pick a card or make a move, which the defence answers at once."""
    attempt = _opened(tx, player_id, puzzle_id)
    before = _progress(tx, attempt)
    if step != attempt.step or before.is_over:
        return Tapped(before, is_old=True)
    try:
        result = make(before.view, before.draft)
        if isinstance(result, Draft):
            attempt.picked = format_cards(filter(None, (*result.cards, result.naming)))
        else:
            _move(tx, attempt, before, result)
    except IllegalMove as refusal:
        return Tapped(before, refusal=refusal.reason)
    return Tapped(_progress(tx, attempt))


def try_again(tx: Transaction, player_id: int, puzzle_id: int, step: int) -> Progress:
    attempt = _opened(tx, player_id, puzzle_id)
    if step == attempt.step and attempt.solved is not None:
        attempt.line, attempt.picked, attempt.step = "", "", step + 1
    return _progress(tx, attempt)


def usual_variant(session: Session, player_id: int) -> str:
    """The player's own, unless a day's first puzzle has since been of another."""
    chosen = (
        select(DailyPuzzle.variant)
        .join(Attempt)
        .where(Attempt.player_id == player_id, col(Attempt.counts))
        .order_by(col(Attempt.finished_at).desc())
    )
    if practised := usual.last_practice(session, player_id):
        chosen = chosen.where(col(Attempt.finished_at) > practised[0].created_at)
    return session.exec(chosen.limit(1)).first() or usual.variant_of(session, player_id)


def forget(tx: Transaction, player_id: int) -> None:
    """Call it while the player's groups are still known.

    Which of today's puzzles they have finished stays with their remnant: they know the solutions.
    """
    for attempt in tx.session.exec(select(Attempt).where(Attempt.player_id == player_id)).all():
        if attempt.solved is not None and _is_todays(tx, attempt):
            spent = Attempt(player_id=player_id, puzzle_id=attempt.puzzle_id, solved=False)
            attempt.sqlmodel_update(spent.model_dump() | {"counts": attempt.counts})
        else:
            tx.session.delete(attempt)
    solvers.announce_to_groups_of(tx, player_id)


def _is_todays(tx: Transaction, attempt: Attempt) -> bool:
    day = select(col(DailyPuzzle.day)).where(DailyPuzzle.id == attempt.puzzle_id)
    return tx.session.exec(day).one() == daily.day_of(tx.now)


def _opened(tx: Transaction, player_id: int, puzzle_id: int) -> Attempt:
    attempt = tx.session.get(Attempt, (player_id, puzzle_id))
    if attempt is None:
        raise RefusedError(Refusal.NOT_OPENED)
    if _is_todays(tx, attempt):
        attempt.visited_at = tx.now
    return attempt


def _move(tx: Transaction, attempt: Attempt, before: Progress, move: TurnMove) -> None:
    apply(before.game, SOLVER, move)  # which refuses an illegal one
    if isinstance(move, Play):
        left = len(before.view.hand) - len(move.cards)
        move = move._replace(ask=move.ask if left else None, call=left == 1)
    line = (*parse_line(attempt.line), move)
    attempt.line, attempt.picked, attempt.step = format_line(line), "", attempt.step + 1
    answer = before.info.puzzle.follow(line)[-1].answer
    if not answer.then and attempt.solved is None:
        attempt.solved, attempt.finished_at, attempt.counts = answer.wins, tx.now, before.counts
        solvers.announce_to_groups_of(tx, attempt.player_id)


def _progress(tx: Transaction, attempt: Attempt) -> Progress:
    session, player_id = tx.session, attempt.player_id
    info = daily.info(session, attempt.puzzle_id)
    deciding = session.exec(
        select(Attempt.puzzle_id)
        .join(DailyPuzzle)
        .where(col(Attempt.player_id).in_(remnants.selves(session, player_id)))
        .where(col(Attempt.counts), DailyPuzzle.day == info.day)
    ).first()
    is_late = daily.day_of(attempt.finished_at or tx.now) > info.day + daily.GRACE
    return Progress(
        info,
        attempt.step,
        tuple(info.puzzle.follow(parse_line(attempt.line))),
        attempt.picked,
        attempt.solved,
        counts=attempt.counts or (deciding is None and not is_late),
        is_late=is_late,
        streak=streak(session, player_id, tx.now),
    )
