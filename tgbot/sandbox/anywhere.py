"""What users do in inline mode, in chats that the bot need not be in."""

from dataclasses import replace

from tgbot.sandbox.model import Article, Chat, Message, Query, User
from tgbot.sandbox.updates import PRESS_LIFETIME
from tgbot.sandbox.wire import message_json, user_json
from tgbot.sandbox.world import World

MAX_QUERY = 256


class InlineUsers(World):
    def add_pair(self, one: User, other: User) -> Chat:
        """A private chat between two people. The bot never learns its id."""
        chat = Chat(-len(self.chats) - 1, "private", self.shared_message_ids, "Two friends")
        chat.statuses = {one.id: "member", other.id: "member"}
        self.chats[chat.id] = chat
        return chat

    def type_query(self, user: User, chat: Chat, text: str = "") -> Query:
        """Type the bot's name and this text. An answer that is still cached is used at once."""
        if not (self.inline_mode and chat.has(user) and len(text) <= MAX_QUERY):
            raise ValueError(f"{user.name} cannot ask @{self.bot.username} that here.")
        now = self.now()
        self.queries = {
            key: each
            for key, each in self.queries.items()
            if now < max(each.cached_until, each.asked_at + PRESS_LIFETIME)
        }
        query = Query(str(next(self.serials)), user, chat, text, now)
        for old in self.queries.values():
            is_theirs = old.user is user or not old.is_personal
            if old.text == text and is_theirs and now < old.cached_until:
                query.results = old.results
        self.queries[query.id] = query
        if query.results is None:
            fields = {"id": query.id, "from": user_json(user), "query": text, "offset": ""}
            self.notify(
                "inline_query", fields | {"chat_type": "sender" if chat.user else chat.type}
            )
        return query

    def choose(self, query: Query, result: Article, *, thread: int | None = None) -> Message:
        """Send a result. Feedback is off, so the bot hears of it only in a chat that it is in."""
        via = {"via_bot": user_json(self.bot)}
        message = self.post(query.chat, query.user, result.content, thread=thread, extra=via)
        if result.content.rows:
            message.inline_id = f"inline-{next(self.serials)}"
            self.inline_messages[message.inline_id] = message
        if query.chat.has(self.bot):
            self.notify("message", message_json(message))
        return message

    def forward(self, user: User, message: Message, chat: Chat) -> Message:
        """The copy is never edited, and loses its buttons if any of them is for the bot."""
        content = message.content
        if any(button.data or button.web_app for button in content.buttons):
            content = replace(content, rows=())
        return self.post(chat, user, content, extra=message.extra)
