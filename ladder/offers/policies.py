"""All that the lifecycle does differently for one purpose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from ladder import engagements, notices
from ladder.offers import queue_places
from ladder.offers.models import Offer, Outcome, Party, Purpose, Refusal, Reply
from ladder.offers.views import OfferView
from ladder.storage.database import Transaction
from ladder.tournaments.league import fixtures


@dataclass(frozen=True)
class Policy:
    time_to_answer: timedelta | None
    """None for an offer that waits for the end of a match."""
    when_closed: Refusal = Refusal.OFFER_CLOSED
    outlasts_other_games: bool = False
    """It stays open while a party is busy, to be accepted afterwards."""
    on_close: Callable[[Transaction, OfferView], None] | None = None
    judge: Callable[[Transaction, Offer, Sequence[Party]], None] | None = None
    """As it closes, and before that is shown."""
    deal: Callable[[Transaction, int], int] | None = None
    """From the offer's id to the match's, where the table is not the offer's own to set."""


def _tell_of_lapsed_seat(tx: Transaction, offer: OfferView) -> None:
    has_lapsed = offer.outcome in (Outcome.MET, Outcome.CALLED_OFF)
    if has_lapsed and offer.proposer_id and offer.group and offer.group.has_bot:
        notices.tell_player(tx, offer.proposer_id, SEAT_LAPSED, group=offer.group.title)


def _judge_fixture_offer(tx: Transaction, offer: Offer, parties: Sequence[Party]) -> None:
    """It is unanswered if the other declined it, let it run out or began another game."""
    (asked,) = (party for party in parties if party.player_id != offer.proposer_id)
    busy = engagements.busy(tx.session, [party.player_id for party in parties], tx.now)
    went_elsewhere = offer.outcome is Outcome.CALLED_OFF and asked.player_id in busy
    is_unanswered = asked.reply in (Reply.DECLINED, Reply.MISSED) or went_elsewhere
    if is_unanswered and offer.proposer_id not in busy:
        fixtures.note_unanswered(tx, offer.id)


SEAT_LAPSED = "seat.lapsed"
READY_WITHIN = timedelta(seconds=60)
POLICIES = {
    Purpose.CHALLENGE: Policy(
        timedelta(minutes=5), Refusal.CHALLENGE_CLOSED, outlasts_other_games=True
    ),
    Purpose.REMATCH: Policy(timedelta(minutes=3)),
    Purpose.QUEUE: Policy(READY_WITHIN, Refusal.TABLE_CLOSED, on_close=queue_places.settle),
    Purpose.NEXT_SEAT: Policy(None, on_close=_tell_of_lapsed_seat),
    Purpose.OTHER_TABLE: Policy(None),
    Purpose.FIXTURE: Policy(fixtures.OFFER_STANDS, judge=_judge_fixture_offer, deal=fixtures.deal),
}
