"""The table in which each feature says what it handles."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from typing import Any, TypeVar

from telegram import ChatMemberUpdated, Message

from tgbot.delivery.buttons import Action
from tgbot.delivery.jobs import Priority
from tgbot.delivery.notices import NoticeRoute, NoticeScreen
from tgbot.delivery.screens import InlineResult
from tgbot.routing.interactions import Command, InlineQuery, Press

A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Enum)
CommandHandler = Callable[[Command], Awaitable[None]]
InlineHandler = Callable[[InlineQuery], Awaitable[Sequence[InlineResult]]]


class Menu(Flag):
    """Whose command menu lists a command. Handlers check for themselves who may use it."""

    NONE = 0
    PRIVATE = auto()
    GROUP = auto()
    ADMINS = auto()
    OWNERS = auto()
    EVERYWHERE = PRIVATE | GROUP


@dataclass(frozen=True)
class CommandRoute:
    handler: CommandHandler
    summary: str
    menu: Menu


@dataclass
class Routes:
    commands: dict[str, CommandRoute] = field(default_factory=dict)
    buttons: dict[type[Action], Callable[[Press, Any], Awaitable[None]]] = field(
        default_factory=dict
    )
    links: dict[str, Callable[[Command, str], Awaitable[None]]] = field(default_factory=dict)
    inline_queries: dict[str, list[InlineHandler]] = field(default_factory=dict)
    group_links: dict[str, Callable[[Command, str], Awaitable[None]]] = field(default_factory=dict)
    """Those that add the bot to a group, and are sent there."""
    reasons: dict[Enum, str] = field(default_factory=dict)
    notices: dict[str, NoticeRoute] = field(default_factory=dict)
    on_text: list[Callable[[Command], Awaitable[bool]]] = field(default_factory=list)
    """Plain text in private, or in reply to the bot. The first that returns True has taken it."""
    on_service_message: list[Callable[[Message], Awaitable[None]]] = field(default_factory=list)
    on_membership: list[Callable[[ChatMemberUpdated], Awaitable[None]]] = field(
        default_factory=list
    )

    def command(self, name: str, handler: CommandHandler, summary: str, menu: Menu) -> None:
        self.commands[name] = CommandRoute(handler, summary, menu)

    def button(self, action: type[A], handler: Callable[[Press, A], Awaitable[None]]) -> None:
        self.buttons[action] = handler

    def private_button(
        self, action: type[A], handler: Callable[[Press, A], Awaitable[None]]
    ) -> None:
        """One that only a private chat is sent. Its data can still be made up in a group."""

        async def checked(press: Press, pressed: A) -> None:
            if press.is_in_private:
                await handler(press, pressed)
            else:
                press.answer(press.language.say("Let’s do that in private."))

        self.button(action, checked)

    def link(self, kind: str, handler: Callable[[Command, str], Awaitable[None]]) -> None:
        self.links[kind] = handler

    def inline(self, handler: InlineHandler, kind: str = "") -> None:
        """It gets the queries whose first word is `kind`; without one, those of no other kind."""
        self.inline_queries.setdefault(kind, []).append(handler)

    def refusals(self, sentences: Mapping[E, str]) -> None:
        """What to say when a handler raises `RefusedError`; its details fill the placeholders."""
        self.reasons.update(sentences.items())

    def notice(self, kind: str, screen: NoticeScreen, priority: Priority = Priority.NEWS) -> None:
        """One that somebody is waiting for takes `Priority.MESSAGE`."""
        self.notices[kind] = NoticeRoute(screen, priority)
