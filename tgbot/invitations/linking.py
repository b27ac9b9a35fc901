"""Challenge links: making one, and the buttons that its maker and a friend get."""

from ladder.invitations import links, seating
from ladder.invitations.links import LinkView
from ladder.invitations.models import Refusal
from ladder.offers.models import Refusal as OfferRefusal
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.screens import Screen
from tgbot.invitations import actions
from tgbot.invitations import link_screens as screens
from tgbot.language import speak
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services

_LINK = "vs"


class Linking:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.link(_LINK, self._follow_link)
        routes.button(actions.SetLinkLength, self._set_length)
        routes.private_button(actions.AcceptLink, self._accept_link)
        routes.button(actions.WithdrawLink, self._withdraw_link)

    async def make_link(
        self, command: Command, maker: PlayerInfo, variant: str, best_of: int
    ) -> None:
        link = await self._store.write(links.make, maker.id, variant, best_of)
        command.reply(self._link_screen(link, maker))

    async def _follow_link(self, command: Command, token: str) -> None:
        if command.person:
            link = await self._store.read(links.find, token, self._services.clock.now())
            command.reply(self._link_screen(link, command.person))

    def _link_screen(self, link: LinkView, viewer: PlayerInfo) -> Screen:
        language = speak(viewer.language)
        if viewer.id != link.maker.id:
            return screens.friends_link(link, language)
        url = self._services.links.private_chat(_LINK, link.token)
        return screens.own_link(link, url, language)

    async def _set_length(self, press: Press, action: actions.SetLinkLength) -> None:
        person = press.person
        link = await self._store.write(links.set_length, action.token, person.id, action.best_of)
        press.edit(self._link_screen(link, person))

    async def _accept_link(self, press: Press, action: actions.AcceptLink) -> None:
        services = self._services
        link = await self._store.read(links.find, action.token, services.clock.now())
        if link.maker.id == press.person.id:
            raise RefusedError(Refusal.OWN_LINK)
        if link.best_of != action.best_of:
            press.edit(self._link_screen(link, press.person))
            raise RefusedError(OfferRefusal.LENGTH_CHANGED)
        turn_seconds = services.settings.turn_seconds
        await self._store.write(seating.sit, link.token, press.person.id, turn_seconds)
        press.edit(screens.friends_link(link, press.language, is_open=False))
        press.answer(press.language.say("You have a seat."))

    async def _withdraw_link(self, press: Press, action: actions.WithdrawLink) -> None:
        await self._store.write(links.withdraw, action.link, press.person.id)
        cancelled = press.language.say("The link is cancelled.")
        press.answer(cancelled)
        if press.is_in_private:
            press.edit(Screen(cancelled))
