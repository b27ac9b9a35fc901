"""A host unseats somebody, or closes the lobby to newcomers."""

from ladder.matches import lobby
from ladder.moderation import kicks
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.hosting import LockLobby, Unseat


class Hosting:
    def __init__(self, services: Services) -> None:
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(Unseat, self._unseat)
        routes.button(LockLobby, self._lock)

    async def _unseat(self, press: Press, action: Unseat) -> None:
        await self._store.write(kicks.unseat, action.match, press.person.id, action.player)

    async def _lock(self, press: Press, action: LockLobby) -> None:
        await self._store.write(lobby.lock, action.match, press.person.id, locked=action.locked)
