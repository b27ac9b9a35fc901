"""The life of every offer: it is proposed, shown, and accepted, declined or closed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from random import SystemRandom

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from ladder import bars, deal_stop, engagements, movements
from ladder.clocks.countdown import Countdown
from ladder.matches import lobby
from ladder.matches.models import Kind
from ladder.offers import rests, views
from ladder.offers.models import HAS_CLOCK, IS_OPEN, Offer, Outcome, Party, Refusal, Reply
from ladder.offers.obstacles import Obstacles
from ladder.offers.policies import POLICIES
from ladder.offers.views import OfferView
from ladder.players import Player
from ladder.ranked import queue
from ladder.ranked.models import Refusal as RankedRefusal
from ladder.ratings import ladders, stored
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.unreadable import Damage

_WORTH_A_REDRAW = timedelta(seconds=1)


def propose(tx: Transaction, offer: Offer, accepted: Mapping[int, bool]) -> int:
    """`accepted` has every party, and whether they agree already. The rest are asked."""
    if offer.proposer_id:
        bars.require_none(tx.session, offer.group_id, offer.proposer_id)
    if any(bars.find(tx.session, offer.group_id, each) for each in accepted):
        raise RefusedError(bars.Refusal.OPPONENT_BARRED)
    deal_stop.require_none(tx.session)
    obstacles, policy = Obstacles(tx, list(accepted)), POLICIES[offer.purpose]
    if offer.proposer_id and policy.time_to_answer:
        obstacles.require_none(offer, offer.proposer_id, even_busy=not policy.outlasts_other_games)
        for player_id in (each for each in accepted if not accepted[each]):
            rests.require_over(tx, offer.proposer_id, player_id)
    offer.met_after = obstacles.newest_shared_game(offer, accepted)
    tx.insert(offer)
    movements.announce(tx, accepted)
    for player_id, has_accepted in accepted.items():
        party = Party(offer_id=offer.id, player_id=player_id, reply=Reply.ACCEPTED)
        tx.session.add(party)
        if not has_accepted:
            ask(tx, offer, party)
    if policy.time_to_answer:
        queue.keep_waves_going(tx)
        _deal_if_agreed(tx, offer)
    return offer.id


def ask(tx: Transaction, offer: Offer, party: Party) -> None:
    length = POLICIES[offer.purpose].time_to_answer
    party.reply, party.time_to_answer = None, Countdown.waiting(length, tx.now) if length else None


def was_shown(tx: Transaction, offer_id: int, player_ids: Collection[int]) -> None:
    """Their time to answer starts. If that is late, the others' screens name too early an end."""
    for party in parties(tx.session, offer_id):
        countdown = party.time_to_answer
        if party.player_id in player_ids and countdown and not countdown.is_running:
            party.time_to_answer = countdown.started(tx.now)
            if tx.now - tx.session.get_one(Offer, offer_id).created_at >= _WORTH_A_REDRAW:
                show(tx, offer_id)


def show(tx: Transaction, offer_id: int, called: Collection[int] = ()) -> OfferView | None:
    """None if it cannot be read."""
    if view := views.one(tx.session, offer_id):
        tx.changed(replace(view, called=frozenset(called)))
        movements.announce(tx, view.player_ids)
    return view


def to_accept(session: Session, offer_id: int, player_id: int, *, aside: bool) -> OfferView:
    """Refuses whoever may not accept it."""
    deal_stop.require_none(session)
    offer, party = open_for(session, offer_id, player_id)
    is_challenger = offer.group_id and player_id == offer.proposer_id
    if is_challenger and (party.reply is Reply.ACCEPTED or not aside):
        raise RefusedError(Refusal.NOT_CHALLENGED)
    if (view := views.one(session, offer_id)) is None:
        raise RefusedError(Damage.OTHER)
    return view


def accept(
    tx: Transaction,
    offer_id: int,
    player_id: int,
    usual_turn_seconds: float,
    best_of: int | None = None,
    *,
    aside: bool = False,
) -> None:
    """`best_of` is what the player saw, so that nobody accepts terms that have just changed."""
    view = to_accept(tx.session, offer_id, player_id, aside=aside)
    offer, party = open_for(tx.session, offer_id, player_id)
    if best_of not in (None, offer.best_of):
        raise RefusedError(Refusal.LENGTH_CHANGED)
    review(tx, col(Offer.id) == offer_id)
    if offer.outcome:
        return
    group = view.group
    offer.turn_seconds = offer.turn_seconds or (group and group.turn_seconds) or usual_turn_seconds
    Obstacles(tx, view.player_ids).require_none(offer, player_id, even_busy=True)
    party.reply, party.time_to_answer = Reply.ACCEPTED, None
    aside, called = aside and group is not None, []
    # Nobody is dealt in where their cards could not reach them.
    for each in parties(tx.session, offer_id) if aside else ():
        is_reachable = tx.session.get_one(Player, each.player_id).reachable
        if each.reply is Reply.ACCEPTED and not is_reachable:
            ask(tx, offer, each)
            called.append(each.player_id)
    _deal_if_agreed(tx, offer, called, aside=aside)


def decline(tx: Transaction, offer_id: int, player_id: int) -> None:
    """From its proposer, or from someone who had accepted, this withdraws it."""
    party = tx.session.get(Party, (offer_id, player_id))
    if not (party and party.reply is Reply.DECLINED):
        _decline(tx, *open_for(tx.session, offer_id, player_id))


