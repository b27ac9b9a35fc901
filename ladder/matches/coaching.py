"""What a beginner has been told in practice games. It is kept with the seat, and handed on."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from core.cards import BY_CODE
from core.coaching import Basic, Topic, key_of, topics
from core.game import Game
from core.views import player_view
from ladder.matches.models import Seat

_MOST_LINES = 3


@dataclass(frozen=True, slots=True)
class Coaching:
    is_lesson: bool = False
    """The guided first hand. Later games only explain what it did not come to."""
    told: tuple[str, ...] = ()
    """The keys of the topics explained so far. Those of `showing` come last."""
    showing: tuple[Topic, ...] = ()
    turn: int = 0
    """The match's turn for which `showing` was chosen."""
    is_by_default: bool = False
    """The lesson is in the variant of those whose language has none, which nobody chose."""


def read(stored: str | None) -> Coaching | None:
    if stored is None:
        return None
    try:
        is_lesson, told, showing, turn, is_by_default = json.loads(stored)
        shown = tuple(BY_CODE.get(topic) or Basic(topic) for topic in showing)
        return Coaching(is_lesson, tuple(told), shown, turn, is_by_default)
    except (ValueError, TypeError):
        return None  # a damaged note must not cost the game


def write(coaching: Coaching) -> str:
    showing = [str(topic) for topic in coaching.showing]
    return json.dumps(
        [coaching.is_lesson, coaching.told, showing, coaching.turn, coaching.is_by_default]
    )


def is_lesson(stored: str | None) -> bool:
    return (coaching := read(stored)) is not None and coaching.is_lesson


def handed_on(seat: Seat) -> str | None:
    """What a player's next practice game starts with."""
    before = read(seat.coaching)
    return write(Coaching(told=_seen(before, seat))) if before else None


def follow(seats: Sequence[Seat], game: Game, turn: int) -> None:
    """Choose the lines for a coached player whose turn has come."""
    if game.turn is None or (now := read(seats[game.turn].coaching)) is None or now.turn == turn:
        return
    seen, new = _seen(now, seats[game.turn]), dict[str, Topic]()
    for topic in topics(player_view(game, game.turn)):
        if (key := key_of(topic, game.state.table)) not in seen:
            new.setdefault(key, topic)
    chosen = dict(islice(new.items(), _MOST_LINES))
    now = replace(now, told=(*seen, *chosen), showing=tuple(chosen.values()), turn=turn)
    seats[game.turn].coaching = write(now)


def _seen(coaching: Coaching, seat: Seat) -> tuple[str, ...]:
    """Whoever let their last turn time out has probably not read its lines."""
    unread = len(coaching.showing) if seat.timeouts else 0
    return coaching.told[: len(coaching.told) - unread]
