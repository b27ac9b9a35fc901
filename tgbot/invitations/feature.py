"""Invitations as one feature of the bot."""

from ladder.invitations import seating
from ladder.invitations.models import Refusal
from tgbot.delivery.jobs import Priority
from tgbot.invitations import link_screens
from tgbot.invitations.inline import InlineInvitations
from tgbot.invitations.linking import Linking
from tgbot.invitations.messages import InvitationMessages
from tgbot.language import phrase
from tgbot.routing.interactions import Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.joining import SitAgain
from tgbot.table.joining.admission import Admission

_REFUSALS = {
    Refusal.CLOSED: phrase("That link no longer works. /challenge makes a new one."),
    Refusal.OWN_LINK: phrase("You cannot challenge yourself."),
    Refusal.NOT_THE_MAKER: phrase("Only the challenger can change that."),
}


class Invitations:
    def __init__(self, services: Services, admission: Admission) -> None:
        self._services = services
        self._admission = admission
        self.linking = Linking(services)
        InvitationMessages(services)

    def register(self, routes: Routes) -> None:
        self.linking.register(routes)
        InlineInvitations(self._services, self._admission).register(routes)
        routes.button(SitAgain, self._sit_again)
        routes.refusals(_REFUSALS)
        routes.notice(seating.ACCEPTED, link_screens.link_accepted, Priority.MESSAGE)
        routes.notice(seating.REOPENED, link_screens.table_reopened, Priority.MESSAGE)

    async def _sit_again(self, press: Press, action: SitAgain) -> None:
        await self._services.store.write(seating.sit_again, action.match, press.person.id)
        press.answer(press.language.say("You have a seat."))
