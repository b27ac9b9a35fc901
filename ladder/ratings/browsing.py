"""Which ladder a reader is shown, and which others they may turn to."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from core.variants import VARIANTS
from ladder.groups import GroupInfo
from ladder.matches.usual import variant_of
from ladder.ratings import bands, ladders, standings
from ladder.ratings.standings import Page

USUAL_GLOBAL = ladders.of_variant("")
"""Asks for the global ladder that the reader last played on."""
USUAL_SOLO = ladders.solo("")
USUAL_GROUP = "group"
"""Asks for this group's ladder or, in private, that of the group last played in."""
_OPEN_TO_ALL = (*map(ladders.of_variant, VARIANTS), *map(ladders.solo, VARIANTS))


@dataclass(frozen=True, slots=True)
class Reader:
    """Who asks, where and when."""

    player_id: int | None
    group: GroupInfo | None
    now: datetime

    @property
    def group_id(self) -> int | None:
        return self.group.id if self.group else None


@dataclass(frozen=True, slots=True)
class TopView:
    page: Page
    group_ladders: dict[str, str | None]
    """Those that can be turned to, each with its group's title."""
    usual_variant: str
    in_use: tuple[str, ...]
    """Those worth turning to: they show somebody, or the reader has played there."""


def top(
    session: Session,
    reader: Reader,
    wanted: str | None,
    number: int | None,
    barred: Collection[str] = (),
) -> TopView:
    """A ladder that is `barred`, or else not the reader's to see, gives the usual global one."""
    player_id, group = reader.player_id, reader.group
    own = standings.ladders_of(session, player_id, reader.group_id) if player_id else {}
    own = {key: title for key, title in own.items() if key not in barred}
    group_ladders = {key: title for key, title in own.items() if ladders.group_id(key)}
    if group:
        group_ladders = {ladders.of_group(group.id): group.title}
    default = group.rules.name if group else variant_of(session, player_id)
    in_use = tuple(
        key
        for key in (*group_ladders, *_OPEN_TO_ALL)
        if key in own or bands.shows_anyone(session, key, reader.now)
    )
    usual = _usual_variant(ladders.GLOBAL, own, default, in_use)
    if wanted == USUAL_SOLO:
        wanted = ladders.solo(_usual_variant(ladders.SOLO, own, default, in_use))
    if wanted == USUAL_GROUP or (group and not wanted):
        wanted = next(iter(group_ladders), USUAL_GLOBAL)
    ladder = wanted or next(iter(own), USUAL_GLOBAL)
    if ladder not in group_ladders and ladders.variant(ladder) not in VARIANTS:
        ladder = ladders.of_variant(usual)
    page = standings.page(session, ladder, number, player_id, reader.now)
    return TopView(page, group_ladders, usual, in_use)


def _usual_variant(family: str, own: Iterable[str], default: str, in_use: Collection[str]) -> str:
    """The reader's last among the global or solo ladders; or else one that is not empty."""
    for ladder in own:
        if ladder.startswith(family):
            return ladder.removeprefix(family)
    return next((v for v in (default, *VARIANTS) if family + v in in_use), default)
