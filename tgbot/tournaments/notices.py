"""What a tournament writes to each of its players in private."""

from datetime import datetime
from typing import Any

from ladder.notices import Notice
from ladder.tournaments.models import Phase
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import System
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.tournaments import wording
from tgbot.tournaments.actions import ShowTournament
from tgbot.tournaments.announcement import ready_button, withdraw_button
from tgbot.tournaments.standings import join_late_button

_Facts = dict[str, Any]


def notice_screen(notice: Notice, language: Language) -> Screen:
    facts = notice.facts
    body = _BODIES[NoticeKind(notice.kind)](facts, language)
    heading: list[str] = [
        bold("🏆 " + wording.title(System(facts["system"]), facts["variant"], language))
    ]
    if facts["round"] and notice.kind != NoticeKind.OVER:
        heading.append(
            language.say("Round {n} of {rounds}", n=facts["round"], rounds=facts["rounds"])
        )
    return Screen(paragraphs(join(" · ", heading), body.text), body.keyboard)


def _moved(facts: _Facts, language: Language) -> Screen:
    start = language.day_and_time(datetime.fromisoformat(facts["start"]))
    text = language.say("The start has moved to {start}. You are still signed up.", start=start)
    return Screen(text, [[withdraw_button(facts["tournament"], language)]])


def _reminder(facts: _Facts, language: Language) -> Screen:
    say, start = language.say, wording.time_of_day(datetime.fromisoformat(facts["start"]))
    buttons = [withdraw_button(facts["tournament"], language)]
    if facts["ready"]:
        call = say("You are ready. Your cards will come here at the start.")
    else:
        call = bold(say("Only those who tap Ready will play."))
        buttons.insert(0, ready_button(facts["tournament"], language))
    return Screen(
        lines(join(" ", ["🔔", say("It starts at {time}.", time=start)]), call), [buttons]
    )


def _called_off(facts: _Facts, language: Language) -> Screen:
    say = language.say
    in_hand = say("Games in hand are played to their end, and count for the ladder.")
    reason = say(wording.CALLED_OFF[Phase(facts["reason"])])
    return Screen(lines(reason, in_hand if facts["round"] else None))


def _left_out(facts: _Facts, language: Language) -> Screen:
    text = language.say("You did not tap Ready, so it has started without you.")
    return Screen(
        text, [[join_late_button(facts["tournament"], language)] if facts["may_join"] else []]
    )


def _bye(facts: _Facts, language: Language) -> Screen:
    say = language.say
    if System(facts["system"]).as_format.knocks_out:
        text = say("You have no opponent this round, so you go straight on.")
    elif facts["system"] == System.SWISS:
        text = say("You have no opponent this round, and get a point for it.")
    else:
        text = say("You have no game this round.")
    return _while_waiting(text, facts, language)


def _result(facts: _Facts, language: Language) -> Screen:
    say, is_knockout = language.say, System(facts["system"]).as_format.knocks_out
    level = say("The places were level, so the better seed decides.") if facts["by_seed"] else None
    if not is_knockout:
        verdict = say("You win this round.") if facts["won"] else say("You lose this round.")
    elif not facts["won"]:
        text = lines(level, say("You are knocked out. Thanks for playing!"))
        return Screen(text, [[_standings_button(facts, language)]])
    elif facts["round"] < facts["rounds"]:
        verdict = say("You are through to the next round!")
    else:
        verdict = say("You win this round.")
    return _while_waiting(lines(level, verdict), facts, language)


def _dropped(facts: _Facts, language: Language) -> Screen:
    text = language.say("You kept running out of time, so you are withdrawn from the tournament.")
    return Screen(text, [[_standings_button(facts, language)]])


def _over(facts: _Facts, language: Language) -> Screen:
    say = language.say
    place = say("Your place: {place} of {n}.", place=facts["place"], n=facts["entrants"])
    if not facts["crowned"]:
        text = say("Nobody stayed to the end, so there is no champion.")
    elif facts["place"] == 1:
        text = bold("👑 " + say("You are the champion!"))
    else:
        name = language.name(facts["champion"])
        text = lines("👑 " + say("{name} is the champion!", name=name), place)
    return Screen(text, [[_standings_button(facts, language)]])


def _while_waiting(text: str, facts: _Facts, language: Language) -> Screen:
    buttons = [_standings_button(facts, language)]
    if facts["round"] < facts["rounds"]:
        text = lines(text, language.say("Stay close: I deal again when every table has finished."))
        buttons.append(withdraw_button(facts["tournament"], language))
    return Screen(text, [buttons])


def _standings_button(facts: _Facts, language: Language) -> Button:
    return Button(language.say("Standings"), ShowTournament(facts["tournament"]))


_BODIES = {
    NoticeKind.MOVED: _moved,
    NoticeKind.REMINDER: _reminder,
    NoticeKind.CALLED_OFF: _called_off,
    NoticeKind.LEFT_OUT: _left_out,
    NoticeKind.BYE: _bye,
    NoticeKind.RESULT: _result,
    NoticeKind.DROPPED: _dropped,
    NoticeKind.OVER: _over,
}
