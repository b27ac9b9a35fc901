"""What is not known about Telegram, so that a test can have it either way."""

from dataclasses import dataclass
from typing import Literal


@dataclass(slots=True)
class Quirks:
    """Every field may be changed while the bot runs."""

    # "ignored" is an older server: it posts in public and lacks the ephemeral methods.
    ephemeral: Literal["honoured", "ignored", "refused"] = "honoured"
    # Whether ephemeral sends and edits use up the group's allowance.
    ephemeral_counted: bool = True
    # How long after its sending an ephemeral message can be edited: 0 never, None for ever.
    ephemeral_edit_seconds: float | None = None
    # Ephemeral sends succeed, but nobody sees them.
    ephemeral_lost: bool = False
    # Ephemeral edits succeed, but their receiver goes on seeing the old message.
    ephemeral_edits_lost: bool = False
    ephemeral_press_lacks: Literal["message", "chat"] | None = None
    # The id of a deleted ephemeral message goes to the next one in that chat.
    ephemeral_ids_reused: bool = False
    # As if another bot had posted last: in a group only /command@bot arrives.
    bare_commands_lost: bool = False
    # How long an edit of a message that a user deleted gets MESSAGE_ID_INVALID, not "not found".
    deleted_cached_seconds: float = 3600
    # A short poll that repeats the last one's offset within 3 s waits up to 3 s for an update.
    polls_stretched: bool = False
    # How long a call takes that uploads a file.
    upload_seconds: float = 0
    # A failed post to the webhook is tried again after 2, 4, 8… s of the world's time, as on
    # Telegram, and not within a real second.
    webhook_backs_off: bool = False
    # False is a server older than Bot API 10.5, which lacks setMySettings.
    has_settings: bool = True
    # How long a press can be answered.
    answer_seconds: float = 15
    # Whether a chat's minute starts on the full minute, or with each call.
    window: Literal["sliding", "fixed"] = "sliding"
    # Besides its minute, a chat has five calls in five seconds.
    bursts_capped: bool = True
    # A 429 names a wait that is up to a second too short.
    retry_after_short: bool = True
    # Waits up to this long show as a slow call and not as a 429. Telegram's server sits out 8 s.
    held_back_seconds: float = 0
