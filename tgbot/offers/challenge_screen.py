"""A challenge as its group sees it."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from ladder.offers.models import LENGTHS, Outcome
from ladder.offers.views import OfferView
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Screen, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, mention, paragraphs, told_apart
from tgbot.language.variants import variant_name
from tgbot.offers.actions import Accept, AcceptAside, Decline, SetLength
from tgbot.wording.maintenance import OFFER_IS_OFF
from tgbot.wording.names import length_name

_OUTCOMES = {
    Outcome.ACCEPTED: phrase("The challenge is accepted. Good luck!"),
    Outcome.DECLINED: phrase("The challenge was declined."),
    Outcome.WITHDRAWN: phrase("The challenge was withdrawn."),
    Outcome.EXPIRED: phrase("The challenge expired without an answer."),
    Outcome.MET: phrase("They have been dealt a game together already."),
    Outcome.CALLED_OFF: phrase("The offer is off: somebody can no longer play."),
    Outcome.STOPPED: OFFER_IS_OFF,
}


def challenge_screen(view: OfferView, language: Language, now: datetime) -> Screen:
    say = language.say
    one, other = sorted((p.person for p in view.parties), key=lambda p: p.id != view.proposer_id)
    challenger, opponent = told_apart([language.name(one.name), language.name(other.name)])
    terms = [
        variant_name(view.rules.name, language),
        say("house rules") if view.rules.house_rules else None,
        length_name(view.best_of, language),
    ]
    heading = lines(
        bold("⚔️ " + say("Rated duel: {one} – {other}", one=challenger, other=opponent)),
        join(" · ", terms),
    )
    if view.outcome:
        return Screen(paragraphs(heading, say(_OUTCOMES[view.outcome])), is_spent=True)
    decline = Button(say("Decline"), Decline(view.id))
    aside = Button(say("Another table"), AcceptAside(view.id, view.best_of), "primary")
    if view.awaits_proposer and one.telegram_id:
        request = say(
            "{name}, your challenge is accepted. Tap “Another table” by {time} "
            "to play it in private.",
            name=mention(challenger, one.telegram_id),
            time=language.time(view.deadline(now)),
        )
        return Screen(paragraphs(heading, request), [[aside, decline]], is_invitation=True)
    if other.telegram_id:
        opponent = mention(opponent, other.telegram_id)
    question = say(
        "{name}, you are challenged! Answer by {time}.",
        name=opponent,
        time=language.time(view.deadline(now)),
    )
    lengths = length_buttons(view.best_of, partial(SetLength, view.id), language)
    answers = [Button(say("Accept"), Accept(view.id, view.best_of), "success"), decline]
    if not view.is_table_taken:
        return Screen(paragraphs(heading, question), [lengths, answers], is_invitation=True)
    how = say("While the table here is taken, “Another table” accepts and plays it in private.")
    return Screen(
        paragraphs(heading, question, how), [lengths, answers, [aside]], is_invitation=True
    )


def length_buttons(
    chosen: int, choose: Callable[[int], Action], language: Language
) -> list[Button]:
    return [Button(ticked(length_name(n, language), on=n == chosen), choose(n)) for n in LENGTHS]
