from tgbot.routing.routes import Routes
from tgbot.routing.services import Services


class Puzzles:
    def __init__(self, services: Services) -> None:
        self._services = services

    def register(self, routes: Routes) -> None:
        pass
