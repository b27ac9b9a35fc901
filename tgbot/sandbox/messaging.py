"""The Bot API's methods that send, edit and delete messages and answer presses."""

from dataclasses import replace

from tgbot.sandbox.content import read_caption, read_keyboard, read_media, read_text
from tgbot.sandbox.errors import bad_request, forbidden, not_found
from tgbot.sandbox.markup import utf16_length
from tgbot.sandbox.model import Chat, Content, Json, Message, User
from tgbot.sandbox.params import Params
from tgbot.sandbox.wire import message_json
from tgbot.sandbox.world import START_LINK, World

EPHEMERAL_WINDOW = 15
DELETE_WINDOW = 48 * 3600
MAX_EPHEMERAL_TEXT = 1024
MAX_ANSWER = 200


def send_message(world: World, params: Params) -> Json:
    return _send(world, params, read_text(world, params))


def send_photo(world: World, params: Params) -> Json:
    return _send(world, params, read_media(world, params, "photo", "photo"))


def send_document(world: World, params: Params) -> Json:
    return _send(world, params, read_media(world, params, "document", "document"))


def edit_message_text(world: World, params: Params) -> Json | bool:
    if "inline_message_id" in params:
        _edit_text(world, params, _inline_message(world, params))
        return True
    return _edit_text(world, params, _own_message(world, params))


def edit_message_caption(world: World, params: Params) -> Json:
    message = _own_message(world, params)
    if not message.content.has_media:
        raise bad_request("there is no caption in the message to edit")
    content = replace(read_caption(world, params), photo=message.photo, document=message.document)
    return _edit(world, params, message, content)


def edit_message_media(world: World, params: Params) -> Json:
    message, media = _own_message(world, params), params.object("media")
    if media.text("type") not in ("photo", "document"):
        raise bad_request("can't parse InputMedia: the sandbox knows photos and documents")
    return _edit(world, params, message, read_media(world, media, media.text("type"), "media"))


def edit_message_reply_markup(world: World, params: Params) -> Json:
    message = _own_message(world, params)
    return _edit(world, params, message, message.content)


def delete_message(world: World, params: Params) -> bool:
    _refuse_dead_ids(world, params, "delete")
    chat = world.reachable_chat(params.integer("chat_id"))
    message = _public_message(chat, params.integer("message_id"))
    if message is None:
        raise bad_request("message to delete not found")
    entitled = message.sender is world.bot or chat.user or chat.is_admin(world.bot)
    if not entitled or world.now() - message.sent_at >= DELETE_WINDOW:
        raise bad_request("message can't be deleted")
    world.delete(message, by_bot=True)
    return True


def edit_ephemeral_message_text(world: World, params: Params) -> bool:
    _edit_text(world, params, _editable_ephemeral_message(world, params))
    return True


def edit_ephemeral_message_reply_markup(world: World, params: Params) -> bool:
    message = _editable_ephemeral_message(world, params)
    _edit(world, params, message, message.content)
    return True


def delete_ephemeral_message(world: World, params: Params) -> bool:
    world.delete(_ephemeral_message(world, params, "delete"))
    return True


