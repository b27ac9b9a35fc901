"""All that the lifecycle does differently for one purpose."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from ladder import notices
from ladder.offers import queue_places
from ladder.offers.models import Outcome, Purpose, Refusal
from ladder.offers.views import OfferView
from ladder.storage.database import Transaction


@dataclass(frozen=True)
class Policy:
    time_to_answer: timedelta | None
    """None for an offer that waits for the end of a match."""
    when_closed: Refusal = Refusal.OFFER_CLOSED
    outlasts_other_games: bool = False
    """It stays open while a party is busy, to be accepted afterwards."""
    on_close: Callable[[Transaction, OfferView], None] | None = None


def _tell_of_lapsed_seat(tx: Transaction, offer: OfferView) -> None:
    has_lapsed = offer.outcome in (Outcome.MET, Outcome.CALLED_OFF)
    if has_lapsed and offer.proposer_id and offer.group and offer.group.has_bot:
        notices.tell_player(tx, offer.proposer_id, SEAT_LAPSED, group=offer.group.title)


SEAT_LAPSED = "seat.lapsed"
READY_WITHIN = timedelta(seconds=60)
POLICIES = {
    Purpose.CHALLENGE: Policy(
        timedelta(minutes=5), Refusal.CHALLENGE_CLOSED, outlasts_other_games=True
    ),
    Purpose.LINK: Policy(timedelta(minutes=3)),
    Purpose.REMATCH: Policy(timedelta(minutes=3)),
    Purpose.QUEUE: Policy(READY_WITHIN, Refusal.TABLE_CLOSED, on_close=queue_places.settle),
    Purpose.NEXT_SEAT: Policy(None, on_close=_tell_of_lapsed_seat),
    Purpose.OTHER_TABLE: Policy(None),
}
