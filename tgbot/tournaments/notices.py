"""What a tournament writes to each of its players in private.

Notices stored by an earlier release may lack the facts that are read with `get`.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from ladder.engagements import Entered
from ladder.groups import stored_rules
from ladder.notices import Notice
from ladder.tournaments.formats.format import NoGame
from ladder.tournaments.models import Phase
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import USUAL_MINUTES, League, Plan, System
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs, tidy
from tgbot.rules.picker import house_rules
from tgbot.table.screens.ending.arena import come_back
from tgbot.tournaments import crowning, wording
from tgbot.tournaments.actions import Ready, ShowTournament, SignUp, StopInvitations
from tgbot.tournaments.announcement import (
    every_time_button,
    next_time_buttons,
    ready_button,
    refresh_button,
    sign_up_button,
    stop_every_time_button,
    withdraw_button,
)
from tgbot.tournaments.league import notices as league
from tgbot.tournaments.standings import join_late_button
from tgbot.wording import versus
from tgbot.wording.maintenance import STOPPED
from tgbot.wording.names import tournament_title
from tgbot.wording.sharing import Shared, share_button
from tgbot.wording.whereabouts import ENTERED

_Facts = dict[str, Any]
_REASONS = {
    "by_forfeit": phrase("Nobody else at your table played."),
    "as_it_stood": phrase("The game was not finished, so it is judged as it stood."),
    "by_seed": phrase("The places were level, so the better seed decides."),
}
# A regular gets these without having tapped anything for this tournament.
_UNASKED_FOR = (
    NoticeKind.MOVED,
    NoticeKind.CHANGED,
    NoticeKind.REMINDER,
    NoticeKind.DELAYED,
    NoticeKind.CALLED_OFF,
    NoticeKind.LEFT_OUT,
)
_WHY_WITHDRAWN = {
    NoticeKind.DROPPED: phrase(
        "You kept running out of time, so you are withdrawn from the tournament."
    ),
    NoticeKind.NOT_BACK: phrase(
        "You were not back within half an hour, so the tournament goes on without you."
    ),
    NoticeKind.EXPELLED: phrase(
        "You were removed from the group, so you are out of this tournament."
    ),
    NoticeKind.BARRED_FROM_GROUP: phrase(
        "An admin has barred you from the group’s tables, so you are out of this tournament."
    ),
    NoticeKind.BARRED: phrase("You are barred from rated play, so you are out of this tournament."),
}
_TIES = {
    "below_by": phrase("You lost the tie for the place above: {tiebreak}."),
    "above_by": phrase("You won the tie for this place: {tiebreak}."),
}


def notice_screen(notice: Notice, language: Language) -> Screen:
    facts = notice.facts
    body = _BODIES[NoticeKind(notice.kind)](facts, language)
    heading: list[str] = [
        bold(
            "🏆 "
            + tournament_title(
                System(facts["system"]),
                facts["variant"],
                language,
                facts.get("name"),
                is_league=facts.get("is_league", False),
            )
        )
    ]
    if facts["round"] and notice.kind != NoticeKind.OVER:
        heading.append(
            language.say("Round {n} of {rounds}", n=facts["round"], rounds=facts["rounds"])
        )
    top = lines(join(" · ", heading), _which(facts, language))
    rows = list(body.keyboard)
    if facts.get("is_regular") and notice.kind in _UNASKED_FOR:
        rows.append([stop_every_time_button(facts["series"], language)])
    return Screen(paragraphs(top, body.text), rows, is_silent=facts.get("is_silent", False))


def _which(facts: _Facts, language: Language) -> str | None:
    if "starts_at" not in facts:
        return None
    if facts.get("is_league") and facts["round"]:
        return tidy(facts["group"] or "", 32) or None
    # A player knows a tournament that has moved by the date that they signed up for.
    start = datetime.fromisoformat(facts.get("was") or facts["starts_at"])
    group = tidy(facts["group"] or "", 32)
    return wording.place_and_date(group, start, ZoneInfo(facts["zone"]), language)


def _moved(facts: _Facts, language: Language) -> Screen:
    start = language.day_and_time(datetime.fromisoformat(facts["start"]))
    text = language.say("The start has moved to {start}. You are still signed up.", start=start)
    again = language.say("I will ask you to tap Ready again.") if facts.get("was_ready") else None
    return Screen(lines(text, again), [_signed_up_buttons(facts, language)])


def _plan(facts: _Facts) -> Plan:
    rules, system = stored_rules(facts["variant"], facts["options"]), System(facts["system"])
    clocks, minutes = (facts["turn_seconds"], facts["cap_minutes"]), facts.get("minutes")
    plan = Plan(rules, system, facts["best_of"], *clocks, minutes=minutes or USUAL_MINUTES)
    if days := facts.get("round_days"):
        return replace(plan, league=League(days, date.fromisoformat(facts["last_day"])))
    return plan


def _how_it_works(facts: _Facts, language: Language) -> str | None:
    if facts["system"] == System.VERSUS:
        return versus.in_brief(language)
    return wording.how_an_arena_works(language) if facts["system"] == System.ARENA else None


def _invited(facts: _Facts, language: Language) -> Screen:
    say = language.say
    text = lines(
        say("A public tournament is open for sign-ups."), wording.terms(_plan(facts), language)
    )
    enter = Button(say("Sign up"), SignUp(facts["tournament"]), "success")
    return Screen(text, [[enter, Button(say("Stop these messages"), StopInvitations())]])


def _lapsed(facts: _Facts, language: Language) -> Screen:
    text = language.say("You have missed three in a row, so I no longer sign you up by myself.")
    return Screen(text, [[every_time_button(facts["series"], language)]])


def _changed(facts: _Facts, language: Language) -> Screen:
    plan = _plan(facts)
    text = lines(
        language.say("The organiser has changed how it is played. You are still signed up."),
        wording.title_of(plan, language),
        wording.terms(plan, language),
        house_rules(plan.rules, language),
        _how_it_works(facts, language),
    )
    return Screen(text, [_signed_up_buttons(facts, language)])


def _reminder(facts: _Facts, language: Language) -> Screen:
    say, start = language.say, wording.time_of_day(datetime.fromisoformat(facts["start"]))
    buttons = _signed_up_buttons(facts, language)
    if facts["ready"]:
        call = say("You are ready. Your cards will come here at the start.")
    else:
        call = bold(say("Only those who tap Ready will play."))
        buttons[0] = ready_button(facts["tournament"], language)
    text = lines(join(" ", ["🔔", say("It starts at {time}.", time=start)]), call)
    return Screen(paragraphs(text, _how_it_works(facts, language)), [buttons])


def _delayed(facts: _Facts, language: Language) -> Screen:
    why = language.say("My messages were held up, so the start is later, to give everyone time.")
    reminder = _reminder(facts, language)
    return Screen(lines(why, reminder.text), reminder.keyboard)


def _called_off(facts: _Facts, language: Language) -> Screen:
    say = language.say
    reason = say(wording.CALLED_OFF[Phase(facts["reason"])])
    if facts.get("is_in_next"):
        return Screen(lines(reason, _next_one(facts, language)))
    if next_id := facts.get("next"):
        when, zone = datetime.fromisoformat(facts["next_start"]), ZoneInfo(facts["zone"])
        offer = say(
            "The next one needs a new sign-up: {start}",
            start=wording.local_start(when, zone, language),
        )
        buttons = [sign_up_button(next_id, language), refresh_button(next_id, language)]
        return Screen(lines(reason, offer), [buttons])
    in_hand = say("Games in hand are played to their end, and count for the ladder.")
    return Screen(lines(reason, in_hand if facts.get("had_begun", facts["round"]) else None))


def _left_out(facts: _Facts, language: Language) -> Screen:
    text = language.say("You did not tap Ready, so it has started without you.")
    if how := _how_it_works(facts, language):
        join_in = Button(language.say("Join"), Ready(facts["tournament"]), "success")
        return Screen(paragraphs(text, how), [[join_in]])
    if facts.get("spare_seat"):
        seat = language.say(
            "There is a spare seat: the first to tap Ready within 2 minutes gets it."
        )
        return Screen(lines(text, seat), [[ready_button(facts["tournament"], language)]])
    return Screen(
        text, [[join_late_button(facts["tournament"], language)] if facts["may_join"] else []]
    )


def _bye(facts: _Facts, language: Language) -> Screen:
    say, form = language.say, System(facts["system"]).as_format
    why = facts.get("why")
    if why == NoGame.WALKOVER:
        text = say("Your opponent is out of the tournament, so you win this round by walkover.")
    elif form.knocks_out:
        text = say("You have no opponent this round, so you go straight on.")
    elif why == NoGame.BYE or facts["system"] == System.SWISS:
        text = say("You have no opponent this round, and get a point for it.")
    elif why == NoGame.REST:
        text = say("It is your turn to rest. Everyone does once, for no point.")
    else:
        text = say("You have no game this round.")
    if facts.get("spare_seat") and not facts.get("is_wait_over"):
        text = lines(text, say("But if a latecomer turns up within 2 minutes, you play them."))
    return _while_waiting(text, facts, language)


def _result(facts: _Facts, language: Language) -> Screen:
    say, knocks_out = language.say, System(facts["system"]).as_format.knocks_out
    reasons = [say(reason) for fact, reason in _REASONS.items() if facts.get(fact)]
    is_last = facts["round"] == facts["rounds"]
    if facts.get("is_void"):
        if not knocks_out:
            both_score = say("The game is void, so you both get this round’s point.")
            return _while_waiting(both_score, facts, language)
        reasons.append(say("The game is void and unrated, so the seeding decides who goes on."))
    if knocks_out and not facts["won"]:
        text = lines(*reasons, say("You are knocked out. Thanks for playing!"))
        return Screen(text, [[_standings_button(facts, language)]])
    if knocks_out and not is_last:
        verdict = say("You are through to the next round!")
    else:
        verdict = say("You win this round.") if facts["won"] else say("You lose this round.")
    return _while_waiting(lines(*reasons, verdict), facts, language)


def _withdrawn(why: str, facts: _Facts, language: Language) -> Screen:
    return Screen(language.say(why), [[_standings_button(facts, language)]])


def _paused(facts: _Facts, language: Language) -> Screen:
    text = language.say(
        "Play was interrupted on my side, so I have paused you. You keep your points."
    )
    return Screen(text, [[Button(come_back(language), Ready(facts["tournament"]), "success")]])


def _held(facts: _Facts, language: Language) -> Screen:
    say = language.say
    text = lines(
        "⏸ " + say(STOPPED, line=facts["line"]),
        say("The tournament waits, and you keep your place. I will write when it goes on."),
    )
    return Screen(text)


def _released(facts: _Facts, language: Language) -> Screen:
    text = "▶️ " + language.say("The maintenance is over, and the tournament goes on.")
    return Screen(text, [[_standings_button(facts, language)]])


def _over(facts: _Facts, language: Language) -> Screen:
    say = language.say
    if not facts["crowned"]:
        why = wording.NO_ARENA_CHAMPION if facts["system"] == System.ARENA else wording.NO_CHAMPION
        return _farewell(say(why), facts, language)
    name, place = language.name(facts["champion"]), facts["place"]
    if facts.get("untitled"):
        text = [crowning.untitled(name, language, is_league=facts.get("is_league", False))]
    elif place == 1 and facts.get("division", 1) == 1:
        text = [bold("👑 " + say("You are the champion!"))]
    else:
        text = ["👑 " + say("{name} is the champion!", name=name)]
    if not place:
        text.append(say("You played no game, so you have no place."))
    elif "division" in facts:
        text.append(league.place_in_division(facts, language))
    elif place > 1:
        text.append(say("Your place: {place} of {n}.", place=place, n=facts["entrants"]))
    if facts.get("bonus"):
        text.append("📅 " + say("Season: {gains}", gains=f"+{facts['bonus']}"))
    if facts.get("is_bonus_cut"):
        text.append("📅 " + say("Only your best tournament bonus of a day counts."))
    for fact, sentence in _TIES.items():
        if facts.get(fact) in wording.TIEBREAKS:
            text.append(say(sentence, tiebreak=say(wording.TIEBREAKS[facts[fact]])))
    if early_end := facts.get("early_end"):
        text.append(say(wording.EARLY_END[early_end]))
    return _farewell(lines(*text), facts, language)


def _farewell(text: str, facts: _Facts, language: Language) -> Screen:
    rows = [[_standings_button(facts, language)]]
    if facts["crowned"] and facts["place"] == 1 and not facts.get("untitled"):
        rows[0].append(share_button(Shared.TITLE, facts["tournament"], language))
    if "next" not in facts:
        return Screen(text, rows)
    if not facts["is_in_next"]:
        rows.append(next_time_buttons(facts["next"], facts["series"], language))
    return Screen(paragraphs(text, _next_one(facts, language)), rows)


def _next_one(facts: _Facts, language: Language) -> str:
    when, zone = datetime.fromisoformat(facts["next_start"]), ZoneInfo(facts["zone"])
    start = wording.start(when, zone, language)
    if facts["is_in_next"]:
        return language.say("You are signed up for the next one: {start}", start=start)
    return language.say("Next: {start}", start=start)


def _while_waiting(text: str, facts: _Facts, language: Language) -> Screen:
    say, buttons = language.say, [_standings_button(facts, language)]
    has_more_rounds = facts["round"] < facts["rounds"]
    if facts.get("is_wait_over"):
        return Screen(text, [buttons])
    if facts.get("plays_again", has_more_rounds):
        n = facts.get("tables_playing", 0)
        playing = language.count("{n} table still playing", "{n} tables still playing", n)
        text = lines(text, say(ENTERED[Entered.BETWEEN_ROUNDS]), playing if n else None)
        buttons.append(withdraw_button(facts["tournament"], language))
    elif has_more_rounds:
        text = lines(text, say("You have no game left to play, so your result stands."))
    return Screen(text, [buttons])


def _signed_up_buttons(facts: _Facts, language: Language) -> list[Button]:
    """On the sides that they have on the screen that they lead to, for a double tap's sake."""
    tournament_id = facts["tournament"]
    return [refresh_button(tournament_id, language), withdraw_button(tournament_id, language)]


def _standings_button(facts: _Facts, language: Language) -> Button:
    return Button(language.say("Standings"), ShowTournament(facts["tournament"]))


_BODIES: dict[NoticeKind, Callable[[_Facts, Language], Screen]] = {
    NoticeKind.INVITED: _invited,
    NoticeKind.LAPSED: _lapsed,
    NoticeKind.MOVED: _moved,
    NoticeKind.CHANGED: _changed,
    NoticeKind.REMINDER: _reminder,
    NoticeKind.DELAYED: _delayed,
    NoticeKind.CALLED_OFF: _called_off,
    NoticeKind.LEFT_OUT: _left_out,
    NoticeKind.BYE: _bye,
    NoticeKind.RESULT: _result,
    NoticeKind.PAUSED: _paused,
    NoticeKind.HELD: _held,
    NoticeKind.RELEASED: _released,
    NoticeKind.FIXTURE: league.fixture,
    NoticeKind.FIXTURE_DUE: league.reminder,
    NoticeKind.WALKOVER: league.walkover,
    NoticeKind.OVER: _over,
    **{kind: partial(_withdrawn, why) for kind, why in _WHY_WITHDRAWN.items()},
}
