"""The Bot API calls that put a screen into a chat. Only the outbox's jobs send and edit."""

import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from telegram import Bot, InputFile, InputMediaPhoto
from telegram.constants import (
    CallbackQueryLimit,
    InlineKeyboardMarkupLimit,
    MessageLimit,
    ParseMode,
)
from telegram.error import BadRequest, EndPointNotFound, InvalidToken, RetryAfter, TelegramError
from telegram.warnings import PTBUserWarning

from ladder import groups, topics
from ladder.matches import group_tables
from ladder.posts import Post
from tgbot.delivery.buttons import encode
from tgbot.delivery.failures import (
    is_about_the_picture,
    is_closed_topic,
    is_deleted_topic,
    is_gone,
    is_our_fault,
    is_stale_file,
    is_too_late,
    is_too_old_to_delete,
    is_transient,
    is_unchanged,
    seconds_to_wait,
)
from tgbot.delivery.jobs import Address, Job, TryAgainError
from tgbot.delivery.photos import Photos
from tgbot.delivery.screens import (
    Button,
    ChooseChat,
    InlineResult,
    MiniApp,
    Picture,
    Screen,
    rows_of,
)
from tgbot.delivery.transport import post_json
from tgbot.language.text import as_html, length, plain, shorten
from tgbot.runtime.clock import Clock
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks

log = logging.getLogger(__name__)
# The library warns of each raw call for which it has a method; `_call` says why we make them.
warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)

_PROBE_SECONDS = 3
_RETRY_SECONDS = 10
# Telegram would keep an answer for five minutes, past a change of language or a new result.
_CACHE_SECONDS = 5
_NO_PREVIEW = {"is_disabled": True}
# The library reports a 404, which is how a server says "no such method", as a bad token.
_REFUSALS = (BadRequest, EndPointNotFound, InvalidToken)


class MessageGoneError(Exception):
    """The message to be edited is no longer there."""


