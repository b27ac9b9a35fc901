"""A rated duel that one member of a group offers to another."""

from dataclasses import dataclass

from sqlmodel import col

from core.rules import Rules
from ladder import engagements, groups
from ladder.matches import queries
from ladder.matches.models import Kind
from ladder.matches.models import Refusal as MatchRefusal
from ladder.offers import lifecycle, views
from ladder.offers.models import IS_OPEN, LENGTHS, Offer, Outcome, Purpose, Refusal, Reply
from ladder.ranked.models import Refusal as RankedRefusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction


@dataclass(frozen=True, kw_only=True)
class Terms:
    group_id: int
    thread_id: int | None
    rules: Rules
    best_of: int


def issue(tx: Transaction, challenger_id: int, opponent_id: int, terms: Terms) -> bool:
    """It replaces the challenger's earlier one in that group. False if it only repeats that."""
    if challenger_id == opponent_id:
        raise RefusedError(Refusal.OWN_CHALLENGE)
    for earlier in _open(tx, terms.group_id, challenger_id):
        is_same = (earlier.rules, earlier.thread_id) == (terms.rules, terms.thread_id)
        if is_same and opponent_id in earlier.player_ids:
            set_length(tx, earlier.id, challenger_id, terms.best_of)
            return False
        lifecycle.close(tx, tx.session.get_one(Offer, earlier.id), Outcome.WITHDRAWN)
    offer = Offer(
        purpose=Purpose.CHALLENGE,
        proposer_id=challenger_id,
        kind=Kind.CHALLENGE,
        group_id=terms.group_id,
        thread_id=terms.thread_id,
        variant=terms.rules.name,
        options=groups.stored_options(terms.rules),
        best_of=terms.best_of,
        created_at=tx.now,
    )
    lifecycle.propose(tx, offer, {challenger_id: True, opponent_id: False})
    return True


def set_length(tx: Transaction, offer_id: int, player_id: int, best_of: int) -> None:
    offer = tx.session.get(Offer, offer_id)
    if offer is None or offer.outcome or offer.purpose is not Purpose.CHALLENGE:
        raise RefusedError(Refusal.CHALLENGE_CLOSED)
    if player_id != offer.proposer_id:
        raise RefusedError(Refusal.NOT_CHALLENGER)
    if best_of in LENGTHS and best_of != offer.best_of:
        offer.best_of = best_of
        for party in lifecycle.parties(tx.session, offer_id):
            if party.player_id == player_id:
                party.reply, party.time_to_answer = Reply.ACCEPTED, None
            elif party.reply is Reply.ACCEPTED:
                lifecycle.ask(tx, offer, party)
        lifecycle.show(tx, offer_id)


def rematch(tx: Transaction, match_id: int, player_id: int) -> views.OfferView:
    """The open challenge that repeats a duel: the other's, the player's own, or a new one."""
    session, old = tx.session, queries.view(tx.session, match_id)
    players = [seat.person.id for seat in old.seats if seat.person]
    if not (old.kind is Kind.CHALLENGE and old.group and player_id in players):
        raise RefusedError(MatchRefusal.NOT_SEATED)
    (other_id,) = (each for each in players if each != player_id)
    ours, others = (engagements.seats_of(session, each, Kind.CHALLENGE) for each in players)
    if ours.keys() & others.keys():
        raise RefusedError(RankedRefusal.MATCH_BEGUN)
    for theirs in _open(tx, old.group.id, other_id):
        is_same = (theirs.rules, theirs.best_of) == (old.rules, old.best_of)
        if is_same and player_id in theirs.player_ids:
            return theirs
    thread_id = old.group.topic_for(old.thread_id)
    terms = Terms(group_id=old.group.id, thread_id=thread_id, rules=old.rules, best_of=old.best_of)
    issue(tx, player_id, other_id, terms)
    return _open(tx, old.group.id, player_id)[0]


def _open(tx: Transaction, group_id: int, challenger_id: int) -> list[views.OfferView]:
    is_theirs = col(Offer.group_id) == group_id, col(Offer.proposer_id) == challenger_id
    return views.where(tx.session, IS_OPEN, col(Offer.purpose) == Purpose.CHALLENGE, *is_theirs)
