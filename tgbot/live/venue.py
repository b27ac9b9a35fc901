from enum import Enum

from tgbot.language import phrase
from tgbot.live.public_table import PublicTables
from tgbot.live.reactions import Reactions
from tgbot.matches.running_matches import RunningMatches
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services


class PageRefusal(Enum):
    NO_PRIVATE_CHAT = phrase("Open our private chat first, then tap this again.")


class Venue:
    """What all the pages at one worker share."""

    def __init__(self, services: Services, matches: RunningMatches, routes: Routes) -> None:
        self.services = services
        self.matches = matches
        self.routes = routes
        self.reactions = Reactions(services)
        self.public_tables = PublicTables()
        routes.refusals({refusal: refusal.value for refusal in PageRefusal})
