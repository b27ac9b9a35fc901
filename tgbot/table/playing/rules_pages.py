"""`/rules`: the rules of the table at hand, and the page of tips behind them."""

from dataclasses import dataclass

from core.rules import Rules, make_rules
from core.variants import VARIANTS
from ladder import groups
from ladder.groups import DEFAULT_VARIANT
from ladder.matches import usual
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import Language, phrase, speak
from tgbot.language.variants import find_variant, variant_name
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import Links
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.rules.explain import rules_page, tips_page
from tgbot.rules.packing import pack, unpack
from tgbot.table.buttons.actions import ShowRules
from tgbot.table.showing.quoting import quotes
from tgbot.table.showing.tables import Tables

_LINK = "rules"


@dataclass(frozen=True)
class TurnRulesPage(Action, code="X"):
    rules: str
    tips: bool
    language: str
    """The page's. A whole group reads it, so it does not follow whoever taps."""


class RulesPages:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._store = services.store
        self._tables = tables
        self._live = services.live

    def register(self, routes: Routes) -> None:
        routes.command("rules", self._rules, phrase("How to play"), Menu.EVERYWHERE)
        routes.button(TurnRulesPage, self._turn_page)
        routes.button(ShowRules, self._turn_released_page)
        routes.link(_LINK, self._follow_link)

    async def _rules(self, command: Command) -> None:
        command.reply(_page(await self._meant_by(command), command.language, tips=False))

    async def _meant_by(self, command: Command) -> Rules | None:
        if command.text.strip():
            variant = find_variant(command.text)
            return make_rules(variant) if variant else None
        if matches := [table.match for table in await self._tables.meant_by(command)]:
            quoted = [each for each in matches if quotes(command, each.id, self._live)]
            seats = await self._tables.seats_of(command.person)
            own = [each for each in reversed(matches) if each.id in seats]
            return (quoted or own or matches)[0].rules
        if command.person and not command.group:
            return await self._store.read(usual.rules_of, command.person.id)
        return command.group.rules if command.group else make_rules(DEFAULT_VARIANT)

    async def _turn_page(self, press: Press, action: TurnRulesPage) -> None:
        language = press.language if press.is_in_private else speak(action.language)
        press.edit(_page(unpack(action.rules), language, tips=action.tips))

    async def _turn_released_page(self, press: Press, action: ShowRules) -> None:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        language = speak(group.language) if group else press.language
        press.edit(_page(unpack(action.rules), language, tips=action.tips))

    async def _follow_link(self, command: Command, packed: str) -> None:
        command.reply(_page(unpack(packed), command.language, tips=False))


def rules_link(rules: Rules, links: Links) -> str:
    return links.private_chat(_LINK, pack(rules))


def _page(rules: Rules | None, language: Language, *, tips: bool) -> Screen:
    if rules is None:
        return _no_such_variant(language)
    label = "↩ " + language.say("Rules") if tips else "💡 " + language.say("Playing tips")
    text = tips_page(language) if tips else rules_page(rules, language)
    return Screen(text, [[Button(label, TurnRulesPage(pack(rules), not tips, language.code))]])


def _no_such_variant(language: Language) -> Screen:
    buttons = [
        Button(variant_name(variant, language), TurnRulesPage(variant, False, language.code))
        for variant in VARIANTS
    ]
    text = language.say("There is no such variant. Choose one to read its rules:")
    return Screen(text, rows_of(buttons, 3))
