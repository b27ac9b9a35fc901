"""A warning under a lobby, for as long as someone in it has another timed game."""

from functools import partial

from ladder import posts
from ladder.movements import WhereaboutsChanged
from ladder.ranked import clashes
from ladder.ranked.clashes import LobbyClash
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import speak
from tgbot.language.text import join, mention, told_apart
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll

_KEY = "clash/"
_SECONDS_BETWEEN_LOOKS = 1


class LobbyWarnings:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._shown: dict[int, LobbyClash | None] = {}
        self._is_resting = self._is_stale = False

    def register(self, routes: Routes) -> None:
        self._services.events.on(WhereaboutsChanged, lambda _: self._look_soon())
        self._services.events.on(RedrawAll, lambda _: self._redraw())

    async def _redraw(self) -> None:
        self._shown = dict.fromkeys(await self._services.store.read(posts.ids_after, _KEY))
        await self._look()

    def _look_soon(self) -> None:
        self._is_stale = True
        if not self._is_resting:
            self._is_resting, self._is_stale = True, False
            self._services.tasks.spawn(self._look_and_rest())

    async def _look_and_rest(self) -> None:
        try:
            await self._look()
        finally:
            self._services.clock.call_later(_SECONDS_BETWEEN_LOOKS, self._end_rest)

    def _end_rest(self) -> None:
        self._is_resting = False
        if self._is_stale:
            self._look_soon()

    async def _look(self) -> None:
        services, live = self._services, self._services.live
        found = await services.store.read(clashes.at_lobbies, services.clock.now())
        for match_id in self._shown.keys() - found.keys():
            live.remove(f"{_KEY}{match_id}")
        for match_id, clash in found.items():
            before = self._shown.get(match_id)
            if clash != before and clash.group.chat_id:
                live.show(
                    f"{_KEY}{match_id}",
                    Address(clash.group.chat_id, clash.thread_id),
                    partial(_warning, clash),
                    priority=Priority.MESSAGE,
                    # A mention that an edit adds makes no sound.
                    again=before is not None and len(clash.busy) > len(before.busy),
                )
        self._shown = dict(found)


def _warning(clash: LobbyClash) -> Screen:
    language = speak(clash.group.language)
    names = told_apart([language.name(person.name) for person in clash.busy])
    called = [
        mention(name, person.telegram_id) if person.telegram_id else name
        for name, person in zip(names, clash.busy, strict=True)
    ]
    text = language.say(
        "Already in another timed game or a tournament: {names}. If this table starts, both "
        "clocks run at once. Wait, or leave this lobby.",
        names=join(", ", called),
    )
    return Screen(join(" ", ["⚠️", text]), is_invitation=True)
