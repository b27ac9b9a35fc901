"""One page at one match."""

from ladder.matches.models import Refusal, Status
from ladder.refusal import RefusedError
from tgbot.delivery.buttons import decode
from tgbot.language import Language
from tgbot.live.page import Page
from tgbot.live.parts import Answer, Json
from tgbot.live.reactions import REACTIONS, Reacted
from tgbot.live.table import panels, requests
from tgbot.live.table.lobby import SETTINGS, Lobby
from tgbot.live.table.own import own_part, whose_turn
from tgbot.live.table.presses import Presses
from tgbot.live.table.steps import take_step
from tgbot.live.venue import Venue
from tgbot.matches.attention import Attention
from tgbot.matches.projections import Projection
from tgbot.matches.running_match import RunningMatch
from tgbot.matches.submissions import Makao, Resign
from tgbot.table.screens.panels import toasts
from tgbot.wording.names import language_at


class TableScreen:
    def __init__(self, page: Page, venue: Venue, running: RunningMatch) -> None:
        self._page = page
        self._venue = venue
        self._running = running
        self._player_id = page.connection.person.id
        self._attention = Attention(running, self._player_id)
        self._lobby = Lobby(venue.services.store, self._player_id)
        self._seen = running.projection(None)
        self._log: str | None = None
        self._is_new = True

    @property
    def _language(self) -> Language:
        return language_at(self._seen.match, self._page.connection.language)

    def open(self) -> None:
        self._venue.reactions.listen(self._running.match.id, self._show_reaction)
        self._subscription = self._running.subscribe(self._player_id, self._show)
        self._attend(is_heard=False)

    def heartbeat(self) -> None:
        self._attend(is_heard=True)

    def _attend(self, *, is_heard: bool) -> None:
        match = self._running.match
        if self._page.is_visible and not match.is_over and match.seat_of(self._player_id):
            self._attention.renew(is_heard=is_heard)
        else:
            self._attention.end()

    def close(self) -> None:
        self._attention.end()
        self._venue.reactions.stop_listening(self._running.match.id, self._show_reaction)
        self._venue.matches.unsubscribe(self._running, self._subscription)

    async def handle(self, request: Json) -> Answer:
        asked = requests.REQUESTS.validate_python(request)
        running, player_id, language = self._running, self._player_id, self._language
        if asked.match != running.match.id:
            raise RefusedError(Refusal.OUTDATED)
        match asked:
            case requests.Step():
                return await take_step(asked, running, self._seen, player_id, language)
            case requests.Makao():
                return await self._call_or_catch()
            case requests.Open(sheet="rules"):
                sheet = panels.rules_sheet(running.match, language)
                if running.match.group is None and running.match.is_still_in(player_id):
                    link = self._venue.services.table_links.share(running.match.id)
                    sheet["buttons"] = [panels.invitation(link, language)]
                return Answer(sheet=sheet)
            case requests.Open():
                return Answer(sheet=panels.resigning_sheet(running.match, language))
            case requests.Resign(computer=computer):
                await running.submit(player_id, Resign(leaves_cards_to_computer=computer))
            case requests.React(reaction=number):
                await self._venue.reactions.react(running.match, player_id, [*REACTIONS][number])
            case requests.Press(data=data):
                return await self._press(data)
        return Answer()

    async def _press(self, data: str) -> Answer:
        match, action = self._running.match, decode(data)
        if action is None or getattr(action, "match", None) != match.id:
            raise RefusedError(Refusal.OUTDATED)
        if isinstance(action, SETTINGS):
            answer = await self._lobby.press(action, match, self._language)
            self._show(self._seen)
        else:
            answer = await Presses(self._page.connection, self._venue, self._running).press(action)
            self.heartbeat()  # whoever has just joined attends from now on
        return answer

    async def _call_or_catch(self) -> Answer:
        holding = self._seen.holding
        shouted = await self._running.submit(self._player_id, Makao())
        cards = len(holding.view.hand) if holding else 0
        return Answer(toasts.shouted(shouted, self._seen.match, cards, self._language))

    def _show(self, projection: Projection) -> None:
        self._seen = projection
        match, holding = projection.match, projection.holding
        # Starting the clock shows everybody the same turn again. This way round they get one view.
        self._attention.was_shown(match.prompt)
        if self._seen is not projection:
            return
        language, seat = self._language, match.seat_of(self._player_id)
        view: Json = {"status": whose_turn(projection, language)}
        if self._is_new:
            view["start"] = self._venue.services.table_links.parameter(match.id)
        if seat:
            view["seat"] = seat.number
        if seat and holding and match.is_playing(seat) and not match.is_over:
            view["own"] = own_part(projection, holding, language)
        if match.status is Status.LOBBY:
            view["panel"] = self._lobby.panel(match, language)
        elif shown := panels.panel_of(projection, self._player_id, language):
            view["panel"] = shown
        self._page.learn_words(match.rules.deck, language)
        self._page.show(view, self._venue.public_tables.text(self._running, language, self._log))
        self._log, self._is_new = match.game.log if match.game else "", False

    def _show_reaction(self, reacted: Reacted) -> None:
        self._page.connection.send({"type": "reaction", "seat": reacted.seat, "sign": reacted.sign})
