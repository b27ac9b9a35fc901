"""Message text. A plain `str` is always escaped on its way out; only `Markup` is sent as HTML."""

import html
import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import accumulate

import regex
from markupsafe import Markup

NAME_LENGTH = 20
# Of a name that is cut, a last word of this length is kept, or else half as much of its end.
_LONGEST_ENDING = 10
_LAST_WORDS = re.compile(r" \S+(?: \d+)?$")
_CHARACTER = regex.compile(r"\X")
_INVISIBLE = regex.compile(
    r"""(?P<kept>
        (?<=\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?) \u200d
        (?=\p{Extended_Pictographic})                               # within an emoji
      | \U0001f3f4 [\U000e0061-\U000e007a]{4,6} \U000e007f          # the flag of a region
      | (?<=[\p{Arabic}\p{InCB=Linker}]) [\u200c\u200d] (?=\p{L})   # Persian and Indic spelling
    ) | [\p{Cc}\p{Cf}\p{Cs}\p{Co}\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0]""",
    regex.VERBOSE,
)
_PILED_ACCENTS = regex.compile(r"(?<=^\s*|[\p{Mn}\p{Me}]{2})[\p{Mn}\p{Me}]+")
# What Telegram would turn into a command, a mention, a hashtag or a link.
_LINK_SIGN = re.compile(r"(?<![\w/<>])[/@#](?=\w)|(?<=\w)\.(?=[^\W\d]{2})")
_WORD_JOINER = "\u2060"
_LEFT_TO_RIGHT = "\u200e"
# Telegram refuses the whole message for a <tg-time> around more, or over 1,098 days ahead.
_MOMENT_LENGTH = 31
_MOMENT_HORIZON = timedelta(days=1090)
_TAG = re.compile(r"<[^>]*>")


def as_html(value: object) -> str:
    """Quotes stay as they are: no text is ever put into an attribute."""
    return str(value) if isinstance(value, Markup) else html.escape(str(value), quote=False)


def join(separator: str, parts: Iterable[str | None]) -> Markup:
    """Join the parts that are not None."""
    return Markup(as_html(separator).join([as_html(part) for part in parts if part is not None]))


def lines(*parts: str | None) -> Markup:
    return join("\n", parts)


def paragraphs(*parts: str | None) -> Markup:
    return join("\n\n", (part for part in parts if part))


def bold(text: str) -> Markup:
    return Markup(f"<b>{as_html(text)}</b>")


def italic(text: str) -> Markup:
    return Markup(f"<i>{as_html(text)}</i>")


def code(text: str) -> Markup:
    return Markup(f"<code>{as_html(text)}</code>")


def mention(name: str, telegram_id: int) -> Markup:
    return Markup(f'<a href="tg://user?id={telegram_id}">{as_html(name)}</a>')


def link(text: str, url: str) -> Markup:
    """The address is our own, never a user's text."""
    return Markup(f'<a href="{url}">{as_html(text)}</a>')


def moment(when: datetime, fallback: str, style: str) -> Markup:
    """A time in the reader's own zone: style `T` is the time, `wDT` adds the date.

    Only an app that cannot do that shows `fallback`.
    """
    # The real time and not the bot's clock, as it is Telegram's that decides.
    if when > datetime.now(UTC) + _MOMENT_HORIZON:
        return Markup(as_html(fallback))
    if length(fallback) > _MOMENT_LENGTH:
        fallback = f"{when.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    attributes = f'unix="{int(when.timestamp())}" format="{style}"'
    return Markup(f"<tg-time {attributes}>{as_html(fallback)}</tg-time>")


def plain(text: str) -> str:
    """What the reader sees of a text, for toasts and button labels."""
    return html.unescape(_TAG.sub("", text)) if isinstance(text, Markup) else text


def length(text: str) -> int:
    """The length as Telegram counts it: in UTF-16 units, without markup."""
    return len(plain(text).encode("utf-16-le", "replace")) // 2


def shorten(text: str, limit: int, ending: str = "") -> str:
    """Cut between whole characters, with a `…` and then `ending`."""
    if length(text) <= limit:
        return text
    kept = _fitting(_CHARACTER.findall(plain(text)), limit - length("…" + ending))
    return "".join(kept).rstrip() + "…" + ending


def _fitting(characters: Sequence[str], limit: int) -> Sequence[str]:
    return characters[: bisect(list(accumulate(map(length, characters))), limit)]


@lru_cache(maxsize=4096)
def tidy(raw: str, limit: int = NAME_LENGTH) -> str:
    """A user's text as one short line that cannot disturb its neighbours; empty if invisible."""
    return _closed(shorten(_cleaned(raw), limit))


@lru_cache(maxsize=4096)
def tidy_name(raw: str) -> str:
    """Like `tidy`, but cut in the middle, since relatives' names may differ only at the end."""
    name = _cleaned(raw)
    words = _LAST_WORDS.search(name)
    if words and length(words[0].lstrip()) <= _LONGEST_ENDING:
        ending = words[0]
    else:
        last = _fitting(_CHARACTER.findall(name)[::-1], _LONGEST_ENDING // 2)
        ending = "".join(reversed(last)).lstrip("/@#")
    return _closed(shorten(name, NAME_LENGTH, ending))


def _cleaned(raw: str) -> str:
    text = _INVISIBLE.sub(r"\g<kept>", unicodedata.normalize("NFC", " ".join(raw.split())))
    text = " ".join(_PILED_ACCENTS.sub("", text).split())
    return _LINK_SIGN.sub(rf"\g<0>{_WORD_JOINER}", text)


def _closed(text: str) -> str:
    """Text that runs from right to left would draw what follows it along."""
    is_right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)
    return text + _LEFT_TO_RIGHT if is_right_to_left else text


def told_apart(names: Sequence[str]) -> list[str]:
    """Number the names that occur more than once."""
    counts = Counter(name.casefold() for name in names)
    taken = set(counts)
    distinct = []
    for name in names:
        label, number = name, 0
        while counts[name.casefold()] > 1 and label.casefold() in taken:
            number += 1
            label = f"{name} {number}"
        taken.add(label.casefold())
        distinct.append(label)
    return distinct


def fold(typed: str) -> str:
    """Typed words without case, accents or punctuation, for comparing them."""
    letters = unicodedata.normalize("NFKD", typed.casefold().replace("ł", "l"))
    return "".join(letter for letter in letters if letter.isalnum())
