"""What a beginner needs to be told at this moment. The words are the front end's."""

from collections.abc import Iterator
from enum import StrEnum, auto

from core import history
from core.cards import Card
from core.computer.plays import lines
from core.pending import Attack
from core.roles import PLAIN, AsksRank, Occasion
from core.rules import Table
from core.views import PlayerView


class Basic(StrEnum):
    MATCH = auto()
    DRAW = auto()
    ANSWER = auto()
    SEVERAL = auto()
    CALL = auto()
    CATCH = auto()


Topic = Basic | Card
"""A card stands for what it does."""


def topics(view: PlayerView) -> Iterator[Topic]:
    """All that matters to the player on turn, the most pressing first."""
    public = view.public
    table, pending = public.table, public.pending
    plays = lines(table, public.top, pending, view.hand, view.drawn)
    if plays and pending is None and view.drawn is None:
        yield Basic.MATCH
    if public.rules.catch_penalty and any(len(rest) == 1 for _, rest in plays):
        yield Basic.CALL
    if public.exposed - {view.seat}:
        yield Basic.CATCH
    yield from (card for card in _just_played(view) if table.roles[card] is not PLAIN)
    if isinstance(pending, Attack) and plays:
        yield Basic.ANSWER
    if not plays and pending is None:
        yield Basic.DRAW
    # A card further on in a play acts too, if it ends up on top.
    for card in dict.fromkeys(cards[-1].held for cards, _ in plays):
        role = table.roles[card]
        only_answers = role.cancels or role.occasion is Occasion.ANSWERING
        if role is not PLAIN and (isinstance(pending, Attack) or not only_answers):
            yield card
    if any(len(cards) > 1 for cards, _ in plays):
        yield Basic.SEVERAL


def key_of(topic: Topic, table: Table) -> str:
    """The same for cards of one rank that do the same, in whatever variant."""
    if isinstance(topic, Basic):
        return f"{topic}/{table.rules.multi}" if topic is Basic.SEVERAL else topic
    role = table.roles[topic]
    powers = {
        f"draws{role.attack}": role.attack,
        "stops": role.cancels,
        "skips": role.skips,
        "deceives": role.deceives,
        "rank" if isinstance(role.asks, AsksRank) else "suit": role.asks,
        "wild": role.wild or role.goes_on,
        "back": role.reverses or role.backwards,
        "again": role.plays_again,
        "named": role.stands_in,
    }
    return "/".join([topic.rank, *(name for name, has_it in powers.items() if has_it)])


def _just_played(view: PlayerView) -> Iterator[Card]:
    """The top cards of the others' plays since this player's last move."""
    for event in reversed(view.public.history):
        if getattr(event, "seat", view.seat) == view.seat and not isinstance(
            event, history.Reshuffled
        ):
            return
        if isinstance(event, history.Played):
            top = event.play.cards[-1]
            yield from dict.fromkeys((top.held, top.face))
