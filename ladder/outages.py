"""Making up for time in which players could not act: one operation over every deadline."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, select, update

from ladder.clocks import timed
from ladder.matches import adjournment, reloading, timing
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import IS_OPEN, Match, Seat
from ladder.offers import lifecycle as offers
from ladder.shards import ALL, Shards
from ladder.storage.database import Transaction
from ladder.tournaments import interruptions
from ladder.unreadable import each_readable

WALKED_AWAY_AFTER = timedelta(minutes=10)
_OUTSIDE_CHATS = select(Match.id).where(IS_OPEN, ~col(Match.needs_chat))


@dataclass(frozen=True)
class Outage:
    lost: timedelta
    """Up to now. It is negative where the system clock was set back."""
    shards: Shards = ALL
    """Of the chats that were not served."""
    is_telegrams: bool = False
    """The bot itself was up, so its other front ends went on."""


@dataclass(frozen=True)
class TimeGivenBack:
    """Screens that name a deadline are out of date."""


def make_up_for(tx: Transaction, outage: Outage, *, leads: bool = True) -> None:
    """Any worker gives time back, which is idempotent. Only the leader tells people of delays."""
    match_ids, is_long = matches_hit_by(tx.session, outage), outage.lost > WALKED_AWAY_AFTER
    timed.give_back(tx, tx.now - outage.lost, only={Match: match_ids})
    # Whoever has not called Makaó yet gets their moment again.
    exposed = col(Seat.match_id).in_(match_ids), col(Seat.exposed_at).is_not(None)
    tx.session.exec(update(Seat).where(*exposed).values(exposed_at=tx.now))
    if not outage.is_telegrams:
        _ask_pages_again(tx)
    if is_long:
        adjournment.adjourn(tx, sorted(match_ids))
    if leads and is_long:
        offers.close_after_long_outage(tx)
    if leads:
        interruptions.after_outage(tx, outage.lost, is_long=is_long)
    tx.changed(TimeGivenBack())


def matches_hit_by(session: Session, outage: Outage) -> set[int]:
    in_those_chats = set(reloading.open_ids(session, outage.shards))
    outside_chats = set(session.exec(_OUTSIDE_CHATS))
    return in_those_chats - outside_chats if outage.is_telegrams else in_those_chats | outside_chats


def _ask_pages_again(tx: Transaction) -> None:
    """A page may have lost its socket with the outage, so its clock waits to be shown anew."""
    match_ids = tx.session.exec(_OUTSIDE_CHATS).all()
    for loaded in each_readable(tx.session, LoadedMatch.load, match_ids):
        if loaded.match.clock and loaded.match.clock.is_running and not loaded.mover.level:
            timing.stop(loaded.match, tx.now, tx.now)
            loaded.save(tx, is_broadcast=True)
