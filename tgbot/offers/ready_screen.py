"""A table that the ranked queue offers."""

from datetime import datetime

from ladder.offers.views import OfferView, PartyView
from ladder.ratings.meetings import MEETINGS_A_DAY
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.offers.actions import Accept, Decline


def ready_screen(view: OfferView, party: PartyView, language: Language, now: datetime) -> Screen:
    say, time = language.say, language.time(view.deadline(now, party))
    seats, ready = len(view.parties), sum(each.has_accepted for each in view.parties)
    game = variant_name(view.rules.name, language) + " · " + say("Table of {n}", n=seats)
    cooldown = language.duration(party.cooldown.total_seconds())
    if party.has_accepted:
        request = say("You are ready. The others have until {time}.", time=time)
    elif view.is_unrated_for(party):
        request = say(
            "Press Ready by {time}. Missing or declining it costs nothing, but leaving the match "
            "keeps you out of the queue for {duration}.",
            time=time,
            duration=cooldown,
        )
    else:
        request = say(
            "Press Ready by {time}. Missing or declining it, or leaving the match, keeps you out "
            "of the queue for {duration}.",
            time=time,
            duration=cooldown,
        )
    text = paragraphs(
        lines(bold("🔔 " + say("Match found!")), game),
        _unrated(view, party, language),
        lines(
            request,
            say("Ready stops your practice game.")
            if party.is_practising and not party.has_accepted
            else None,
            say("Ready: {ready} of {seats}", ready=ready, seats=seats),
        ),
    )
    buttons = [
        Button(say("Ready"), Accept(view.id, view.best_of), "success"),
        Button(say("Decline"), Decline(view.id)),
    ]
    return Screen(text, [] if party.has_accepted else [buttons])


def _unrated(view: OfferView, party: PartyView, language: Language) -> str | None:
    if not view.unrated_against(party):
        return None
    if view.is_unrated_for(party):
        verdict = language.say("This game will be unrated for you.")
    else:
        verdict = language.count(
            "Your result against {n} opponent will be unrated.",
            "Your results against {n} opponents will be unrated.",
            view.unrated_against(party),
        )
    rule = language.count(
        "The same two players get {n} rated game a day.",
        "The same two players get {n} rated games a day.",
        MEETINGS_A_DAY,
    )
    return lines(bold(verdict), rule)
