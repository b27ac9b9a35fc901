"""A connection that hangs, and does not fail, goes unnoticed for longer than a short clock."""

from datetime import timedelta

from tgbot.delivery.messenger import Messenger
from tgbot.delivery.outbox import Outbox
from tgbot.runtime.clock import NOTICEABLE_SECONDS

# By then the poller or the webhook's check has reported the outage.
_LONGEST_UNNOTICED_SECONDS = 25


class Reach:
    def __init__(self, outbox: Outbox, messenger: Messenger) -> None:
        self._outbox = outbox
        self._messenger = messenger

    async def silent_for(self) -> timedelta | None:
        """For how long Telegram may have been out of reach; None if it answers."""
        quiet = self._outbox.seconds_since_success
        if quiet <= NOTICEABLE_SECONDS or await self._messenger.is_in_reach():
            return None
        return timedelta(seconds=min(quiet, _LONGEST_UNNOTICED_SECONDS))
