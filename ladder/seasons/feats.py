"""What stood out in a season, found by playing its stored moves again."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import permutations
from typing import NamedTuple

from sqlmodel import Session, col, select

from core.history import Caught, Event, Played, TookAttack, read_log
from core.moves import IllegalMove
from core.record import read_record, steps
from ladder.matches import queries
from ladder.ratings.models import NOT_VOIDED, Placing, Result
from ladder.seasons.models import SeasonGame

_SHORTEST_STREAK = 2
_FEWEST_MEETINGS = 3


class FeatKind(StrEnum):
    ATTACK = auto()
    CATCHES = auto()
    STREAK = auto()
    RIVALRY = auto()


class Feat(NamedTuple):
    kind: FeatKind
    player_ids: tuple[int, ...]
    """The doer; after them the victim of an attack, or the rival."""
    figures: tuple[int, ...]


@dataclass
class Deeds:
    """What happened in one match, by player id."""

    places: dict[int, int]
    attacks: list[tuple[int, int, int]] = field(default_factory=list)
    """By whom, on whom, and the cards drawn."""
    catchers: list[int] = field(default_factory=list)


def matches_of(session: Session, season_id: int) -> list[int]:
    """Oldest first, without those that were voided."""
    scored = select(SeasonGame.sequence).where(
        SeasonGame.season_id == season_id, SeasonGame.worth > 0
    )
    standing = select(Result.match_id).where(col(Result.sequence).in_(scored), NOT_VOIDED)
    return list(session.exec(standing.order_by(col(Result.sequence))))


def deeds_in(session: Session, match_id: int) -> Deeds:
    placings = session.exec(select(Placing).join(Result).where(Result.match_id == match_id)).all()
    at = {placing.seat: placing.player_id for placing in placings}
    deeds = Deeds({placing.player_id: placing.place for placing in placings})
    attacker = None
    for event in _events(queries.record(session, match_id, [""] * len(placings))):
        match event:
            case Played():
                attacker = event.seat
            case TookAttack() if attacker is not None and attacker != event.seat:
                deeds.attacks.append((at[attacker], at[event.seat], event.count))
            case Caught():
                deeds.catchers.append(at[event.by])
    return deeds


def best(season: Sequence[Deeds], eligible: Collection[int]) -> list[Feat]:
    """The best of each kind among these players. Of equal ones, the earliest."""
    kinds = _attacks, _catches, _streaks, _rivalries
    ranked = (
        [(merit, feat) for merit, feat in kind(season) if set(feat.player_ids).issubset(eligible)]
        for kind in kinds
    )
    return [max(each, key=lambda pair: pair[0])[1] for each in ranked if each]


def _events(records: str) -> Iterator[Event]:
    for line in records.splitlines():
        record = read_record(json.loads(line))
        # A position forgets its oldest events, so each move gets an empty log to write in.
        record.start.state.log = ""
        with suppress(IllegalMove):  # one damaged game must not keep a season open
            for step in steps(record):
                yield from read_log(step.game.state.log)
                step.game.state.log = ""


def _attacks(season: Sequence[Deeds]) -> Iterator[tuple[float, Feat]]:
    for deeds in season:
        for attacker, victim, cards in deeds.attacks:
            if cards:
                yield cards, Feat(FeatKind.ATTACK, (attacker, victim), (cards,))


def _catches(season: Sequence[Deeds]) -> Iterator[tuple[float, Feat]]:
    for player_id, count in Counter(each for deeds in season for each in deeds.catchers).items():
        yield count, Feat(FeatKind.CATCHES, (player_id,), (count,))


def _streaks(season: Sequence[Deeds]) -> Iterator[tuple[float, Feat]]:
    wins = Counter[int]()
    for deeds in season:
        for player_id, place in deeds.places.items():
            wins[player_id] = streak = wins[player_id] + 1 if place == 1 else 0
            if streak >= _SHORTEST_STREAK:
                yield streak, Feat(FeatKind.STREAK, (player_id,), (streak,))


def _rivalries(season: Sequence[Deeds]) -> Iterator[tuple[float, Feat]]:
    ahead = Counter(
        (one, other)
        for deeds in season
        for one, other in permutations(deeds.places, 2)
        if deeds.places[one] < deeds.places[other]
    )
    for (one, other), won in ahead.items():
        lost = ahead[other, one]
        if 0 < lost <= won and won + lost >= _FEWEST_MEETINGS:
            # So that 20 : 19 is closer than 2 : 2.
            yield (won + lost) / (won - lost + 1), Feat(FeatKind.RIVALRY, (one, other), (won, lost))
