"""Who in a group has solved the day's puzzle."""

from dataclasses import dataclass

from sqlalchemy import false, true
from sqlmodel import col, or_, select

from ladder import bars, membership
from ladder.groups import Group
from ladder.membership import PROOF_LASTS, Sighting
from ladder.players import NOT_BANNED, Player
from ladder.puzzles import daily
from ladder.puzzles.daily import PuzzleInfo
from ladder.puzzles.models import Attempt, DailyPuzzle, GroupPuzzle
from ladder.storage.database import Transaction

_MOST_NAMED = 12


@dataclass(frozen=True, slots=True)
class Solvers:
    """A group's puzzle, and nothing of anyone's moves."""

    group_id: int
    chat_id: int
    thread_id: int | None
    language: str
    pictures: bool
    info: PuzzleInfo
    first: tuple[tuple[str | None, str], ...]
    """The earliest solvers: a name, and the variant of the puzzle that they solved."""
    total: int


def post(tx: Transaction, group_id: int, thread_id: int | None, puzzle_id: int) -> Solvers:
    row = GroupPuzzle(group_id=group_id, puzzle_id=puzzle_id, thread_id=thread_id)
    return _solvers(tx, tx.session.merge(row))


def current(tx: Transaction, player_id: int | None = None) -> list[Solvers]:
    """Of every group with a recent puzzle, or of those in which one player was seen."""
    recent = (
        select(GroupPuzzle)
        .join(DailyPuzzle)
        .join(Group)
        .where(DailyPuzzle.day >= daily.day_of(tx.now) - daily.GRACE)
        .where(col(Group.has_bot), col(Group.chat_id).is_not(None))
    )
    if player_id is not None:
        theirs = select(Sighting.group_id).where(Sighting.player_id == player_id)
        recent = recent.where(col(GroupPuzzle.group_id).in_(theirs))
    return [_solvers(tx, row) for row in tx.session.exec(recent).all()]


def announce_to_groups_of(tx: Transaction, player_id: int) -> None:
    for each in current(tx, player_id):
        tx.changed(each)


def note_visit(tx: Transaction, chat_id: int, telegram_id: int, player_id: int) -> None:
    """Someone who solved the puzzle before the bot knew them to be in the group is named now."""
    membership.note_sighting(tx, chat_id, telegram_id)
    announce_to_groups_of(tx, player_id)


def _solvers(tx: Transaction, row: GroupPuzzle) -> Solvers:
    session = tx.session
    group, info = session.get_one(Group, row.group_id), daily.info(session, row.puzzle_id)
    assert group.chat_id is not None
    failed = select(Attempt.player_id).where(
        Attempt.puzzle_id == info.id, Attempt.solved == false()
    )
    solved = session.exec(
        select(Player, DailyPuzzle.variant)
        .join(Sighting, col(Sighting.player_id) == Player.id)
        .join(Attempt, col(Attempt.player_id) == Player.id)
        .join(DailyPuzzle)
        .where(Sighting.group_id == group.id, Sighting.seen_at > tx.now - PROOF_LASTS)
        .where(DailyPuzzle.day == info.day, Attempt.solved == true(), NOT_BANNED)
        # Another variant's puzzle stands in for the group's only if it was the player's first.
        .where(or_(Attempt.puzzle_id == info.id, col(Attempt.counts)))
        .where(col(Player.id).not_in(failed.correlate(None)))
        .where(col(Player.id).not_in(bars.barred_from(group.id)))
        .order_by(col(Attempt.finished_at), col(Player.id))
    )
    by_player: dict[int, tuple[str | None, str]] = {}
    for player, variant in solved:
        if player.id not in by_player or variant == info.variant:
            by_player[player.id] = player.name_in(group.id), variant
    first = tuple(by_player.values())[:_MOST_NAMED]
    return Solvers(
        group.id,
        group.chat_id,
        row.thread_id,
        group.language,
        group.pictures,
        info,
        first,
        len(by_player),
    )
