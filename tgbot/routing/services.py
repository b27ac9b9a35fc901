from dataclasses import dataclass

from tgbot.delivery.live import LiveScreens
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.replies import Replies
from tgbot.routing.access import Access
from tgbot.routing.links import Links
from tgbot.routing.people import People
from tgbot.routing.table_links import TableLinks
from tgbot.runtime.clock import Clock
from tgbot.runtime.events import Events
from tgbot.runtime.outages import Outages
from tgbot.runtime.settings import Settings
from tgbot.runtime.share import Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks
from tgbot.runtime.timekeeper import Timekeeper


@dataclass(frozen=True)
class Services:
    """What every feature is built with."""

    settings: Settings
    clock: Clock
    tasks: Tasks
    events: Events
    outages: Outages
    timekeeper: Timekeeper
    store: Store
    share: Share
    people: People
    access: Access
    links: Links
    table_links: TableLinks
    outbox: Outbox
    live: LiveScreens
    replies: Replies
