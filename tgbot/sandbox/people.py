"""What Telegram's users can do. An action that no real client allows raises ValueError."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from tgbot.sandbox.anywhere import InlineUsers
from tgbot.sandbox.launch import launch_url
from tgbot.sandbox.markup import typed_entities
from tgbot.sandbox.model import Button, Chat, Content, Json, Message, Press, User
from tgbot.sandbox.updates import PRESS_LIFETIME
from tgbot.sandbox.wire import chat_json, message_json, user_json
from tgbot.sandbox.world import APP_LINK, BOT_USERNAME, GROUP_LINK, START_LINK

# Ids are beyond 32 bits, as real ones are, and depend only on the order of creation.
USER_IDS = 5_000_000_000
GROUP_IDS = -4_000_000_000
SUPERGROUP_IDS = -1_002_000_000_000

Disguise = Literal["anonymous admin", "channel", "linked channel"]
STAND_INS: dict[Disguise, User] = {
    "anonymous admin": User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True),
    "channel": User(136817688, "Channel", username="Channel_Bot", is_bot=True),
    "linked channel": User(777000, "Telegram"),
}
CHANNEL = {"id": -1_001_000_000_001, "type": "channel", "title": "A channel"}


class Telegram(InlineUsers):
    def add_user(
        self,
        first_name: str,
        *,
        last_name: str | None = None,
        username: str | None = None,
        language_code: str | None = "en",
        started: bool = False,
    ) -> User:
        """The bot cannot write to a user until they have `started` it or written to it."""
        user_id = USER_IDS + len(self.users)
        user = User(user_id, first_name, last_name, username, language_code, started=started)
        user.private = Chat(user_id, "private", self.shared_message_ids, user=user)
        user.private.statuses = {user_id: "member", self.bot.id: "member"}
        self.users[user_id] = user
        self.chats[user_id] = user.private
        return user

    def rename(self, user: User, first_name: str, last_name: str | None = None) -> None:
        user.first_name, user.last_name = first_name, last_name

    def block_bot(self, user: User) -> None:
        self.set_status(user.private, self.bot, "kicked", by=user)

    def unblock_bot(self, user: User) -> None:
        self.set_status(user.private, self.bot, "member", by=user)

    def restart_app(self, user: User) -> None:
        """The user's ephemeral messages vanish, while the bot's edits of them still succeed."""
        for chat in self.chats.values():
            for message in chat.messages.values():
                if message.receiver is user:
                    message.lost = True
                    self._changed(message)

    def add_group(
        self,
        title: str,
        members: Iterable[User] = (),
        *,
        admins: Iterable[User] = (),
        kind: Literal["group", "supergroup", "forum"] = "supergroup",
        bot: Literal["member", "administrator"] | None = "member",
    ) -> Chat:
        """The first admin owns it. The bot is in it unannounced; see `add_bot` for the rest."""
        basic = kind == "group"
        chat_id = (GROUP_IDS if basic else SUPERGROUP_IDS) - len(self.chats)
        # Id 1 is a supergroup's creation, and so no topic ever has it.
        message_ids = self.shared_message_ids if basic else count(self.first_id + 1)
        group = Chat(chat_id, "group" if basic else "supergroup", message_ids, title)
        group.is_forum = kind == "forum"
        group.statuses = {member.id: "member" for member in members}
        for rank, admin in enumerate(admins):
            group.statuses[admin.id] = "administrator" if rank else "creator"
        if bot:
            group.statuses[self.bot.id] = bot
        self.chats[chat_id] = group
        return group

    def add_bot(self, group: Chat, *, by: User, admin: bool = False) -> None:
        """Add the bot; if it is there already, promote, demote or unmute it."""
        arrives = not group.has(self.bot)
        self.set_status(group, self.bot, "administrator" if admin else "member", by=by)
        if arrives:
            self._announce(group, by, {"new_chat_members": [user_json(self.bot)]})

    def mute_bot(self, group: Chat, *, by: User) -> None:
        self.set_status(group, self.bot, "restricted", by=by)

    def remove_bot(self, group: Chat, *, by: User) -> None:
        self.ban(self.bot, group, by=by)

    def forbid_photos(self, group: Chat) -> None:
        group.photos_allowed = False

    def hide_members(self, group: Chat) -> None:
        """From now on the bot can look a member up only if it is an admin."""
        group.members_hidden = True

    def make_anonymous(self, admin: User, group: Chat) -> None:
        """An admin who writes as the group becomes anonymous without this."""
        if not group.is_admin(admin):
            raise ValueError(f"{admin.name} is no admin of {group.title}")
        group.anonymous_admins.add(admin.id)

    def join(self, user: User, group: Chat) -> None:
        self.set_status(group, user, "member", by=user)
        self._announce(group, user, {"new_chat_members": [user_json(user)]})

    def leave(self, user: User, group: Chat) -> None:
        self._announce(group, user, {"left_chat_member": user_json(user)})
        self.set_status(group, user, "left", by=user)

    def ban(self, user: User, group: Chat, *, by: User) -> None:
        self._announce(group, by, {"left_chat_member": user_json(user)})
        self.set_status(group, user, "kicked", by=by)

    def add_topic(self, forum: Chat, name: str, *, by: User) -> int:
        """Returns the topic's thread id. General has none: its thread is None."""
        if not forum.is_forum:
            raise ValueError(f"{forum.title} is not a forum")
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        first = self.post(forum, by, Content(), extra=created)
        first.thread = first.id
        forum.topics[first.id] = first
        self._deliver("message", first)
        return first.id

    def close_topic(self, forum: Chat, thread: int | None) -> None:
        forum.closed_topics.add(thread)

    def rename_topic(self, forum: Chat, thread: int, name: str, *, by: User) -> None:
        """Messages in it go on quoting its first one, which has the old name."""
        edited = {"forum_topic_edited": {"name": name}}
        self._deliver("message", self.post(forum, by, Content(), thread=thread, extra=edited))

    def delete_topic(self, forum: Chat, thread: int) -> None:
        """Its messages go with it, and the bot is not told."""
        for message in [each for each in forum.messages.values() if each.thread == thread]:
            self.delete(message)
        del forum.topics[thread]

    def upgrade(self, group: Chat, *, by: User) -> Chat:
        """Make a basic group a supergroup, which is a new chat with new message ids."""
        if group.type != "group" or group.migrated_to:
            raise ValueError(f"{group.title} is a supergroup already")
        supergroup = self.add_group(group.title)
        supergroup.statuses = dict(group.statuses)
        supergroup.photos_allowed = group.photos_allowed
        supergroup.members_hidden = group.members_hidden
        supergroup.anonymous_admins = set(group.anonymous_admins)
        group.migrated_to = supergroup
        self._announce(group, by, {"migrate_to_chat_id": supergroup.id})
        origin = {"migrate_from_chat_id": group.id, "sender_chat": chat_json(supergroup)}
        self._announce(supergroup, STAND_INS["anonymous admin"], origin)
        return supergroup

    def say(
        self,
        user: User,
        chat: Chat,
        text: str,
        *,
        thread: int | None = None,
        reply_to: Message | None = None,
        mention: Iterable[User] = (),
        disguise: Disguise | None = None,
    ) -> Message:
        """Each user in `mention` gets a text mention where the text has their first name."""
        if not chat.has(user) or chat.migrated_to or (chat.user and not chat.has(self.bot)):
            raise ValueError(f"{user.name} cannot write to chat {chat.id}")
        thread = reply_to.thread if reply_to else thread
        if thread is not None and thread not in chat.topics:
            raise ValueError(f"Chat {chat.id} has no topic {thread}")
        if chat.user:
            user.started = True
        chat.last_user_action = self.now()
        if disguise == "anonymous admin" and chat.is_admin(user):
            self.make_anonymous(user, chat)
        extra = {}
        if disguise:
            extra["sender_chat"] = chat_json(chat) if disguise == "anonymous admin" else CHANNEL
        sender = STAND_INS[disguise] if disguise else user
        content = Content(text, text, typed_entities(text, mention))
        message = self.post(chat, sender, content, thread=thread, reply_to=reply_to, extra=extra)
        self._deliver("message", message)
        return message

    def edit(self, message: Message, text: str) -> None:
        self.rewrite(message, Content(text, text, typed_entities(text, ())))
        self._deliver("edited_message", message)

    def follow(self, user: User, url: str) -> Message:
        """Open a t.me start link and tap Start."""
        link = START_LINK.fullmatch(url)
        if not link:
            raise ValueError(f"{url!r} is not a start link of @{BOT_USERNAME}")
        self.unblock_bot(user)
        return self.say(user, user.private, f"/start {link['payload']}")

    def open_app(self, user: User, url: str) -> str:
        """The address that a client loads for a `startapp` link, or for a `web_app` button's."""
        if not url.removeprefix("https://").startswith("t.me/"):
            return launch_url(self, user, url)
        link = APP_LINK.fullmatch(url)
        if not link or self.main_web_app is None:
            raise ValueError(f"{url!r} leads to no Mini App of @{BOT_USERNAME}")
        return launch_url(self, user, self.main_web_app, link["payload"] or "")

    def allow_writing(self, user: User) -> None:
        """Say yes to a Mini App that asks whether its bot may write."""
        if not (user.started and user.private.has(self.bot)):
            user.started = True
            self.unblock_bot(user)
            allowed = {"write_access_allowed": {"from_request": True}}
            message = self.post(user.private, user, Content(), extra=allowed)
            self.notify("message", message_json(message))

    def follow_to_group(self, user: User, url: str, group: Chat) -> Message:
        """Open a t.me startgroup link and pick this group, which may have the bot already."""
        link = GROUP_LINK.fullmatch(url)
        if not link:
            raise ValueError(f"{url!r} is not a startgroup link of @{BOT_USERNAME}")
        if not group.has(self.bot):
            self.add_bot(group, by=user)
        return self.say(user, group, f"/start@{BOT_USERNAME} {link['payload']}")

    def press(self, user: User, message: Message, button: Button | str) -> Press:
        """Press a button by its label, or one kept from an earlier version of the message."""
        if message.lost or message.receiver not in (None, user):
            raise ValueError(f"{user.name} cannot see that message")
        chosen = message.button(button) if isinstance(button, str) else button
        if chosen.data is None:
            raise ValueError(f"{chosen.label!r} is a link: follow its url")
        return self.send_data(user, message, chosen.data)

    def send_data(self, user: User, message: Message, data: str) -> Press:
        """Send callback data that need not be on any button, as a modified client can."""
        now = message.chat.last_user_action = self.now()
        while self.presses and next(iter(self.presses.values())).pressed_at < now - PRESS_LIFETIME:
            self.presses.popitem(last=False)
        press = Press(str(next(self.serials)), user, message, data, now)
        self.presses[press.id] = press
        query = {
            "id": press.id,
            "from": user_json(user),
            "chat_instance": str(message.chat.id * 31),
            "data": data,
            **self._origin_of_press(message),
        }
        press.update = self.notify("callback_query", query)
        return press

    def messages(self, user: User, chat: Chat) -> list[Message]:
        """What this user sees in the chat, oldest first, over all topics."""
        if not chat.has(user):
            return []
        return [message for message in chat.messages.values() if message.is_visible_to(user)]

    def menu(self, user: User, chat: Chat) -> list[Json]:
        """The commands offered to this user here: those of the narrowest scope that has any."""
        if chat.user:
            scopes = [("chat", chat.id, 0), ("all_private_chats", 0, 0)]
        else:
            scopes = [
                ("chat_member", chat.id, user.id),
                ("chat_administrators", chat.id, 0),
                ("chat", chat.id, 0),
                ("all_chat_administrators", 0, 0),
                ("all_group_chats", 0, 0),
            ]
        for scope in [*scopes, ("default", 0, 0)]:
            if scope[0].endswith("administrators") and not chat.is_admin(user):
                continue
            for language in ((user.language_code or "")[:2], ""):
                if commands := self.menus.get((*scope, language)):
                    return commands
        return []

    def _origin_of_press(self, message: Message) -> Json:
        if message.inline_id:
            return {"inline_message_id": message.inline_id}
        lacks = self.quirks.ephemeral_press_lacks if message.receiver else None
        if lacks == "message":
            return {}
        if message.deleted and not message.receiver:
            inaccessible = {"chat": chat_json(message.chat), "message_id": message.id, "date": 0}
            return {"message": inaccessible}
        return {"message": {k: v for k, v in message_json(message).items() if k != lacks}}

    def _announce(self, group: Chat, sender: User, service: Json) -> None:
        self._deliver("message", self.post(group, sender, Content(), extra=service))

    def _deliver(self, kind: str, message: Message) -> None:
        if message.chat.has(self.bot) and self._passes_privacy_mode(message):
            self.notify(kind, message_json(message))

    def _passes_privacy_mode(self, message: Message) -> bool:
        if message.chat.user or message.chat.is_admin(self.bot) or not message.text:
            return True
        if message.reply_to and message.reply_to.sender is self.bot:
            return True
        first = message.content.entities[0] if message.content.entities else None
        if not first or first["type"] != "bot_command" or first["offset"]:
            return False
        addressee = message.text[: first["length"]].partition("@")[2]
        if addressee:
            return addressee.lower() == BOT_USERNAME
        return not self.quirks.bare_commands_lost
