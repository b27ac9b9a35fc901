"""Telling those who asked for it that somebody has queued and found no table."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, literal, or_
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select

from ladder import engagements, notices
from ladder.matches.models import Kind, Match
from ladder.players import NOT_BANNED, Player
from ladder.ranked.models import NoticeKind, QueueEntry, RankedPlayer
from ladder.ranked.views import Choices
from ladder.storage.database import Transaction

APART = timedelta(hours=1)
MOST_A_WAVE = 20


def send(tx: Transaction, wanted: Collection[tuple[str, int]]) -> None:
    """`wanted` holds the variants and table sizes that the newcomers wait for."""
    for player in _subscribers(tx.session, wanted, tx.now):
        ticked = Choices.stored(player.variants, player.sizes).tables()
        variant, seats = next(table for table in ticked if table in wanted)
        player.alerted_at = tx.now
        kind = NoticeKind.SOMEONE_WAITS
        notices.tell_player(tx, player.player_id, kind, variant=variant, seats=seats)


def _subscribers(
    session: Session, wanted: Collection[tuple[str, int]], now: datetime
) -> Sequence[RankedPlayer]:
    """Chosen by the database, since writers wait meanwhile. Those told longest ago come first."""
    player_id, alerted_at = col(RankedPlayer.player_id), col(RankedPlayer.alerted_at)
    cooldown_until = col(RankedPlayer.cooldown_until)
    ticked = (
        _has_word(col(RankedPlayer.variants), variant) & _has_word(col(RankedPlayer.sizes), size)
        for variant, size in wanted
    )
    is_at_ranked_table = engagements.has_seat(player_id, col(Match.kind) == Kind.RANKED)
    return session.exec(
        select(RankedPlayer)
        .join(Player)
        .where(col(RankedPlayer.wants_alerts).in_([True]), or_(*ticked))
        .where(Player.reachable, NOT_BANNED, ~is_at_ranked_table)
        .where(alerted_at.is_(None) | (alerted_at <= now - APART))
        .where(cooldown_until.is_(None) | (cooldown_until <= now))
        .where(player_id.not_in(select(QueueEntry.player_id)))
        .order_by(alerted_at.nulls_first())
        .limit(MOST_A_WAVE)
    ).all()


def _has_word(words: Mapped[str], word: object) -> ColumnElement[bool]:
    return (literal(" ") + words + " ").contains(f" {word} ", autoescape=True)
