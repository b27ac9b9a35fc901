"""The Bot API's one endpoint: from an HTTP request to a method, through the injected faults."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl

from aiohttp import BodyPartReader, web

from tgbot.sandbox import directory, inline, messaging
from tgbot.sandbox.allowances import HeldBackError
from tgbot.sandbox.errors import ApiError, bad_request, not_found
from tgbot.sandbox.feed import Feed
from tgbot.sandbox.model import Call, Json
from tgbot.sandbox.params import Params, Upload
from tgbot.sandbox.world import World

METHODS: dict[str, Callable[[World, Params], object]] = {
    "sendMessage": messaging.send_message,
    "sendPhoto": messaging.send_photo,
    "sendDocument": messaging.send_document,
    "editMessageText": messaging.edit_message_text,
    "editMessageCaption": messaging.edit_message_caption,
    "editMessageMedia": messaging.edit_message_media,
    "editMessageReplyMarkup": messaging.edit_message_reply_markup,
    "deleteMessage": messaging.delete_message,
    "editEphemeralMessageText": messaging.edit_ephemeral_message_text,
    "editEphemeralMessageReplyMarkup": messaging.edit_ephemeral_message_reply_markup,
    "deleteEphemeralMessage": messaging.delete_ephemeral_message,
    "answerCallbackQuery": messaging.answer_callback_query,
    "answerInlineQuery": inline.answer_inline_query,
    "setMySettings": inline.set_my_settings,
    "getMe": directory.get_me,
    "getChat": directory.get_chat,
    "getChatMember": directory.get_chat_member,
    "getChatAdministrators": directory.get_chat_administrators,
    "leaveChat": directory.leave_chat,
    "setMyCommands": directory.set_my_commands,
    "deleteMyCommands": directory.delete_my_commands,
    "getMyCommands": directory.get_my_commands,
    "setChatMenuButton": directory.set_chat_menu_button,
    "getChatMenuButton": directory.get_chat_menu_button,
    "setMyDescription": directory.set_my_description,
    "getMyDescription": directory.get_my_description,
    "setMyShortDescription": directory.set_my_short_description,
    "getMyShortDescription": directory.get_my_short_description,
}
FEED_METHODS: dict[str, Callable[[Feed, Params], Awaitable[object]]] = {
    "getUpdates": Feed.get_updates,
    "setWebhook": Feed.set_webhook,
    "deleteWebhook": Feed.delete_webhook,
    "getWebhookInfo": Feed.get_webhook_info,
}
# Telegram ignores the case of a method's name.
SPELLINGS = {name.lower(): name for name in (*METHODS, *FEED_METHODS)}


class BotApi:
    def __init__(self, world: World, latency: float) -> None:
        self._world = world
        self._latency = latency
        self._feed = Feed(world, latency)

    def mount(self, app: web.Application) -> None:
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        app.on_shutdown.append(self._shut_down)

    async def _shut_down(self, _: web.Application) -> None:
        await self._feed.close()
        self._world.updates.interrupt()

    async def _handle(self, request: web.Request) -> web.Response:
        world, params = self._world, Params({})
        method = SPELLINGS.get(request.match_info["method"].lower(), request.match_info["method"])
        try:
            params = await _read_params(request)
            await self._travel()
            if request.match_info["token"] != world.token:
                raise ApiError(401, "Unauthorized")
            body: Json = {"ok": True, "result": await self._call(method, params)}
        except ApiError as error:
            body = error.body()
        status = body.get("error_code", 200)
        if world.recording:
            reason = body.get("description", "")
            call = Call(world.now(), method, params.chat_id, status, reason, params.values)
            world.calls.append(call)
        dropped = body["ok"] and world.faults.drops_answer(method, params.chat_id)
        await self._travel()
        if dropped and request.transport:
            request.transport.abort()
        return web.json_response(body, status=status)

    async def _call(self, method: str, params: Params) -> object:
        self._world.faults.refuse(method, params.chat_id)
        if params.uploads and self._world.quirks.upload_seconds:
            await self._sit_out(self._world.quirks.upload_seconds)
        while method in METHODS:
            try:
                return METHODS[method](self._world, params)
            except HeldBackError as wait:
                await self._sit_out(wait.seconds)
        if method in FEED_METHODS:
            return await FEED_METHODS[method](self._feed, params)
        raise not_found()

    async def _sit_out(self, seconds: float) -> None:
        self._world.calls_held += 1
        try:
            await self._world.sleep(seconds + 0.001)
        finally:
            self._world.calls_held -= 1

    async def _travel(self) -> None:
        if self._latency:
            await asyncio.sleep(self._latency / 2)


async def _read_params(request: web.Request) -> Params:
    params = Params(dict(request.query))
    try:
        if request.content_type == "multipart/form-data":
            await _read_parts(request, params)
        elif not (body := await request.read()):
            return params
        elif request.content_type == "application/json":
            params.values |= params.nested(json.loads(body), "the request").values
        elif request.content_type == "application/x-www-form-urlencoded":
            params.values.update(parse_qsl(body.decode(), keep_blank_values=True, errors="strict"))
    except ValueError:
        raise bad_request("can't parse the request's body") from None
    return params


async def _read_parts(request: web.Request, params: Params) -> None:
    async for part in await request.multipart():
        if isinstance(part, BodyPartReader) and part.name:
            data = bytes(await part.read())
            if part.filename:
                params.uploads[part.name] = Upload(part.filename, data)
            else:
                params.values[part.name] = data.decode()
