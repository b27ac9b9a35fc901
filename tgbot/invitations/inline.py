"""Invitations in inline mode: the results of a query, and the taps on the one that was sent."""

from core.variants import VARIANTS
from ladder import groups
from ladder.invitations import messages, seating
from ladder.matches import usual
from ladder.posts import Post
from tgbot.delivery.screens import InlineResult
from tgbot.invitations.actions import Deal, SitDown, StandUp
from tgbot.invitations.message_screens import invitation_result
from tgbot.language import speak
from tgbot.language.variants import variants_meant
from tgbot.routing.interactions import Command, InlineQuery, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.joining.admission import Admission

_LINK = "join"
_PRIVATE_CHATS = ("private", "sender")


class InlineInvitations:
    def __init__(self, services: Services, admission: Admission) -> None:
        self._services = services
        self._store = services.store
        self._admission = admission

    def register(self, routes: Routes) -> None:
        routes.inline(self._results)
        routes.button(SitDown, self._sit_down)
        routes.link(_LINK, self._follow_link)
        routes.button(StandUp, self._stand_up)
        routes.button(Deal, self._deal)

    async def _results(self, query: InlineQuery) -> list[InlineResult]:
        """A query does not say which group it is from, so a bot for listed groups serves none."""
        if self._services.settings.allowed_chats and query.chat_type not in _PRIVATE_CHATS:
            return []
        variants = variants_meant(query.text)
        if not variants:
            own = groups.home_variant(query.language.code)
            if query.person and not query.text:
                own = await self._store.read(usual.variant_of, query.person.id)
            variants = sorted(VARIANTS, key=lambda variant: variant != own)
        return [invitation_result(variant, query.language) for variant in variants]

    async def _sit_down(self, press: Press, action: SitDown) -> None:
        say = press.language.say
        if action.variant not in VARIANTS:
            press.answer(say("This button no longer works."))
            return
        language = speak(action.language).code
        token = await self._store.write(messages.meet, _post(press), action.variant, language)
        if not self._admission.sends_to_private(press, _LINK, token):
            await self._sit(token, press.person.id)
            press.answer(say("You have a seat. Your cards will come in our private chat."))

    async def _follow_link(self, command: Command, token: str) -> None:
        if command.person:
            match_id = await self._sit(token, command.person.id)
            self._admission.welcome(command, command.person, match_id)

    async def _sit(self, token: str, player_id: int) -> int:
        turn_seconds = self._services.settings.turn_seconds
        return await self._store.write(seating.sit, token, player_id, turn_seconds)

    async def _stand_up(self, press: Press, _action: StandUp) -> None:
        await self._store.write(messages.leave, _post(press), press.person.id)
        press.answer(press.language.say("You have left the table."))

    async def _deal(self, press: Press, _action: Deal) -> None:
        await self._store.write(messages.start, _post(press), press.person.id)
        press.answer(press.language.say("The cards are dealt. Yours are in our private chat."))


def _post(press: Press) -> Post:
    assert press.inline, "the router lets an inline action through only from an inline message"
    return press.inline
