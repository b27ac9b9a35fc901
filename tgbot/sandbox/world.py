"""The state that the bot's side and the users' side both act on."""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from itertools import count

from tgbot.sandbox.allowances import Allowances, Meter
from tgbot.sandbox.errors import bad_request, forbidden
from tgbot.sandbox.faults import Faults
from tgbot.sandbox.model import Call, Chat, Content, File, Json, Message, Press, Query, Status, User
from tgbot.sandbox.quirks import Quirks
from tgbot.sandbox.updates import Updates
from tgbot.sandbox.wire import chat_json, member_json, user_json

TOKEN = "7000000001:sandbox-token-that-opens-nothing-else"
BOT_USERNAME = "makao_sandbox_bot"
START_LINK = re.compile(
    rf"(?:https?://)?t\.me/(?i:{BOT_USERNAME})\?start=(?P<payload>[A-Za-z0-9_-]{{1,64}})"
)
GROUP_LINK = re.compile(START_LINK.pattern.replace("start=", "startgroup="))
APP_LINK = re.compile(
    rf"(?:https?://)?t\.me/(?i:{BOT_USERNAME})\?startapp(?:=(?P<payload>[A-Za-z0-9_-]{{0,512}}))?"
)

# A command menu's scope type, chat id, user id and language; 0 and "" where there is none.
MenuKey = tuple[str, int, int, str]


class World:
    """`now` gives Unix seconds to every rule of time. All ids count up from `first_id`."""

    def __init__(
        self,
        now: Callable[[], float],
        token: str = TOKEN,
        quirks: Quirks | None = None,
        *,
        allowances: Allowances | None = None,
        first_id: int = 1,
    ) -> None:
        if not re.fullmatch(r"[0-9]+:[\w-]+", token):
            raise ValueError("A token is a number, a colon and a secret, such as 123:abc")
        self.now = now
        self.token = token
        self.quirks = quirks or Quirks()
        self.allowances = allowances or Allowances()
        self.first_id = first_id
        self.serials = count(first_id)
        self.shared_message_ids = count(first_id)
        """For all basic groups and private chats. Only a supergroup numbers its own."""
        self.bot = User(int(token.partition(":")[0]), "Makaó", username=BOT_USERNAME, is_bot=True)
        self.users: dict[int, User] = {self.bot.id: self.bot}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, File] = {}
        self.presses: OrderedDict[str, Press] = OrderedDict()
        self.inline_mode = False
        self.queries: dict[str, Query] = {}
        self.inline_messages: dict[str, Message] = {}
        self.menus: dict[MenuKey, list[Json]] = {}
        self.menu_button: Json = {"type": "commands"}
        self.main_web_app: str | None = None
        """The address that is registered at @BotFather, which `startapp` links open."""
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.updates = Updates(now, first_id)
        self.faults = Faults(now, self.updates)
        self.meter = Meter(self.quirks)
        self.sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
        """Lets that much of `now`'s time pass."""
        self.calls_held = 0
        # Switch off for long runs: `calls` and each group's `shown` then stop growing.
        self.recording = True
        self.calls: list[Call] = []
        # Called when a message is sent, edited or deleted; a press or query answered; a menu set.
        self.on_message: list[Callable[[Message], None]] = []
        self.on_answer: list[Callable[[Press], None]] = []
        self.on_results: list[Callable[[Query], None]] = []
        self.on_menu: list[Callable[[], None]] = []

    @property
    def floods_caused(self) -> int:
        """The 429s that the bot earned by overdrawing an allowance; not the injected ones."""
        return self.meter.refusals

    def reachable_chat(self, chat_id: int) -> Chat:
        """The chat, if the bot may still deal with it."""
        chat = self.chats.get(chat_id)
        if chat is None or (chat.type == "private" and not chat.user):
            raise bad_request("chat not found")
        if chat.migrated_to:
            raise bad_request(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=chat.migrated_to.id,
            )
        if chat.user:
            return chat
        if chat.status(self.bot) == "kicked":
            raise forbidden(f"bot was kicked from the {chat.type} chat")
        if not chat.has(self.bot):
            raise forbidden(f"bot is not a member of the {chat.type} chat")
        return chat

    def post(
        self,
        chat: Chat,
        sender: User,
        content: Content,
        *,
        thread: int | None = None,
        reply_to: Message | None = None,
        receiver: User | None = None,
        extra: Json | None = None,
    ) -> Message:
        if receiver is None:
            number = next(chat.message_ids)
        elif chat.free_ephemeral_ids:
            number = chat.free_ephemeral_ids.pop()
        else:
            number = next(self.serials)
        now = self.now()
        message = Message(number, chat, sender, content, now, now, thread, receiver, reply_to)
        message.extra = extra or {}
        message.lost = receiver is not None and self.quirks.ephemeral_lost
        chat.messages[message.key] = message
        self._changed(message)
        return message

    def rewrite(self, message: Message, content: Content) -> None:
        message.content = content
        message.edits += 1
        self._changed(message)

    def delete(self, message: Message, *, by_bot: bool = False) -> None:
        """The message goes, and the bot is not told. An ephemeral one vanishes this way too."""
        if message.deleted:
            return
        del message.chat.messages[message.key]
        message.deleted = True
        if not by_bot and not message.receiver:
            message.chat.deleted_unseen[message.id] = self.now()
        if message.receiver and self.quirks.ephemeral_ids_reused:
            message.chat.free_ephemeral_ids.append(message.id)
        self._changed(message)

    def notify(self, kind: str, payload: Json) -> Json:
        update = self.updates.offer(kind, payload)
        if self.updates.wants(kind) and self.faults.repeats_update():
            self.updates.repeat(update)
        return update

    def set_status(self, chat: Chat, user: User, status: Status, *, by: User) -> None:
        """Change someone's standing in a chat, and tell the bot if it would hear of it."""
        old = member_json(chat, user)
        chat.statuses[user.id] = status
        if old["status"] != status and (user is self.bot or chat.is_admin(self.bot)):
            change = {
                "chat": chat_json(chat),
                "from": user_json(by),
                "date": int(self.now()),
                "old_chat_member": old,
                "new_chat_member": member_json(chat, user),
            }
            self.notify("my_chat_member" if user is self.bot else "chat_member", change)

    def _changed(self, message: Message) -> None:
        message.changed_at = self.now()
        public = not (message.receiver or message.chat.user or message.deleted)
        if self.recording and public and (message.sender is self.bot or message.is_via_bot):
            message.chat.shown.append(message.content)
        for watcher in self.on_message:
            watcher(message)
