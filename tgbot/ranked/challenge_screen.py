"""A challenge as its group sees it."""

from ladder.ranked.challenges import LENGTHS, ChallengeView
from ladder.ranked.models import Answer
from tgbot.delivery.screens import Button, Screen, ticked
from tgbot.language import Language, phrase
from tgbot.language.text import bold, join, lines, mention, paragraphs, told_apart
from tgbot.language.variants import variant_name
from tgbot.ranked.actions import AcceptAside, AcceptChallenge, DeclineChallenge, SetLength

_ANSWERS = {
    Answer.ACCEPTED: phrase("The challenge is accepted. Good luck!"),
    Answer.DECLINED: phrase("The challenge was declined."),
    Answer.WITHDRAWN: phrase("The challenge was withdrawn."),
    Answer.EXPIRED: phrase("The challenge expired without an answer."),
}


def challenge_screen(view: ChallengeView, language: Language) -> Screen:
    say = language.say
    challenger, opponent = told_apart(
        [language.name(person.name) for person in (view.challenger, view.opponent)]
    )
    terms = [
        variant_name(view.rules.name, language),
        say("house rules") if view.rules.house_rules else None,
        length_name(view.best_of, language),
    ]
    heading = lines(
        bold("⚔️ " + say("Rated duel: {one} – {other}", one=challenger, other=opponent)),
        join(" · ", terms),
    )
    if view.answer or view.expires_at is None:
        return Screen(paragraphs(heading, say(_ANSWERS[view.answer or Answer.EXPIRED])))
    decline = Button(say("Decline"), DeclineChallenge(view.id))
    aside = Button(say("Another table"), AcceptAside(view.id, view.best_of), "primary")
    if view.awaits_challenger and view.challenger.telegram_id:
        request = say(
            "{name}, your challenge is accepted. Tap “Another table” by {time} "
            "to play it in private.",
            name=mention(challenger, view.challenger.telegram_id),
            time=language.time(view.expires_at),
        )
        return Screen(paragraphs(heading, request), [[aside, decline]])
    if view.opponent.telegram_id:
        opponent = mention(opponent, view.opponent.telegram_id)
    question = say(
        "{name}, you are challenged! Answer by {time}.",
        name=opponent,
        time=language.time(view.expires_at),
    )
    lengths = [
        Button(ticked(length_name(n, language), on=n == view.best_of), SetLength(view.id, n))
        for n in LENGTHS
    ]
    answers = [
        Button(say("Accept"), AcceptChallenge(view.id, view.best_of), "success"),
        decline,
    ]
    if not view.is_table_taken:
        return Screen(paragraphs(heading, question), [lengths, answers])
    how = say("While the table here is taken, “Another table” accepts and plays it in private.")
    return Screen(paragraphs(heading, question, how), [lengths, answers, [aside]])


def length_name(best_of: int, language: Language) -> str:
    if best_of == 1:
        return language.say("One game")
    return language.count("Best of {n}", "Best of {n}", best_of)
