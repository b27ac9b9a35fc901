"""After a long outage people have walked away, so a quick game waits until all are back."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from ladder.clocks.countdown import Countdown
from ladder.matches import timing
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import SLOW_CLOCK_SECONDS, EndReason, Status
from ladder.storage.database import Transaction
from ladder.unreadable import each_readable

TIME_TO_COME_BACK = timedelta(minutes=30)
_AT_ONCE = timedelta(0)


def adjourn(tx: Transaction, match_ids: Iterable[int]) -> None:
    """Those of them on a clock under an hour. A lobby closes, or it would deal the absent in."""
    for loaded in each_readable(tx.session, LoadedMatch.load, match_ids):
        match = loaded.match
        if match.ended_at or match.turn_seconds >= SLOW_CLOCK_SECONDS:
            continue
        if match.status is Status.LOBBY:
            loaded.close(Status.VOID, EndReason.EXPIRED, tx.now)
        else:
            _call_everyone_back(loaded, tx.now)
        loaded.save(tx, is_broadcast=True)


def resume_if_all_are_back(loaded: LoadedMatch, now: datetime) -> None:
    match = loaded.match
    if match.adjournment is None or any(seat.is_away for seat in loaded.people_still_in):
        return
    timing.stop(match, now, now)
    # The player to move may have been back for a while, and looking elsewhere again.
    match.adjournment, match.nudge = None, Countdown.waiting(_AT_ONCE, now)
    for seat in loaded.seats:
        seat.exposed_at = seat.exposed_at and now


def _call_everyone_back(loaded: LoadedMatch, now: datetime) -> None:
    match = loaded.match
    for seat in loaded.people_still_in:
        seat.is_away = True
    # If none of its time is spent, another worker has just adjourned it for the same outage.
    if match.adjournment is None or match.adjournment.left < TIME_TO_COME_BACK:
        timing.stop(match, now, now)
        match.adjournment = Countdown.running(TIME_TO_COME_BACK, now)
        match.nudges += 1
