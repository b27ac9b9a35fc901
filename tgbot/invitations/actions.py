from dataclasses import dataclass

from tgbot.delivery.buttons import Action, InlineAction


@dataclass(frozen=True)
class SitDown(InlineAction, code="ivj"):
    """It carries the terms, since nothing is stored of an invitation before its first tap."""

    variant: str
    language: str


@dataclass(frozen=True)
class StandUp(InlineAction, code="ivl"):
    pass


@dataclass(frozen=True)
class Deal(InlineAction, code="ivs"):
    pass


@dataclass(frozen=True)
class SetLinkLength(Action, code="rkl"):
    token: str
    best_of: int


@dataclass(frozen=True)
class AcceptLink(Action, code="rka"):
    token: str
    best_of: int


@dataclass(frozen=True)
class WithdrawLink(Action, code="rkw"):
    link: int
