"""Each house rule and its values, in a player's words."""

from core.cards import Deck
from core.options import NO_RANK, OPTIONS
from core.roles import OptionValue
from core.rules import Rules
from tgbot.language import Language, phrase
from tgbot.language.cards import rank_label

_OPTIONS = {
    "multi": (phrase("Cards per play"), phrase("How many cards you may put down in one turn.")),
    "stacking": (
        phrase("Answers"),
        phrase("What an answer must have in common with the card that makes you draw."),
    ),
    "play_after_draw": (
        phrase("Play a drawn card"),
        phrase("A card you have just drawn may be played at once."),
    ),
    "play_on": (
        phrase("Play for every place"),
        phrase("After the first player is out, the others play on."),
    ),
    "request_lap": (
        phrase("Requests last a lap"),
        phrase("A rank that is asked for binds everyone, even after it has been played."),
    ),
    "jokers": (phrase("Jokers"), phrase("Each pack has a red and a black Joker.")),
    "queens": (
        phrase("Queens"),
        phrase("Whether a Queen goes on any plain card, and any card on a Queen too."),
    ),
    "sevens_own_suit": (
        phrase("7s keep their suit"),
        phrase("The suit card, usually the 7, stays wild but cannot change the suit."),
    ),
    "wild_eights": (
        phrase("Wild 8s"),
        phrase("With three players, only two of the 8s stay in, wild and asking for a suit."),
    ),
    "series_to": (phrase("Length"), phrase("Play one hand, or a series of hands for points.")),
    "packs": (
        phrase("Packs"),
        phrase("Unless you choose, a second pack comes in from seven players, or when needed."),
    ),
    "catch_penalty": (
        phrase("Missed Makaó"),
        phrase("What you draw when caught with one card before calling Makaó."),
    ),
    "open_cards": (phrase("Open cards"), phrase("Everyone sees all hands and the stock.")),
    "first_card_saves": (
        phrase("First card saves"),
        phrase("When made to draw, you take one card first. If it is an answer, you may play it."),
    ),
    "kings_block": (
        phrase("Kings block"),
        phrase("Play K♣️ or K♦️ on a King that makes you draw, and nobody draws."),
    ),
    "wild_overs": (phrase("Wild Felső"), phrase("A Felső goes on any suit.")),
    "stop_card": (
        phrase("Stop card"),
        phrase("Play it on a 2 or 3, and nobody draws."),
    ),
    "skip_card": (phrase("Skip card"), phrase("It makes the next player miss a turn.")),
    "suit_card": (phrase("Suit card"), phrase("It goes on any suit, and changes the suit.")),
    "reverse_card": (phrase("Reverse card"), phrase("It reverses the direction of play.")),
    "hand_size": (
        phrase("Cards dealt"),
        phrase("How many cards everyone starts with. Bigger hands may seat fewer players."),
    ),
}
_NAMED_VALUES = {
    ("multi", "single"): phrase("one card"),
    ("multi", "triples"): phrase("one or three"),
    ("multi", "sets"): phrase("any of a rank"),
    ("multi", "runs"): phrase("runs"),
    ("multi", "no_pairs"): phrase("any but two"),
    ("stacking", "free"): phrase("no match needed"),
    ("stacking", "colour"): phrase("same rank or colour"),
    ("stacking", "match"): phrase("same rank or suit"),
    ("stacking", "rank"): phrase("same rank"),
    ("queens", "plain"): phrase("ordinary cards"),
    ("queens", "wild"): phrase("go on plain cards"),
    ("queens", "both"): phrase("wild both ways"),
    ("series_to", "0"): phrase("one hand"),
    ("packs", "auto"): phrase("as needed"),
    ("hand_size", "auto"): phrase("as usual"),
    ("catch_penalty", "0"): phrase("no penalty"),
}


def option_title(option: str, rules: Rules, language: Language) -> str:
    if option == "sevens_own_suit" and rules.options.get("suit_card", "7") != "7":
        return language.say("Suit card keeps its suit")
    return language.say(_OPTIONS[option][0])


def option_sentence(option: str, language: Language) -> str:
    return language.say(_OPTIONS[option][1])


def value_label(option: str, value: OptionValue, deck: Deck, language: Language) -> str:
    if isinstance(value, bool):
        return language.say_as("option", "yes") if value else language.say_as("option", "no")
    if label := _NAMED_VALUES.get((option, str(value))):
        return language.say(label)
    if value == NO_RANK:
        return language.say_as("no card", "none")
    if OPTIONS[option].names_rank:
        return rank_label(str(value), deck, language)
    if option == "series_to":
        return language.count("to {n} point", "to {n} points", int(value))
    if option == "catch_penalty":
        return language.count("{n} card", "{n} cards", int(value))
    return str(value)


def setting(option: str, rules: Rules, language: Language) -> str:
    """ "Packs: 2" """
    value = value_label(option, rules.options[option], rules.deck, language)
    return f"{option_title(option, rules, language)}: {value}"
