"""What a finished tournament loses when the operator voids one of its games."""

from typing import NamedTuple

from sqlmodel import select

from ladder.ratings import guards
from ladder.seasons.rebuild import take_back_bonuses
from ladder.storage.database import Transaction
from ladder.tournaments import queries
from ladder.tournaments.arena import queries as arena
from ladder.tournaments.arena.models import ArenaGame
from ladder.tournaments.models import Pairing, Tournament


class TakenBack(NamedTuple):
    title: bool = False
    bonuses: int = 0


def take_back(tx: Transaction, voided_match_id: int) -> TakenBack:
    """The title and bonuses that no longer qualify. The places stand, and nothing passes on."""
    session = tx.session
    for kind, match_ids in ((Pairing, queries.match_ids), (ArenaGame, arena.match_ids)):
        its = select(Tournament).join(kind).where(kind.match_id == voided_match_id)
        if tournament := session.exec(its).first():
            fit = guards.fit_for_honours(session, match_ids(session, tournament.id))
            loses_title = tournament.champion_id not in (None, *fit)
            if loses_title:
                tournament.champion_id = None
            return TakenBack(loses_title, take_back_bonuses(session, tournament.id, fit))
    return TakenBack()
