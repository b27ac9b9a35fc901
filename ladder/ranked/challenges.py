"""A rated duel that one member of a group offers to another."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import SystemRandom

from sqlmodel import Session, col, select

from core.rules import Rules
from ladder import groups
from ladder.groups import GroupInfo
from ladder.matches import lobby, queries
from ladder.matches.models import Kind, Match
from ladder.matches.models import Refusal as MatchRefusal
from ladder.players import Player, PlayerInfo
from ladder.ranked import availability, queue
from ladder.ranked.models import CHALLENGES, Answer, Challenge, Refusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

LENGTHS = (1, 3, 5)
OPEN_FOR = timedelta(minutes=5)
_IS_OPEN = CHALLENGES.is_set


@dataclass(frozen=True, kw_only=True)
class Terms:
    group_id: int
    thread_id: int | None
    rules: Rules
    best_of: int


@dataclass(frozen=True, slots=True)
class ChallengeView:
    id: int
    group: GroupInfo
    thread_id: int | None
    challenger: PlayerInfo
    opponent: PlayerInfo
    rules: Rules
    best_of: int
    expires_at: datetime | None
    answer: Answer | None
    is_table_taken: bool
    awaits_challenger: bool
    calls_challenger: bool = False
    """They have only now come to be awaited, and a mention in an edit would make no sound."""


def issue(tx: Transaction, challenger_id: int, opponent_id: int, terms: Terms) -> int:
    """It takes the place of the challenger's earlier one in that group."""
    if challenger_id == opponent_id:
        raise RefusedError(Refusal.OWN_CHALLENGE)
    _require_both_free(tx, challenger_id, opponent_id)
    earlier = select(Challenge).where(
        _IS_OPEN, Challenge.group_id == terms.group_id, Challenge.challenger_id == challenger_id
    )
    for challenge in tx.session.exec(earlier).all():
        _close(tx, challenge, Answer.WITHDRAWN)
    challenge = Challenge(
        group_id=terms.group_id,
        thread_id=terms.thread_id,
        challenger_id=challenger_id,
        opponent_id=opponent_id,
        variant=terms.rules.name,
        options=groups.stored_options(terms.rules),
        best_of=terms.best_of,
        expires_at=tx.now + OPEN_FOR,
    )
    tx.changed(_view(tx.session, tx.insert(challenge)))
    return challenge.id


def set_length(tx: Transaction, challenge_id: int, player_id: int, best_of: int) -> None:
    challenge = _open(tx.session, challenge_id)
    if player_id != challenge.challenger_id:
        raise RefusedError(Refusal.NOT_CHALLENGER)
    if best_of in LENGTHS:
        challenge.awaits_challenger &= best_of == challenge.best_of
        challenge.best_of = best_of
        tx.changed(_view(tx.session, challenge))


def accept(
    tx: Transaction,
    challenge_id: int,
    player_id: int,
    best_of: int,
    usual_turn_seconds: float,
    *,
    aside: bool = False,
) -> None:
    """`best_of` is what the opponent saw, so that nobody accepts terms that have just changed."""
    challenge = _open(tx.session, challenge_id)
    players = [challenge.challenger_id, challenge.opponent_id]
    if player_id not in (players if aside and challenge.awaits_challenger else players[1:]):
        raise RefusedError(Refusal.NOT_CHALLENGED)
    if best_of != challenge.best_of:
        raise RefusedError(Refusal.CHALLENGE_CHANGED)
    _require_both_free(tx, player_id, next(each for each in players if each != player_id))
    if aside and not tx.session.get_one(Player, challenge.challenger_id).reachable:
        is_news, challenge.awaits_challenger = not challenge.awaits_challenger, True
        tx.changed(replace(_view(tx.session, challenge), calls_challenger=is_news))
        return
    view = _close(tx, challenge, Answer.ACCEPTED)
    setup = lobby.Setup(
        kind=Kind.CHALLENGE,
        rules=view.rules,
        turn_seconds=view.group.turn_seconds or usual_turn_seconds,
        rated=True,
        group_id=challenge.group_id,
        thread_id=challenge.thread_id,
        has_board=not aside,
        best_of=best_of,
    )
    is_quick = setup.turn_seconds < availability.SLOW_CLOCK_SECONDS
    if is_quick and (busy := availability.busy(tx.session, players)):
        raise RefusedError(Refusal.BUSY if player_id in busy else Refusal.CHALLENGER_BUSY)
    lobby.deal_at_once(tx, setup, SystemRandom().sample(players, 2))


