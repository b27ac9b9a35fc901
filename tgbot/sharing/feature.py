"""Anyone can type any query, so each is answered from what is stored of its sender alone."""

from ladder import sharing
from ladder.seasons import table as seasons
from tgbot.delivery.screens import InlineResult
from tgbot.routing.interactions import InlineQuery
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.sharing.screens import Sharer
from tgbot.wording.sharing import Shared


class Sharing:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.inline(self._result, Shared.RESULT)
        routes.inline(self._titles, Shared.TITLE)
        routes.inline(self._puzzles, Shared.PUZZLE)
        routes.inline(self._latest)

    async def _latest(self, query: InlineQuery) -> list[InlineResult]:
        """A group's ending has no button for it, so the bot's bare name offers it."""
        return [] if query.text else [*await self._result(query), *await self._puzzles(query)]

    async def _result(self, query: InlineQuery) -> list[InlineResult]:
        if query.person is None:
            return []
        found = await self._store.read(sharing.result, query.person.id, _id_in(query))
        return [self._sharer(query).result(found)] if found else []

    async def _titles(self, query: InlineQuery) -> list[InlineResult]:
        if query.person is None:
            return []
        read, player_id, sharer = self._store.read, query.person.id, self._sharer(query)
        won = [] if query.text else await read(seasons.months_won, player_id, None)
        titles = await read(sharing.titles, player_id, _id_in(query))
        return [*map(sharer.season, won[: sharing.MOST_TITLES]), *map(sharer.title, titles)]

    async def _puzzles(self, query: InlineQuery) -> list[InlineResult]:
        if query.person is None:
            return []
        now = self._services.clock.now()
        solved = await self._store.read(sharing.solved_puzzles, query.person.id, _id_in(query), now)
        return [self._sharer(query).puzzle(each) for each in solved]

    def _sharer(self, query: InlineQuery) -> Sharer:
        return Sharer(query.name, query.language, self._services.links)


def _id_in(query: InlineQuery) -> int | None:
    return number_in(query.text) if query.text else None
