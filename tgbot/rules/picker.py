"""Choosing a variant, house rules and a clock with buttons, in a lobby or for a whole group."""

from collections.abc import Callable

from core.roles import OptionValue
from core.rules import Rules, RulesError, make_rules
from core.variants import VARIANTS
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Keyboard, Screen, Style, rows_of, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.language.variants import variant_name, variant_summary
from tgbot.rules.option_words import option_sentence, option_title, setting, value_label

VARIANT, SHORTCUT, CLOCK, PAGE = "variant", "shortcut", "clock", "page"
CLOCKS = (20, 30, 60, 120, 300, 3600, 8 * 3600, 24 * 3600)

_TOPICS = {
    "moves": (
        phrase("Moves"),
        ("multi", "stacking", "play_after_draw", "first_card_saves", "catch_penalty"),
    ),
    "powers": (
        phrase("Powers"),
        (
            *("jokers", "queens", "kings_block", "wild_overs", "wild_eights", "request_lap"),
            *("stop_card", "skip_card", "suit_card", "sevens_own_suit", "reverse_card"),
        ),
    ),
    "game": (phrase("The game"), ("hand_size", "packs", "play_on", "series_to", "open_cards")),
}
# Tapping through a list of cards would be slow, and move other powers about on the way.
_PAGES = (*_TOPICS, "stop_card", "skip_card", "suit_card", "reverse_card", "hand_size")

Choose = Callable[[str, str], Action]
"""Makes the button that sets a key (one of the above, or an option) to a value."""


def variant_picker(rules: Rules, language: Language, choose: Choose) -> Screen:
    names = {variant: variant_name(variant, language) for variant in VARIANTS}
    text = lines(*(join(": ", [bold(n), variant_summary(v, language)]) for v, n in names.items()))
    buttons = [
        Button(ticked(name, on=variant == rules.name), choose(VARIANT, variant))
        for variant, name in names.items()
    ]
    return Screen(text, rows_of(buttons, 3))


def option_picker(rules: Rules, page: int, language: Language, choose: Choose) -> Screen:
    """`page` is 0 at first, and then what `page_after` says."""
    name = _PAGES[page] if 0 <= page < len(_PAGES) else _PAGES[0]
    if name in rules.offers:
        return _value_page(rules, name, language, choose)
    topic = _topic_of(name)
    options = [option for option in _TOPICS[topic][1] if option in rules.offers]
    tabs = [
        Button(ticked(language.say(title), on=each == topic), choose(PAGE, each))
        for each, (title, _) in _TOPICS.items()
    ]
    shortcuts = [
        Button(label, choose(SHORTCUT, name))
        for name, label in (
            ("easier", language.say("Easier")),
            ("usual", language.say("Usual rules")),
            ("harder", language.say("Harder")),
        )
        if chosen_rules(rules, SHORTCUT, name) is not rules
    ]
    caption, title = language.say("House rules"), language.say(_TOPICS[topic][0])
    number = f"{_PAGES.index(topic) + 1}/{len(_TOPICS)}"
    text = paragraphs(
        bold(f"{caption} {number}: {title}"),
        lines(*(_explained(option, rules, language) for option in options)),
        language.say("Tap a rule to change it."),
    )
    rows = [[_option_button(rules, option, language, choose)] for option in options]
    return Screen(text, [*rows, tabs, shortcuts])


def page_after(key: str, value: str) -> int:
    """The page of house rules that a button of `option_picker` leads to."""
    if key == PAGE:
        return _PAGES.index(value) if value in _PAGES else 0
    return _PAGES.index(_topic_of(key))


def way_back(page: int, choose: Choose) -> Action | None:
    """From one rule's list of values to the page that it was opened from."""
    is_of_values = len(_TOPICS) <= page < len(_PAGES)
    return choose(PAGE, _topic_of(_PAGES[page])) if is_of_values else None


def what_changed(before: Rules, after: Rules, key: str, language: Language) -> str:
    """A toast, which names the rules that a shortcut set, or that had to make room."""
    if before.name != after.name:
        return language.say("Changed.")
    others = [
        setting(option, after, language)
        for option, value in after.options.items()
        if option != key and value != before.options[option]
    ]
    if key == SHORTCUT and after.house_rules:
        return lines(language.say("Changed."), *others)
    if not others or key not in before.options:
        return language.say("Changed.")
    return lines(language.say("A card has only one power, so this changed too:"), *others)


def _topic_of(name: str) -> str:
    found = (topic for topic, (_, options) in _TOPICS.items() if name in (topic, *options))
    return next(found, _PAGES[0])


def _explained(option: str, rules: Rules, language: Language) -> str:
    title = option_title(option, rules, language)
    return join(": ", [bold(title), option_sentence(option, language)])


def _option_button(rules: Rules, option: str, language: Language, choose: Choose) -> Button:
    offer, value, label = (
        rules.offers[option],
        rules.options[option],
        setting(option, rules, language),
    )
    style: Style | None = None if value == offer.default else "primary"
    if option in _PAGES:
        return Button(label + " ›", choose(PAGE, option), style)
    following = offer.values[(offer.values.index(value) + 1) % len(offer.values)]
    return Button(label, choose(option, str(following)), style)


def _value_page(rules: Rules, option: str, language: Language, choose: Choose) -> Screen:
    buttons = [
        Button(
            ticked(
                value_label(option, value, rules.deck, language), on=value == rules.value(option)
            ),
            choose(option, str(value)),
        )
        for value in rules.offers[option].values
        if _can_choose(rules, option, value)
    ]
    return Screen(_explained(option, rules, language), rows_of(buttons, 4))


def _can_choose(rules: Rules, option: str, value: OptionValue) -> bool:
    try:
        rules.making_room(option, value)
    except RulesError:
        return False
    return True


def clock_rows(seconds: float, language: Language, choose: Choose) -> Keyboard:
    buttons = [
        Button(ticked(language.duration(clock), on=clock == seconds), choose(CLOCK, str(clock)))
        for clock in CLOCKS
    ]
    return rows_of(buttons, 4)


def chosen_rules(rules: Rules, key: str, value: str) -> Rules:
    """Raises `RulesError` for a button of another variant's page."""
    if key == VARIANT:
        return rules if value == rules.name else make_rules(value)
    if key == SHORTCUT:
        shortcuts = {"easier": rules.easier(), "harder": rules.harder()}
        return shortcuts.get(value, make_rules(rules.name))
    return rules if key == PAGE else rules.making_room(key, value)


def chosen_clock(value: str) -> int | None:
    return next((clock for clock in CLOCKS if str(clock) == value), None)


def house_rules(rules: Rules, language: Language) -> str | None:
    changed = [f"• {setting(option, rules, language)}" for option in rules.house_rules]
    return lines(*changed) if changed else None
