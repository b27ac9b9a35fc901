"""Looks at the updates that wait for the bot, and leaves every one of them for it."""

from collections.abc import Callable
from typing import Any

from telegram import Bot

from tgbot.runtime.clock import Clock

_LOOK_SECONDS = 0.5
_MOST_VISIBLE = 100


class InconclusiveError(Exception):
    """The trial could not be carried through."""


async def wait_for_update(
    bot: Bot, clock: Clock, is_wanted: Callable[[Any], bool], seconds: float
) -> Any:
    """None if it has not come in time. A look without an offset confirms nothing."""
    # By the clock and not by a count of looks, since the server stretches hasty polls.
    deadline = clock.seconds() + seconds
    while clock.seconds() < deadline:
        updates = await bot.do_api_request("getUpdates")
        if found := next(filter(is_wanted, updates), None):
            return found
        if len(updates) >= _MOST_VISIBLE:
            raise InconclusiveError(
                "too many messages wait for the bot. Run it until it has answered them, "
                "stop it, and try again."
            )
        await clock.sleep(_LOOK_SECONDS)
    return None


async def wait_until_unattended(bot: Bot, clock: Clock, seconds: float) -> bool:
    """Whether updates are left waiting, which shows that no bot elsewhere is fetching them.

    Only the count is asked for: a look at the updates would cut such a bot's poll short.
    """
    deadline, looks_in_a_row = clock.seconds() + seconds, 0
    while clock.seconds() < deadline:
        is_waiting = (await bot.get_webhook_info()).pending_update_count
        looks_in_a_row = looks_in_a_row + 1 if is_waiting else 0
        if looks_in_a_row == 3:
            return True
        await clock.sleep(2 * _LOOK_SECONDS)
    return False
