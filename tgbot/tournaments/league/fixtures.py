"""`Ready to play`, under a fixture in the group, in private or on a page."""

from ladder.offers import fixtures
from ladder.tournaments.league.models import Refusal
from tgbot.language import phrase
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.fixtures import PlayFixture
from tgbot.tournaments.actions import SHOW_LINK

_REFUSALS = {
    Refusal.NO_FIXTURE: phrase("You have nothing more to play in this round."),
    Refusal.ROUND_CLOSED: phrase("That round has closed. /table shows your present fixture."),
    Refusal.ENOUGH_FOR_TODAY: phrase(
        "You have made today’s {n} offers. Try tomorrow, or ask your opponent to tap Ready to play."
    ),
}


class Fixtures:
    def __init__(self, services: Services) -> None:
        self._services = services

    def register(self, routes: Routes) -> None:
        routes.button(PlayFixture, self._offer)
        routes.refusals(_REFUSALS)

    async def _offer(self, press: Press, action: PlayFixture) -> None:
        services, say = self._services, press.language.say
        if not press.person.reachable:  # their cards could not reach them
            press.answer(url=services.links.private_chat(SHOW_LINK, action.tournament))
            return
        offer = await services.store.write(
            fixtures.offer, action.tournament, action.round, press.person.id
        )
        if offer.outcome and not press.is_in_private:
            press.answer(say("You have a seat. Your cards will come in our private chat."))
        elif not press.is_in_private:
            press.answer(say("I am asking your opponent. Your offer is in our private chat."))
