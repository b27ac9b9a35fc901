"""The things that exist in the sandbox's world."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]


@dataclass(eq=False)
class User:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None
    is_bot: bool = False
    started: bool = False
    deactivated: bool = False
    private: Chat = field(init=False, repr=False)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}" if self.last_name else self.first_name


@dataclass(eq=False)
class Chat:
    id: int
    type: Literal["private", "group", "supergroup"]
    message_ids: Iterator[int] = field(repr=False)
    title: str = ""
    user: User | None = field(default=None, repr=False)
    is_forum: bool = False
    photos_allowed: bool = True
    members_hidden: bool = False
    anonymous_admins: set[int] = field(default_factory=set, repr=False)
    migrated_to: Chat | None = field(default=None, repr=False)
    last_user_action: float = float("-inf")
    statuses: dict[int, Status] = field(default_factory=dict, repr=False)
    # In order of arrival. An ephemeral message is kept under the negative of its id.
    messages: dict[int, Message] = field(default_factory=dict, repr=False)
    # When each message went that the bot's server has not heard is gone.
    deleted_unseen: dict[int, float] = field(default_factory=dict, repr=False)
    free_ephemeral_ids: list[int] = field(default_factory=list, repr=False)
    topics: dict[int, Message] = field(default_factory=dict, repr=False)
    closed_topics: set[int | None] = field(default_factory=set, repr=False)
    # Every version of every message that the bot showed to the whole group.
    shown: list[Content] = field(default_factory=list, repr=False)

    def status(self, user: User) -> Status:
        return self.statuses.get(user.id, "left")

    def has(self, user: User) -> bool:
        return self.status(user) not in ("left", "kicked")

    def is_admin(self, user: User) -> bool:
        return self.status(user) in ("creator", "administrator")


@dataclass(frozen=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: str | None = None
    query: str | None = None
    """What a `switch_inline_query` button types after the bot's name."""


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class File:
    id: str
    name: str
    data: bytes = field(repr=False)
    width: int = 0
    height: int = 0


@dataclass(frozen=True)
class Content:
    """One version of a message. Beside a photo or document, `text` is the caption."""

    text: str = ""
    html: str = field(default="", compare=False, repr=False)
    entities: tuple[Json, ...] = field(default=(), repr=False)
    rows: Keyboard = ()
    photo: File | None = None
    document: File | None = None

    @property
    def has_media(self) -> bool:
        return self.photo is not None or self.document is not None

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows for button in row]


@dataclass(eq=False)
class Message:
    """A live message: an edit replaces its `content`. If ephemeral, `id` is the ephemeral id."""

    id: int
    chat: Chat = field(repr=False)
    sender: User = field(repr=False)
    content: Content
    sent_at: float
    changed_at: float
    thread: int | None = None
    receiver: User | None = field(default=None, repr=False)
    reply_to: Message | None = field(default=None, repr=False)
    # Bot API fields of a service message, or of one sent on behalf of a chat.
    extra: Json = field(default_factory=dict, repr=False)
    inline_id: str | None = None
    """How the bot knows an inline result with buttons, which a user has sent."""
    edits: int = 0
    is_silent: bool = False
    lost: bool = False
    deleted: bool = False

    @property
    def key(self) -> int:
        return -self.id if self.receiver else self.id

    @property
    def is_via_bot(self) -> bool:
        return "via_bot" in self.extra

    @property
    def text(self) -> str:
        return _as_read(self.content.text)

    @property
    def html(self) -> str:
        return self.content.html

    @property
    def rows(self) -> Keyboard:
        return self.content.rows

    @property
    def buttons(self) -> list[Button]:
        return self.content.buttons

    @property
    def photo(self) -> File | None:
        return self.content.photo

    @property
    def document(self) -> File | None:
        return self.content.document

    def is_visible_to(self, user: User) -> bool:
        return not self.lost and not self.deleted and self.receiver in (None, user)

    def button(self, label: str) -> Button:
        """The first button with this label, or else the only one whose label contains it."""
        found = [button for button in self.buttons if button.label == label][:1]
        found = found or [button for button in self.buttons if label in button.label]
        if len(found) != 1:
            labels = [button.label for button in self.buttons]
            raise LookupError(f"{len(found)} buttons match {label!r} among {labels}")
        return found[0]


@dataclass(eq=False)
class Press:
    """A press of a button, and the bot's answer once `answered_at` is set."""

    id: str
    user: User
    message: Message = field(repr=False)
    data: str
    pressed_at: float
    update: Json = field(default_factory=dict, repr=False)
    answered_at: float | None = None
    toast: str = ""
    url: str | None = None
    alert: bool = False

    @property
    def text(self) -> str:
        return _as_read(self.toast)


@dataclass(frozen=True)
class Article:
    """One result of an inline query."""

    id: str
    title: str
    description: str
    content: Content


@dataclass(eq=False)
class Query:
    """What a user has typed after the bot's name, and the bot's answer once `results` is set."""

    id: str
    user: User
    chat: Chat = field(repr=False)
    text: str
    asked_at: float
    results: list[Article] | None = None
    is_personal: bool = False
    cached_until: float = float("-inf")


@dataclass(frozen=True)
class Call:
    """One call by the bot. `error` is empty if it succeeded."""

    time: float
    method: str
    chat_id: int | None
    status: int
    error: str
    params: Json = field(repr=False)


def _as_read(text: str) -> str:
    """A reader cannot tell a no-break space from any other."""
    return text.replace("\N{NO-BREAK SPACE}", " ")
