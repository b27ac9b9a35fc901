"""Reading a message's text, keyboard and file from a call, within Telegram's limits."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from tgbot.sandbox.errors import bad_request
from tgbot.sandbox.feed import is_loopback
from tgbot.sandbox.markup import LINK, parse_html, utf16_length
from tgbot.sandbox.model import Button, Content, File, Json, Keyboard
from tgbot.sandbox.params import Params, Upload
from tgbot.sandbox.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_BUTTONS_IN_ROW = 8
MAX_BUTTONS = 100
MAX_CALLBACK_BYTES = 64
MAX_PHOTO_BYTES = 10 * 2**20
MAX_DATE_TEXT = 31
MAX_DATE_SECONDS_AHEAD = 1098 * 24 * 3600
STYLES = ("danger", "success", "primary")


def read_text(world: World, params: Params) -> Content:
    content = _formatted(world, params, "text")
    if not content.text:
        raise bad_request("message text is empty")
    if utf16_length(content.text) > MAX_TEXT:
        raise bad_request("message is too long")
    return content


def read_caption(world: World, params: Params) -> Content:
    content = _formatted(world, params, "caption")
    if utf16_length(content.text) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return content


def read_media(world: World, params: Params, kind: str, field: str) -> Content:
    """A photo or document, uploaded or named by its id in `field`, with its caption."""
    content = read_caption(world, params)
    reference = params.text(field)
    upload = params.uploads.get(reference.removeprefix("attach://") or field)
    if not upload and not reference:
        raise bad_request(f"there is no {kind} in the request")
    file = _store(world, upload, kind) if upload else world.files.get(reference)
    if not file or not file.id.startswith(kind):
        is_edit = field == "media"
        raise bad_request("MEDIA_EMPTY" if is_edit else "wrong file identifier/HTTP URL specified")
    return replace(content, photo=file) if kind == "photo" else replace(content, document=file)


def read_keyboard(params: Params) -> Keyboard:
    rows = params.object("reply_markup").array("inline_keyboard")
    if not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays')
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_BUTTONS_IN_ROW for row in rows):
        raise bad_request("reply markup is too long")
    return tuple(
        tuple(_button(params.nested(button, "InlineKeyboardButton")) for button in row)
        for row in rows
        if row
    )


def read_web_app(button: Params) -> str:
    """Beyond what Telegram takes, an app may be served by plain HTTP on loopback."""
    url = button.object("web_app").text("url")
    if not (LINK.fullmatch(url) and (url.startswith("https:") or is_loopback(url))):
        raise bad_request(f"Web App URL '{url}' is invalid: Only HTTPS links are allowed")
    return url


def _formatted(world: World, params: Params, field: str) -> Content:
    source, mode = params.text(field), params.text("parse_mode").lower()
    if mode not in ("", "html") or params.array("entities") or params.array("caption_entities"):
        raise bad_request("unsupported parse_mode: the sandbox reads only plain text and HTML")
    text, entities = parse_html(source, world.users) if mode else (source.strip(), ())
    for entity in entities:
        if entity["type"] == "date_time":
            _check_date(entity, world.now())
    return Content(text, source, entities)


def _check_date(entity: Json, now: float) -> None:
    if "date_time_format" in entity and entity["length"] > MAX_DATE_TEXT:
        raise bad_request("ENTITY_DATE_TOO_LONG")
    if entity["unix_time"] > now + MAX_DATE_SECONDS_AHEAD:
        raise bad_request("ENTITY_DATE_INVALID")


def _button(fields: Params) -> Button:
    label, data, url, style = map(fields.text, ("text", "callback_data", "url", "style"))
    if not label:
        raise bad_request('can\'t parse inline keyboard button: field "text" is empty')
    web_app = read_web_app(fields) if "web_app" in fields else None
    query = fields.values.get("switch_inline_query")
    if sum(map(bool, (data, url, web_app, query is not None))) != 1:
        raise bad_request("can't parse inline keyboard button: give callback_data, url or web_app")
    if len(data.encode()) > MAX_CALLBACK_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    if url and not LINK.fullmatch(url):
        raise bad_request("BUTTON_URL_INVALID")
    if style and style not in STYLES:
        raise bad_request("can't parse inline keyboard button: invalid button style specified")
    return Button(label, data or None, url or None, style or None, web_app, query)


def _store(world: World, upload: Upload, kind: str) -> File:
    if not upload.data:
        raise bad_request("file must be non-empty")
    width, height = _photo_size(upload.data) if kind == "photo" else (0, 0)
    file = File(f"{kind}-{next(world.serials)}", upload.name, upload.data, width, height)
    world.files[file.id] = file
    return file


def _photo_size(data: bytes) -> tuple[int, int]:
    if len(data) > MAX_PHOTO_BYTES:
        raise bad_request("file is too big for a photo")
    try:
        with Image.open(BytesIO(data)) as image:
            width, height = image.size
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return width, height
