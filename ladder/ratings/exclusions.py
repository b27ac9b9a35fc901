"""Why a result, or a part of it, did not count. The guards decide it once, with the result."""

import json
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import Session, select

from ladder.ratings.models import Placing, Result
from ladder.storage.prepared import Prepared

_STORED = Prepared(select(Result.exclusions).where(Result.match_id == bindparam("match_id")))


class Reason(StrEnum):
    HOUSE_RULES = auto()
    BANNED = auto()
    NO_SHOW = auto()
    """Timed out of a tournament's game without a move."""
    EXPELLED = auto()
    """An admin put them out of the group during the game."""
    DAILY_LIMIT = auto()
    FORFEIT_LIMIT = auto()
    EARLY_EXIT = auto()
    LEFT_UNPLAYED = auto()
    """Left without having played a card."""
    NO_CARD = auto()
    """Stayed without playing a card, in a game that nobody played out."""
    KICKED_EARLY = auto()
    OWN_KICK = auto()
    """An admin who did not finish behind an opponent who was kicked."""


PAIR_LIMITS = (Reason.DAILY_LIMIT, Reason.FORFEIT_LIMIT)


class Exclusion(NamedTuple):
    reason: Reason
    seats: tuple[int, ...]
    """None for house rules, the pair for a limit, and else the one that caused it."""


def exclusions_of(session: Session, match_id: int) -> list[Exclusion]:
    """Empty for a match that counted in full, that is void, or that was never to be rated."""
    stored = _STORED.scalar(session, match_id=match_id)
    return load(stored or "[]")


def bearing_on(own: Placing, exclusions: Iterable[Exclusion], table: int) -> tuple[Reason, ...]:
    """The reasons for which this player was not scored against somebody at a table of that size."""

    def bears(reason: Reason, seats: tuple[int, ...]) -> bool:
        is_own = own.seat in seats
        misses_another = any(s != own.seat and not own.scored_against >> s & 1 for s in seats)
        if reason in PAIR_LIMITS:
            return is_own and misses_another
        if reason in (Reason.NO_CARD, Reason.OWN_KICK):
            return is_own and own.scored_against.bit_count() < table - 1
        return misses_another or reason not in (Reason.EARLY_EXIT, Reason.LEFT_UNPLAYED)

    return tuple(dict.fromkeys(each.reason for each in exclusions if bears(*each)))


def dump(exclusions: Iterable[Exclusion]) -> str:
    return json.dumps(list(exclusions))


def load(stored: str) -> list[Exclusion]:
    return [Exclusion(Reason(reason), tuple(seats)) for reason, seats in json.loads(stored)]
