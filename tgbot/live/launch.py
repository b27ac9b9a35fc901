"""Telegram's signed launch data, which says who has opened the page."""

import hmac
import json
from dataclasses import dataclass
from urllib.parse import parse_qsl

from telegram import User


@dataclass(frozen=True)
class Launch:
    user: User
    signed_at: int
    """In Unix seconds."""
    allows_messages: bool
    """Whether the bot may write to them in private."""


def verify(data: str, token: str) -> Launch | None:
    """None unless Telegram has signed exactly this for our bot."""
    try:
        pairs = parse_qsl(data, keep_blank_values=True, strict_parsing=True)
        signed = "\n".join(f"{key}={value}" for key, value in sorted(pairs) if key != "hash")
        secret = hmac.digest(b"WebAppData", token.encode(), "sha256")
        expected = hmac.digest(secret, signed.encode(), "sha256").hex()
        fields = dict(pairs)
        if not hmac.compare_digest(fields["hash"].encode(), expected.encode()):
            return None
        who = json.loads(fields["user"])
        user = User(
            who["id"],
            who["first_name"],
            is_bot=False,
            last_name=who.get("last_name"),
            username=who.get("username"),
            language_code=who.get("language_code"),
        )
        return Launch(user, int(fields["auth_date"]), bool(who.get("allows_write_to_pm")))
    except (KeyError, ValueError):
        return None
