"""`/settings`: a group's defaults, which its admins choose."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any

from core.rules import RulesError
from ladder import groups
from ladder.groups import Venue
from ladder.refusal import RefusedError
from ladder.tournaments.schedule.zones import find_zone
from tgbot.buttons import Action
from tgbot.general.screens import language_rows
from tgbot.general.zones import zone_rows
from tgbot.language import phrase, speak
from tgbot.language.variants import variant_name
from tgbot.routing.asks import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.screens import Button, Screen, rows_of, ticked
from tgbot.services import Services
from tgbot.table import picker
from tgbot.text import bold, lines, paragraphs, tidy


class Page(StrEnum):
    MAIN = auto()
    VARIANT = auto()
    OPTIONS = auto()
    CLOCK = auto()
    LANGUAGE = auto()
    ZONE = auto()


class Refusal(Enum):
    ADMINS_ONLY = auto()


_PICTURES = "pictures"


@dataclass(frozen=True)
class Setting(Action, code="G"):
    """Sets `key` to `value`, if there is one, and shows `page`. The press says which group."""

    page: str
    key: str = ""
    value: str = ""


class GroupSettings:
    def __init__(self, services: Services) -> None:
        self._services = services

    def register(self, routes: Routes) -> None:
        routes.command("settings", self._settings, phrase("This group’s defaults"), Menu.ADMINS)
        routes.button(Setting, self._change)
        routes.refusals({Refusal.ADMINS_ONLY: phrase("Only a group’s admins can change this.")})

    async def _settings(self, command: Command) -> None:
        venue, say = command.venue, command.language.say
        if venue is None:
            command.reply(say("Settings belong to a group. /language changes your own language."))
            return
        if not await self._services.access.is_from_admin(command):
            raise RefusedError(Refusal.ADMINS_ONLY)
        if command.text:
            zone = find_zone(command.text)
            if zone is None:
                command.reply(say("I know no time zone called “{name}”.", name=tidy(command.text)))
                return
            venue = await self._services.club.write(groups.update, venue.id, time_zone=zone.key)
        command.reply(self._page(venue, Page.MAIN))

    async def _change(self, press: Press, action: Setting) -> None:
        club = self._services.club
        venue = await club.read(groups.venue_at, press.to.chat_id) if press.to else None
        if not venue or not await self._services.access.is_admin(venue, press.person):
            raise RefusedError(Refusal.ADMINS_ONLY)
        if action.key:
            try:
                venue = await club.write(groups.update, venue.id, **_changes(venue, action))
            except RulesError:
                press.answer(press.language.say("This variant does not have that rule."))
            press.answer(press.language.say("Changed."))
        press.edit(self._page(venue, next((p for p in Page if p == action.page), Page.MAIN)))

    def _page(self, venue: Venue, page: Page) -> Screen:
        language = speak(venue.language)
        say, seconds = language.say, venue.turn_seconds or self._services.settings.turn_seconds
        choose = partial(Setting, Page.MAIN)
        match page:
            case Page.MAIN:
                return _main_page(venue, seconds)
            case Page.VARIANT:
                body = picker.variant_picker(venue.rules, language, choose)
            case Page.OPTIONS:
                body = picker.option_picker(venue.rules, language, partial(Setting, page))
            case Page.CLOCK:
                rows = picker.clock_rows(seconds, language, choose)
                body = Screen(say("How long may a turn take?"), rows)
            case Page.LANGUAGE:
                rows = language_rows(venue.language, partial(choose, page))
                body = Screen(say("Which language should the board speak?"), rows)
            case Page.ZONE:
                example = self._services.links.command("settings", in_group=True) + " Asia/Tokyo"
                text = say("Pick the time zone, or send one like this: {example}", example=example)
                body = Screen(text, zone_rows(venue.time_zone, language, partial(choose, page)))
        return Screen(body.text, [*body.keyboard, [Button("↩ " + say("Back"), Setting(Page.MAIN))]])


def _main_page(venue: Venue, seconds: float) -> Screen:
    language = speak(venue.language)
    say = language.say
    values = {
        Page.VARIANT: (say("Variant"), variant_name(venue.rules.name, language)),
        Page.CLOCK: (say("Clock"), language.duration(seconds)),
        Page.LANGUAGE: (say("Language"), language.own_name),
        Page.ZONE: (say("Time zone"), venue.time_zone or say("not set")),
    }
    text = paragraphs(
        bold("⚙️ " + say("This group’s defaults")),
        lines(*(f"{title}: {value}" for title, value in values.values())),
        picker.house_rules(venue.rules, language),
    )
    buttons = [Button(title, Setting(page)) for page, (title, _) in values.items()]
    buttons.insert(1, Button(say("House rules"), Setting(Page.OPTIONS)))
    switch = Setting(Page.MAIN, _PICTURES, "" if venue.pictures else "yes")
    buttons.append(Button(ticked(say("Card pictures"), on=venue.pictures), switch))
    return Screen(text, rows_of(buttons, 2))


def _changes(venue: Venue, action: Setting) -> dict[str, Any]:
    if action.key == picker.CLOCK:
        return {"turn_seconds": picker.chosen_clock(action.value)}
    if action.key == Page.LANGUAGE:
        return {"language": speak(action.value).code}
    if action.key == Page.ZONE:
        zone = find_zone(action.value)
        return {"time_zone": zone.key if zone else None}
    if action.key == _PICTURES:
        return {"pictures": bool(action.value)}
    return {"rules": picker.chosen_rules(venue.rules, action.key, action.value)}
