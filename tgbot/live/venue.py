from enum import Enum

from tgbot.language import phrase
from tgbot.live import limits
from tgbot.live.lookout import Lookout
from tgbot.live.public_table import PublicTables
from tgbot.live.reactions import Reactions
from tgbot.matches.running_matches import RunningMatches
from tgbot.review.reviewer import Reviewer
from tgbot.routing.limits import RateLimit
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services


class PageRefusal(Enum):
    NO_PRIVATE_CHAT = phrase("Open our private chat first, then tap this again.")
    NOT_SERVED = phrase("This bot does not serve this group.")
    NO_REPLAY = phrase("A replay is for a finished game’s players, and for its group.")


class Venue:
    """What all the pages at one worker share."""

    def __init__(
        self, services: Services, matches: RunningMatches, reviewer: Reviewer, routes: Routes
    ) -> None:
        self.services = services
        self.matches = matches
        self.reviewer = reviewer
        self.routes = routes
        self.errand_limit = RateLimit(limits.ERRANDS_PER_MINUTE, services.clock)
        self.lookout = Lookout(services)
        self.reactions = Reactions(services)
        self.public_tables = PublicTables()
        routes.refusals({refusal: refusal.value for refusal in PageRefusal})
