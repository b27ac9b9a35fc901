"""Which table a command means when it is sent as a reply."""

from tgbot.delivery.buttons import decode
from tgbot.delivery.live import LiveScreens
from tgbot.routing.interactions import Command
from tgbot.table.showing.chat_table import board_key, private_panel_key


def is_reply(command: Command) -> bool:
    return command.replied_to is not None or command.message.external_reply is not None


def quotes(command: Command, match_id: int, live: LiveScreens) -> bool:
    """A board that has just been posted anew is still known by its buttons."""
    if (message := command.replied_to) is None:
        return False
    viewer = None if command.group else command.person
    post = live.post(private_panel_key(match_id, viewer.id) if viewer else board_key(match_id))
    rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
    actions = (decode(str(button.callback_data)) for row in rows for button in row)
    return (post is not None and post.message_id == message.message_id) or any(
        getattr(action, "match", None) == match_id for action in actions
    )
