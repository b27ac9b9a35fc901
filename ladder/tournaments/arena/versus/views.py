"""A match as one of its groups sees it. Of the other it holds only the title and the players."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from sqlmodel import Session, col, select

from ladder import groups
from ladder.players import Player
from ladder.tournaments.arena.versus import scoring, sides
from ladder.tournaments.arena.versus.models import Outcome, Side
from ladder.tournaments.arena.versus.scoring import Record, Tally
from ladder.tournaments.models import Entrant, Tournament

RIVALS_LISTED = 10


@dataclass(frozen=True, slots=True)
class HeadToHead:
    won: int = 0
    level: int = 0
    lost: int = 0


@dataclass(frozen=True, slots=True)
class PlayerView:
    name: str | None
    wins: int
    losses: int
    is_at_limit: bool
    seed: int | None
    """None on the other side, since seeds follow the ratings."""


@dataclass(frozen=True, slots=True)
class SideView:
    title: str
    points: int
    walkovers: int = 0
    missing: int = 0
    has_conceded: bool = False
    players: tuple[PlayerView, ...] = ()
    """Best first."""


@dataclass(frozen=True, slots=True)
class VersusView:
    own: SideView
    rival: SideView
    outcome: Outcome | None
    head_to_head: HeadToHead


@dataclass(frozen=True, slots=True)
class AfterDuel:
    """For one of the players of a game that is over."""

    own: SideView
    rival: SideView
    was_friendly: bool
    is_at_limit: bool
    loss_limit: int


def versus(session: Session, half: Tournament) -> VersusView:
    side, so_far = session.get_one(Side, half.id), sides.tally(session, half)
    own, rival = _both(session, half, so_far)
    record = head_to_head(session, side.group_id, side.rival_group_id)
    return VersusView(own, rival, side.outcome, record)


def after_duel(session: Session, half: Tournament, entrant: Entrant, match_id: int) -> AfterDuel:
    so_far = sides.tally(session, half)
    return AfterDuel(
        *_both(session, half, so_far),
        was_friendly=match_id in so_far.friendlies,
        is_at_limit=entrant.id in so_far.at_limit,
        loss_limit=scoring.loss_limit(half.minutes),
    )


def head_to_head(session: Session, group_id: int, rival_group_id: int) -> HeadToHead:
    rows = select(col(Side.outcome)).where(Side.group_id == group_id)
    outcomes = Counter(session.exec(rows.where(Side.rival_group_id == rival_group_id)))
    return HeadToHead(*(outcomes[each] for each in Outcome))


def rivals_of(session: Session, group_id: int) -> list[tuple[str, HeadToHead]]:
    """The latest first, each by the title that it had when they last met."""
    rows = select(Side.rival_group_id, Tournament.name).where(Side.group_id == group_id)
    rows = rows.join(Tournament, col(Tournament.id) == Side.tournament_id)
    played = rows.where(col(Side.outcome).is_not(None)).order_by(col(Side.tournament_id).desc())
    titles: dict[int, str] = {}
    for rival_id, title in session.exec(played):
        titles.setdefault(rival_id, title or "")
    latest = list(titles.items())[:RIVALS_LISTED]
    return [(title, head_to_head(session, group_id, rival_id)) for rival_id, title in latest]


def result_facts(view: VersusView) -> dict[str, Any]:
    """For a notice, which must hold no person's name."""
    return {
        "own": asdict(view.own) | {"players": ()},
        "rival": asdict(view.rival) | {"players": ()},
        "outcome": view.outcome,
        "head_to_head": asdict(view.head_to_head),
    }


def from_result_facts(facts: dict[str, Any]) -> VersusView:
    own, rival = SideView(**facts["own"]), SideView(**facts["rival"])
    return VersusView(own, rival, Outcome(facts["outcome"]), HeadToHead(**facts["head_to_head"]))


def _both(session: Session, half: Tournament, so_far: Tally) -> tuple[SideView, SideView]:
    side = session.get_one(Side, half.id)
    title = groups.info(session, side.group_id).title
    return (
        _side(session, side, title, so_far, is_own=True),
        _side(session, session.get_one(Side, side.rival_id), half.name or "", so_far, is_own=False),
    )


def _side(session: Session, side: Side, title: str, so_far: Tally, *, is_own: bool) -> SideView:
    rows = select(Entrant, Player).join(Player).where(Entrant.tournament_id == side.tournament_id)
    players = [
        PlayerView(
            person.name_in(side.group_id if is_own else None),
            record.wins,
            record.losses,
            entrant.id in so_far.at_limit,
            entrant.seed if is_own else None,
        )
        for entrant, person in session.exec(rows.order_by(col(Entrant.id)))
        for record in [so_far.records.get(entrant.id, Record())]
        if not entrant.withdrawn or entrant.id in so_far.records
    ]
    players.sort(key=lambda each: (-each.wins, each.losses))
    points = sum(each.wins for each in players) + side.walkovers
    return SideView(title, points, side.walkovers, side.missing, side.has_conceded, tuple(players))
