"""The buttons that lead from one game to another."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button
from tgbot.language import Language


@dataclass(frozen=True)
class CallMe(Action, code="cm"):
    group: int


@dataclass(frozen=True)
class DealMeIn(Action, code="dn"):
    begins_game = True
    match: int


@dataclass(frozen=True)
class AnotherTable(Action, code="at"):
    begins_game = True
    match: int
    """The one that holds the topic's own table."""
    variant: str


@dataclass(frozen=True)
class RematchAside(Action, code="as"):
    match: int


@dataclass(frozen=True)
class RematchDuel(Action, code="ad"):
    match: int


@dataclass(frozen=True)
class OfferRematch(Action, code="ap"):
    """Of a match that has no group."""

    match: int


@dataclass(frozen=True)
class SitAgain(Action, code="iva"):
    """In the lobby of the invitation that led to this friendly table."""

    match: int


@dataclass(frozen=True)
class AnotherMatch(Action, code="am"):
    pass


def call_me(group_id: int, language: Language) -> Button:
    return Button(language.say("Call me"), CallMe(group_id))


def deal_me_in(match_id: int, language: Language) -> Button:
    return Button(language.say("Deal me in next"), DealMeIn(match_id))
