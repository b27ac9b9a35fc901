"""Where a table's messages are in its group, whether or not its game is played there."""

from ladder.matches.views import MatchView
from tgbot.delivery.outbox import Address

OFFER_KEY = "offer/"


def address_in_group(match: MatchView) -> Address | None:
    """Where its lobby and its result are posted."""
    if (match.has_board or match.is_aside) and match.group and match.group.chat_id:
        return Address(match.group.chat_id, match.thread_id)
    return None


def offer_key(match_id: int) -> str:
    """The key of the message that offers another table while this one is taken."""
    return f"{OFFER_KEY}{match_id}"
