"""The chat page's side of the server: its files, the state it draws, and what its user does."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from itertools import islice
from urllib.parse import quote

from aiohttp import web

from tgbot.sandbox.content import MAX_TEXT
from tgbot.sandbox.errors import ApiError
from tgbot.sandbox.markup import utf16_length
from tgbot.sandbox.model import Chat, Json, Message, Press, Query, User
from tgbot.sandbox.params import Params
from tgbot.sandbox.people import Telegram
from tgbot.sandbox.wire import button_json

ASSETS = {
    "index.html": "text/html",
    "chat.css": "text/css",
    "chat.js": "text/javascript",
    "inline.js": "text/javascript",
    "message.js": "text/javascript",
    "sheet.js": "text/javascript",
    "telegram-web-app.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-src http://127.0.0.1:* http://localhost:* https:; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}
MESSAGES_SHOWN = 200
POLL_SECONDS = 25


class Page:
    def __init__(self, telegram: Telegram) -> None:
        self._telegram = telegram
        # Unlike any of an earlier run, so that a page left open notices the restart.
        self._revision = telegram.first_id
        self._changed = asyncio.Event()
        self._answers: dict[str, asyncio.Event] = {}

    def mount(self, app: web.Application) -> None:
        for name in ASSETS:
            app.router.add_get("/" + name.removesuffix("index.html"), partial(_asset, name))
        app.router.add_get("/page/state", self._state)
        app.router.add_get("/page/files/{id}", self._file)
        app.router.add_post("/page/say", partial(self._act, self._say))
        app.router.add_post("/page/press", partial(self._act, self._press))
        app.router.add_post("/page/query", partial(self._act, self._query))
        app.router.add_post("/page/choose", partial(self._act, self._choose))
        app.router.add_post("/page/follow", partial(self._act, self._follow))
        app.router.add_post("/page/launch", partial(self._act, self._launch))
        app.router.add_post("/page/allow", partial(self._act, self._allow_writing))
        app.on_startup.append(self._watch)
        app.on_shutdown.append(self._stop_watching)

    async def _watch(self, _: web.Application) -> None:
        self._telegram.on_message.append(self._note_change)
        self._telegram.on_menu.append(self._note_change)
        self._telegram.on_answer.append(self._note_answer)
        self._telegram.on_results.append(self._note_answer)

    async def _stop_watching(self, _: web.Application) -> None:
        self._telegram.on_message.remove(self._note_change)
        self._telegram.on_menu.remove(self._note_change)
        self._telegram.on_answer.remove(self._note_answer)
        self._telegram.on_results.remove(self._note_answer)
        for event in (self._changed, *self._answers.values()):
            event.set()

    def _note_change(self, *_: Message) -> None:
        self._revision += 1
        self._changed.set()

    def _note_answer(self, asked: Press | Query) -> None:
        if answered := self._answers.get(asked.id):
            answered.set()

    async def _state(self, request: web.Request) -> web.Response:
        """Everything that everybody sees, as soon as it differs from the revision `after`."""
        if request.query.get("after") == str(self._revision):
            self._changed.clear()
            await _wait(self._changed, POLL_SECONDS)
        telegram = self._telegram
        chats = [chat for chat in telegram.chats.values() if not chat.migrated_to]
        users = [user for user in telegram.users.values() if not user.is_bot]
        state = {
            "revision": self._revision,
            "bot": {"id": telegram.bot.id, "username": telegram.bot.username},
            "menuButton": telegram.menu_button,
            "users": [self._user_view(user, chats) for user in users],
            "chats": {chat.id: self._chat_view(chat) for chat in chats},
        }
        return web.json_response(state, headers={"Cache-Control": "no-store"})

    def _user_view(self, user: User, chats: list[Chat]) -> Json:
        groups = [chat for chat in chats if not chat.user and chat.has(user)]
        own = [
            {"id": chat.id, "menu": self._telegram.menu(user, chat), "turn": _has_turn(user, chat)}
            for chat in (*groups, user.private)
        ]
        return {"id": user.id, "name": user.name, "chats": own}

    def _chat_view(self, chat: Chat) -> Json:
        newest = _newest(chat)
        return {
            "title": chat.title or self._telegram.bot.name,
            "private": chat.user is not None,
            "pair": chat.type == "private" and not chat.user,
            "topics": _topics(chat),
            "messages": [_message_view(message) for message in newest[::-1] if not message.lost],
        }

    async def _file(self, request: web.Request) -> web.Response:
        file = self._telegram.files.get(request.match_info["id"])
        if file is None:
            raise web.HTTPNotFound
        download = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, '')}"}
        return web.Response(body=file.data, headers=HEADERS | download)

    async def _act(
        self, action: Callable[[User, Params], Awaitable[Json]], request: web.Request
    ) -> web.Response:
        try:
            params = Params({}).nested(await request.json(), "the request")
            user = self._telegram.users[params.integer("user")]
            return web.json_response(await action(user, params))
        except KeyError:
            return web.json_response({"error": "That is no longer there."}, status=404)
        except (ValueError, ApiError) as error:
            return web.json_response({"error": str(error)}, status=400)

    async def _say(self, user: User, params: Params) -> Json:
        chat, text = self._telegram.chats[params.integer("chat")], params.text("text").strip()
        if not 0 < utf16_length(text) <= MAX_TEXT:
            raise ValueError(f"A message has 1 to {MAX_TEXT} characters.")
        reply_to = chat.messages.get(params.integer("replyTo", 0))
        thread = params.integer("thread", 0) or None
        self._telegram.say(user, chat, text, thread=thread, reply_to=reply_to)
        return {}

    async def _follow(self, user: User, params: Params) -> Json:
        if "group" in params:
            group = self._telegram.chats[params.integer("group")]
            self._telegram.follow_to_group(user, params.text("url"), group)
        else:
            self._telegram.follow(user, params.text("url"))
        return {}

    async def _launch(self, user: User, params: Params) -> Json:
        return {"url": self._telegram.open_app(user, params.text("url"))}

    async def _allow_writing(self, user: User, _: Params) -> Json:
        self._telegram.allow_writing(user)
        return {}

    async def _press(self, user: User, params: Params) -> Json:
        message = self._telegram.chats[params.integer("chat")].messages[params.integer("message")]
        if not message.is_visible_to(user):
            raise ValueError(f"{user.name} cannot see that message.")
        press = self._telegram.send_data(user, message, params.text("data"))
        await self._answer_to(press)
        if press.answered_at is None:
            return {"error": "The bot did not answer."}
        return {"text": press.toast, "url": press.url, "alert": press.alert}

    async def _query(self, user: User, params: Params) -> Json:
        chat = self._telegram.chats[params.integer("chat")]
        query = self._telegram.type_query(user, chat, params.text("text"))
        if query.results is None:
            await self._answer_to(query)
        shown = [{"title": r.title, "description": r.description} for r in query.results or ()]
        return {"query": query.id, "results": shown}

    async def _choose(self, _: User, params: Params) -> Json:
        query = self._telegram.queries[params.text("query")]
        result = dict(enumerate(query.results or ()))[params.integer("result")]
        self._telegram.choose(query, result, thread=params.integer("thread", 0) or None)
        return {}

    async def _answer_to(self, asked: Press | Query) -> None:
        answered = self._answers[asked.id] = asyncio.Event()
        try:
            await _wait(answered, self._telegram.quirks.answer_seconds)
        finally:
            del self._answers[asked.id]


async def _asset(name: str, _: web.Request) -> web.Response:
    body = files(__package__).joinpath("static", name).read_bytes()
    return web.Response(body=body, content_type=ASSETS[name], charset="utf-8", headers=HEADERS)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)


def _topics(chat: Chat) -> list[Json]:
    named = [
        {"thread": thread, "name": first.extra["forum_topic_created"]["name"]}
        for thread, first in chat.topics.items()
    ]
    return [{"thread": 0, "name": "General"}, *named] if chat.is_forum else []


def _newest(chat: Chat) -> list[Message]:
    return list(islice(reversed(chat.messages.values()), MESSAGES_SHOWN))


def _has_turn(user: User, chat: Chat) -> bool:
    """Whether the group's board names them. A tournament's "▶️ Anna – Béla" is a pairing."""
    line = re.compile(rf"^▶️ {re.escape(user.name)}(?!\w|.* – )", re.MULTILINE)
    public = (m for m in _newest(chat) if m.sender.is_bot and m.rows and not m.receiver)
    return not chat.user and any(line.search(message.text) for message in public)


def _message_view(message: Message) -> Json:
    photo, document, quoted = message.photo, message.document, message.reply_to
    return {
        "key": message.key,
        "sender": {"id": message.sender.id, "name": message.sender.name},
        "thread": message.thread or 0,
        "via": message.extra.get("via_bot", {}).get("username"),
        "isSilent": message.is_silent,
        "receiver": message.receiver and message.receiver.id,
        "sentAt": message.sent_at,
        "changedAt": message.changed_at,
        "service": _service_text(message),
        "quote": quoted and {"name": quoted.sender.name, "text": quoted.text},
        "text": message.content.text,
        "entities": message.content.entities,
        "rows": [[button_json(button) for button in row] for row in message.rows],
        "photo": photo and {"id": photo.id, "width": photo.width, "height": photo.height},
        "document": document and {"id": document.id, "name": document.name},
    }


def _service_text(message: Message) -> str | None:
    if message.text or message.content.has_media:
        return None
    if added := message.extra.get("new_chat_members"):
        if added[0]["id"] == message.sender.id:
            return f"{message.sender.name} joined"
        return f"{message.sender.name} added {added[0]['first_name']}"
    if gone := message.extra.get("left_chat_member"):
        return f"{gone['first_name']} left"
    if created := message.extra.get("forum_topic_created"):
        return f"{message.sender.name} created the topic {created['name']}"
    if "write_access_allowed" in message.extra:
        return "You allowed this bot to message you"
    return "The group has changed"
