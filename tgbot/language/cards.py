"""Cards in a player's words."""

from collections.abc import Collection, Sequence

from core.cards import HUNGARIAN, JOKER, JOKERS, Card, Deck
from core.moves import ANY_RANK, FREE_SUIT
from tgbot.language.catalogue import Language

_FRENCH_SIGNS = {"S": "♠️", "H": "♥️", "D": "♦️", "C": "♣️"}
_HUNGARIAN_SIGNS = {"L": "🍃", "H": "❤️", "A": "🌰", "B": "🔔"}
_NUMERALS = {"7": "VII", "8": "VIII", "9": "IX", "10": "X"}
_JOKER_SIGN = "🃏"
_LONGEST_LIST = 8


def suit_sign(suit: str, deck: Deck) -> str:
    return (_HUNGARIAN_SIGNS if deck is HUNGARIAN else _FRENCH_SIGNS)[suit]


def suit_label(suit: str, deck: Deck, language: Language) -> str:
    """The sign, with its name where the sign is not one that every card player knows."""
    if deck is not HUNGARIAN:
        return suit_sign(suit, deck)
    names = {
        "L": language.say_as("Hungarian suit", "Leaves"),
        "H": language.say_as("Hungarian suit", "Hearts"),
        "A": language.say_as("Hungarian suit", "Acorns"),
        "B": language.say_as("Hungarian suit", "Bells"),
    }
    return f"{suit_sign(suit, deck)}\N{NO-BREAK SPACE}{names[suit]}"


def legend(deck: Deck, language: Language) -> str:
    """What the signs and letters on this pack's cards stand for."""
    if deck is not HUNGARIAN:
        return language.say("J, Q, K and A are the Jack, Queen, King and Ace.")
    return language.say(
        "The suits are {suits}. The Alsó and the Felső are the lower and the upper knave.",
        suits=", ".join(suit_label(suit, deck, language) for suit in deck.suits),
    )


def rank_label(rank: str, deck: Deck, language: Language) -> str:
    language = language.of_cards
    if deck is HUNGARIAN:
        match rank:
            case "U":
                return language.say_as("Hungarian card", "Alsó")
            case "O":
                return language.say_as("Hungarian card", "Felső")
            case "K":
                return language.say_as("Hungarian card: the King", "K")
            case "A":
                return language.say_as("Hungarian card: the Ace", "A")
        return _NUMERALS[rank]
    match rank:
        case "J":
            return language.say_as("card index: the Jack", "J")
        case "Q":
            return language.say_as("card index: the Queen", "Q")
        case "K":
            return language.say_as("card index: the King", "K")
        case "A":
            return language.say_as("card index: the Ace", "A")
    return _JOKER_SIGN if rank == JOKER else rank


def card_label(card: Card, deck: Deck, language: Language) -> str:
    """For a button. Running text takes `card_name`."""
    if card.rank == JOKER:
        return f"{_JOKER_SIGN} {'🔴' if card.red else '⚫'}"
    face = f"{suit_sign(card.suit, deck)} {rank_label(card.rank, deck, language)}"
    return f"{_JOKER_SIGN}={face}" if card.is_joker else face


def card_name(card: Card, deck: Deck, language: Language) -> str:
    """No line breaks between its suit and its rank."""
    return card_label(card, deck, language).replace(" ", "\N{NO-BREAK SPACE}")


def card_list(cards: Sequence[Card], deck: Deck, language: Language) -> str:
    return ", ".join(card_name(card, deck, language) for card in cards)


def short_card_list(cards: Sequence[Card], deck: Deck, language: Language) -> str:
    """Both ends of a long run."""
    if len(cards) <= _LONGEST_LIST:
        return card_list(cards, deck, language)
    return f"{card_list(cards[:2], deck, language)} … {card_list(cards[-4:], deck, language)}"


def any_of(cards: Collection[Card], deck: Deck, language: Language) -> str:
    """A set of cards by whole suits and ranks where it can be: "🌰 or VII"."""
    words, named = [], set[Card]()
    groups = [
        *((suit_sign(s, deck), {c for c in deck.cards if c.suit == s}) for s in deck.suits),
        *(
            (rank_label(r, deck, language), {c for c in deck.cards if c.rank == r})
            for r in deck.ranks
        ),
        (_JOKER_SIGN, set(JOKERS)),
    ]
    for word, group in groups:
        if group.issubset(cards) and not group <= named:
            words.append(word)
            named |= group
    words += [_as_a_rule(card, deck, language) for card in deck.sort(set(cards) - named)]
    return language.one_of(words)


def _as_a_rule(card: Card, deck: Deck, language: Language) -> str:
    """Written unlike a card on the table, so that nobody takes it for one that somebody holds."""
    if card.is_joker:
        return card_name(card, deck, language)
    return rank_label(card.rank, deck, language) + suit_sign(card.suit, deck)


def request_label(ask: str, *, of_suit: bool, deck: Deck, language: Language) -> str:
    if ask == ANY_RANK:
        return language.say("any plain card")
    if ask == FREE_SUIT:
        return language.say("any other suit")
    return suit_sign(ask, deck) if of_suit else rank_label(ask, deck, language)
