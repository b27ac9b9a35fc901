"""Computer players. Each sees only its own view."""

from enum import StrEnum, auto
from random import Random

from core.choices import random_move
from core.computer import hard, medium
from core.moves import IllegalMove, Move, Play, Reason
from core.views import PlayerView

_EASY_FORGETS_TO_CALL = 0.25


class Level(StrEnum):
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


def choose_move(level: Level, view: PlayerView, rng: Random) -> Move:
    """A legal turn move for the player on turn. It depends on the arguments alone."""
    if not view.on_turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    if level == Level.EASY:
        return _easy_move(view, rng)
    if level == Level.MEDIUM:
        return medium.choose(view)
    return hard.choose(view, rng)


def _easy_move(view: PlayerView, rng: Random) -> Move:
    move = random_move(view, rng)
    if isinstance(move, Play) and move.call and rng.random() < _EASY_FORGETS_TO_CALL:
        return move._replace(call=False)
    return move
