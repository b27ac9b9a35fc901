"""The sentence for each kind of act, which its announcement and the group's record share."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial

from ladder.moderation.acts import ActKind, ActView
from ladder.notices import Notice
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import join, lines
from tgbot.moderation.member_actions import ShowMember

_FOLLOW_UPS = {
    ActKind.UNSEATED: phrase("Bar…"),
    ActKind.KICKED: phrase("Bar…"),
    ActKind.BARRED: phrase("Lift or change…"),
}


def announcement(notice: Notice, language: Language) -> Screen:
    act, buttons = ActView(**notice.facts), []
    if act.player_id and (label := _FOLLOW_UPS.get(ActKind(act.kind))):
        buttons.append(Button(language.say(label), ShowMember(act.player_id)))
    text = join(" ", ["🛡", sentence(act, language)])
    # Any member can host, and must not be able to ring the whole group by unseating people.
    return Screen(text, [buttons], is_silent=act.kind == ActKind.UNSEATED)


def sentence(act: ActView, language: Language) -> str:
    return _SENTENCES[ActKind(act.kind)](act, language)


def _naming_both(message: str, act: ActView, language: Language, **values: object) -> str:
    admin, name = language.name(act.admin), language.name(act.player)
    return language.say(message, admin=admin, name=name, **values)


def _barred(act: ActView, language: Language) -> str:
    rivalry = phrase(
        "{name} keeps their season points, and {admin} earns none while the two are close rivals."
    )
    note = _naming_both(rivalry, act, language) if act.details["is_rival"] else None
    return join(" ", [_term_of_bar(act, language), note])


def _term_of_bar(act: ActView, language: Language) -> str:
    if until := act.details["until"]:
        message = phrase("{admin} barred {name} from this group’s tables and lists until {time}.")
        time = language.day_and_time(datetime.fromisoformat(until))
        return _naming_both(message, act, language, time=time)
    message = phrase("{admin} barred {name} from this group’s tables and lists for good.")
    return _naming_both(message, act, language)


def _struck_game(act: ActView, language: Language) -> str:
    if act.player_id is None:
        message = phrase("{admin} struck match {n}. It no longer counts.")
    else:
        message = phrase("{admin} struck match {n}, which {name} won. It no longer counts.")
    return join(" ", [_naming_both(message, act, language, n=act.match_id), _title(act, language)])


def _struck_tournament(act: ActView, language: Language) -> str:
    message = phrase("{admin} struck the tournament of {date}. Games that no longer count: {n}.")
    day, games = language.day(date.fromisoformat(act.details["day"])), act.details["games"]
    return join(
        " ", [_naming_both(message, act, language, date=day, n=games), _title(act, language)]
    )


def _dated_season(act: ActView, language: Language) -> str:
    term, running = (
        days and language.days(*map(date.fromisoformat, days))
        for days in (act.details["term"], act.details["running"])
    )
    message = phrase("{admin} went back to a season each month.")
    if term:
        message = phrase("{admin} set the dates of a season: {dates}")
    change = running and language.say("The running season becomes: {dates}", dates=running)
    return lines(_naming_both(message, act, language, dates=term), change)


def _title(act: ActView, language: Language) -> str | None:
    return language.say("The tournament’s title is taken back.") if act.details["title"] else None


_SENTENCES: dict[ActKind, Callable[[ActView, Language], str]] = {
    ActKind.UNSEATED: partial(_naming_both, phrase("{admin} took {name} out of the lobby.")),
    ActKind.KICKED: partial(_naming_both, phrase("{admin} took {name} out of the game.")),
    ActKind.STOPPED: partial(_naming_both, phrase("{admin} stopped a rated game.")),
    ActKind.CALLED_OFF: partial(_naming_both, phrase("{admin} called a tournament off.")),
    ActKind.STRUCK_GAME: _struck_game,
    ActKind.STRUCK_TOURNAMENT: _struck_tournament,
    ActKind.DATED_SEASON: _dated_season,
    ActKind.BARRED: _barred,
    ActKind.UNBARRED: partial(_naming_both, phrase("{admin} lifted the bar on {name}.")),
}
