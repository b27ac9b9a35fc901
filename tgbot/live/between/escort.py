"""Keeps one page up with its player: it shows what they wait for, and goes to their next game."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime
from enum import IntEnum
from math import inf

from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from ladder import whereabouts
from ladder.engagements import AtTable, Entered, InTournament, Seated
from ladder.matches.models import Kind, Status
from ladder.offers import lifecycle
from ladder.offers import views as offers
from ladder.offers.views import OfferView
from ladder.whereabouts import InOffer, Place, Whereabouts
from tgbot.live.between import entries
from tgbot.live.between.own_tables import OwnTables
from tgbot.live.lookout import TournamentState
from tgbot.live.page import Page, Spot
from tgbot.live.parts import Json, milliseconds, rich
from tgbot.live.venue import Venue
from tgbot.routing.table_links import Target
from tgbot.table.screens.ending.result import result_of
from tgbot.wording import whereabouts as wording

log = logging.getLogger(__name__)

READING_SECONDS = 5.0
"""An ending stays this long, unless the player taps something or has a turn to take."""


class Absorbed(IntEnum):
    """How much it takes to draw the player away from their screen."""

    NOT = 0
    UNTIMED = 1
    TIMED = 2


class Escort:
    def __init__(
        self, page: Page, venue: Venue, go_to_match: Callable[[int], Awaitable[None]]
    ) -> None:
        self._page = page
        self._venue = venue
        self._clock = venue.services.clock
        self._go_to_match = go_to_match
        self._player_id = page.connection.person.id
        self._spot = Spot()
        self._where: Whereabouts | None = None
        self._offers: dict[int, OfferView] = {}
        self._tables = OwnTables(venue.matches, self._player_id, self._look_again)
        self._calling: set[int] = set()
        """The tables that the page should go to."""
        self._was_playing = False
        self._has_read_at = -inf
        self._shown: list[Json] = []
        self._is_stale = self._is_due = self._is_working = self._is_closed = False
        venue.lookout.players.add(self._player_id, self.reread)

    def arrive(self, spot: Spot) -> None:
        self._spot = spot
        self._calling.clear()
        self._has_read_at = -inf
        self._was_playing = self._is_playing
        if self._where is None:
            self.reread()
        else:
            self._show()
            self._look_again()

    def reread(self) -> None:
        self._is_stale = True
        self._look_again()

    def heartbeat(self) -> None:
        if self._is_stale:
            self._look_again()
        self._start_countdowns()

    def note_tap(self) -> None:
        """Whoever taps a button of an ending has read it."""
        self._has_read_at = -inf

    def close(self) -> None:
        self._is_closed = True
        self._venue.lookout.players.discard(self._player_id, self.reread)
        self._listen_to_tournaments(None)
        self._tables.close()

    def _look_again(self) -> None:
        self._is_due = True
        if not (self._is_working or self._is_closed):
            self._is_working = True
            self._venue.services.tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._is_due and not self._is_closed:
                self._is_due = False
                await self._look()
        except SQLAlchemyError as error:
            log.warning("A page has to wait for its player's whereabouts: %s", error)
            self._is_stale = True
        finally:
            self._is_working = False

    async def _look(self) -> None:
        # The menu button opens the list of places, even in the player's turn.
        heeds_turns = self._where is None and bool(self._page.connection.start)
        if self._is_stale:
            self._is_stale = False
            read = self._venue.services.store.read_when_idle
            where, self._offers = await read(_read, self._player_id, self._clock.now())
            if self._is_closed:
                return
            self._take(where)
        self._note_ending()
        await self._tables.follow(self._other_games(), heeds_turns=heeds_turns)
        if table := self._next_table():
            self._sum_up_unread_ending()
            await self._go_to_match(table.id)
        else:
            self._show()

    def _take(self, where: Whereabouts) -> None:
        seats = [t for t in where.tables if t.state in (Seated.IN_LOBBY, Seated.PLAYING)]
        if self._where:
            known = {(table.id, table.state) for table in self._where.tables}
            self._calling |= {table.id for table in seats if (table.id, table.state) not in known}
        elif (match := self._spot.match) and match.is_over and match.seat_of(self._player_id):
            self._was_playing = True  # the game may have ended while the page was offline
        self._listen_to_tournaments(where)
        self._where = where

    def _note_ending(self) -> None:
        if self._was_playing and not self._is_playing:
            self._calling |= {table.id for table in self._other_games() if table.is_timed}
            self._has_read_at = self._clock.seconds() + READING_SECONDS
        self._was_playing = self._is_playing

    def _next_table(self) -> AtTable | None:
        """A timed game draws the player from anything but another, and the rest only the idle."""
        self._calling |= self._tables.take_new_turns()
        absorbed, here = self._absorbed, self._spot.match
        tables = [
            table
            for table in (self._where.tables if self._where else ())
            if table.id in self._calling
            and not (here and here.id == table.id)
            and table.state in (Seated.IN_LOBBY, Seated.PLAYING)
            and absorbed < (Absorbed.TIMED if _is_timed(table) else Absorbed.UNTIMED)
        ]
        self._calling = {table.id for table in tables}
        if not tables:
            return None
        table = max(tables, key=lambda it: (self._has_clock_running(it), _is_timed(it), it.id))
        unread = self._has_read_at - self._clock.seconds()
        if unread > 0 and not self._has_clock_running(table):
            self._clock.call_later(unread, self._look_again)
            return None
        return table

    def _has_clock_running(self, table: AtTable) -> bool:
        return table.is_timed and self._tables.is_on_turn(table.id)

    def _sum_up_unread_ending(self) -> None:
        running, connection = self._spot.running, self._page.connection
        ending = running and running.projection(None).ending
        if ending and self._clock.seconds() < self._has_read_at:
            result = result_of(ending, connection.language, self._player_id)
            own = ending.match.seat_of(self._player_id)
            facts = [" · ".join(facts) for seat, facts in result.places if seat is own]
            text = "\n".join([result.verdict or result.explanation or "", *facts])
            connection.send({"type": "news", "text": text})

    @property
    def _is_playing(self) -> bool:
        match = self._spot.match
        return bool(match and match.status is Status.PLAYING and match.is_still_in(self._player_id))

    @property
    def _absorbed(self) -> Absorbed:
        match, tables = self._spot.match, self._where.tables if self._where else ()
        if match and self._is_playing:
            is_timed = any(table.id == match.id and table.is_timed for table in tables)
            return Absorbed.TIMED if is_timed else Absorbed.UNTIMED
        return Absorbed.UNTIMED if self._spot.target is Target.REPLAY else Absorbed.NOT

    def _other_games(self) -> list[AtTable]:
        here, tables = self._spot.match, self._where.tables if self._where else ()
        games = (t for t in tables if t.state is Seated.PLAYING and not (here and here.id == t.id))
        return [table for table in games if table.is_timed or self._spot.is_home]

    def _listen_to_tournaments(self, where: Whereabouts | None) -> None:
        listeners = self._venue.lookout.tournaments
        for place in _tournaments(self._where):
            listeners.discard(place.id, self._compare)
        for place in _tournaments(where):
            listeners.add(place.id, self._compare)

    def _compare(self, state: TournamentState) -> None:
        if state.places.get(self._player_id) not in _tournaments(self._where):
            self.reread()

    def _show(self) -> None:
        if self._where is None or self._is_closed:
            return
        tables = (table for table in self._where.tables if table.state is not Seated.LEFT)
        places = [place for place in (*tables, *self._where.waits) if self._belongs_here(place)]
        places.sort(key=self._is_urgent, reverse=True)
        shown = [self._entry(place) | {"urgent": self._is_urgent(place)} for place in places]
        if shown != self._shown:
            self._shown, now = shown, milliseconds(self._clock.now())
            self._page.connection.send({"type": "places", "now": now, "entries": shown})
        self._start_countdowns()

    def _belongs_here(self, place: Place) -> bool:
        spot = self._spot
        if spot.is_home:
            return True
        if isinstance(place, AtTable):
            return _is_timed(place) and (spot.target, spot.id) != (Target.MATCH, place.id)
        if isinstance(place, InTournament) and (
            place.state in (Entered.SIGNED_UP, Entered.PLAYING)
            or (spot.target, spot.id) == (Target.TOURNAMENT, place.id)
        ):
            return False
        return self._is_urgent(place) or self._absorbed is Absorbed.NOT

    def _is_urgent(self, place: Place) -> bool:
        if isinstance(place, AtTable):
            return self._tables.is_on_turn(place.id)
        if isinstance(place, InTournament):
            return place.state is Entered.ASKED_IF_READY
        return isinstance(place, InOffer) and place.must_answer

    def _entry(self, place: Place) -> Json:
        language, links = self._page.connection.language, self._venue.services.table_links
        if isinstance(place, AtTable):
            way_in = entries.way_to_table(place.id, links, language)
            shown = entries.entry(wording.title(place, language), None, [way_in])
            is_due = self._tables.is_on_turn(place.id)
            text = language.say("Your turn") if is_due else wording.state(place, language)
            return shown | {"text": rich(text)}
        if isinstance(place, InOffer) and (offer := self._offers.get(place.id)):
            party = next(each for each in offer.parties if each.person.id == self._player_id)
            return entries.offer_entry(place, offer, party, language, self._clock.now())
        match = self._spot.match
        ending_has_standings = match and match.is_over and match.kind is Kind.TOURNAMENT
        if isinstance(place, InTournament) and not ending_has_standings:
            standings = entries.way_to_standings(place.id, links, language)
            return entries.place_entry(place, language, standings)
        return entries.place_entry(place, language)

    def _start_countdowns(self) -> None:
        """An offer is on every screen, so a visible page has shown it."""
        for offer in self._offers.values() if self._page.is_visible else ():
            if any(p.awaits_call and p.person.id == self._player_id for p in offer.parties):
                store = self._venue.services.store
                store.write_later(lifecycle.was_shown, offer.id, [self._player_id])


def _read(
    session: Session, player_id: int, now: datetime
) -> tuple[Whereabouts, dict[int, OfferView]]:
    where = whereabouts.of(session, player_id, now)
    ids = (place.id for place in where.waits if isinstance(place, InOffer))
    return where, {each: view for each in ids if (view := offers.one(session, each))}


def _is_timed(table: AtTable) -> bool:
    return table.is_timed and table.state is Seated.PLAYING


def _tournaments(where: Whereabouts | None) -> list[InTournament]:
    return [place for place in (where.waits if where else ()) if isinstance(place, InTournament)]
