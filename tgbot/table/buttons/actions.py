"""The buttons of a table. An `ending` is a request, "!" for an attack, or empty for neither."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice


@dataclass(frozen=True)
class TurnAction(Action, code=None):
    """A step of a move, on a panel that names the turn."""

    match: int
    turn: int
    """0 on the panel of someone who has no move."""


@dataclass(frozen=True)
class HandAction(Action, code=None):
    """A step of a move, on a panel that shows the hand alone."""

    match: int
    hand: int
    """The version of that hand."""


@dataclass(frozen=True)
class OpenLobby(Action, code="o"):
    begins_game = True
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
class Configure(Choice, code="lc"):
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
class Pick(TurnAction, code="p"):
    card: str
    copy: int
    """With two packs, which of the equal cards this is, so that a repeated press picks one."""
    continues: bool
    """Whether the panel shows cards picked before it."""


@dataclass(frozen=True)
class PlayAlone(TurnAction, code="pa"):
    card: str
    ending: str


@dataclass(frozen=True)
class PlayPicked(TurnAction, code="pp"):
    ending: str


@dataclass(frozen=True)
class Back(TurnAction, code="b"):
    keep: int
    """How many picked cards stay picked."""


@dataclass(frozen=True)
class DrawCard(TurnAction, code="d"):
    pass


@dataclass(frozen=True)
class PassTurn(TurnAction, code="n"):
    pass


@dataclass(frozen=True)
class Hint(TurnAction, code="i"):
    pass


@dataclass(frozen=True)
class HandCard(HandAction, code="hc"):
    card: str
    copy: int
    """Which of the equal cards this is; 0 for the next of them."""


@dataclass(frozen=True)
class HandRequest(HandAction, code="hr"):
    rank: str
    """Of the card that asks."""
    ending: str


@dataclass(frozen=True)
class HandPlay(HandAction, code="hp"):
    pass


@dataclass(frozen=True)
class HandBack(HandAction, code="hb"):
    pass


@dataclass(frozen=True)
class HandDraw(HandAction, code="hd"):
    pass


@dataclass(frozen=True)
class HandPass(HandAction, code="hn"):
    pass


@dataclass(frozen=True)
class ShowMore(Action, code="hm"):
    """Unfolds the requests that a panel in the group has no room for, or folds them again."""

    match: int
    unfolded: bool


@dataclass(frozen=True)
class Makao(Action, code="m"):
    match: int


@dataclass(frozen=True)
class ImBack(Action, code="back"):
    """To a match that is adjourned."""

    match: int


@dataclass(frozen=True)
class PlayHere(Action, code="here"):
    """Wakes a panel that rests while its player is at the live table."""

    match: int


@dataclass(frozen=True)
class AskToResign(Action, code="q"):
    match: int
    asking: bool


@dataclass(frozen=True)
class Resign(Action, code="qq"):
    match: int


@dataclass(frozen=True)
class LetComputerPlay(Action, code="qc"):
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
