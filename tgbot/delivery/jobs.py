"""Something to be said in a chat, and how much it matters."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum


class Priority(IntEnum):
    """A lower value goes first. Jobs of equal priority go in the order they came."""

    TURN = 0
    """A board that alone says whose turn it is."""
    OPENING = 1
    """A hand that somebody has asked for, which Telegram lets through for seconds only."""
    PROMPT = 2
    """A screen that must be shown before a player's clock can start."""
    MESSAGE = 3
    NEWS = 4
    """A message that nobody is waiting for."""
    LIVE_TURN = 5
    """A board that names a player at the live table. The next move may soon replace it, so for a
    few seconds it takes only a spare call."""
    REFRESH = 6
    """This and the later ones are sent only when the chat's allowance has calls to spare."""
    REMINDER = 7
    TRIAL = 8
    """It overdraws an idle group's allowance on purpose, so it does not wait for the budget."""


@dataclass(frozen=True)
class Address:
    chat_id: int
    thread_id: int | None = None
    viewer_id: int | None = None
    """The only user who sees the message, if it is ephemeral."""
    is_inline: bool = False
    """A user has sent the message, so it can be edited, but not sent again."""


Call = Callable[[], Awaitable[None]]


class Job(ABC):
    """A message to send or edit. It is drawn only when its turn comes, so it is never stale."""

    def __init__(self, to: Address, priority: Priority, *, broadcast: bool = False) -> None:
        self.to = to
        self.priority = priority
        self.broadcast = broadcast
        """No press caused it, so it also waits for the allowance that all chats share."""
        self.is_charged = True
        """Its calls are entered in its chat's budget."""
        self.failures = 0
        self.is_plain = False
        """Telegram refused it as it was, so it goes without markup and picture."""

    @abstractmethod
    def prepare(self) -> Call | None:
        """The one counted call to make now; None if there is nothing new to say."""

    def complete_if_unchanged(self) -> bool:
        """If the chat shows this already, count it as done, so that it need not wait its turn."""
        return False

    @abstractmethod
    def refused(self) -> None:
        """Telegram will not take it, and it is not tried again."""


class TryAgainError(Exception):
    """The call did not do its job, but the job now knows a way that may."""
