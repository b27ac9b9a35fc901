"""Keeps one page up with its player: it shows what they wait for, and goes to their next game."""

import logging
from collections.abc import Awaitable, Callable
from math import inf

from sqlalchemy.exc import SQLAlchemyError

from ladder.engagements import AtTable, Seated
from ladder.matches.models import Kind, Status
from ladder.offers import lifecycle
from ladder.tournaments.views import TournamentView
from tgbot.language.text import lines, plain
from tgbot.live.between.own_tables import OwnTables
from tgbot.live.between.situation import Listing, Situation, read_situation
from tgbot.live.lookout import TournamentState
from tgbot.live.page import Page, Spot
from tgbot.live.parts import Json, milliseconds
from tgbot.live.venue import Venue
from tgbot.routing.table_links import Target
from tgbot.table.screens.ending.result import result_of
from tgbot.wording.names import heading

log = logging.getLogger(__name__)

READING_SECONDS = 5.0
"""An ending stays this long, unless the player taps something or has a turn to take."""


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
        self._situation: Situation | None = None
        self._tables = OwnTables(venue.matches, self._player_id, self._look_again)
        self._calling: set[int] = set()
        """The tables that the page should go to."""
        self._stakes: tuple[bool, ...] = ()
        """What held of the match on the screen at the last look, and stops holding at its end."""
        self._has_read_at = -inf
        self._followed: set[int] = set()
        """The player's tournaments, each until the lookout has told how it ended for them."""
        self._ended: TournamentView | None = None
        self._shown: list[Json] = []
        self._is_stale = self._is_due = self._is_working = self._is_closed = False
        venue.lookout.players.add(self._player_id, self.reread)

    def arrive(self, spot: Spot) -> None:
        self._spot, self._stakes, self._has_read_at = spot, (), -inf
        self._calling.clear()
        self._ended = None
        self.reread()

    def reread(self) -> None:
        self._is_stale = True
        self._look_again()

    def heartbeat(self) -> None:
        # Nothing tells those who have not joined it that a rematch has begun without them.
        if self._is_stale or (self._situation and self._situation.rematch):
            self.reread()
        elif (match := self._spot.match) and match.is_over and any(self._stakes):
            self._look_again()  # the end of a game that they only watch changes no whereabouts
        self._start_countdowns()

    def note_tap(self) -> None:
        """Whoever taps a button of an ending has read it."""
        self._has_read_at = -inf

    def close(self) -> None:
        self._is_closed = True
        self._venue.lookout.players.discard(self._player_id, self.reread)
        for tournament_id in self._followed:
            self._venue.lookout.tournaments.discard(tournament_id, self._compare)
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
        spot, before = self._spot, self._situation
        situation = before
        if self._is_stale or situation is None:
            self._is_stale = False
            read = self._venue.services.store.read_when_idle
            situation = await read(read_situation, self._player_id, spot, self._clock.now())
        if self._is_closed or self._spot is not spot:
            return
        self._keep(situation)
        self._note_changes(before, situation)
        others = [game for game in situation.games if game is not situation.game_at(spot)]
        await self._tables.follow(
            [game for game in others if game.is_timed or spot.is_home],
            # The menu button opens the list of places, even in the player's turn.
            heeds_turns=before is None and bool(self._page.connection.start),
        )
        if self._is_closed or self._spot is not spot:
            return
        if table := self._next_table(situation):
            self._sum_up_unread_ending()
            await self._go_to_match(table.id)
        else:
            self._show(situation)

    def _keep(self, situation: Situation) -> None:
        lookout, present = self._venue.lookout, {place.id for place in situation.tournaments}
        for tournament_id in present:
            lookout.tournaments.add(tournament_id, self._compare)
        for tournament_id in self._followed - present:
            lookout.reread(tournament_id)
        self._followed |= present
        self._situation = situation

    def _compare(self, state: TournamentState) -> None:
        view, place = state.view, state.places.get(self._player_id)
        if place is None:
            self._followed.discard(view.id)
            self._venue.lookout.tournaments.discard(view.id, self._compare)
            self._ended = view if view.phase.is_over else self._ended
        if self._situation and place not in self._situation.tournaments:
            self.reread()

    def _note_changes(self, before: Situation | None, situation: Situation) -> None:
        spot, match = self._spot, self._spot.match
        if before:
            known = {(table.id, table.state) for table in before.where.tables}
            self._calling |= {t.id for t in situation.where.tables if (t.id, t.state) not in known}
        # The database's word counts too, since another worker's news of a match may come later.
        stakes = (
            match is not None and not match.is_over,
            situation.game_at(spot) is not None,
            situation.waits_for_end_of(spot),
        )
        has_ended = any(old and not new for old, new in zip(self._stakes, stakes, strict=False))
        was_offline = before is None and match and match.is_over and match.seat_of(self._player_id)
        if has_ended or was_offline:
            self._calling |= {game.id for game in situation.games if game.is_timed}
            self._has_read_at = self._clock.seconds() + READING_SECONDS
        self._stakes = stakes

    def _next_table(self, situation: Situation) -> AtTable | None:
        """A timed game draws the player from anything but another, and the rest only the idle."""
        spot, here = self._spot, situation.game_at(self._spot)
        self._calling |= self._tables.take_new_turns()
        tables = [
            table
            for table in situation.where.tables
            if table.id in self._calling
            and table.state in (Seated.IN_LOBBY, Seated.PLAYING)
            and not spot.shows(Target.MATCH, table.id)
            and not (here and here.is_timed)
            and (_is_timed_game(table) or not situation.is_absorbed_at(spot))
        ]
        self._calling = {table.id for table in tables}
        if not tables:
            return None
        table = max(tables, key=lambda it: (self._has_clock_running(it), _is_timed_game(it), it.id))
        if (unread := self._seconds_unread()) > 0 and not self._has_clock_running(table):
            self._clock.call_later(unread, self._look_again)
            return None
        return table

    def _has_clock_running(self, table: AtTable) -> bool:
        return table.is_timed and table.id in self._tables.turns_due

    def _seconds_unread(self) -> float:
        """A practice game that has been stopped for a match has nothing to tell."""
        match = self._spot.match
        if match and match.kind is Kind.PRACTICE and match.status is Status.VOID:
            return 0
        return self._has_read_at - self._clock.seconds()

    def _sum_up_unread_ending(self) -> None:
        running, connection = self._spot.running, self._page.connection
        ending = running and running.projection(None).ending
        if ending and self._seconds_unread() > 0:
            result = result_of(ending, connection.language, self._player_id)
            own = ending.match.seat_of(self._player_id)
            text = lines(
                heading(ending.match, connection.language),
                result.verdict or result.explanation,
                *(" · ".join(facts) for seat, facts in result.places if seat is own),
            )
            connection.send({"type": "news", "text": plain(text)})

    def _show(self, situation: Situation) -> None:
        connection, now = self._page.connection, self._clock.now()
        links, due = self._venue.services.table_links, self._tables.turns_due
        listing = Listing(situation, self._spot, due, links, connection.language, now, self._ended)
        shown = listing.entries()
        if shown != self._shown:
            self._shown = shown
            connection.send({"type": "places", "now": milliseconds(now), "entries": shown})
        self._start_countdowns()

    def _start_countdowns(self) -> None:
        """An offer is on every screen, so a visible page has shown it."""
        is_shown = self._page.is_visible and any(entry.get("urgent") for entry in self._shown)
        for offer in self._situation.offers.values() if is_shown and self._situation else ():
            if any(p.awaits_call and p.person.id == self._player_id for p in offer.parties):
                store = self._venue.services.store
                store.write_later(lifecycle.was_shown, offer.id, [self._player_id])


def _is_timed_game(table: AtTable) -> bool:
    return table.is_timed and table.state is Seated.PLAYING
