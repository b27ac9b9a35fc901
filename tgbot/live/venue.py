from tgbot.live.table.public import PublicTables
from tgbot.live.table.reactions import Reactions
from tgbot.matches.running_matches import RunningMatches
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services


class Venue:
    """What all the pages at one worker share."""

    def __init__(self, services: Services, matches: RunningMatches, routes: Routes) -> None:
        self.services = services
        self.matches = matches
        self.routes = routes
        self.reactions = Reactions(services)
        self.public_tables = PublicTables()
