"""The same private match again. Declining costs nothing."""

from datetime import timedelta

from sqlmodel import col, delete

from ladder.matches import queries
from ladder.matches.models import Kind, Match
from ladder.matches.models import Refusal as MatchRefusal
from ladder.offers import lifecycle, views
from ladder.offers.models import NoRematches, Offer, Outcome, Purpose, Refusal, Reply
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

WITHIN = timedelta(hours=1)


def offer(tx: Transaction, match_id: int, player_id: int) -> None:
    """Or accept it, if it is on offer."""
    session, old = tx.session, queries.view(tx.session, match_id)
    ended_at = session.get_one(Match, match_id).ended_at
    player_ids = [seat.person.id for seat in old.seats if seat.person]
    is_between_people = len(player_ids) == len(old.seats) and old.group is None
    is_theirs = player_id in player_ids and old.kind in (Kind.RANKED, Kind.CHALLENGE)
    if not (ended_at and is_between_people and is_theirs):
        raise RefusedError(MatchRefusal.NOT_SEATED)
    allow(tx, player_id)
    for last in views.rows(session, col(Offer.rematch_of) == match_id)[-1:]:
        if last.outcome in (None, Outcome.ACCEPTED):
            lifecycle.accept(tx, last.id, player_id, old.turn_seconds)
            return
        others = (p for p in lifecycle.parties(session, last.id) if p.player_id != player_id)
        was_refused = any(party.reply in (Reply.DECLINED, Reply.MISSED) for party in others)
        if last.proposer_id == player_id and was_refused:
            raise RefusedError(Refusal.ASKED_ALREADY)
    if tx.now - ended_at > WITHIN:
        raise RefusedError(Refusal.TOO_LATE)
    if any(session.get(NoRematches, each) for each in player_ids):
        raise RefusedError(Refusal.NOT_AVAILABLE)
    again = Offer(
        purpose=Purpose.REMATCH,
        proposer_id=player_id,
        kind=old.kind,
        variant=old.rules.name,
        best_of=old.best_of,
        turn_seconds=old.turn_seconds,
        rematch_of=match_id,
        created_at=tx.now,
    )
    lifecycle.propose(tx, again, {each: each == player_id for each in player_ids})


def refuse_all(tx: Transaction, player_id: int) -> None:
    """Until the player offers one themselves."""
    tx.session.merge(NoRematches(player_id=player_id))
    lifecycle.decline_all(tx, player_id, col(Offer.purpose) == Purpose.REMATCH)


def allow(tx: Transaction, player_id: int) -> None:
    tx.session.exec(delete(NoRematches).where(col(NoRematches.player_id) == player_id))
