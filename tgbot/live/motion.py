"""What has happened between two views, for the page to set in motion."""

from core import history
from core.history import Event, read_log
from tgbot.live.parts import Json

_MOST_EVENTS = 12


def events_since(old_log: str | None, log: str) -> tuple[Event, ...]:
    """A page that has just been opened is shown a deal that nobody has played to, or nothing."""
    if old_log is None:
        return tuple(e for e in read_log(log)[-1:] if isinstance(e, history.NewHand))
    # A full log has lost its oldest entries, and the next game's has none of them.
    while not log.startswith(old_log):
        old_log = old_log.partition(";")[2]
    return read_log(log[len(old_log) :])[-_MOST_EVENTS:]


def motion_of(event: Event) -> Json | None:
    match event:
        case history.NewHand():
            return {"kind": "deal"}
        case history.Played(seat, play):
            return {"kind": "play", "seat": seat, "count": len(play.cards), "call": play.call}
        case history.Drew(seat, count) | history.TookAttack(seat, count):
            return {"kind": "draw", "seat": seat, "count": count}
        case history.Caught(seat, _, count):
            return {"kind": "caught", "seat": seat, "count": count}
        case history.Called(seat) | history.DoubleMakao(seat):
            return {"kind": "call", "seat": seat}
        case history.Skipped(seat):
            return {"kind": "skip", "seat": seat}
        case history.Reshuffled():
            return {"kind": "shuffle"}
    return None