class Messenger:
    def __init__(self, bot: Bot, photos: Photos, store: Store, clock: Clock, tasks: Tasks) -> None:
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._bot = bot
        self._photos = photos

    def fitted(self, screen: Screen, job: Job) -> Screen:
        """The screen as that job's chat can show it."""
        if not self._bot.supports_inline_queries:
            screen = _without_inline_buttons(screen)
        if job.is_plain:
            return _as_plain_text(screen, is_short=bool(job.to.viewer_id or screen.file))
        if screen.picture and (
            self._photos.are_refused_in(job.to.chat_id)
            or length(screen.text) > MessageLimit.CAPTION_LENGTH
        ):
            return replace(screen, picture=None)
        return screen

    async def send(self, to: Address, screen: Screen) -> Post:
        """What a closed or deleted topic refuses goes to another chosen one, or else General."""
        if to.viewer_id is not None:
            raise ValueError("an ephemeral message must be opened by a press")
        tried = set[int | None]()
        while True:
            try:
                return await self._send(to, screen)
            except BadRequest as error:
                tried.add(to.thread_id)
                untried = [t for t in await self._topics_instead(to, error) if t not in tried]
                if not untried:
                    raise
                if is_deleted_topic(error):
                    move = to.chat_id, to.thread_id, untried[0]
                    await self._store.write(group_tables.move_to_topic, *move)
                to = replace(to, thread_id=untried[0])

    async def _topics_instead(self, to: Address, error: BadRequest) -> list[int | None]:
        """Telegram tells a bot of a deleted topic only by this refusal."""
        if not (is_deleted_topic(error) or is_closed_topic(error)):
            return []
        group = await self._store.read(groups.info_at, to.chat_id)
        if group and group.topics and is_deleted_topic(error):
            group = await self._store.write(topics.drop, group.id, to.thread_id)
        return [each.thread_id for each in group.topics] if group and group.topics else [None]

    async def _send(self, to: Address, screen: Screen) -> Post:
        place = {"chat_id": to.chat_id, "message_thread_id": to.thread_id}
        place["disable_notification"] = screen.is_silent or None
        if screen.file:
            document = InputFile(screen.file.content, filename=screen.file.name)
            sent = await self._call("sendDocument", **place, document=document, **_caption(screen))
        elif screen.picture:
            with self._retrying_picture(screen.picture, to.chat_id):
                photo = await self._photo(screen.picture, attach=False)
                sent = await self._call("sendPhoto", **place, photo=photo, **_caption(screen))
            self._keep_file_id(screen.picture, sent)
        else:
            sent = await self._call("sendMessage", **place, **_text(screen))
        return Post(to.chat_id, sent["message_id"], has_photo=screen.picture is not None)

    async def open_ephemeral(self, to: Address, query_id: str | None, greeting: str) -> Post | None:
        """Send a message for one viewer; None if the server showed it to everyone instead.

        That can happen without an error, so this takes a bare greeting and never a screen.
        Without a press to go on, only a bot that is an admin may.
        """
        sent = await self._call(
            "sendMessage",
            chat_id=to.chat_id,
            message_thread_id=to.thread_id,
            ephemeral_message_parameters={
                "receiver_user_id": to.viewer_id,
                **({"callback_query_id": query_id} if query_id else {}),
            },
            **_text(Screen(greeting)),
        )
        if sent.get("ephemeral_message_id") is not None:
            return Post(to.chat_id, sent["ephemeral_message_id"], viewer_id=to.viewer_id)
        self.delete(Post(to.chat_id, sent["message_id"]))
        return None

    async def edit(self, post: Post, screen: Screen, shown: Screen | None = None) -> Post:
        """Change a message in one call. A photo cannot become a text again."""
        try:
            await self._edit(post, screen, shown)
        except BadRequest as error:
            if is_gone(error) and not post.viewer_id:
                raise MessageGoneError from error
            if not is_unchanged(error):
                raise
        return replace(post, has_photo=True) if screen.picture and not post.has_photo else post

    def delete(
        self,
        post: Post,
        then: Callable[[], object] = lambda: None,
        if_too_old: Callable[[], object] = lambda: None,
        tries: int = 3,
    ) -> None:
        """Tidy a message away if Telegram lets us; after 48 hours it does not."""
        self._tasks.spawn(self._delete(post, then, if_too_old, tries))

    async def remove_buttons(self, post: Post) -> None:
        with suppress(BadRequest):  # it has none, or is gone
            await self._call("editMessageReplyMarkup", **_identity(post))

    def answer(self, query_id: str, text: str | None, url: str | None, *, alert: bool) -> None:
        self._tasks.spawn(self._answer(query_id, text, url, alert=alert))

    def offer_results(self, query_id: str, results: Sequence[InlineResult]) -> None:
        self._tasks.spawn(self._offer_results(query_id, results))

    async def _offer_results(self, query_id: str, results: Sequence[InlineResult]) -> None:
        """It is not tried again: the next keystroke brings another query."""
        try:
            await self._call(
                "answerInlineQuery",
                inline_query_id=query_id,
                results=[_article(number, result) for number, result in enumerate(results)],
                cache_time=_CACHE_SECONDS,
                is_personal=True,
            )
        except TelegramError as error:
            if is_our_fault(error, is_ephemeral=False) and not is_too_late(error):
                log.error("Telegram refused the results of an inline query: %s", error)

    async def _delete(
        self, post: Post, then: Callable[[], object], if_too_old: Callable[[], object], tries: int
    ) -> None:
        try:
            method = "deleteEphemeralMessage" if post.viewer_id else "deleteMessage"
            await self._call(method, **_identity(post))
        except TelegramError as error:
            if tries > 1 and (is_transient(error) or isinstance(error, RetryAfter)):
                wait = seconds_to_wait(error) if isinstance(error, RetryAfter) else _RETRY_SECONDS
                self._clock.call_later(wait, lambda: self.delete(post, then, if_too_old, tries - 1))
                return
            if is_too_old_to_delete(error) and not post.viewer_id:
                if_too_old()
        then()

    async def _answer(
        self, query_id: str, text: str | None, url: str | None, *, alert: bool
    ) -> None:
        toast = text and shorten(plain(text), CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
        for _ in range(2):  # no back-off: a toast that comes late is of no use
            try:
                await self._call(
                    "answerCallbackQuery",
                    callback_query_id=query_id,
                    text=toast,
                    url=url,
                    show_alert=alert or None,
                )
                return
            except TelegramError as error:
                if not is_transient(error):
                    return

    async def is_in_reach(self) -> bool:
        try:
            await self._bot.get_me(read_timeout=_PROBE_SECONDS)
        except TelegramError as error:
            return not is_transient(error)
        return True

    async def _edit(self, post: Post, screen: Screen, shown: Screen | None) -> None:
        message = _identity(post)
        if post.viewer_id:
            await self._call("editEphemeralMessageText", **message, **_text(screen))
        elif screen.picture and not (shown and shown.picture == screen.picture):
            with self._retrying_picture(screen.picture, post.chat_id):
                photo = await self._photo(screen.picture, attach=True)
                media = _media(photo, as_html(screen.text))
                sent = await self._call("editMessageMedia", **message, media=media, **_keys(screen))
            self._keep_file_id(screen.picture, sent)
        elif post.has_photo:
            await self._call("editMessageCaption", **message, **_caption(screen))
        else:
            await self._call("editMessageText", **message, **_text(screen))

    async def _call(self, method: str, **parameters: object) -> Any:
        # The library has no ephemeral methods yet, and its own would parse every answer in full.
        if any(isinstance(value, InputFile | InputMediaPhoto) for value in parameters.values()):
            return await self._bot.do_api_request(method, parameters)
        return await post_json(self._bot, method, parameters)

    async def _photo(self, picture: Picture, *, attach: bool) -> str | InputFile:
        if file_id := self._photos.file_id(picture.key):
            return file_id
        return InputFile(await self._photos.draw(picture), "picture", attach=attach)

    def _keep_file_id(self, picture: Picture, sent: Any) -> None:
        if picture.reusable and not self._photos.file_id(picture.key):
            with suppress(KeyError, IndexError, TypeError):
                self._photos.keep(picture.key, sent["photo"][-1]["file_id"])

    @contextmanager
    def _retrying_picture(self, picture: Picture, chat_id: int) -> Iterator[None]:
        """Turn a refused picture into another try: with a new upload, or else without it."""
        was_uploaded = self._photos.file_id(picture.key) is not None
        try:
            yield
        except _REFUSALS as error:
            if isinstance(error, BadRequest) and not is_about_the_picture(error):
                raise
            if was_uploaded and is_stale_file(error):
                self._photos.forget(picture.key)
            else:
                log.info("Chat %s gets text in place of pictures: %s", chat_id, error)
                self._photos.refuse_in(chat_id)
            raise TryAgainError from error


def _as_plain_text(screen: Screen, *, is_short: bool) -> Screen:
    """The screen as plain text and buttons, for another try after Telegram has refused it."""
    limit = MessageLimit.CAPTION_LENGTH if is_short else MessageLimit.MAX_TEXT_LENGTH
    most, width = (
        InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER,
        InlineKeyboardMarkupLimit.BUTTONS_PER_ROW,
    )
    rows = [part for row in screen.keyboard for part in rows_of(row, width)]
    while sum(map(len, rows)) > most:
        del rows[0]  # the last rows are kept, since they lead out of the screen
    text = shorten(plain(screen.text), limit) or "…"
    return replace(screen, text=text, keyboard=rows, picture=None)


def _identity(post: Post) -> dict[str, object]:
    if post.inline_id:
        return {"inline_message_id": post.inline_id}
    if post.viewer_id:
        return {
            "chat_id": post.chat_id,
            "receiver_user_id": post.viewer_id,
            "ephemeral_message_id": post.message_id,
        }
    return {"chat_id": post.chat_id, "message_id": post.message_id}


def _text(screen: Screen) -> dict[str, object]:
    text = as_html(screen.text)
    return {"text": text, "parse_mode": "HTML", "link_preview_options": _NO_PREVIEW} | _keys(screen)


def _article(number: int, result: InlineResult) -> dict[str, object]:
    content = _text(replace(result.screen, keyboard=()))
    content["message_text"] = content.pop("text")
    return {
        "type": "article",
        "id": str(number),
        "title": plain(result.title),
        "description": plain(result.description),
        "input_message_content": content,
    } | _keys(result.screen)


def _caption(screen: Screen) -> dict[str, object]:
    return {"caption": as_html(screen.text), "parse_mode": "HTML"} | _keys(screen)


def _media(photo: str | InputFile, caption: str) -> InputMediaPhoto | dict[str, str]:
    if isinstance(photo, str):  # the library would look for a file of that name
        return {"type": "photo", "media": photo, "caption": caption, "parse_mode": "HTML"}
    return InputMediaPhoto(photo, caption, ParseMode.HTML)


def _without_inline_buttons(screen: Screen) -> Screen:
    rows = [[it for it in row if not isinstance(it.target, ChooseChat)] for row in screen.keyboard]
    return replace(screen, keyboard=rows)


def _keys(screen: Screen) -> dict[str, object]:
    rows = [[_key(button) for button in row] for row in screen.keyboard if row]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def _key(button: Button) -> dict[str, object]:
    key: dict[str, object] = {"text": plain(button.label)}
    if isinstance(button.target, str):
        key["url"] = button.target
    elif isinstance(button.target, MiniApp):
        key["web_app"] = {"url": button.target.url}
    elif isinstance(button.target, ChooseChat):
        key["switch_inline_query"] = button.target.query
    else:
        key["callback_data"] = encode(button.target)
    if button.style:
        key["style"] = button.style
    return key
