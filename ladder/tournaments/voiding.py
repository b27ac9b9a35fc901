"""What a finished tournament loses when one of its games is voided."""

from collections.abc import Collection
from typing import NamedTuple

from sqlmodel import Session, select

from ladder.seasons.rebuild import take_back_bonuses
from ladder.storage.database import Transaction
from ladder.tournaments import honours, queries
from ladder.tournaments.arena import queries as arena
from ladder.tournaments.arena.models import ArenaGame
from ladder.tournaments.models import Pairing, Tournament


class TakenBack(NamedTuple):
    title: bool = False
    bonuses: int = 0


def take_back(tx: Transaction, voided_match_id: int) -> TakenBack:
    """The title and bonuses that no longer qualify. The places stand, and nothing passes on."""
    tournament = tournament_of(tx.session, voided_match_id)
    if tournament is None:
        return TakenBack()
    fit = honours.fit(tx.session, tournament, match_ids(tx.session, tournament.id))
    return take_back_honours(tx, tournament, but_for=fit)


def take_back_honours(
    tx: Transaction, tournament: Tournament, but_for: Collection[int]
) -> TakenBack:
    loses_title = tournament.champion_id not in (None, *but_for)
    if loses_title:
        tournament.champion_id = None
    return TakenBack(loses_title, take_back_bonuses(tx.session, tournament.id, but_for))


def tournament_of(session: Session, match_id: int) -> Tournament | None:
    for kind in (Pairing, ArenaGame):
        its = select(Tournament).join(kind).where(kind.match_id == match_id)
        if tournament := session.exec(its).first():
            return tournament
    return None


def match_ids(session: Session, tournament_id: int) -> set[int]:
    return queries.match_ids(session, tournament_id) | arena.match_ids(session, tournament_id)
