"""A page as its screens see it."""

from dataclasses import dataclass
from math import inf
from typing import Protocol

from core.cards import Deck
from ladder.matches.views import MatchView
from tgbot.language import Language
from tgbot.live.connection import Connection
from tgbot.live.parts import Answer, Json, dumps, milliseconds
from tgbot.live.words import words
from tgbot.matches.attention import LEASE_SECONDS
from tgbot.matches.running_match import RunningMatch
from tgbot.routing.table_links import Target
from tgbot.runtime.clock import Clock

HOME = "home"
"""The start parameter of the screen that the menu button opens with none."""


@dataclass(frozen=True)
class Spot:
    """Which screen a page is at."""

    target: Target | None = None
    id: int = 0
    running: RunningMatch | None = None

    def shows(self, target: Target, row_id: int) -> bool:
        return (self.target, self.id) == (target, row_id)

    @property
    def is_home(self) -> bool:
        return self.target is None

    @property
    def match(self) -> MatchView | None:
        return self.running.match if self.running else None


class Page:
    def __init__(self, connection: Connection, clock: Clock) -> None:
        self.connection = connection
        self._visible_until = -inf
        self._clock = clock
        self._views = 0
        self._words: tuple[Deck | None, Language] | None = None

    @property
    def is_visible(self) -> bool:
        """A page that has fallen silent may have lost its connection."""
        return self._clock.seconds() < self._visible_until

    def note_heartbeat(self, *, is_visible: bool) -> None:
        self._visible_until = self._clock.seconds() + LEASE_SECONDS if is_visible else -inf

    def learn_words(self, deck: Deck | None, language: Language) -> None:
        if self._words != (deck, language):
            self._words = deck, language
            self.connection.send(words(deck, language))

    def show(self, own: Json, table: str = "null") -> None:
        """`table` is the part that everybody sees, which is serialised once for them all.

        Views are counted by page: a count of the match's changes would betray a secret draw.
        """
        self._views += 1
        view = {"type": "view", "n": self._views, "now": milliseconds(self._clock.now()), **own}
        self.connection.send(f'{dumps(view)[:-1]},"table":{table}}}')


class Screen(Protocol):
    """What a page shows for a while, such as one match."""

    def open(self) -> None:
        """Show the present view, and from now on each change."""

    def heartbeat(self) -> None:
        """The page has said whether it is visible."""

    async def handle(self, request: Json) -> Answer:
        """It may raise `RefusedError`, or pydantic's `ValidationError`."""

    def close(self) -> None: ...
