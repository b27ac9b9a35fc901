"""A tournament's standings, which lead to its running tables."""

from typing import Self

from ladder.matches.models import Refusal
from ladder.refusal import RefusedError
from ladder.tournaments.models import Phase
from tgbot.live.between import entries
from tgbot.live.lookout import TournamentState, tournament_state
from tgbot.live.page import Page
from tgbot.live.parts import Answer, Json
from tgbot.live.venue import Venue
from tgbot.routing.table_links import Target
from tgbot.tournaments.screens import own_screen
from tgbot.wording.names import seat_names


class StandingsScreen:
    def __init__(self, page: Page, venue: Venue, state: TournamentState) -> None:
        self._page = page
        self._venue = venue
        self._state = state
        self._id = state.view.id
        self._player_id = page.connection.person.id
        self._shown: Json = {}

    @classmethod
    async def load(cls, page: Page, venue: Venue, tournament_id: int) -> Self:
        services = venue.services
        state = await services.store.read_when_idle(
            tournament_state, tournament_id, services.clock.now()
        )
        if state.view.group and not state.view.entrant(page.connection.person.id):
            await page.connection.require_member(state.view.group)
        return cls(page, venue, state)

    def open(self) -> None:
        self._venue.lookout.tournaments.add(self._id, self._show)
        self._venue.lookout.players.add(self._player_id, self._reread)
        self._show(self._state)
        self._reread()  # it may have changed while it was read

    def heartbeat(self) -> None:
        """A round is dealt table by table, after the news that it has begun."""
        view = self._state.view
        is_dealing = view.phase is Phase.RUNNING and view.rounds and not view.plan.league
        if is_dealing and not self._state.tables:
            self._reread()

    async def handle(self, request: Json) -> Answer:
        raise RefusedError(Refusal.OUTDATED)

    def close(self) -> None:
        self._venue.lookout.tournaments.discard(self._id, self._show)
        self._venue.lookout.players.discard(self._player_id, self._reread)

    def _reread(self) -> None:
        self._venue.lookout.reread(self._id)

    def _show(self, state: TournamentState) -> None:
        self._state, view, player_id = state, state.view, self._player_id
        language, links = self._page.connection.language, self._venue.services.table_links
        place = state.places.get(player_id)
        buttons = entries.place_buttons(place, language) if place else []
        if not view.entrant(player_id) and (view.admits_late or view.phase is Phase.CHECK_IN):
            buttons.append(entries.ready(language.say("Join"), view.id))
        standings = entries.headed(own_screen(view, player_id, language, place).text, buttons)
        tables = [
            entries.entry(
                " – ".join(seat_names(match, language)),
                None,
                [entries.way_to_watch(match, links, language)],
            )
            for match in state.tables
            if not match.is_still_in(player_id)
        ]
        sections = [{"entries": [standings]}]
        playing: Json = {"heading": language.say("Playing now"), "entries": tables}
        hall = {"title": language.say("Standings"), "sections": sections + [playing] * bool(tables)}
        if hall != self._shown:
            self._shown = hall
            self._page.learn_words(None, language)
            self._page.show({"start": links.parameter(self._id, Target.TOURNAMENT), "hall": hall})
