"""The buttons of a puzzle."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action


@dataclass(frozen=True)
class OpenPuzzle(Action, code="pzo"):
    """Today's. In a group it leads to the private chat."""

    variant: str


@dataclass(frozen=True)
class ListPuzzles(Action, code="pzl"):
    pass


@dataclass(frozen=True)
class ShowPuzzleRules(Action, code="pzr"):
    variant: str


@dataclass(frozen=True)
class Step(Action, code=None):
    puzzle: int
    step: int


@dataclass(frozen=True)
class Pick(Step, code="pzp"):
    card: str
    copy: int
    continues: bool
    """Whether the screen shows cards picked before it."""


@dataclass(frozen=True)
class PlayPicked(Step, code="pzy"):
    ending: str


@dataclass(frozen=True)
class Back(Step, code="pzb"):
    keep: int


@dataclass(frozen=True)
class DrawCard(Step, code="pzd"):
    pass


@dataclass(frozen=True)
class PassTurn(Step, code="pzn"):
    pass


@dataclass(frozen=True)
class TryAgain(Step, code="pza"):
    pass


@dataclass(frozen=True)
class ShowAsText(Step, code="pzt"):
    pass