def decline_all(tx: Transaction, player_id: int, *conditions: ColumnElement[bool]) -> None:
    for offer in views.rows(tx.session, IS_OPEN, views.has_party([player_id]), *conditions):
        _decline(tx, offer, tx.session.get_one(Party, (offer.id, player_id)))


def wake(tx: Transaction, offer_id: int) -> None:
    """It expires when the last party's time has run out, and the others get as long."""
    asked = [(p, p.time_to_answer) for p in parties(tx.session, offer_id) if p.time_to_answer]
    if longest := max((countdown.left_at(tx.now) for _, countdown in asked), default=None):
        for party, countdown in asked:
            if countdown.has_run_out(tx.now):
                party.time_to_answer = Countdown.running(longest, tx.now)
            elif not countdown.is_running:
                party.time_to_answer = countdown.stopped(tx.now)
        show(tx, offer_id)
    elif asked:
        for party, _ in asked:
            party.reply = Reply.MISSED
        close(tx, tx.session.get_one(Offer, offer_id), Outcome.EXPIRED)


def review(tx: Transaction, *conditions: ColumnElement[bool]) -> None:
    """Close those of these open offers that are met, or that a party can no longer take."""
    if not (offers := views.rows(tx.session, IS_OPEN, *conditions)):
        return
    player_ids: dict[int, list[int]] = {offer.id: [] for offer in offers}
    theirs = select(Party.offer_id, Party.player_id).where(col(Party.offer_id).in_(player_ids))
    for offer_id, player_id in tx.session.exec(theirs):
        player_ids[offer_id].append(player_id)
    obstacles = Obstacles(tx, {each for ids in player_ids.values() for each in ids})
    for offer in offers:
        if outcome := obstacles.reason_to_close(offer, player_ids[offer.id]):
            close(tx, offer, outcome)


def close(tx: Transaction, offer: Offer, outcome: Outcome) -> None:
    offer.outcome, offer.closed_at = outcome, tx.now
    for party in parties(tx.session, offer.id):
        party.time_to_answer = None
    if judge := POLICIES[offer.purpose].judge:
        judge(tx, offer, parties(tx.session, offer.id))
    view, on_close = show(tx, offer.id), POLICIES[offer.purpose].on_close
    if view and on_close:
        on_close(tx, view)


def close_after_long_outage(tx: Transaction) -> None:
    """People have walked away, so it costs nobody anything. A promised seat lasts with its game."""
    _close_all(tx, Outcome.EXPIRED, was_down=True)


def close_for_maintenance(tx: Transaction, line: str) -> None:
    _close_all(tx, Outcome.STOPPED, maintenance=line)


def _close_all(tx: Transaction, outcome: Outcome, **why: object) -> None:
    """The queue is emptied first, so that no closed offer finds anybody to penalise."""
    queue.let_everyone_go(tx, why)
    for offer in views.rows(tx.session, IS_OPEN, HAS_CLOCK):
        close(tx, offer, outcome)


def open_for(session: Session, offer_id: int, player_id: int) -> tuple[Offer, Party]:
    """An offer that this player may answer now."""
    offer, party = session.get(Offer, offer_id), session.get(Party, (offer_id, player_id))
    if offer is None or offer.waits_for:
        raise RefusedError(Refusal.OFFER_CLOSED)
    require_not_begun(session, offer, player_id)
    if offer.outcome or party is None:
        is_anothers = offer.group_id and not offer.outcome
        raise RefusedError(
            Refusal.NOT_CHALLENGED if is_anothers else POLICIES[offer.purpose].when_closed
        )
    return offer, party


def require_not_begun(session: Session, offer: Offer, player_id: int) -> None:
    """A second tap hears what the first one did."""
    if offer.match_id and offer.match_id in engagements.seats_of(session, player_id):
        raise RefusedError(RankedRefusal.MATCH_BEGUN)


def parties(session: Session, offer_id: int) -> Sequence[Party]:
    return session.exec(select(Party).where(Party.offer_id == offer_id)).all()


def _decline(tx: Transaction, offer: Offer, party: Party) -> None:
    had_agreed = party.reply is Reply.ACCEPTED or party.player_id == offer.proposer_id
    party.reply = Reply.DECLINED
    close(tx, offer, Outcome.WITHDRAWN if had_agreed else Outcome.DECLINED)


def _deal_if_agreed(
    tx: Transaction, offer: Offer, called: Collection[int] = (), *, aside: bool = False
) -> None:
    view = views.one(tx.session, offer.id)
    if view is None or not all(party.has_accepted for party in view.parties):
        show(tx, offer.id, called)
        return
    close(tx, offer, Outcome.ACCEPTED)
    deal = POLICIES[offer.purpose].deal
    offer.match_id = deal(tx, offer.id) if deal else _deal(tx, offer, view, aside=aside)
    review(tx, views.has_party(view.player_ids))


def _deal(tx: Transaction, offer: Offer, view: OfferView, *, aside: bool) -> int:
    assert offer.turn_seconds
    setup = lobby.Setup(
        kind=offer.kind,
        rules=view.rules,
        turn_seconds=offer.turn_seconds,
        rated=view.is_rated,
        group_id=offer.group_id,
        thread_id=offer.thread_id,
        has_board=offer.group_id is not None and not aside,
        best_of=offer.best_of,
    )
    seated = SystemRandom().sample(view.player_ids, len(view.parties))
    ladder, is_ranked = ladders.of_variant(offer.variant), offer.kind is Kind.RANKED
    ratings = stored.shown_ratings(tx.session, ladder, seated) if is_ranked else ()
    return lobby.deal_at_once(tx, setup, seated, ratings=ratings).id
