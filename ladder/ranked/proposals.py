"""A private match that is dealt once all its players accept. Declining costs nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations
from math import ceil
from random import SystemRandom

from sqlmodel import Session, col, delete, select

from core.rules import make_rules
from ladder.matches import lobby, queries
from ladder.matches.models import Kind, Match
from ladder.matches.models import Refusal as MatchRefusal
from ladder.players import Player, PlayerInfo
from ladder.ranked import availability, conduct
from ladder.ranked.models import Answer, Refusal
from ladder.ranked.private_models import PROPOSALS, NoRematches, Party, PrivateRefusal, Proposal
from ladder.ratings import ladders, stored
from ladder.ratings.exclusions import Exclusion, Reason
from ladder.ratings.meetings import Pair, pairs_at_daily_limit
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

OPEN_FOR = timedelta(minutes=3)
REMATCH_WITHIN = timedelta(hours=1)
_IS_OPEN = PROPOSALS.is_set


@dataclass(frozen=True, slots=True)
class ProposalView:
    id: int
    kind: Kind
    variant: str
    best_of: int
    link_id: int | None
    people: tuple[PlayerInfo, ...]
    accepted: frozenset[int]
    is_rated: bool
    exclusions: tuple[Exclusion, ...]
    """By their places in `people`."""
    expires_at: datetime | None
    answer: Answer | None


def offer_rematch(tx: Transaction, match_id: int, player_id: int) -> None:
    """Or accept it, if it is on offer. Nobody can offer the same one twice running."""
    session, old = tx.session, queries.view(tx.session, match_id)
    ended_at = session.get_one(Match, match_id).ended_at
    player_ids = [seat.person.id for seat in old.seats if seat.person]
    is_between_people = len(player_ids) == len(old.seats) and old.group is None
    is_theirs = player_id in player_ids and old.kind in (Kind.RANKED, Kind.CHALLENGE)
    if not (ended_at and is_between_people and is_theirs):
        raise RefusedError(MatchRefusal.NOT_SEATED)
    session.exec(delete(NoRematches).where(col(NoRematches.player_id) == player_id))
    proposal = session.exec(select(Proposal).where(Proposal.rematch_of == match_id)).first()
    if proposal and proposal.answer is None:
        accept(tx, proposal.id, player_id)
        return
    if proposal and not _was_missed_by(session, proposal, player_id):
        raise RefusedError(PrivateRefusal.OFFER_CLOSED)
    if tx.now - ended_at > REMATCH_WITHIN:
        raise RefusedError(PrivateRefusal.TOO_LATE)
    if any(session.get(NoRematches, each) for each in player_ids):
        raise RefusedError(PrivateRefusal.NOT_AVAILABLE)
    proposal = proposal or Proposal(
        kind=old.kind,
        variant=old.rules.name,
        best_of=old.best_of,
        turn_seconds=old.turn_seconds,
        rematch_of=match_id,
    )
    propose(tx, proposal, player_id, {each: each == player_id for each in player_ids})


def propose(tx: Transaction, proposal: Proposal, asker_id: int, accepted: dict[int, bool]) -> None:
    _require_all_free(tx, proposal, asker_id, accepted)
    proposal.answer, proposal.expires_at = None, tx.now + OPEN_FOR
    tx.insert(proposal)
    for player_id, has_accepted in accepted.items():
        party = Party(proposal_id=proposal.id, player_id=player_id, has_accepted=has_accepted)
        tx.session.merge(party)
    _deal_if_agreed(tx, proposal)


def accept(tx: Transaction, proposal_id: int, player_id: int) -> None:
    proposal, party = _open(tx, proposal_id, player_id)
    player_ids = [each.player_id for each in _parties(tx.session, proposal_id)]
    _require_all_free(tx, proposal, player_id, player_ids)
    party.has_accepted = True
    _deal_if_agreed(tx, proposal)


def decline(tx: Transaction, proposal_id: int, player_id: int) -> None:
    """From someone who had accepted, this withdraws it."""
    proposal, party = _open(tx, proposal_id, player_id)
    close(tx, proposal, Answer.WITHDRAWN if party.has_accepted else Answer.DECLINED)


def refuse_rematches(tx: Transaction, player_id: int) -> None:
    """Until the player offers one themselves."""
    tx.session.merge(NoRematches(player_id=player_id))
    for proposal in open_of(tx.session, player_id):
        if proposal.rematch_of:
            close(tx, proposal, Answer.DECLINED)


def expire(tx: Transaction, proposal_id: int) -> None:
    proposal = tx.session.get_one(Proposal, proposal_id)
    if proposal.expires_at and proposal.expires_at <= tx.now:
        close(tx, proposal, Answer.EXPIRED)


def close(tx: Transaction, proposal: Proposal, answer: Answer) -> None:
    proposal.answer, proposal.expires_at = answer, None
    tx.changed(_view(tx.session, proposal, tx.now))


def forget(tx: Transaction, player_id: int) -> None:
    tx.session.exec(delete(NoRematches).where(col(NoRematches.player_id) == player_id))
    for proposal in open_of(tx.session, player_id):
        close(tx, proposal, Answer.WITHDRAWN)


def open_of(session: Session, player_id: int) -> Sequence[Proposal]:
    theirs = select(Proposal).join(Party).where(_IS_OPEN, Party.player_id == player_id)
    return session.exec(theirs).all()


def to_redraw(session: Session, on_screen: Collection[int], now: datetime) -> list[ProposalView]:
    """The open ones, and those whose messages may not show the answer yet."""
    rows = select(Proposal).where(PROPOSALS.is_set_or_among(on_screen))
    return [_view(session, row, now) for row in session.exec(rows).all()]


def _deal_if_agreed(tx: Transaction, proposal: Proposal) -> None:
    view = _view(tx.session, proposal, tx.now)
    if len(view.accepted) < len(view.people):
        tx.changed(view)
        return
    close(tx, proposal, Answer.ACCEPTED)
    setup = lobby.Setup(
        kind=proposal.kind,
        rules=make_rules(proposal.variant),
        turn_seconds=proposal.turn_seconds,
        rated=view.is_rated,
        best_of=proposal.best_of,
    )
    seated = SystemRandom().sample(sorted(view.accepted), len(view.people))
    ratings = stored.shown_ratings(tx.session, ladders.of_variant(proposal.variant), seated)
    lobby.deal_at_once(tx, setup, seated, ratings=ratings if setup.kind is Kind.RANKED else ())


def _require_all_free(
    tx: Transaction, proposal: Proposal, asker_id: int, player_ids: Collection[int]
) -> None:
    """The asker hears their own reason. Of the others they learn no more than they must."""
    session, is_ranked = tx.session, proposal.kind is Kind.RANKED
    if session.get_one(Player, asker_id).banned:
        raise RefusedError(Refusal.BANNED)
    if is_ranked and (until := conduct.cooldown_until(session, asker_id, tx.now)):
        raise RefusedError(Refusal.COOLING_DOWN, n=ceil((until - tx.now).total_seconds() / 60))
    lobby.require_room(tx, asker_id)
    for player in (session.get_one(Player, each) for each in player_ids if each != asker_id):
        is_cooling = is_ranked and conduct.cooldown_until(session, player.id, tx.now)
        is_full = len(queries.tables_of(session, player.id)) >= lobby.TABLES_PER_PLAYER
        if player.banned or not player.reachable or is_cooling or is_full:
            raise RefusedError(PrivateRefusal.NOT_AVAILABLE)
    is_quick = proposal.turn_seconds < availability.SLOW_CLOCK_SECONDS
    if (is_quick or is_ranked) and (busy := availability.busy(session, list(player_ids))):
        raise RefusedError(Refusal.BUSY if asker_id in busy else PrivateRefusal.OTHER_BUSY)


def _was_missed_by(session: Session, proposal: Proposal, player_id: int) -> bool:
    party = session.get_one(Party, (proposal.id, player_id))
    return proposal.answer is Answer.EXPIRED and not party.has_accepted


def _open(tx: Transaction, proposal_id: int, player_id: int) -> tuple[Proposal, Party]:
    proposal = tx.session.get(Proposal, proposal_id)
    party = tx.session.get(Party, (proposal_id, player_id))
    if not (proposal and party and proposal.expires_at and proposal.expires_at > tx.now):
        raise RefusedError(PrivateRefusal.OFFER_CLOSED)
    return proposal, party


def _parties(session: Session, proposal_id: int) -> Sequence[Party]:
    parties = select(Party).where(Party.proposal_id == proposal_id)
    return session.exec(parties.order_by(col(Party.player_id))).all()


def _view(session: Session, proposal: Proposal, now: datetime) -> ProposalView:
    parties = _parties(session, proposal.id)
    ids, is_ranked = [party.player_id for party in parties], proposal.kind is Kind.RANKED
    at_limit = pairs_at_daily_limit(session, ids, now) if is_ranked else set()
    pairs = list(combinations(range(len(ids)), 2))
    unrated = [(one, other) for one, other in pairs if Pair((ids[one], ids[other])) in at_limit]
    return ProposalView(
        proposal.id,
        proposal.kind,
        proposal.variant,
        proposal.best_of,
        proposal.link_id,
        tuple(session.get_one(Player, each).info() for each in ids),
        frozenset(party.player_id for party in parties if party.has_accepted),
        is_ranked and len(unrated) < len(pairs),
        tuple(Exclusion(Reason.DAILY_LIMIT, pair) for pair in unrated),
        proposal.expires_at,
        proposal.answer,
    )
