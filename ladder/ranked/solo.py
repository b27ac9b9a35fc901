"""Rated duels against a computer, on ladders of their own."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

from sqlmodel import Session

from core.computer import Level
from ladder import engagements
from ladder.matches import lobby
from ladder.matches.models import Kind, Match
from ladder.players import Player
from ladder.ranked import models
from ladder.ratings import computers, ladders, standings, stored
from ladder.ratings.standings import Standing
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

TURN = timedelta(days=1)
"""So long that the game can wait while its player is called to a match against people."""
_DOUBLE_TAP = timedelta(seconds=5)


class Refusal(Enum):
    GAME_IN_HAND = auto()


@dataclass(frozen=True, slots=True)
class SoloView:
    variant: str
    standing: Standing | None
    listed: int


def view(session: Session, player_id: int, variant: str, now: datetime) -> SoloView:
    return SoloView(variant, *standings.standing(session, ladders.solo(variant), player_id, now))


def start(tx: Transaction, player_id: int, variant: str, level: Level) -> None:
    session = tx.session
    if session.get_one(Player, player_id).banned:
        raise RefusedError(models.Refusal.BANNED)
    for match_id in engagements.seats_of(session, player_id, Kind.SOLO):
        is_second_tap = tx.now - session.get_one(Match, match_id).created_at < _DOUBLE_TAP
        raise RefusedError(models.Refusal.MATCH_BEGUN if is_second_tap else Refusal.GAME_IN_HAND)
    lobby.require_room(tx, player_id)
    setup = lobby.Setup(
        kind=Kind.SOLO,
        rules=computers.rules_measured(variant),
        turn_seconds=TURN.total_seconds(),
        rated=True,
    )
    own = stored.shown_ratings(session, ladders.solo(variant), [player_id])
    lobby.deal_at_once(tx, setup, [player_id], [level], [*own, computers.rating(variant, level)])
