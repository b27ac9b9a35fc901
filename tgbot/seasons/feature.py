from functools import partial

from ladder import groups
from ladder.seasons import closing, feats
from ladder.seasons.models import DEADLINES
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.seasons.actions import AnnounceSeasons
from tgbot.seasons.closing import closing_screen
from tgbot.seasons.dates import SeasonDates


class Seasons:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.notice(closing.CLOSED, partial(closing_screen, self._services.links))
        routes.button(AnnounceSeasons, self._announce)
        SeasonDates(self._services).register(routes)
        self._services.timekeeper.on_deadline(DEADLINES, self._close)

    async def _close(self, season_id: int) -> None:
        """All groups of a zone close at one moment, so moves go between any two games read."""
        store = self._store
        match_ids = await store.read_when_idle(feats.matches_of, season_id)
        deeds = [await store.read_when_idle(feats.deeds_in, each) for each in match_ids]
        await store.write_when_idle(closing.close, season_id, deeds, self._services.access.serves)

    async def _announce(self, press: Press, action: AnnounceSeasons) -> None:
        say = press.language.say
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        if not group or not await self._services.access.is_admin(group, press.person):
            press.answer(say("Only a group’s admins can change this."))
            return
        await self._store.write(closing.set_quiet, group.id, quiet=not action.wanted)
        if action.wanted:
            press.answer(say("I will announce each season’s winners here."))
        else:
            told = say("Seasons will close without a message. “/top season” can bring it back.")
            press.answer(told, alert=True)
