"""One open page: the screen that it shows, and an answer to each of its requests."""

import logging

from pydantic import ValidationError

from ladder.matches import queries
from ladder.matches.models import Refusal
from ladder.refusal import RefusedError
from tgbot.language.text import plain
from tgbot.live.connection import Connection
from tgbot.live.page import Page, Screen
from tgbot.live.parts import Answer, Json, panel
from tgbot.live.table.screen import TableScreen
from tgbot.live.venue import Venue

log = logging.getLogger(__name__)

_OUTDATED = (Refusal.MATCH_OVER, Refusal.ALREADY_OUT, Refusal.OUTDATED)


class Visit:
    def __init__(self, connection: Connection, venue: Venue) -> None:
        self._connection = connection
        self._venue = venue
        self._page = Page(connection, venue.services.clock)
        self._screen: Screen | None = None

    async def open(self) -> None:
        connection = self._connection
        try:
            await self.go_to_match(connection.match_id or await self._newest_table())
        except RefusedError as refusal:
            self._page.learn_words(None, connection.language)
            self._page.show({"panel": panel("notice", self._why(refusal))})

    def go(self, screen: Screen) -> None:
        self.close()
        self._screen = screen
        screen.open()

    async def go_to_match(self, match_id: int) -> None:
        """The caller has made sure that this player may see it."""
        running = await self._venue.matches.follow(match_id)
        self.go(TableScreen(self._page, self._venue, running))

    async def receive(self, message: Json) -> None:
        if message.get("type") == "heartbeat":
            self._page.is_visible = message.get("visible") is True
            if self._screen:
                self._screen.heartbeat()
            self._connection.send('{"type":"heartbeat"}')
            return
        number = message.get("n")
        answer = await self._answer(message)
        details = {
            "text": answer.text and plain(answer.text),
            "outdated": answer.is_outdated,
            "sheet": answer.sheet,
            "cards": answer.cards,
        }
        self._connection.send(
            {"type": "done", "n": number if isinstance(number, int) else None}
            | {key: value for key, value in details.items() if value}
        )

    def close(self) -> None:
        if self._screen:
            self._screen.close()
        self._screen = None

    async def _answer(self, request: Json) -> Answer:
        say = self._connection.language.say
        try:
            if self._screen is None:
                raise RefusedError(Refusal.MATCH_OVER)
            answer = await self._screen.handle(request)
            if answer.next_match:
                await self.go_to_match(answer.next_match)
        except ValidationError:
            return Answer(say("This button no longer works."))
        except RefusedError as refusal:
            return Answer(self._why(refusal), is_outdated=refusal.reason in _OUTDATED)
        except Exception:
            log.exception("A page's request could not be handled")
            return Answer(say("Something went wrong on my side. Please try again."))
        return answer

    async def _newest_table(self) -> int:
        tables = await self._venue.services.store.read(
            queries.tables_of, self._connection.person.id
        )
        if not tables:
            raise RefusedError(Refusal.NO_TABLE, command="/play")
        return tables[-1]

    def _why(self, refusal: RefusedError) -> str:
        sentence = self._venue.routes.reasons[refusal.reason]
        return self._connection.language.say(sentence, **refusal.details)
