"""The few words that a page needs before any view, and the names and pictures of a pack."""

from functools import lru_cache

from core.cards import FRENCH, JOKER, JOKERS, Card, Deck
from tgbot.language import Language
from tgbot.language.cards import card_label, rank_label, suit_label, suit_sign
from tgbot.live.art import art_folder
from tgbot.live.parts import Json, dumps
from tgbot.live.reactions import REACTIONS


@lru_cache
def words(deck: Deck | None, language: Language) -> str:
    say = language.say
    labels = {
        "hand": say("Your hand"),
        "players": say("Players"),
        "pile": language.say_as("of cards", "Pile"),
        "stock": say("Stock, in drawing order"),
        "makao": say("Makaó!"),
        "hint": say("Hint"),
        "rules": say("Rules"),
        "learn": say("How to play"),
        "resign": say("Resign"),
        "back": say("Back"),
        "sound": say("Sound"),
        "react": say("Reactions"),
        "mute": say("Hide reactions"),
        "offline": say("No connection. Trying again…"),
        "home": say("Home"),
        "places": say("Where you are"),
        "replay": say("Replay"),
        "deals": say("Game or hand"),
        "earlier": say("Previous move"),
        "later": say("Next move"),
        "move": language.say_as("a chart's axis", "Move"),
        "chat": say("Back to the chat"),
    }
    return dumps(
        {
            "type": "words",
            "language": language.code,
            "labels": labels,
            "reactions": [[sign, say(name)] for sign, name in REACTIONS.items()],
            "pack": deck and _pack(deck, language),
        }
    )


def _pack(deck: Deck, language: Language) -> Json:
    def face(card: Card) -> list[str]:
        if card.rank == JOKER:
            return [card_label(card, deck, language), "", ""]
        rank = rank_label(card.rank, deck, language)
        return [f"{suit_label(card.suit, deck, language)} {rank}", rank, card.suit]

    cards = deck.cards + JOKERS if deck is FRENCH else deck.cards
    faces = {card.code: face(card) for card in cards}
    suits = {suit: suit_sign(suit, deck) for suit in deck.suits}
    return {"name": deck.name, "art": art_folder(deck, language), "cards": faces, "suits": suits}
