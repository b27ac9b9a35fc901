"""What a page is told to show. `static/protocol.js` has the same types for the browser."""

import html
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tgbot.delivery.buttons import Action, encode
from tgbot.delivery.screens import ChooseChat, Keyboard
from tgbot.language.text import as_html

Json = dict[str, Any]
Rich = list[list[str | int]]
"""Runs of text, each as its style and its content. No markup reaches the page."""

dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
_TAG = re.compile(r"(<[^>]*>)")
_MOMENT = re.compile(r'<tg-time unix="(\d+)" format="(\w+)">')


@dataclass(frozen=True)
class Answer:
    """What came of a request, beyond the views that it caused."""

    text: str | None = None
    is_outdated: bool = False
    """The request was for an earlier turn, as one is that has been sent twice."""
    sheet: Json | None = None
    cards: tuple[str, ...] = ()
    """Those of the hand that `text` speaks of."""
    next_match: int | None = None
    """One at which the player has just been seated."""
    start: str | None = None
    """The start parameter of another screen to go to."""


def rich(text: str | None) -> Rich:
    runs: Rich = []
    style = ""
    for part in _TAG.split(as_html(text or "")):
        if moment := _MOMENT.fullmatch(part):
            runs.append(["date" if "D" in moment[2] else "time", int(moment[1]) * 1000])
            style = "fallback"
        elif part.startswith("<"):
            style = part[1:-1] if part in ("<b>", "<i>", "<code>") else ""
        elif part and style != "fallback":
            runs.append([style, html.unescape(part)])
    return runs


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def button(label: str, kind: str, style: str | None = None, **fields: object) -> Json:
    """A tap on it sends the request `kind` with these fields."""
    return {"label": label, "style": style, "send": {"type": kind, **fields}}


def chat_buttons(keyboard: Keyboard, kinds: Iterable[type[Action]]) -> list[Json]:
    """Those buttons of a screen in the chat that also work in a page."""
    return [
        button(each.label, "press", each.style, data=encode(each.target))
        for row in keyboard
        for each in row
        if isinstance(each.target, Action) and type(each.target) in kinds
    ]


def share_buttons(keyboard: Keyboard) -> list[Json]:
    """The page hands their queries to Telegram, and leaves them out where it cannot."""
    return [
        button(each.label, "share", query=each.target.query)
        for row in keyboard
        for each in row
        if isinstance(each.target, ChooseChat)
    ]


def panel(kind: str, text: str | None, buttons: Iterable[Json] = ()) -> Json:
    return {"kind": kind, "text": rich(text), "buttons": [*buttons]}
