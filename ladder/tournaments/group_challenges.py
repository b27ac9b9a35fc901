"""One group's challenge to another, which becomes a match when it is accepted.

Who is an admin is for the caller to check.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, func, select

from core.rules import make_rules
from core.variants import VARIANTS
from ladder import deal_stop, groups
from ladder.groups import GroupInfo
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import occurrences
from ladder.tournaments.arena.versus import views
from ladder.tournaments.arena.versus.models import GroupChallenge, Refusal, Side
from ladder.tournaments.arena.versus.views import HeadToHead
from ladder.tournaments.models import COMING, Phase, Tournament, plan_columns
from ladder.tournaments.models import Refusal as TournamentRefusal
from ladder.tournaments.plan import ARENA_MINUTES, Plan, System

DAYS_AHEAD = 15
LEAST_NOTICE = occurrences.CHECK_IN
OPEN_WITHOUT_A_DATE = timedelta(hours=1)
MATCHES_PER_GROUP = 3
_TOKEN_BYTES = 12


@dataclass(frozen=True, slots=True)
class Terms:
    variant: str
    minutes: int
    starts_at: datetime | None
    """None is as soon as it is accepted."""

    @property
    def is_on_offer(self) -> bool:
        return self.variant in VARIANTS and self.minutes in ARENA_MINUTES

    def plan(self, rival_title: str | None = None) -> Plan:
        """Without house rules, which only one of the groups would know."""
        rules = make_rules(self.variant)
        return Plan(rules, System.VERSUS, name=rival_title, minutes=self.minutes)


@dataclass(frozen=True, slots=True)
class ChallengeView:
    token: str
    title: str
    """Of the group that made it."""
    terms: Terms
    expires_at: datetime
    head_to_head: HeadToHead
    """As the group that it is shown to has it."""


def make(tx: Transaction, group_id: int, thread_id: int | None, terms: Terms) -> ChallengeView:
    """It replaces the group's earlier one, unless that is the same."""
    start = terms.starts_at
    if not terms.is_on_offer or (start and start - tx.now > timedelta(days=DAYS_AHEAD + 1)):
        raise RefusedError(TournamentRefusal.NOT_ON_OFFER)
    if start and start - LEAST_NOTICE <= tx.now:
        raise RefusedError(TournamentRefusal.TIME_HAS_PASSED)
    _require_room(tx.session, group_id)
    if (earlier := open_of(tx.session, group_id, tx.now)) and earlier.terms == terms:
        return earlier
    tx.session.exec(delete(GroupChallenge).where(col(GroupChallenge.group_id) == group_id))
    challenge = GroupChallenge(
        token=secrets.token_urlsafe(_TOKEN_BYTES),
        group_id=group_id,
        thread_id=thread_id,
        variant=terms.variant,
        minutes=terms.minutes,
        starts_at=start,
        expires_at=start - LEAST_NOTICE if start else tx.now + OPEN_WITHOUT_A_DATE,
    )
    return _view(tx.session, tx.insert(challenge), group_id)


def open_of(session: Session, group_id: int, now: datetime) -> ChallengeView | None:
    own = session.exec(select(GroupChallenge).where(GroupChallenge.group_id == group_id)).first()
    return _view(session, own, group_id) if own and _is_open(own, now) else None


def withdraw(tx: Transaction, group_id: int, token: str) -> None:
    challenge = _find(tx.session, token)
    if challenge.group_id != group_id or challenge.accepted_by:
        raise RefusedError(Refusal.CHALLENGE_CLOSED)
    challenge.expires_at = min(challenge.expires_at, tx.now)


def offered_to(session: Session, token: str, group_id: int, now: datetime) -> ChallengeView:
    challenge = _find(session, token)
    _require_open_to(session, challenge, group_id, now)
    return _view(session, challenge, group_id)


def accept(tx: Transaction, token: str, group_id: int, thread_id: int | None) -> ChallengeView:
    """A second tap is taken as the first."""
    session, challenge = tx.session, _find(tx.session, token)
    view = _view(session, challenge, group_id)
    if challenge.accepted_by == group_id:
        return view
    _require_open_to(session, challenge, group_id, tx.now)
    _require_room(session, group_id)
    if challenge.starts_at is None:
        deal_stop.require_none(session)
    challenge.accepted_by = group_id
    host, guest = groups.info(session, challenge.group_id), groups.info(session, group_id)
    home = _half(tx, view.terms, host, challenge.thread_id, guest)
    away = _half(tx, view.terms, guest, thread_id, host)
    for half, rival, own, other in ((home, away, host, guest), (away, home, guest, host)):
        tx.insert(
            Side(tournament_id=half.id, rival_id=rival.id, group_id=own.id, rival_group_id=other.id)
        )
        occurrences.publish(tx, half)
    return view


def _half(
    tx: Transaction, terms: Terms, group: GroupInfo, thread_id: int | None, rival: GroupInfo
) -> Tournament:
    half = Tournament(
        group_id=group.id,
        thread_id=thread_id,
        series_id=None,
        starts_at=terms.starts_at or tx.now + LEAST_NOTICE,
        time_zone=group.time_zone or "UTC",
        **plan_columns(terms.plan(rival.title)),
    )
    return tx.insert(half)


def _find(session: Session, token: str) -> GroupChallenge:
    challenge = session.exec(select(GroupChallenge).where(GroupChallenge.token == token)).first()
    if challenge is None:
        raise RefusedError(Refusal.CHALLENGE_CLOSED)
    return challenge


def _is_open(challenge: GroupChallenge, now: datetime) -> bool:
    return challenge.accepted_by is None and now < challenge.expires_at


def _require_open_to(
    session: Session, challenge: GroupChallenge, group_id: int, now: datetime
) -> None:
    if not (_is_open(challenge, now) and groups.info(session, challenge.group_id).has_bot):
        raise RefusedError(Refusal.CHALLENGE_CLOSED)
    if challenge.group_id == group_id:
        raise RefusedError(Refusal.OWN_CHALLENGE)


def _require_room(session: Session, group_id: int) -> None:
    own = select(func.count()).where(
        Tournament.group_id == group_id,
        Tournament.system == System.VERSUS,
        col(Tournament.phase).in_([*COMING, Phase.RUNNING]),
    )
    if session.exec(own).one() >= MATCHES_PER_GROUP:
        raise RefusedError(Refusal.TOO_MANY_MATCHES, n=MATCHES_PER_GROUP)


def _view(session: Session, challenge: GroupChallenge, shown_to: int) -> ChallengeView:
    return ChallengeView(
        challenge.token,
        groups.info(session, challenge.group_id).title,
        Terms(challenge.variant, challenge.minutes, challenge.starts_at),
        challenge.expires_at,
        views.head_to_head(session, shown_to, challenge.group_id),
    )
