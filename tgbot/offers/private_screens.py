"""A challenge link as its maker and a friend see it, and a private match on offer."""

from datetime import datetime
from functools import partial

from ladder.matches.models import Kind
from ladder.offers.links import LinkView
from ladder.offers.views import OfferView, PartyView
from ladder.ratings.exclusions import Exclusion, Reason
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs, plain, told_apart
from tgbot.language.variants import variant_name
from tgbot.offers.actions import (
    Accept,
    AcceptLink,
    Decline,
    RefuseRematches,
    SetLinkLength,
    WithdrawLink,
)
from tgbot.offers.challenge_screen import length_buttons, length_name
from tgbot.offers.fixture_screen import OUTCOMES, fixture_offer
from tgbot.routing.links import share_url
from tgbot.wording.exclusions import why_not_counted


def own_link(link: LinkView, url: str, now: datetime, language: Language) -> Screen:
    say = language.say
    at_once = say(
        "If a friend accepts by {time}, I deal at once. After that I ask you first.",
        time=language.time(link.ready_until),
    )
    text = paragraphs(
        lines(bold("⚔️ " + say("Your challenge link")), _terms(link, language)),
        url,
        lines(
            say(
                "Send it to any friend. It works until {time}.",
                time=language.day_and_time(link.expires_at),
            ),
            at_once if now < link.ready_until else None,
        ),
    )
    words = plain(say("I challenge you to a game of Makaó!"))
    share = share_url(url, words)
    lengths = length_buttons(link.best_of, partial(SetLinkLength, link.token), language)
    send = Button(say("Send to a friend"), share, "primary")
    return Screen(text, [lengths, [send, _withdraw(link.id, language)]])


def friends_link(link: LinkView, language: Language, *, is_open: bool = True) -> Screen:
    say = language.say
    title = say("{name} challenges you!", name=language.name(link.maker.name))
    accept = Button(say("Accept"), AcceptLink(link.token, link.best_of), "success")
    return Screen(lines(bold("⚔️ " + title), _terms(link, language)), [[accept] if is_open else []])


def proposal(view: OfferView, party: PartyView, language: Language, now: datetime) -> Screen:
    if view.fixture:
        return fixture_offer(view, view.fixture, party, language, now)
    say = language.say
    names = told_apart([language.name(each.person.name) for each in view.parties])
    title = say("Duel") if view.link_id else say("Rematch")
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
        stop = _withdraw(view.link_id, language) if view.link_id else never
        keyboard = [[yes, Button(say("Decline"), no)], [stop]]
    cost = say("Leaving a ranked match keeps you out of the queue for a while.")
    exclusions = [Exclusion(Reason.DAILY_LIMIT, pair) for pair in view.unrated_pairs]
    notes = why_not_counted(exclusions, names, language)
    text = paragraphs(heading, request, notes, cost if view.kind is Kind.RANKED else None)
    return Screen(text, keyboard)


def _terms(terms: LinkView | OfferView, language: Language) -> str:
    is_rated = isinstance(terms, OfferView) and terms.is_rated
    rated = language.say("Rated") if is_rated else language.say("Unrated")
    variant = terms.rules.name if isinstance(terms, OfferView) else terms.variant
    return join(
        " · ", [variant_name(variant, language), length_name(terms.best_of, language), rated]
    )


def _withdraw(link_id: int, language: Language) -> Button:
    return Button(language.say("Cancel the link"), WithdrawLink(link_id))
