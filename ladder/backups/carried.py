"""What a restore must not turn back, taken from the database that it replaces."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, delete, select

from ladder import bars, deal_stop, maintenance, owners, play, players
from ladder.backups import summary
from ladder.matches.models import IS_OPEN, Match
from ladder.owners import OpenClaim, Owner
from ladder.players import PlayerInfo, Profile
from ladder.schema import METADATA
from ladder.storage import serials
from ladder.storage.database import Transaction

# The highest id must stay far below PostgreSQL's 2**31, whatever the system clock says.
_MOST_IDS_SKIPPED = 10**7
_NEVER_DELETED_FROM = "players", "matches"


@dataclass(frozen=True, slots=True)
class Present:
    """The database that is replaced."""

    is_sequel: bool
    """It has gone on from the backup, and is not a new one that was started after a loss."""
    last_ids: dict[str, int]
    ended: list[int]
    """Of the matches that are open in the backup."""
    owners: list[PlayerInfo]
    claims: list[OpenClaim]
    stop_line: str | None
    """None unless deals are stopped."""


def read(live: Session, backup: Session) -> Present:
    last_ids, earlier = _last_ids(live), _last_ids(backup)
    is_sequel = summary.origin(backup) in (None, summary.origin(live)) and all(
        last_ids[table] >= earlier[table] for table in _NEVER_DELETED_FROM
    )
    was_open = backup.exec(select(Match.id).where(IS_OPEN)).all() if is_sequel else []
    ended = select(Match.id).where(col(Match.id).in_(was_open), col(Match.ended_at).is_not(None))
    stop = deal_stop.current(live)
    return Present(
        is_sequel,
        last_ids,
        list(live.exec(ended)),
        owners.everyone(live, ()),
        [OpenClaim(**claim.model_dump()) for claim in live.exec(select(OpenClaim))],
        stop.line if stop else None,
    )


def skip_used_ids(tx: Transaction, present: Present | None, now: datetime) -> None:
    """Buttons and links still carry the ids that were handed out after the backup, at `tx.now`.

    If nobody knows those any longer, one is left out for each second since, which is more than
    a bot on SQLite uses.
    """
    known = present.last_ids if present else {}
    seconds = min(max(int((now - tx.now).total_seconds()), 0), _MOST_IDS_SKIPPED)
    unknown = 0 if present and present.is_sequel else seconds
    for name, last in _last_ids(tx.session).items():
        used = max(last + unknown, known.get(name, 0))
        serials.go_on_after(tx.session.connection(), METADATA.tables[name], used)


def void_ended_games(tx: Transaction, present: Present) -> int:
    """Their records show every card, and their losers would get a second try. Returns how many."""
    ended = tx.session.exec(select(Match.id).where(IS_OPEN, col(Match.id).in_(present.ended))).all()
    for match_id in ended:
        play.void(tx, match_id)
    return len(ended)


def keep_ownership(tx: Transaction, present: Present | None) -> None:
    """No link of the backup's works again, and its owners count only if no later ones are known."""
    tx.session.exec(delete(OpenClaim))
    if present is None:
        return
    tx.session.add_all(present.claims)
    if present.is_sequel or present.owners:
        tx.session.exec(delete(Owner))
    for owner in present.owners:
        assert owner.telegram_id
        profile = Profile(owner.telegram_id, owner.name or "", language=owner.language)
        known = players.known(tx.session, owner.telegram_id) or players.meet(tx, profile)
        bars.pass_to_returner(tx, known.id, owner.telegram_id)
        players.update(tx, known.id, reachable=owner.reachable)
        tx.session.add(Owner(player_id=known.id))


def keep_deals_stopped(tx: Transaction, present: Present) -> None:
    if present.stop_line is not None:
        maintenance.stop(tx, present.stop_line, (), ())


def _last_ids(session: Session) -> dict[str, int]:
    public = filter(serials.is_public, METADATA.sorted_tables)
    return {table.name: serials.last_id(session.connection(), table) for table in public}
