"""`Rematch` under the result of a group's game."""

from ladder.matches import next_game, queries
from ladder.matches.models import Kind, Refusal
from ladder.matches.views import MatchView
from ladder.offers import seats
from ladder.refusal import RefusedError
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.joining import RematchAside
from tgbot.table.joining.admission import Admission
from tgbot.table.showing.side_tables import Aside, offer_screen

_LINK = "rematch"


class Rematching:
    def __init__(self, services: Services, admission: Admission, aside: Aside) -> None:
        self._store = services.store
        self._admission = admission
        self._aside = aside

    def register(self, routes: Routes) -> None:
        routes.button(RematchAside, self._at_another_table)
        routes.link(_LINK, self._follow_link)

    async def rematch(self, press: Press, old: MatchView) -> None:
        """Where others have the table by now, the player chooses what to do."""
        try:
            is_aside = await self._store.read(next_game.rematch_is_aside, old)
            await self._sit(press, old, aside=is_aside)
        except RefusedError as refusal:
            if refusal.reason is Refusal.TABLE_IN_USE and old.group:
                await self._offer_another_table(press, old, old.group.id)
            raise

    async def _offer_another_table(self, press: Press, old: MatchView, group_id: int) -> None:
        if taken_id := await self._store.read(queries.table_in, group_id, old.thread_id):
            taken = await self._store.read(queries.view, taken_id)
            if press.is_in_private:
                press.reply(offer_screen(taken, RematchAside(old.id), press.language))
            else:
                wish = press.person.id, old.rules, old.id
                await self._store.write(seats.offer_other_table, taken.id, *wish)
                self._aside.offer(taken)

    async def _at_another_table(self, asker: Press | Command, action: RematchAside) -> None:
        await self._sit(asker, await self._store.read(queries.view, action.match), aside=True)

    async def _follow_link(self, command: Command, value: str) -> None:
        await self._at_another_table(command, RematchAside(number_in(value)))

    async def _sit(self, asker: Press | Command, old: MatchView, *, aside: bool) -> None:
        if old.kind not in (Kind.GROUP, Kind.CHALLENGE):
            raise RefusedError(Refusal.NOT_SEATED)
        was_seated = asker.person is not None and old.seat_of(asker.person.id) is not None
        person = await self._admission.require_member(asker, old.group, was_seated=was_seated)
        if aside and self._admission.sends_to_private(asker, _LINK, old.id):
            return
        match_id = await self._store.write(next_game.rematch, old.id, person.id, aside=aside)
        toast = asker.language.say("You have a seat in the group’s new lobby.")
        self._admission.welcome(asker, person, match_id, toast)