def rematch(tx: Transaction, match_id: int, player_id: int) -> ChallengeView:
    """The open challenge that repeats a duel: the other's, the player's own, or a new one."""
    session, old = tx.session, queries.view(tx.session, match_id)
    players = [seat.person.id for seat in old.seats if seat.person]
    if not (old.kind is Kind.CHALLENGE and old.group and player_id in players):
        raise RefusedError(MatchRefusal.NOT_SEATED)
    (other_id,) = (each for each in players if each != player_id)
    shared = set(queries.tables_of(session, player_id)) & set(queries.tables_of(session, other_id))
    if any(session.get_one(Match, each).kind is Kind.CHALLENGE for each in shared):
        raise RefusedError(Refusal.MATCH_BEGUN)
    between_them = select(Challenge).where(
        _IS_OPEN,
        Challenge.group_id == old.group.id,
        col(Challenge.challenger_id).in_(players),
        col(Challenge.opponent_id).in_(players),
    )
    for view in (_view(session, each) for each in session.exec(between_them).all()):
        if (view.rules, view.best_of) == (old.rules, old.best_of):
            return view
    terms = Terms(
        group_id=old.group.id, thread_id=old.thread_id, rules=old.rules, best_of=old.best_of
    )
    return open_one(session, issue(tx, player_id, other_id, terms))


def show_again(tx: Transaction, challenge_id: int) -> None:
    """The table may have been taken since the challenge was drawn."""
    tx.changed(open_one(tx.session, challenge_id))


def decline(tx: Transaction, challenge_id: int, player_id: int) -> None:
    """From the challenger, this withdraws it."""
    challenge = _open(tx.session, challenge_id)
    if player_id not in (challenge.challenger_id, challenge.opponent_id):
        raise RefusedError(Refusal.NOT_CHALLENGED)
    _close(tx, challenge, _refusal_by(challenge, player_id))


def expire(tx: Transaction, challenge_id: int) -> None:
    challenge = tx.session.get_one(Challenge, challenge_id)
    if challenge.expires_at and challenge.expires_at <= tx.now:
        _close(tx, challenge, Answer.EXPIRED)


def give_back(tx: Transaction, challenge_id: int, _waited: timedelta) -> None:
    """The group has only now been shown it, so the time to answer starts."""
    challenge = tx.session.get_one(Challenge, challenge_id)
    if challenge.expires_at:
        challenge.expires_at = tx.now + OPEN_FOR
        tx.changed(_view(tx.session, challenge))


def resume(tx: Transaction, lost: timedelta) -> None:
    """Nobody could answer meanwhile. After a long gap the challenger is not waiting any more."""
    if lost < queue.LONGEST_WAIT:
        for challenge in tx.session.exec(select(Challenge).where(_IS_OPEN)).all():
            challenge.expires_at = min((challenge.expires_at or tx.now) + lost, tx.now + OPEN_FOR)
            tx.changed(_view(tx.session, challenge))


def close_all_of(tx: Transaction, player_id: int) -> None:
    is_party = (Challenge.challenger_id == player_id) | (Challenge.opponent_id == player_id)
    for challenge in tx.session.exec(select(Challenge).where(_IS_OPEN, is_party)).all():
        _close(tx, challenge, _refusal_by(challenge, player_id))


def open_one(session: Session, challenge_id: int) -> ChallengeView:
    return _view(session, _open(session, challenge_id))


def to_redraw(session: Session, on_screen: Collection[int]) -> list[ChallengeView]:
    """The open ones, and those whose message may not show the answer yet."""
    rows = select(Challenge).where(CHALLENGES.is_set_or_among(on_screen))
    return [_view(session, row) for row in session.exec(rows).all()]


def _require_both_free(tx: Transaction, player_id: int, other_id: int) -> None:
    if tx.session.get_one(Player, player_id).banned:
        raise RefusedError(Refusal.BANNED)
    if tx.session.get_one(Player, other_id).banned:
        raise RefusedError(Refusal.OPPONENT_BANNED)
    lobby.require_room(tx, player_id)
    if len(queries.tables_of(tx.session, other_id)) >= lobby.TABLES_PER_PLAYER:
        raise RefusedError(Refusal.OPPONENT_AT_TOO_MANY_TABLES)


def _open(session: Session, challenge_id: int) -> Challenge:
    challenge = session.get(Challenge, challenge_id)
    if challenge is None or challenge.answer:
        raise RefusedError(Refusal.CHALLENGE_CLOSED)
    return challenge


def _refusal_by(challenge: Challenge, player_id: int) -> Answer:
    return Answer.WITHDRAWN if player_id == challenge.challenger_id else Answer.DECLINED


def _close(tx: Transaction, challenge: Challenge, answer: Answer) -> ChallengeView:
    challenge.answer, challenge.expires_at = answer, None
    view = _view(tx.session, challenge)
    tx.changed(view)
    return view


def _view(session: Session, challenge: Challenge) -> ChallengeView:
    return ChallengeView(
        challenge.id,
        groups.info(session, challenge.group_id),
        challenge.thread_id,
        session.get_one(Player, challenge.challenger_id).info(),
        session.get_one(Player, challenge.opponent_id).info(),
        groups.stored_rules(challenge.variant, challenge.options),
        challenge.best_of,
        challenge.expires_at,
        challenge.answer,
        queries.table_in(session, challenge.group_id, challenge.thread_id) is not None,
        challenge.awaits_challenger,
    )
