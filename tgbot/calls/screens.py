"""A call to a lobby, and what a player is told on asking for them."""

from dataclasses import dataclass

from ladder.calls import wishes
from ladder.groups import GroupInfo
from ladder.notices import Notice
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, lines, tidy
from tgbot.language.variants import variant_name
from tgbot.table.joining.group_play import AnswerCall

_TITLE_LENGTH = 32


@dataclass(frozen=True)
class StopCalls(Action, code="cs"):
    group: int


def call(notice: Notice, language: Language) -> Screen:
    say, facts = language.say, notice.facts
    text = lines(
        bold("🃏 " + say("A lobby has opened")),
        f"{tidy(facts['title'], _TITLE_LENGTH)} · {variant_name(facts['variant'], language)}",
    )
    join = Button(say("Join"), AnswerCall(facts["match"]), "primary")
    return Screen(text, [[join, _stop(facts["group"], language)]])


def promise(group: GroupInfo, language: Language) -> str:
    return language.say(
        "I will write to you when a lobby opens in this group: at most once an hour, and only "
        "from {first} to {last} ({zone}).",
        first=f"{wishes.FIRST_HOUR:02}:00",
        last=f"{wishes.NIGHT_FROM_HOUR}:00",
        zone=language.city(group.time_zone) if group.time_zone else wishes.zone_of(group),
    )


def started(group: GroupInfo, language: Language) -> Screen:
    return Screen(lines(_title(group), promise(group, language)), [[_stop(group.id, language)]])


def stopped(group: GroupInfo, language: Language) -> Screen:
    say = language.say
    text = lines(
        _title(group),
        say("I will not call you to this group’s lobbies."),
        say("“Call me” on a lobby or a result there turns the calls back on."),
    )
    return Screen(text)


def _title(group: GroupInfo) -> str:
    return bold("🃏 " + tidy(group.title, _TITLE_LENGTH))


def _stop(group_id: int, language: Language) -> Button:
    return Button(language.say("Stop calling me"), StopCalls(group_id))
