"""What a Telegram client hands to a Mini App when it opens one."""

import hmac
import json
from urllib.parse import quote, urlencode

from tgbot.sandbox.model import User
from tgbot.sandbox.wire import user_json
from tgbot.sandbox.world import World

VERSION = "8.0"


def launch_data(world: World, user: User, start: str = "") -> str:
    """Signed as Telegram signs it, with a key that is made from the bot's token."""
    who = {key: value for key, value in user_json(user).items() if key != "is_bot"}
    if user.started and user.private.has(world.bot):
        who["allows_write_to_pm"] = True
    fields = {"user": json.dumps(who, separators=(",", ":")), "auth_date": str(int(world.now()))}
    if start:
        fields["start_param"] = start
    signed = "\n".join(f"{key}={fields[key]}" for key in sorted(fields))
    key = hmac.digest(b"WebAppData", world.token.encode(), "sha256")
    fields["hash"] = hmac.digest(key, signed.encode(), "sha256").hex()
    return urlencode(fields, quote_via=quote)


def launch_url(world: World, user: User, page: str, start: str = "") -> str:
    """`start` is that of a `startapp` link. The host adds its theme to the fragment."""
    launch = {
        "tgWebAppData": launch_data(world, user, start),
        "tgWebAppVersion": VERSION,
        "tgWebAppPlatform": "web",
    }
    if world.inline_mode:
        launch["tgWebAppBotInline"] = "1"
    query = f"?tgWebAppStartParam={start}" if start else ""
    return f"{page}{query}#{urlencode(launch, quote_via=quote)}"
