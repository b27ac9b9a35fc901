from dataclasses import dataclass

from ladder.due import Deadlines
from tgbot.delivery.live import LiveScreens
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.replies import Replies
from tgbot.routing.access import Access
from tgbot.routing.links import Links
from tgbot.routing.people import People
from tgbot.runtime.answer_time import AnswerTime, GiveBack
from tgbot.runtime.clock import Clock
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
    timekeeper: Timekeeper
    store: Store
    share: Share
    people: People
    access: Access
    links: Links
    outbox: Outbox
    live: LiveScreens
    replies: Replies

    def answer_time(self, deadlines: Deadlines, give_back: GiveBack) -> AnswerTime:
        prompts = self.timekeeper.prompts
        return AnswerTime(
            deadlines, give_back, prompts, self.store, self.share, self.clock, self.tasks
        )
