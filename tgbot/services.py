from dataclasses import dataclass

from tgbot.clock import Clock
from tgbot.club import Club
from tgbot.delivery.live import LiveScreens
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.replies import Replies
from tgbot.links import Links
from tgbot.routing.access import Access
from tgbot.routing.people import People
from tgbot.settings import Settings
from tgbot.tasks import Tasks
from tgbot.timekeeper import Timekeeper


@dataclass(frozen=True)
class Services:
    """What every feature is built with."""

    settings: Settings
    clock: Clock
    tasks: Tasks
    timekeeper: Timekeeper
    club: Club
    people: People
    access: Access
    links: Links
    outbox: Outbox
    live: LiveScreens
    replies: Replies
