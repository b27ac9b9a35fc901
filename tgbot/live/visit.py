"""One open page: the screen that it shows, and an answer to each of its requests."""

import asyncio
import logging

from pydantic import ValidationError

from ladder.matches.models import Refusal
from ladder.refusal import RefusedError
from ladder.unreadable import UnreadableError
from tgbot.language.text import plain
from tgbot.live.between.errands import Errands
from tgbot.live.between.escort import Escort
from tgbot.live.between.home import HomeScreen
from tgbot.live.between.standings import StandingsScreen
from tgbot.live.connection import Connection
from tgbot.live.page import HOME, Page, Screen, Spot
from tgbot.live.parts import Answer, Json
from tgbot.live.refusals import Refusal as TurnedAway
from tgbot.live.refusals import TurnedAwayError
from tgbot.live.replay.screen import ReplayScreen
from tgbot.live.table.screen import TableScreen
from tgbot.live.venue import Venue
from tgbot.routing.table_links import Target

log = logging.getLogger(__name__)

_OUTDATED = (Refusal.MATCH_OVER, Refusal.ALREADY_OUT, Refusal.OUTDATED)


class Visit:
    def __init__(self, connection: Connection, venue: Venue) -> None:
        self._connection = connection
        self._venue = venue
        self._page = Page(connection, venue.services.clock)
        self._screen: Screen | None = None
        self._spot = Spot()
        self._errands = Errands(connection, venue)
        self._escort = Escort(self._page, venue, self._follow_player)
        self._lock = asyncio.Lock()
        """The escort must not swap the screen under a request."""
        self._is_closed = False

    async def open(self) -> None:
        try:
            async with self._lock:
                try:
                    await self._go(self._connection.start)
                except RefusedError as refusal:
                    await self._go(HOME)
                    self._connection.send({"type": "news", "text": plain(self._why(refusal))})
        except TurnedAwayError as error:
            self._connection.refuse(error.refusal)

    def heartbeat(self, *, is_visible: bool) -> None:
        self._page.note_heartbeat(is_visible=is_visible)
        if self._screen:
            self._screen.heartbeat()
            self._escort.heartbeat()
        self._connection.send('{"type":"heartbeat"}')

    async def receive(self, message: Json) -> None:
        number = message.get("n")
        async with self._lock:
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
        self._is_closed = True
        self._escort.close()
        if self._screen:
            self._screen.close()
        self._screen = None

    async def _answer(self, request: Json) -> Answer:
        say = self._connection.language.say
        try:
            if self._screen is None:
                raise RefusedError(Refusal.MATCH_OVER)
            self._escort.note_tap()
            answer = await self._errands.run(request) or await self._screen.handle(request)
            if answer.next_match:
                await self._go_to_own_table(answer.next_match)
            elif answer.start is not None:
                await self._go(answer.start)
        except TurnedAwayError as error:
            return Answer(say(error.refusal.value))
        except ValidationError:
            return Answer(say("This button no longer works."))
        except RefusedError as refusal:
            return Answer(self._why(refusal), is_outdated=refusal.reason in _OUTDATED)
        except Exception:
            log.exception("A page's request could not be handled")
            return Answer(say("Something went wrong on my side. Please try again."))
        return answer

    async def _go(self, start: str) -> None:
        page, venue = self._page, self._venue
        screen: Screen
        if start in ("", HOME):
            screen, spot = await HomeScreen.load(page, venue), Spot()
        elif named := venue.services.table_links.read(start):
            row_id, target = named
            if target is Target.MATCH:
                await self._connection.enter(row_id)
                await self._go_to_table(row_id)
                return
            kind = ReplayScreen if target is Target.REPLAY else StandingsScreen
            try:
                screen, spot = await kind.load(page, venue, row_id), Spot(target, row_id)
            except UnreadableError:
                raise TurnedAwayError(TurnedAway.NO_SUCH_TABLE) from None
        else:
            raise TurnedAwayError(TurnedAway.NO_SUCH_TABLE)
        self._connection.leave()
        self._swap(screen, spot)

    async def _follow_player(self, match_id: int) -> None:
        async with self._lock:
            await self._go_to_own_table(match_id)

    async def _go_to_own_table(self, match_id: int) -> None:
        if (self._spot.target, self._spot.id) != (Target.MATCH, match_id):
            self._connection.leave()
            await self._go_to_table(match_id)

    async def _go_to_table(self, match_id: int) -> None:
        running = await self._venue.matches.follow(match_id)
        screen = TableScreen(self._page, self._venue, running)
        self._swap(screen, Spot(Target.MATCH, match_id, running))

    def _swap(self, screen: Screen, spot: Spot) -> None:
        """The new one opens first, so that a match which both show is followed without a gap."""
        old, self._screen, self._spot = self._screen, screen, spot
        screen.open()
        if old:
            old.close()
        if self._is_closed:
            self.close()
        else:
            self._escort.arrive(spot)

    def _why(self, refusal: RefusedError) -> str:
        sentence = self._venue.routes.reasons[refusal.reason]
        return self._connection.language.say(sentence, **refusal.details)