def answer_callback_query(world: World, params: Params) -> bool:
    press, now = world.presses.get(params.text("callback_query_id")), world.now()
    if (
        press is None
        or press.answered_at is not None
        or now - press.pressed_at > world.quirks.answer_seconds
    ):
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    text, url = params.text("text"), params.text("url")
    if utf16_length(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url and not START_LINK.fullmatch(url):
        raise bad_request("URL_INVALID")
    press.answered_at, press.toast, press.url = now, text, url or None
    press.alert = params.flag("show_alert")
    for watcher in world.on_answer:
        watcher(press)
    return True


def _send(world: World, params: Params, content: Content) -> Json:
    chat = _writable_chat(world, params)
    content = replace(content, rows=read_keyboard(params))
    receiver = _receiver(world, chat, params.object("ephemeral_message_parameters"))
    reply_to = _replied_message(chat, params)
    thread = params.integer("message_thread_id", 0) or (reply_to.thread if reply_to else None)
    if thread is not None and thread not in chat.topics:
        raise bad_request("message thread not found")
    if thread in chat.closed_topics:
        raise bad_request("TOPIC_CLOSED")
    _admit(world, chat, content, receiver, is_send=True)
    sent = world.post(chat, world.bot, content, thread=thread, reply_to=reply_to, receiver=receiver)
    sent.is_silent = params.flag("disable_notification")
    return message_json(sent)


def _edit_text(world: World, params: Params, message: Message) -> Json:
    if message.content.has_media:
        raise bad_request("there is no text in the message to edit")
    return _edit(world, params, message, read_text(world, params))


def _edit(world: World, params: Params, message: Message, content: Content) -> Json:
    content = replace(content, rows=read_keyboard(params))
    # An edit that changes nothing still uses up the allowance.
    _admit(world, message.chat, content, message.receiver, is_send=False)
    if content == message.content:
        raise bad_request(
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message"
        )
    if not (message.receiver and world.quirks.ephemeral_edits_lost):
        world.rewrite(message, content)
    return message_json(message)


def _admit(
    world: World, chat: Chat, content: Content, receiver: User | None, *, is_send: bool
) -> None:
    if not chat.user and any(button.web_app for button in content.buttons):
        raise bad_request("BUTTON_TYPE_INVALID")
    if content.photo and not chat.photos_allowed and not chat.is_admin(world.bot):
        raise bad_request("not enough rights to send photos to the chat")
    if receiver and utf16_length(content.text) > MAX_EPHEMERAL_TEXT:
        raise bad_request("message is too long")
    if not receiver or world.quirks.ephemeral_counted:
        world.meter.charge(chat, world.allowances, world.now(), is_send=is_send)


def _writable_chat(world: World, params: Params) -> Chat:
    chat = world.reachable_chat(params.integer("chat_id"))
    if chat.user and chat.user.deactivated:
        raise forbidden("user is deactivated")
    if chat.user and not chat.has(world.bot):
        raise forbidden("bot was blocked by the user")
    if chat.user and not chat.user.started:
        raise forbidden("bot can't initiate conversation with a user")
    if chat.status(world.bot) == "restricted":
        raise bad_request("not enough rights to send text messages to the chat")
    return chat


def _receiver(world: World, chat: Chat, ephemeral: Params) -> User | None:
    """Who alone will see the message. None, and no error, if the parameters are not understood."""
    if "receiver_user_id" not in ephemeral or world.quirks.ephemeral == "ignored":
        return None
    if chat.user or world.quirks.ephemeral == "refused":
        raise bad_request("ephemeral messages are not available in the chat")
    receiver = world.users.get(ephemeral.integer("receiver_user_id"))
    if receiver is None or not chat.has(receiver):
        raise bad_request("USER_NOT_PARTICIPANT")
    press = world.presses.get(ephemeral.text("callback_query_id"))
    prompted = (
        press is not None
        and press.user is receiver
        and press.message.chat is chat
        and world.now() - press.pressed_at <= EPHEMERAL_WINDOW
    )
    if not prompted and not chat.is_admin(world.bot):
        raise bad_request("BOT_NOT_ADMIN")
    return receiver


def _replied_message(chat: Chat, params: Params) -> Message | None:
    reply = params.object("reply_parameters")
    number = reply.integer("message_id", 0) or params.integer("reply_to_message_id", 0)
    message = _public_message(chat, number)
    optional = any(source.flag("allow_sending_without_reply") for source in (reply, params))
    if number and not message and not optional:
        raise bad_request("message to be replied not found")
    return message


def _public_message(chat: Chat, number: int) -> Message | None:
    return chat.messages.get(number) if number > 0 else None


def _refuse_dead_ids(world: World, params: Params, verb: str) -> None:
    """The messages of an upgraded group are gone, and this error does not say where it went."""
    chat = world.chats.get(params.integer("chat_id"))
    if chat and chat.migrated_to:
        raise bad_request(f"message to {verb} not found")


def _own_message(world: World, params: Params) -> Message:
    _refuse_dead_ids(world, params, "edit")
    chat, number = _writable_chat(world, params), params.integer("message_id")
    message = _public_message(chat, number)
    if message is None:
        deleted_at = chat.deleted_unseen.get(number)
        if (
            deleted_at is not None
            and world.now() - deleted_at < world.quirks.deleted_cached_seconds
        ):
            raise bad_request("MESSAGE_ID_INVALID")
        raise bad_request("message to edit not found")
    if message.sender is not world.bot:
        raise bad_request("message can't be edited")
    return message


def _inline_message(world: World, params: Params) -> Message:
    message = world.inline_messages.get(params.text("inline_message_id"))
    if message is None or message.deleted:
        raise bad_request("MESSAGE_ID_INVALID")
    if any(button.web_app for row in read_keyboard(params) for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")
    return message


def _ephemeral_message(world: World, params: Params, verb: str) -> Message:
    if world.quirks.ephemeral == "ignored":
        raise not_found()
    _refuse_dead_ids(world, params, verb)
    chat = _writable_chat(world, params)
    message = chat.messages.get(-params.integer("ephemeral_message_id"))
    receiver_id = params.integer("receiver_user_id")
    if not message or not message.receiver or message.receiver.id != receiver_id:
        raise bad_request(f"message to {verb} not found")
    if not chat.has(message.receiver):
        raise bad_request("USER_NOT_PARTICIPANT")
    return message


def _editable_ephemeral_message(world: World, params: Params) -> Message:
    message = _ephemeral_message(world, params, "edit")
    seconds = 0 if world.quirks.ephemeral == "refused" else world.quirks.ephemeral_edit_seconds
    if seconds is not None and world.now() - message.sent_at >= seconds:
        raise bad_request("message can't be edited")
    return message
