"""The one line that a beginner gets about each thing, when it first matters."""

from core.coaching import Basic, Topic
from core.rules import Rules
from core.views import PlayerView
from tgbot.language import Language
from tgbot.language.cards import rank_label, suit_label
from tgbot.language.text import join
from tgbot.rules.card_roles import card_line
from tgbot.rules.explain import several_cards


def coach_line(topic: Topic, view: PlayerView, language: Language, *, in_chat: bool) -> str:
    """The chat marks the cards that fit, and the live table raises them."""
    say, public = language.say, view.public
    match topic:
        case Basic.MATCH:
            return _matching(view, language, in_chat=in_chat)
        case Basic.DRAW:
            return say("When nothing fits, tap Draw to take one card.")
        case Basic.ANSWER if in_chat:
            return say("Answer with a card marked ▸ and you draw nothing.")
        case Basic.ANSWER:
            return say("Answer with a raised card and you draw nothing.")
        case Basic.SEVERAL:
            how = say("Tap them one after another, or tap Play to stop sooner.")
            return join(" ", [several_cards(public.rules, language), how])
        case Basic.CALL:
            return call_line(public.rules, language)
        case Basic.CATCH:
            return say("The computer has one card and forgot to call. Tap Makaó! to catch it.")
    return card_line(topic, public.table, language)


def call_line(rules: Rules, language: Language) -> str:
    return language.count(
        "Tap Makaó! before the play that leaves you one card. Caught without it, you "
        "draw {n} card.",
        "Tap Makaó! before the play that leaves you one card. Caught without it, you "
        "draw {n} cards.",
        rules.catch_penalty,
    )


def _matching(view: PlayerView, language: Language, *, in_chat: bool) -> str:
    say, top, deck = language.say, view.public.top, view.public.rules.deck
    how = (
        say("Tap a card marked ▸ to play it.") if in_chat else say("Tap a raised card to play it.")
    )
    if top.is_joker:
        return how
    rule = say(
        "Play the same suit as the pile ({suit}) or the same rank ({rank}).",
        suit=suit_label(top.suit, deck, language),
        rank=rank_label(top.rank, deck, language),
    )
    return join(" ", [rule, how])
