"""The end of a season, and its one message to the group."""

import json
from collections.abc import Callable, Sequence

from sqlmodel import Session, col, delete, select

from ladder import groups, notices
from ladder.notices import OwedNotice
from ladder.players import NOT_BANNED, Player
from ladder.seasons import feats, months, points, table
from ladder.seasons.feats import Deeds
from ladder.seasons.models import Bonus, QuietGroup, Score, Season, SeasonGame
from ladder.seasons.pauses import PODIUM
from ladder.storage.database import Transaction

CLOSED = "season_closed"
_MOST_NAMED = 6


def close(
    tx: Transaction, season_id: int, deeds: Sequence[Deeds], serves: Callable[[int], bool]
) -> None:
    """`deeds` are those of its matches, which take too long to read in a transaction."""
    session = tx.session
    season = session.get_one(Season, season_id)
    if season.closes_at is None or season.closes_at > tx.now:
        return
    group = groups.info(session, season.group_id)
    end = months.end_of(season.period, group)
    season.closes_at = end if end > tx.now else None  # the group may have changed its zone
    is_there = group.has_bot and group.chat_id and serves(group.chat_id)
    podium = [
        line for line in table.lines(session, season_id, 0, _MOST_NAMED) if line.rank <= PODIUM
    ]
    has_winner = podium and season.period.gives_title
    if season.closes_at or not (has_winner and is_there) or session.get(QuietGroup, group.id):
        return
    names = _names(session, season) | {line.player_id: line.name for line in podium}
    best = feats.best(deeds, names)
    named = {line.player_id for line in podium}.union(*(feat.player_ids for feat in best))
    notices.tell_group(
        tx,
        group.id,
        season.thread_id,
        CLOSED,
        month=season.month.isoformat(),
        last_day=season.period.last.isoformat(),
        title=group.title,
        pictures=group.pictures,
        games=len(deeds),
        players=table.count(session, season_id),
        podium=[(line.player_id, line.rank, line.points) for line in podium],
        feats=best,
        names={player_id: names[player_id] for player_id in named},
    )


def set_quiet(tx: Transaction, group_id: int, *, quiet: bool) -> None:
    tx.session.exec(delete(QuietGroup).where(col(QuietGroup.group_id) == group_id))
    if quiet:
        tx.session.add(QuietGroup(group_id=group_id))


def forget(tx: Transaction, player_id: int) -> None:
    """They leave the running seasons. Closed ones keep their places, without a name."""
    running = select(Season.id).where(col(Season.closes_at).is_not(None))
    scored = select(Score.season_id).where(Score.player_id == player_id)
    points.keep_spent(
        tx, player_id, tx.session.exec(scored.where(col(Score.season_id).in_(running))).all()
    )
    for kind in (SeasonGame, Bonus, Score):
        theirs = col(kind.season_id).in_(running), col(kind.player_id) == player_id
        tx.session.exec(delete(kind).where(*theirs))
    for notice in tx.session.exec(select(OwedNotice).where(OwedNotice.kind == CLOSED)):
        facts = json.loads(notice.facts)
        if str(player_id) in facts["names"]:
            facts["names"][str(player_id)] = None
            notice.facts = json.dumps(facts)


def _names(session: Session, season: Season) -> dict[int, str | None]:
    """Of those who played in it, and are neither banned nor forgotten."""
    played = select(SeasonGame.player_id).where(SeasonGame.season_id == season.id)
    known = select(Player).where(col(Player.id).in_(played), NOT_BANNED)
    return {player.id: player.name_in(season.group_id) for player in session.exec(known)}
