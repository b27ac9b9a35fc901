"""Signing up for every tournament of a schedule, and asking to hear of public ones."""

from ladder.tournaments import followers, regulars, views
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.tournaments import actions
from tgbot.tournaments.announcement import own_announcement
from tgbot.tournaments.permits import admitted, require_member


class Subscribing:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(actions.EveryTime, self._every_time)
        routes.button(actions.StopEveryTime, self._stop_every_time)
        routes.button(actions.StopInvitations, self._stop_invitations)

    async def _every_time(self, press: Press, action: actions.EveryTime) -> None:
        series = await self._store.read(views.of_series, action.series)
        await require_member(self._services.access, series.group, press.person, press.to)
        coming = await self._store.write(regulars.join, series.id, press.person.id)
        if press.is_in_private:
            await self._show(press, coming, in_place=action.in_place)
        else:  # it also lets the bot write to them
            press.answer(url=self._services.links.private_chat(actions.SHOW_LINK, coming))

    async def _stop_every_time(self, press: Press, action: actions.StopEveryTime) -> None:
        coming = await self._store.write(regulars.leave, action.series, press.person.id)
        press.answer(
            press.language.say(
                "I will not sign you up again. A sign-up that you already have stays until you "
                "withdraw."
            ),
            alert=not action.in_place,
        )
        if coming and action.in_place and press.is_in_private:
            await self._show(press, coming, in_place=True)

    async def _stop_invitations(self, press: Press, _action: actions.StopInvitations) -> None:
        await self._store.write(followers.choose, press.person.id, wanted=False)
        press.answer(press.language.say("I will not tell you of public tournaments any more."))

    async def _show(self, press: Press, tournament_id: int, *, in_place: bool) -> None:
        tournament = await admitted(self._services, tournament_id, press.person, press.to)
        screen = own_announcement(tournament, press.person.id, press.language)
        (press.edit if in_place else press.reply)(screen)
