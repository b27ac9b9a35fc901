"""The buttons of a table. `turn` is 0 on the panel of someone who has no move."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action

ATTACK = "!"
"""An `ending` is this, a request, or empty for neither."""


@dataclass(frozen=True)
class OpenLobby(Action, code="o"):
    variant: str


@dataclass(frozen=True)
class Join(Action, code="j"):
    match: int


@dataclass(frozen=True)
class Leave(Action, code="l"):
    match: int


@dataclass(frozen=True)
class SetComputers(Action, code="c"):
    match: int
    count: int


@dataclass(frozen=True)
class SetLevel(Action, code="cl"):
    match: int
    level: str


@dataclass(frozen=True)
class TurnPage(Action, code="lp"):
    match: int
    page: str


@dataclass(frozen=True)
class Configure(Action, code="lc"):
    match: int
    key: str
    value: str


@dataclass(frozen=True)
class Start(Action, code="go"):
    match: int


@dataclass(frozen=True)
class MyHand(Action, code="h"):
    match: int


@dataclass(frozen=True)
class PlayInGroup(Action, code="hg"):
    match: int


@dataclass(frozen=True)
class Pick(Action, code="p"):
    match: int
    turn: int
    card: str
    copy: int
    """With two packs, which of the equal cards this is, so that a repeated press picks one."""
    continues: bool
    """Whether the panel shows cards picked before it."""


@dataclass(frozen=True)
class PlayAlone(Action, code="pa"):
    match: int
    turn: int
    card: str
    ending: str


@dataclass(frozen=True)
class PlayPicked(Action, code="pp"):
    match: int
    turn: int
    ending: str


@dataclass(frozen=True)
class Back(Action, code="b"):
    match: int
    turn: int
    keep: int
    """How many picked cards stay picked."""


@dataclass(frozen=True)
class DrawCard(Action, code="d"):
    match: int
    turn: int


@dataclass(frozen=True)
class PassTurn(Action, code="n"):
    match: int
    turn: int


@dataclass(frozen=True)
class Hint(Action, code="i"):
    match: int
    turn: int


@dataclass(frozen=True)
class Makao(Action, code="m"):
    match: int


@dataclass(frozen=True)
class AskToResign(Action, code="q"):
    match: int
    asking: bool


@dataclass(frozen=True)
class Resign(Action, code="qq"):
    match: int


@dataclass(frozen=True)
class HandOver(Action, code="qc"):
    match: int


@dataclass(frozen=True)
class Rematch(Action, code="a"):
    match: int
    in_lobby: bool


@dataclass(frozen=True)
class SendRecord(Action, code="f"):
    match: int


@dataclass(frozen=True)
class ShowRules(Action, code="x"):
    rules: str
    tips: bool
