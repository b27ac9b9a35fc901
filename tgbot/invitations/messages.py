"""Keeps each invitation's inline message in step with its table."""

from collections.abc import Iterable
from functools import partial

from ladder import posts
from ladder.invitations import messages
from ladder.invitations.messages import MessageView
from ladder.matches.views import FriendlyTableChanged
from tgbot.delivery.jobs import Address, Priority
from tgbot.invitations.message_screens import message_screen
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll

_KEY = "invitation/"


class InvitationMessages:
    """Every worker hears of a change, and the one that has the message's chat draws it."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        events, tasks = services.events, services.tasks
        events.on(FriendlyTableChanged, lambda table: tasks.spawn(self._follow(table.match_id)))
        events.on(RedrawAll, lambda _: self._redraw())

    async def _follow(self, match_id: int) -> None:
        self._show(await self._store.read(messages.showing, match_id))

    async def _redraw(self) -> None:
        on_screen = await self._store.read(posts.ids_after, _KEY)
        self._show(await self._store.read(messages.to_redraw, on_screen))

    def _show(self, views: Iterable[MessageView]) -> None:
        services = self._services
        for view in (each for each in views if services.share.has(each.post.chat_id)):
            key, to = f"{_KEY}{view.id}", Address(view.post.chat_id, is_inline=True)
            if key not in services.live:
                services.live.adopt(key, view.post)
            draw = partial(message_screen, view, services.links, services.table_links)
            services.live.show(key, to, draw, priority=Priority.MESSAGE, last=view.table.is_over)
