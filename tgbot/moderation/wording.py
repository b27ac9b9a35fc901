"""The sentence for each kind of act, which its announcement and the group's record share."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from ladder.moderation.acts import ActKind, ActView
from ladder.notices import Notice
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase
from tgbot.language.text import join


def announcement(notice: Notice, language: Language) -> Screen:
    return Screen(join(" ", ["🛡", sentence(ActView(**notice.facts), language)]))


def sentence(act: ActView, language: Language) -> str:
    return _SENTENCES[ActKind(act.kind)](act, language)


def _naming_both(message: str, act: ActView, language: Language, **values: object) -> str:
    admin, name = language.name(act.admin), language.name(act.player)
    return language.say(message, admin=admin, name=name, **values)


def _barred(act: ActView, language: Language) -> str:
    if until := act.details["until"]:
        message = phrase("{admin} barred {name} from this group’s tables and lists until {time}.")
        time = language.day_and_time(datetime.fromisoformat(until))
        return _naming_both(message, act, language, time=time)
    message = phrase("{admin} barred {name} from this group’s tables and lists for good.")
    return _naming_both(message, act, language)


_SENTENCES: dict[ActKind, Callable[[ActView, Language], str]] = {
    ActKind.UNSEATED: partial(_naming_both, phrase("{admin} took {name} out of the lobby.")),
    ActKind.KICKED: partial(_naming_both, phrase("{admin} took {name} out of the game.")),
    ActKind.BARRED: _barred,
    ActKind.UNBARRED: partial(_naming_both, phrase("{admin} lifted the bar on {name}.")),
}
