"""The world that a newcomer finds in the browser."""

import time
from collections.abc import Callable
from itertools import chain, count

from tgbot.sandbox.allowances import Allowances
from tgbot.sandbox.people import Telegram
from tgbot.sandbox.quirks import Quirks

CAST = {"Anna": "anna", "Béla": "bela", "Cili": "cili", "Dani": "dani"}
TOPICS = {2: "Cards", 3: "News"}
IDS_PER_SECOND = 10
# Message and update ids must fit in 32 bits. This wraps about every six years.
ID_RANGE = 2_000_000_000


def demo_world(
    now: Callable[[], float] = time.time, *, ephemeral_counted: bool = True, is_forum: bool = False
) -> Telegram:
    """Four friends in a group to which Anna has just added the bot, and a chat of two without it.

    Two of them have a second group, which a challenge's link can bring the bot to.
    The bot's database outlives this world. So users, chats and topics get the same ids in every
    run, while all other ids start from the clock, which runs faster than people use them up.
    """
    first_id = 1 + int(now() * IDS_PER_SECOND) % ID_RANGE
    quirks = Quirks(ephemeral_counted=ephemeral_counted, polls_stretched=True)
    allowances = Allowances(broadcasts_per_second=30)
    telegram = Telegram(now, quirks=quirks, allowances=allowances, first_id=first_id)
    friends = [
        telegram.add_user(name, username=username, started=True) for name, username in CAST.items()
    ]
    group = telegram.add_group("Card night", friends, admins=friends[:1], bot=None)
    if is_forum:
        group.is_forum, group.message_ids = True, chain(TOPICS, count(first_id + max(TOPICS)))
        for name in TOPICS.values():
            telegram.add_topic(group, name, by=friends[0])
    telegram.add_bot(group, by=friends[0])
    telegram.add_pair(*friends[:2])
    telegram.add_group("Next door", friends[2:], admins=friends[2:3], bot=None)
    return telegram
