"""The world's things as Bot API objects."""

from tgbot.sandbox.model import Button, Chat, Content, Json, Message, User

ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
)
PERMISSIONS = (
    "can_send_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_photos",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_voice_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)


def present(**fields: object) -> Json:
    """Telegram leaves out what is absent."""
    return {name: value for name, value in fields.items() if value is not None}


def user_json(user: User) -> Json:
    return present(
        id=user.id,
        is_bot=user.is_bot,
        first_name=user.first_name,
        last_name=user.last_name,
        username=user.username,
        language_code=user.language_code,
    )


def chat_json(chat: Chat) -> Json:
    if user := chat.user:
        names = present(last_name=user.last_name, username=user.username)
        return {"id": chat.id, "type": chat.type, "first_name": user.first_name, **names}
    return present(id=chat.id, type=chat.type, title=chat.title, is_forum=chat.is_forum or None)


def member_json(chat: Chat, user: User) -> Json:
    status = chat.status(user)
    member: Json = {"status": status, "user": user_json(user)}
    if chat.is_admin(user):
        member["is_anonymous"] = user.id in chat.anonymous_admins
    if status == "administrator":
        member |= dict.fromkeys(ADMIN_RIGHTS, True) | {"can_be_edited": False}
    if status == "restricted":
        member |= dict.fromkeys(PERMISSIONS, False) | {"is_member": True}
    if status in ("restricted", "kicked"):
        member["until_date"] = 0
    return member


def button_json(button: Button) -> Json:
    return present(
        text=button.label,
        callback_data=button.data,
        url=button.url,
        style=button.style,
        web_app=button.web_app and {"url": button.web_app},
        switch_inline_query=button.query,
    )


def message_json(message: Message, *, with_reply: bool = True) -> Json:
    body: Json = {
        "message_id": message.id,
        "from": user_json(message.sender),
        "chat": chat_json(message.chat),
        "date": int(message.sent_at),
        **_content_json(message.content),
        **message.extra,
    }
    if message.edits:
        body["edit_date"] = int(message.changed_at)
    if message.receiver:
        receiver = user_json(message.receiver)
        body |= {"message_id": 0, "ephemeral_message_id": message.id, "receiver_user": receiver}
    replied = message.reply_to
    if message.thread is not None:
        body |= {"message_thread_id": message.thread, "is_topic_message": True}
        # Whatever is said in a topic counts as a reply to the topic's first message.
        if message.thread != message.key:
            replied = replied or message.chat.topics[message.thread]
    elif replied and message.chat.type == "supergroup":
        # A chain of replies has a thread id too, though nothing can be sent to it.
        body["message_thread_id"] = replied.id
    if replied and with_reply and not replied.receiver:
        body["reply_to_message"] = message_json(replied, with_reply=False)
    return body


def _content_json(content: Content) -> Json:
    body: Json = {}
    if content.text:
        body["caption" if content.has_media else "text"] = content.text
    if content.entities:
        body["caption_entities" if content.has_media else "entities"] = content.entities
    if content.rows:
        rows = [[button_json(button) for button in row] for row in content.rows]
        body["reply_markup"] = {"inline_keyboard": rows}
    if file := content.photo or content.document:
        common = {"file_id": file.id, "file_unique_id": f"u{file.id}", "file_size": len(file.data)}
        if content.photo:
            body["photo"] = [{**common, "width": file.width, "height": file.height}]
        else:
            body["document"] = {**common, "file_name": file.name}
    return body
