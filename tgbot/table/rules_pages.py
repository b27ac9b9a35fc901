"""`/rules`: the rules of the table at hand, and the page of tips behind them."""

from core.rules import Rules, RulesError, make_rules
from ladder.groups import DEFAULT_VARIANT
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.variants import find_variant
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import Links
from tgbot.routing.routes import Menu, Routes
from tgbot.rules.explain import rules_page, tips_page
from tgbot.table.actions import ShowRules
from tgbot.table.tables import Tables

_LINK = "rules"


class RulesPages:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def register(self, routes: Routes) -> None:
        routes.command("rules", self._rules, phrase("How to play"), Menu.EVERYWHERE)
        routes.button(ShowRules, self._turn_page)
        routes.link(_LINK, self._follow_link)

    async def _rules(self, command: Command) -> None:
        if variant := find_variant(command.text):
            rules = make_rules(variant)
        elif tables := await self._tables.meant_by(command):
            rules = tables[-1].match.rules
        else:
            rules = command.group.rules if command.group else make_rules(DEFAULT_VARIANT)
        command.reply(_page(rules, command.language, tips=False))

    async def _turn_page(self, press: Press, action: ShowRules) -> None:
        press.edit(_page(_unpack(action.rules), press.language, tips=action.tips))

    async def _follow_link(self, command: Command, packed: str) -> None:
        command.reply(_page(_unpack(packed), command.language, tips=False))


def rules_link(rules: Rules, links: Links) -> str:
    return links.private_chat(_LINK, _pack(rules))


def _page(rules: Rules, language: Language, *, tips: bool) -> Screen:
    label = "↩ " + language.say("Rules") if tips else "💡 " + language.say("Playing tips")
    text = tips_page(language) if tips else rules_page(rules, language)
    return Screen(text, [[Button(label, ShowRules(_pack(rules), not tips))]])


def _pack(rules: Rules) -> str:
    """The variant, and a digit for the value of each option: short enough for a button."""
    digits = (str(offer.values.index(rules.options[name])) for name, offer in rules.offers.items())
    return f"{rules.name}_{''.join(digits)}"


def _unpack(packed: str) -> Rules:
    variant, _, digits = packed.partition("_")
    try:
        offers = make_rules(variant).offers.items()
        chosen = zip(offers, map(int, digits), strict=False)
        return make_rules(variant, {name: offer.values[digit] for (name, offer), digit in chosen})
    except (RulesError, ValueError, IndexError):
        return make_rules(DEFAULT_VARIANT)
