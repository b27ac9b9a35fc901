"""Why a result, or a part of it, did not count. The guards decide it once, with the result."""

import json
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from sqlmodel import Session, select

from ladder.ratings.models import Placing, Result


class Reason(StrEnum):
    HOUSE_RULES = auto()
    BANNED = auto()
    NO_SHOW = auto()
    """Timed out of a tournament's game without a move."""
    DAILY_LIMIT = auto()
    EARLY_EXIT = auto()


class Exclusion(NamedTuple):
    reason: Reason
    seats: tuple[int, ...]
    """None for house rules, the pair for the daily limit, and else the one that caused it."""


def exclusions_of(session: Session, match_id: int) -> list[Exclusion]:
    """Empty for a match that counted in full, that is void, or that was never to be rated."""
    stored = session.exec(select(Result.exclusions).where(Result.match_id == match_id)).first()
    return load(stored or "[]")


def bearing_on(own: Placing, exclusions: Iterable[Exclusion]) -> tuple[Reason, ...]:
    """The reasons for which this player was not scored against somebody."""

    def bears(reason: Reason, seats: tuple[int, ...]) -> bool:
        if reason is Reason.EARLY_EXIT:
            return own.seat not in seats and not own.scored_against >> seats[0] & 1
        return reason is not Reason.DAILY_LIMIT or own.seat in seats

    return tuple(dict.fromkeys(each.reason for each in exclusions if bears(*each)))


def dump(exclusions: Iterable[Exclusion]) -> str:
    return json.dumps(list(exclusions))


def load(stored: str) -> list[Exclusion]:
    return [Exclusion(Reason(reason), tuple(seats)) for reason, seats in json.loads(stored)]
