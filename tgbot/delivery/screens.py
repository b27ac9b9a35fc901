"""What a message looks like, apart from where and how it is sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tgbot.delivery.buttons import Action

Style = Literal["success", "primary", "danger"]


@dataclass(frozen=True)
class MiniApp:
    """A page that opens inside Telegram. Only a button in a private chat can lead to one."""

    url: str


@dataclass(frozen=True)
class ChooseChat:
    """Telegram asks for a chat, and types the bot's name and this query there.

    Such a button is left out while the bot's inline mode is off.
    """

    query: str = ""


@dataclass(frozen=True)
class Button:
    label: str
    target: Action | MiniApp | ChooseChat | str
    """A `str` is a URL."""
    style: Style | None = None


Keyboard = Sequence[Sequence[Button]]


@dataclass(frozen=True)
class Picture:
    key: str
    """The same key means the same picture."""
    draw: Callable[[], bytes] = field(compare=False)
    reusable: bool = False
    """One of a finite set: uploaded once, then sent by its file id."""


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Screen:
    text: str
    keyboard: Keyboard = ()
    """Empty rows are left out."""
    picture: Picture | None = None
    """Left out where photos are forbidden or the text is too long for a caption."""
    file: File | None = None
    is_silent: bool = False
    """It arrives without a sound."""
    is_invitation: bool = False
    """A member invites others to play, which is worth a sound in a group now and then."""
    stays: bool = False
    """A reply that a group keeps. Other replies remove themselves there, unless they are files."""
    is_spent: bool = False
    """The last version of a live screen of which nothing came. A group does not keep it."""


@dataclass(frozen=True)
class InlineResult:
    """An entry in the list that typing the bot's name opens, and the message that it sends."""

    title: str
    description: str
    screen: Screen
    """Only its text and buttons are sent, and no button may be a `MiniApp`."""


def rows_of(buttons: Sequence[Button], width: int) -> list[Sequence[Button]]:
    """As few rows of at most `width` as will do, evenly filled."""
    if not buttons:
        return []
    rows = -(-len(buttons) // width)
    width = -(-len(buttons) // rows)
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def ticked(label: str, *, on: bool) -> str:
    return f"✓ {label}" if on else label


def pager(
    page: int,
    pages: int,
    turn_to: Callable[[int], Action],
    labels: tuple[str, str] = ("", ""),
    *,
    around: Button | None = None,
) -> list[Button]:
    """Arrows to the pages before and after this one, which are counted from 0.

    On both sides of a button they wrap round, so that nothing changes places under a finger.
    """
    back, on = f"◀ {labels[0]}".strip(), f"{labels[1]} ▶".strip()
    if around and pages > 1:
        before, after = turn_to((page - 1) % pages), turn_to((page + 1) % pages)
        return [Button(back, before), around, Button(on, after)]
    arrows = (back, page - 1), (on, page + 1)
    return [Button(label, turn_to(number)) for label, number in arrows if 0 <= number < pages]
