"""Checks before a timeout that Telegram answers, since a hung connection is slow to show."""

from datetime import timedelta

from tgbot.delivery.messenger import Messenger
from tgbot.delivery.outbox import Outbox
from tgbot.runtime.clock import NOTICEABLE_SECONDS

# After this long the poller or the webhook's check has reported the outage.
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
