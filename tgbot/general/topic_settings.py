"""The page of `/settings` on which a forum's admins choose the bot's topics.

A bot cannot list a forum's topics, so an admin chooses one by opening the page in it.
"""

from dataclasses import dataclass

from ladder.groups import GroupInfo, Topic
from tgbot.delivery.buttons import Choice
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import Language
from tgbot.language.text import paragraphs
from tgbot.routing.links import Links
from tgbot.routing.topics import topic_links, topic_name


@dataclass(frozen=True)
class AddThisTopic(Choice, code="Gt"):
    """The press says which."""


@dataclass(frozen=True)
class DropTopic(Choice, code="Gtd"):
    thread: str
    """Its id may be longer than a button's numbers."""

    def means(self, topic: Topic) -> bool:
        return self == _dropping(topic)


@dataclass(frozen=True)
class AllowAllTopics(Choice, code="Gta"):
    pass


def summary(group: GroupInfo, language: Language) -> str:
    return topic_links(group, language) or language.say_as("topics", "all")


def topics_page(group: GroupInfo, here: Topic, links: Links, language: Language) -> Screen:
    say, name = language.say, topic_name(here, language)
    command = links.command("settings", in_group=True)
    if group.topics:
        state = say("In this group I keep to: {topics}.", topics=topic_links(group, language))
        add = Button(say("Also in {topic}", topic=name), AddThisTopic(), "primary")
        drops = [Button("✕ " + topic_name(t, language), _dropping(t)) for t in group.topics]
        rows = [
            [] if group.allows(here.thread_id) else [add],
            *rows_of(drops, 2),
            [Button(say("All topics"), AllowAllTopics())],
        ]
    else:
        state = say("I answer in every topic.")
        rows = [[Button(say("Only in {topic}", topic=name), AddThisTopic(), "primary")]]
    text = paragraphs(
        state,
        say("To choose another topic, send {command} there.", command=command),
        say(
            "Outside the chosen topics I only point to them. Games under way finish where they "
            "are. Tournaments and season results move to the first chosen topic."
        ),
    )
    return Screen(text, rows)


def _dropping(topic: Topic) -> DropTopic:
    return DropTopic(str(topic.thread_id or ""))
