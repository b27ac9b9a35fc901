from dataclasses import dataclass

from tgbot.delivery.buttons import Action


@dataclass(frozen=True)
class OpenSolo(Action, code="rso"):
    variant: str
    in_place: bool


@dataclass(frozen=True)
class PlaySolo(Action, code="rsp"):
    variant: str
    level: str
