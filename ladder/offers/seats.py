"""What a group offers while its table is taken: a seat in the next game, or another table."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import Session, col

from core.rules import Rules
from ladder import engagements, groups
from ladder.engagements import Seated
from ladder.matches import group_tables, lobby, next_game
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Kind, Match, Status
from ladder.matches.models import Refusal as MatchRefusal
from ladder.matches.views import MatchView
from ladder.offers import lifecycle, views
from ladder.offers.models import Offer, Outcome, Purpose, Refusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction


def wait_for_next(tx: Transaction, match_id: int, player_id: int) -> int:
    """Returns how many wait now."""
    loaded = LoadedMatch.load(tx.session, match_id).require(Status.PLAYING)
    if loaded.match.topic is None:
        raise RefusedError(MatchRefusal.NOT_A_MEMBER)
    waiting = [each.proposer_id for each in _waiting(tx.session, match_id)]
    if player_id in waiting:
        return len(waiting)
    if len(waiting) >= loaded.rules.max_players:
        raise RefusedError(Refusal.NEXT_IS_FULL)
    lobby.require_room(tx, player_id)
    offer = _offer(tx, Purpose.NEXT_SEAT, loaded.match, player_id, loaded.rules)
    lifecycle.propose(tx, offer, {player_id: True})
    return len(waiting) + 1


def open_for_waiting(tx: Transaction, ended: MatchView) -> None:
    """In the transaction that frees the table, so that nobody can take it from them."""
    if not (ended.has_board and ended.group and views.concerned(tx.session, ended.id)):
        return
    seated = []
    for offer in _waiting(tx.session, ended.id):
        player_id = offer.proposer_id
        if player_id and ended.group.has_bot:
            group_tables.leave_empty_lobbies(tx, ended.group.id, ended.thread_id, player_id)
            if _is_free(tx, ended.group.id, player_id):
                seated.append(player_id)
        lifecycle.close(tx, offer, Outcome.ACCEPTED if player_id in seated else Outcome.CALLED_OFF)
    if seated:
        setup = replace(next_game.setup_like(tx.session, ended), is_promised=True)
        lobby.gather(tx, setup, seated, invited=seated, is_broadcast=True)


def offer_other_table(
    tx: Transaction, taken_id: int, player_id: int, rules: Rules, rematch_of: int | None = None
) -> None:
    """One message offers it to all who ask, so what each has asked for is kept here."""
    is_earlier = col(Offer.purpose) == Purpose.OTHER_TABLE, col(Offer.waits_for) == taken_id
    lifecycle.decline_all(tx, player_id, *is_earlier)
    offer = _offer(tx, Purpose.OTHER_TABLE, tx.session.get_one(Match, taken_id), player_id, rules)
    offer.rematch_of = rematch_of
    lifecycle.propose(tx, offer, {player_id: False})


def take_other_table(
    tx: Transaction, taken_id: int, player_id: int, setup: lobby.Setup, *, is_named: bool
) -> int:
    """For the game that the player asked for; else `setup`, if it is named, or the last asked."""
    offers = _for(tx.session, Purpose.OTHER_TABLE, taken_id)
    own = [each for each in offers if each.proposer_id == player_id]
    if own and own[-1].outcome is None:
        lifecycle.close(tx, own[-1], Outcome.ACCEPTED)
    for wish in (own if own or is_named else offers)[-1:]:
        if wish.rematch_of:
            return next_game.rematch(tx, wish.rematch_of, player_id, aside=True)
        setup = replace(setup, rules=groups.stored_rules(wish.variant, wish.options))
    return group_tables.sit_aside(tx, setup, player_id)


def _offer(tx: Transaction, purpose: Purpose, taken: Match, player_id: int, rules: Rules) -> Offer:
    return Offer(
        purpose=purpose,
        proposer_id=player_id,
        kind=Kind.GROUP,
        group_id=taken.group_id,
        thread_id=taken.thread_id,
        variant=rules.name,
        options=groups.stored_options(rules),
        waits_for=taken.id,
        created_at=tx.now,
    )


def _for(session: Session, purpose: Purpose, match_id: int) -> Sequence[Offer]:
    return views.rows(session, col(Offer.waits_for) == match_id, col(Offer.purpose) == purpose)


def _waiting(session: Session, match_id: int) -> list[Offer]:
    return [each for each in _for(session, Purpose.NEXT_SEAT, match_id) if each.outcome is None]


def _is_free(tx: Transaction, group_id: int, player_id: int) -> bool:
    """Whoever plays at another table of the group would hold the lobby up."""
    engaged = engagements.of(tx.session, player_id, tx.now)
    plays_here = any(t.group_id == group_id and t.state is Seated.PLAYING for t in engaged.seats)
    return engaged.has_room and not plays_here
