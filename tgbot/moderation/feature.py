from ladder.moderation import acts
from tgbot.delivery.jobs import Priority
from tgbot.moderation.kicking import Kicking
from tgbot.moderation.wording import announcement
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services


class Moderation:
    def __init__(self, services: Services) -> None:
        self._services = services

    def register(self, routes: Routes) -> None:
        routes.notice(acts.ANNOUNCEMENT, announcement, Priority.MESSAGE)
        Kicking(self._services).register(routes)
