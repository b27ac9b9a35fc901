"""Choosing a variant, house rules and a clock with buttons, in a lobby or for a whole group."""

from collections.abc import Callable

from core.rules import Rules, make_rules
from core.variants import VARIANTS
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Keyboard, Screen, Style, rows_of, ticked
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.language.variants import variant_name, variant_summary
from tgbot.rules.explain import option_sentence, option_title, value_label

VARIANT, SHORTCUT, CLOCK = "variant", "shortcut", "clock"
CLOCKS = (20, 30, 60, 120, 300, 3600, 8 * 3600, 24 * 3600)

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


def option_picker(rules: Rules, language: Language, choose: Choose) -> Screen:
    sentences, rows = [], []
    for option, offer in rules.offers.items():
        title, value = option_title(option, language), rules.options[option]
        sentences.append(join(": ", [bold(title), option_sentence(option, language)]))
        following = offer.values[(offer.values.index(value) + 1) % len(offer.values)]
        label = f"{title}: {value_label(option, value, language)}"
        style: Style | None = None if value == offer.default else "primary"
        rows.append([Button(label, choose(option, str(following)), style)])
    shortcuts = [
        Button(label, choose(SHORTCUT, name))
        for name, label in (
            ("easier", language.say("Easier")),
            ("usual", language.say("Usual rules")),
            ("harder", language.say("Harder")),
        )
        if chosen_rules(rules, SHORTCUT, name) is not rules
    ]
    text = paragraphs(lines(*sentences), language.say("Tap a rule to change it."))
    return Screen(text, [*rows, shortcuts])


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
    return rules.with_options({key: value})


def chosen_clock(value: str) -> int | None:
    return next((clock for clock in CLOCKS if str(clock) == value), None)


def house_rules(rules: Rules, language: Language) -> str | None:
    changed = [
        f"• {option_title(option, language)}: {value_label(option, value, language)}"
        for option, value in rules.house_rules.items()
    ]
    return lines(*changed) if changed else None
