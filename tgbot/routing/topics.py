"""Keeps the bot to the topics that a forum's admins have chosen, and points to them elsewhere."""

from functools import partial

from ladder import groups
from ladder.groups import GroupInfo, Topic
from ladder.matches import queries
from tgbot.delivery.jobs import Address
from tgbot.language import Language
from tgbot.language.text import join, link, tidy
from tgbot.routing.interactions import Command, Press
from tgbot.routing.services import Services

POINTERS_APART_SECONDS = 600
# A game that is under way when its topic is dropped is played to its end there.
_ABOUT_A_TABLE = frozenset(["table", "leave", "stop", "kick", "rules"])
_GENERAL = 1


class TopicGate:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._just_pointed: set[Address] = set()

    async def admits(self, command: Command) -> bool:
        """Admins reach /settings from any topic, which is also how they choose one."""
        group, to, services = command.group, command.to, self._services
        if group is None or group.allows(to.thread_id) or not command.name:
            return True
        if command.name == "settings" and await services.access.is_from_admin(command):
            return True
        if command.name in _ABOUT_A_TABLE:
            tables = await services.store.read(queries.boards_in, group.id, to.thread_id)
            if tables:
                return True
        if to not in self._just_pointed:
            self._just_pointed.add(to)
            expire = partial(self._just_pointed.discard, to)
            services.clock.call_later(POINTERS_APART_SECONDS, expire)
            command.reply(self._pointer(group, command.language))
        return False

    async def admits_new_game(self, press: Press) -> bool:
        """Other buttons work wherever they are, since they add no message."""
        group = await self.kept_out_by(press.to) if press.to and press.topic else None
        if group:
            press.answer(_where(group, press.language), alert=True)
        return group is None

    async def kept_out_by(self, to: Address) -> GroupInfo | None:
        group = await self._services.store.read(groups.info_at, to.chat_id)
        return group if group and not group.allows(to.thread_id) else None

    def _pointer(self, group: GroupInfo, language: Language) -> str:
        settings = self._services.links.command("settings", in_group=True)
        how = language.say("An admin can change that with {command}.", command=settings)
        return join(" ", [_where(group, language), how])


def topic_name(topic: Topic, language: Language) -> str:
    if topic.thread_id is None and not topic.name:
        return language.say_as("the main topic of a forum", "General")
    return tidy(topic.name) or language.say("Topic {n}", n=topic.thread_id or _GENERAL)


def topic_links(group: GroupInfo, language: Language) -> str:
    chat = str(group.chat_id).removeprefix("-100")
    links = (
        link(topic_name(each, language), f"https://t.me/c/{chat}/{each.thread_id or _GENERAL}")
        for each in group.topics
    )
    return join(", ", links)


def _where(group: GroupInfo, language: Language) -> str:
    return language.say("In this group I keep to: {topics}.", topics=topic_links(group, language))
