"""Text and its entities: the HTML parse mode, and what Telegram spots in a user's words."""

import re
from collections.abc import Iterable, Mapping

from tgbot.sandbox.errors import ApiError, bad_request
from tgbot.sandbox.model import Json, User
from tgbot.sandbox.wire import present, user_json

MAX_ENTITIES = 100
PLAIN_TAGS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "tg-spoiler": "spoiler",
    "code": "code",
    "pre": "pre",
}
NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)))?""")
START_TAG = re.compile(rf"<(?P<name>[^\s>]*+)(?P<attributes>(?:{ATTRIBUTE.pattern})*+)\s*>")
END_TAG = re.compile(r"</([^\s>]*)\s*>")
CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#(\d{1,7})|#x([0-9A-Fa-f]{1,6}));?")
USER_LINK = re.compile(r"tg://user\?id=(\d{1,19})")
LINK = re.compile(r"(?:https?|tg)://[^\s/]\S*")
TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
TYPED = re.compile(
    r"(?<![\w/@<>])(?:(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?P<mention>@[A-Za-z0-9_]{3,32})\b)"
)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def typed_entities(text: str, mentioned: Iterable[User]) -> tuple[Json, ...]:
    """Commands and @mentions, and a text mention where each of these users is named."""
    spans: list[tuple[int, str, Json]] = [
        (match.start(), match[0], {"type": match.lastgroup}) for match in TYPED.finditer(text)
    ]
    for user in mentioned:
        if user.first_name not in text:
            raise ValueError(f"{text!r} does not name {user.first_name!r}")
        mention = {"type": "text_mention", "user": user_json(user)}
        spans.append((text.index(user.first_name), user.first_name, mention))
    return tuple(
        {**entity, "offset": utf16_length(text[:start]), "length": utf16_length(words)}
        for start, words, entity in sorted(spans, key=lambda span: span[0])
    )


def parse_html(html: str, users: Mapping[int, User]) -> tuple[str, tuple[Json, ...]]:
    pieces: list[str] = []
    entities: list[Json] = []
    opened: list[tuple[str, int, Json | None]] = []
    position = length = 0
    while True:
        bracket = html.find("<", position)
        pieces.append(_unescape(html[position : bracket if bracket >= 0 else None]))
        length += utf16_length(pieces[-1])
        if bracket < 0:
            break
        if tag := END_TAG.match(html, bracket):
            if not opened:
                raise _unparsable("Unexpected end tag", html[:bracket])
            name, offset, entity = opened.pop()
            if tag[1].lower() not in (name, ""):
                raise _unparsable(f'Unmatched end tag, expected "</{name}>"', html[:bracket])
            if entity:
                entities.append({**entity, "offset": offset, "length": length - offset})
        elif tag := START_TAG.match(html, bracket):
            opened.append((tag["name"].lower(), length, _entity(tag, users)))
        else:
            raise _unparsable("Unclosed start tag", html[:bracket])
        position = tag.end()
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"', html)
    return _trim("".join(pieces), entities)


def _entity(tag: re.Match[str], users: Mapping[int, User]) -> Json | None:
    name = tag["name"].lower()
    if name in PLAIN_TAGS:
        return {"type": PLAIN_TAGS[name]}
    attributes = {
        key.lower(): _unescape("".join(values))
        for key, *values in ATTRIBUTE.findall(tag["attributes"])
    }
    if name == "a":
        return _link(attributes.get("href", ""), users)
    if name == "blockquote":
        return {"type": "expandable_blockquote" if "expandable" in attributes else "blockquote"}
    if name == "span" and attributes.get("class") == "tg-spoiler":
        return {"type": "spoiler"}
    if name == "tg-emoji" and attributes.get("emoji-id", "").isdecimal():
        return {"type": "custom_emoji", "custom_emoji_id": attributes["emoji-id"]}
    before = tag.string[: tag.start()]
    if name == "tg-time":
        unix, style = attributes.get("unix", ""), attributes.get("format", "")
        if not re.fullmatch(r"[0-9]{1,10}", unix) or not TIME_FORMAT.fullmatch(style):
            raise _unparsable("Invalid date or date format", before)
        return present(type="date_time", unix_time=int(unix), date_time_format=style or None)
    raise _unparsable(f'Unsupported start tag "{name}"', before)


def _link(href: str, users: Mapping[int, User]) -> Json | None:
    """A link that leads nowhere is no error: it becomes plain text."""
    if match := USER_LINK.fullmatch(href):
        user = users.get(int(match[1]))
        return {"type": "text_mention", "user": user_json(user)} if user else None
    return {"type": "text_link", "url": href} if LINK.fullmatch(href) else None


def _unescape(text: str) -> str:
    return CHARACTER.sub(_character, text)


def _character(match: re.Match[str]) -> str:
    if match[1]:
        return NAMED_CHARACTERS[match[1]]
    code = int(match[2]) if match[2] else int(match[3], 16)
    if 0xD800 <= code <= 0xDFFF:
        raise _unparsable("Unmatched surrogate code unit", "")
    return chr(code) if 0 < code < 0x10FFFF else match[0]


def _trim(text: str, entities: list[Json]) -> tuple[str, tuple[Json, ...]]:
    trimmed = text.strip()
    cut, length = len(text) - len(text.lstrip()), utf16_length(trimmed)
    kept = []
    for entity in entities:
        start = max(entity["offset"] - cut, 0)
        end = min(entity["offset"] + entity["length"] - cut, length)
        if start < end:
            kept.append({**entity, "offset": start, "length": end - start})
    kept.sort(key=lambda entity: (entity["offset"], -entity["length"]))
    return trimmed, tuple(kept[:MAX_ENTITIES])


def _unparsable(reason: str, before: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason} at byte offset {len(before.encode())}")
