from collections.abc import Callable
from dataclasses import dataclass

from tgbot.delivery.buttons import Action, Choice
from tgbot.delivery.screens import Button, ChooseChat, Keyboard, Screen, rows_of, ticked
from tgbot.language import CODES, Language, speak
from tgbot.language.text import bold, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.routing.links import Links
from tgbot.routing.routes import CommandRoute, Menu
from tgbot.table.buttons.actions import OpenLobby


@dataclass(frozen=True)
class ChooseLanguage(Choice, code="L"):
    language: str


@dataclass(frozen=True)
class WelcomeIn(Action, code="Lw"):
    language: str


def private_welcome(language: Language, links: Links) -> Screen:
    say = language.say
    text = paragraphs(
        bold("🃏 " + say("Welcome to Makaó!")),
        say("Match the suit or the rank, pass the penalties on, and be first out of cards."),
        say("Try a game against the computer, or add me to a group and play with friends."),
        say("/ranked finds you an opponent. /help lists everything."),
    )
    keyboard = [
        [Button(say("Play the computer"), OpenLobby(""), "primary")],
        [Button(say("Invite a friend"), ChooseChat())] if links.has_inline_mode else [],
        [Button(say("Add me to a group"), links.add_to_group())],
        *rows_of([Button(speak(c).own_name, WelcomeIn(c)) for c in CODES if c != language.code], 3),
    ]
    return Screen(text, keyboard)


def group_welcome(language: Language, links: Links) -> Screen:
    text = language.say(
        "Hello! I deal Makaó, and only you see your cards. {play} opens a table, {rules} explains "
        "the game, and {help} lists the rest.",
        **{name: links.command(name, in_group=True) for name in ("play", "rules", "help")},
    )
    button = Button(language.say("Open a table"), OpenLobby(""), "primary")
    return Screen("🃏 " + text, [[button]])


def help_page(
    commands: dict[str, CommandRoute], language: Language, links: Links, *, in_group: bool
) -> Screen:
    say, menu = language.say, Menu.GROUP | Menu.ADMINS if in_group else Menu.PRIVATE
    listed = [
        f"{links.command(name, in_group=in_group)} · {say(route.summary)}"
        for name, route in commands.items()
        if route.menu & menu
    ]
    how = say(
        "When ▶️ marks your name, tap a card to play it. Tap Makaó! before or right after going "
        "down to one card, or to catch someone who forgot."
    )
    variant = variant_name("polish", language).lower()
    example = f"{links.command('play', in_group=in_group)} {variant}"
    variants = say("Name a variant to play it, as in {example}", example=example)
    return Screen(paragraphs(how, lines(*listed), variants))


def language_page(language: Language) -> Screen:
    text = language.say("Choose the language of your hand and your private chat.")
    return Screen(text, language_rows(language.code, ChooseLanguage))


def language_rows(current: str, choose: Callable[[str], Action]) -> Keyboard:
    buttons = [Button(ticked(speak(c).own_name, on=c == current), choose(c)) for c in CODES]
    return rows_of(buttons, 2)
