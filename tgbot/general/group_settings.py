"""`/settings`: a group's defaults, which its admins choose."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any

from telegram import Message

from core.rules import RulesError
from ladder import groups, topics
from ladder.groups import GroupInfo, Topic
from ladder.refusal import RefusedError
from ladder.tournaments.schedule.zones import find_zone
from tgbot.delivery.buttons import Action, Choice
from tgbot.delivery.screens import Button, Screen, rows_of, ticked
from tgbot.general.screens import language_rows
from tgbot.general.topic_settings import (
    AddThisTopic,
    AllowAllTopics,
    DropTopic,
    summary,
    topics_page,
)
from tgbot.language import phrase, speak
from tgbot.language.text import bold, join, lines, paragraphs, tidy
from tgbot.language.variants import variant_name
from tgbot.moderation.member_actions import record_button
from tgbot.routing.interactions import Command, Press, address_of
from tgbot.routing.people import storable
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.rules import picker
from tgbot.seasons.date_pages import dates_button
from tgbot.wording.zones import zone_rows


class Page(StrEnum):
    MAIN = auto()
    VARIANT = auto()
    OPTIONS = auto()
    CLOCK = auto()
    LANGUAGE = auto()
    ZONE = auto()
    TOPICS = auto()


class Refusal(Enum):
    ADMINS_ONLY = auto()


_PICTURES = "pictures"


@dataclass(frozen=True)
class Setting(Choice, code="G"):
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
        routes.button(AddThisTopic, self._choose_topics)
        routes.button(DropTopic, self._choose_topics)
        routes.button(AllowAllTopics, self._choose_topics)
        too_many = phrase("You can choose at most {n} topics. Remove one first.")
        routes.refusals({topics.Refusal.TOO_MANY: too_many})
        routes.on_service_message.append(self._follow_renaming)

    async def _settings(self, command: Command) -> None:
        group, say = command.group, command.language.say
        if group is None:
            command.reply(say("Settings belong to a group. /language changes your own language."))
            return
        if not await self._services.access.is_from_admin(command):
            raise RefusedError(Refusal.ADMINS_ONLY)
        if command.text:
            zone = find_zone(command.text)
            if zone is None:
                command.reply(say("I know no time zone called “{name}”.", name=tidy(command.text)))
                return
            group = await self._services.store.write(groups.update, group.id, time_zone=zone.key)
        command.reply(
            _main_page(group, self._seconds(group), is_forum=command.message.chat.is_forum is True)
        )

    async def _group_of_admin(self, press: Press) -> GroupInfo:
        store = self._services.store
        group = await store.read(groups.info_at, press.to.chat_id) if press.to else None
        if not group or not await self._services.access.is_admin(group, press.person):
            raise RefusedError(Refusal.ADMINS_ONLY)
        return group

    async def _change(self, press: Press, action: Setting) -> None:
        store, group = self._services.store, await self._group_of_admin(press)
        if action.key not in ("", picker.PAGE):
            before = group.rules
            try:
                group = await store.write(groups.update, group.id, **_changes(group, action))
            except RulesError:
                press.answer(press.language.say("This variant does not have that rule."))
            press.answer(picker.what_changed(before, group.rules, action.key, press.language))
        page = next((p for p in Page if p == action.page), Page.MAIN)
        press.edit(
            self._page(group, page, press.topic, picker.page_after(action.key, action.value))
        )

    async def _choose_topics(
        self, press: Press, action: AddThisTopic | DropTopic | AllowAllTopics
    ) -> None:
        write, group = self._services.store.write, await self._group_of_admin(press)
        if isinstance(action, AllowAllTopics):
            group = await write(topics.drop_all, group.id)
        elif isinstance(action, DropTopic):
            for topic in filter(action.means, group.topics):
                group = await write(topics.drop, group.id, topic.thread_id)
        elif here := press.topic:
            group = await write(topics.add, group.id, replace(here, name=storable(here.name)))
        press.edit(self._page(group, Page.TOPICS, press.topic))

    async def _follow_renaming(self, message: Message) -> None:
        if message.forum_topic_edited and (name := message.forum_topic_edited.name):
            topic = Topic(address_of(message).thread_id, storable(name))
            await self._services.store.write(topics.rename, message.chat.id, topic)

    def _seconds(self, group: GroupInfo) -> float:
        return group.turn_seconds or self._services.settings.turn_seconds

    def _page(
        self, group: GroupInfo, page: Page, here: Topic | None, options_page: int = 0
    ) -> Screen:
        language = speak(group.language)
        say, seconds = language.say, self._seconds(group)
        choose = partial(Setting, Page.MAIN)
        back: Action = Setting(Page.MAIN)
        match page:
            case Page.TOPICS if here:
                body = topics_page(group, here, self._services.links, language)
            case Page.VARIANT:
                body = picker.variant_picker(group.rules, language, choose)
            case Page.OPTIONS:
                choose = partial(Setting, page)
                body = picker.option_picker(group.rules, options_page, language, choose)
                back = picker.way_back(options_page, choose) or back
            case Page.CLOCK:
                rows = picker.clock_rows(seconds, language, choose)
                body = Screen(say("How long may a turn take?"), rows)
            case Page.LANGUAGE:
                rows = language_rows(group.language, partial(choose, page))
                body = Screen(say("Which language should the board speak?"), rows)
            case Page.ZONE:
                example = self._services.links.command("settings", in_group=True) + " Asia/Tokyo"
                text = say("Pick the time zone, or send one like this: {example}", example=example)
                body = Screen(text, zone_rows(group.time_zone, language, partial(choose, page)))
            case _:
                return _main_page(group, seconds, is_forum=here is not None)
        return Screen(body.text, [*body.keyboard, [Button("↩ " + say("Back"), back)]])


def _main_page(group: GroupInfo, seconds: float, *, is_forum: bool) -> Screen:
    language = speak(group.language)
    say = language.say
    values = {
        Page.VARIANT: (say("Variant"), variant_name(group.rules.name, language)),
        Page.CLOCK: (say("Clock"), language.duration(seconds)),
        Page.LANGUAGE: (say("Language"), language.own_name),
        Page.ZONE: (say("Time zone"), group.time_zone or say("not set")),
    }
    if is_forum:
        values[Page.TOPICS] = say("Topics"), summary(group, language)
    text = paragraphs(
        bold("⚙️ " + say("This group’s defaults")),
        lines(*(join(": ", pair) for pair in values.values())),
        picker.house_rules(group.rules, language),
    )
    buttons = [Button(title, Setting(page)) for page, (title, _) in values.items()]
    buttons.insert(1, Button(say("House rules"), Setting(Page.OPTIONS)))
    switch = Setting(Page.MAIN, _PICTURES, "" if group.pictures else "yes")
    buttons.append(Button(ticked(say("Card pictures"), on=group.pictures), switch))
    return Screen(text, [*rows_of(buttons, 2), [dates_button(language), record_button(language)]])


def _changes(group: GroupInfo, action: Setting) -> dict[str, Any]:
    if action.key == picker.VARIANT:
        return {"variant": action.value}
    if action.key == picker.CLOCK:
        return {"turn_seconds": picker.chosen_clock(action.value)}
    if action.key == Page.LANGUAGE:
        return {"language": speak(action.value).code}
    if action.key == Page.ZONE:
        zone = find_zone(action.value)
        return {"time_zone": zone.key if zone else None}
    if action.key == _PICTURES:
        return {"pictures": bool(action.value)}
    return {"rules": picker.chosen_rules(group.rules, action.key, action.value)}
