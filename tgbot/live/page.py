"""A page as its screens see it."""

from typing import Protocol

from core.cards import Deck
from tgbot.language import Language
from tgbot.live.connection import Connection
from tgbot.live.parts import Answer, Json, dumps, milliseconds
from tgbot.live.words import words
from tgbot.runtime.clock import Clock


class Page:
    def __init__(self, connection: Connection, clock: Clock) -> None:
        self.connection = connection
        self.is_visible = False
        self._clock = clock
        self._views = 0
        self._words: tuple[Deck | None, Language] | None = None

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
