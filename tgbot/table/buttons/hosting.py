"""The buttons by which a host decides who sits in a lobby."""

from dataclasses import dataclass

from tgbot.delivery.buttons import Choice


@dataclass(frozen=True)
class Unseat(Choice, code="lu"):
    match: int
    player: int


@dataclass(frozen=True)
class LockLobby(Choice, code="lk"):
    match: int
    locked: bool
