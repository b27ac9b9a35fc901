"""An offer to play a league's fixture, which always says whether it counts."""

from datetime import datetime

from ladder.offers.models import Outcome
from ladder.offers.views import OfferView, PartyView
from ladder.tournaments.league.calendar import DAY_BEGINS, DAY_ENDS
from ladder.tournaments.league.fixtures import FixtureTerms
from ladder.tournaments.league.models import Flaw
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, paragraphs, tidy, told_apart
from tgbot.offers.actions import Accept, Decline
from tgbot.table.buttons.fixtures import ready_to_play
from tgbot.wording.leagues import UNPLAYED
from tgbot.wording.maintenance import OFFER_IS_OFF

OUTCOMES = {
    Outcome.DECLINED: phrase("The offer was declined."),
    Outcome.WITHDRAWN: phrase("The offer was withdrawn."),
    Outcome.EXPIRED: phrase("Not everyone answered in time."),
    Outcome.CALLED_OFF: phrase("The offer is off: somebody can no longer play."),
    Outcome.STOPPED: OFFER_IS_OFF,
}


def fixture_offer(
    view: OfferView, fixture: FixtureTerms, party: PartyView, language: Language, now: datetime
) -> Screen:
    say = language.say
    in_order = sorted(view.parties, key=lambda each: each.person.id != view.proposer_id)
    maker, asked = told_apart([language.name(each.person.name) for each in in_order])
    heading = lines(
        bold(f"⚔️ {say('League fixture')}: {maker} – {asked}"),
        join(" · ", [tidy(fixture.name or "", 40) or None, tidy(fixture.group_title, 32) or None]),
    )
    if view.outcome:
        verdict = _why_not(fixture, language) or say("This offer does not count.")
        if fixture.has_counted:
            verdict = join(" ", [say("This offer counts for {name}.", name=maker), say(UNPLAYED)])
        again = ready_to_play(fixture.tournament_id, fixture.round, language)
        return Screen(paragraphs(heading, lines(say(OUTCOMES[view.outcome]), verdict)), [[again]])
    time, no = language.time(view.deadline(now, party)), Decline(view.id)
    if party.has_accepted:
        request = say(
            "Stay close until {time}: I deal as soon as {name} accepts.", name=asked, time=time
        )
        stake = say(
            "If it is not accepted, this offer counts for you, "
            "unless you take it back or begin another game."
        )
        if fixture.has_rung_enough:
            request = lines(request, say("You have asked often, so this offer makes no sound."))
        keyboard = [[Button(say("Take it back"), no)]]
    else:
        request = say("{name} is ready to play now. Answer by {time}.", name=maker, time=time)
        stake = say(
            "If you do not play, this offer counts for {name}. "
            "You can offer another time yourself.",
            name=maker,
        )
        yes = Button(say("Accept"), Accept(view.id, view.best_of), "success")
        keyboard = [[yes, Button(say("Not now"), no)]]
    text = paragraphs(heading, request, _why_not(fixture, language) or stake)
    is_silent = party.has_accepted or fixture.has_rung_enough or fixture.flaw is Flaw.AT_NIGHT
    return Screen(text, keyboard, is_silent=is_silent)


def _why_not(fixture: FixtureTerms, language: Language) -> str | None:
    if fixture.flaw is Flaw.AT_NIGHT:
        return language.say(
            "This offer wins no unplayed fixture: "
            "it was not made between {begin} and {end} ({city}).",
            begin=f"{DAY_BEGINS:%H:%M}",
            end=f"{DAY_ENDS:%H:%M}",
            city=language.city(fixture.zone),
        )
    if fixture.flaw is Flaw.TOO_LATE:
        return language.say(
            "This offer wins no unplayed fixture: it was made in the round’s last hour."
        )
    return None
