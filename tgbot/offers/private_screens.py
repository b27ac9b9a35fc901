"""A private match on offer."""

from datetime import datetime

from ladder.matches.models import Kind
from ladder.offers.views import OfferView, PartyView
from ladder.ratings.exclusions import Exclusion, Reason
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs, told_apart
from tgbot.language.variants import variant_name
from tgbot.offers.actions import Accept, Decline, RefuseRematches
from tgbot.offers.fixture_screen import OUTCOMES, fixture_offer
from tgbot.wording.exclusions import why_not_counted
from tgbot.wording.names import length_name


def proposal(view: OfferView, party: PartyView, language: Language, now: datetime) -> Screen:
    if view.fixture:
        return fixture_offer(view, view.fixture, party, language, now)
    say = language.say
    names = told_apart([language.name(each.person.name) for each in view.parties])
    title = say("Rematch")
    heading = lines(bold(f"⚔️ {title}: " + " – ".join(names)), _terms(view, language))
    if view.outcome:
        return Screen(paragraphs(heading, say(OUTCOMES[view.outcome])))
    has_accepted = [each.has_accepted for each in view.parties]
    ready = ", ".join(name for name, yes in zip(names, has_accepted, strict=True) if yes)
    awaited = ", ".join(name for name, yes in zip(names, has_accepted, strict=True) if not yes)
    time, no = language.time(view.deadline(now, party)), Decline(view.id)
    if party.has_accepted:
        request = say("Waiting for {names} until {time}.", names=awaited, time=time)
        keyboard = [[Button(say("Take it back"), no)]]
    else:
        request = say(
            "Ready to play: {names}. Answer by {time}. Declining costs nothing.",
            names=ready,
            time=time,
        )
        yes = Button(say("Accept"), Accept(view.id, view.best_of), "success")
        never = Button(say("No more rematch offers"), RefuseRematches())
        keyboard = [[yes, Button(say("Decline"), no)], [never]]
    cost = say("Leaving a ranked match keeps you out of the queue for a while.")
    exclusions = [Exclusion(Reason.DAILY_LIMIT, pair) for pair in view.unrated_pairs]
    notes = why_not_counted(exclusions, names, language)
    text = paragraphs(heading, request, notes, cost if view.kind is Kind.RANKED else None)
    return Screen(text, keyboard)


def _terms(view: OfferView, language: Language) -> str:
    rated = language.say("Rated") if view.is_rated else language.say("Unrated")
    variant = variant_name(view.rules.name, language)
    return join(" · ", [variant, length_name(view.best_of, language), rated])
