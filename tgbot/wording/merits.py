"""Why a move is good, in one sentence. Hints and reviews share these."""

from collections.abc import Callable, Sequence

from core.cards import Cards
from core.review.merits import Kind, Merit
from tgbot.language import Language, phrase

_SENTENCES = {
    Kind.NOTHING_FITS: phrase("You have no card to play here."),
    Kind.GOES_OUT: phrase("It empties your hand, so you go out at once."),
    Kind.STOPS_RIVAL: phrase(
        "The risk that {name} goes out before your next turn falls from about {other} to {share}."
    ),
    Kind.SETS_UP_FINISH: phrase(
        "With {cards} left, your chance of going out next turn rises from about {other} to {share}."
    ),
    Kind.ANSWERS_SKIP: phrase("It answers with a card instead of giving up the turn."),
    Kind.AVOIDS_LAST_ATTACK: phrase(
        "It does not leave you with just {cards}, which may not be played as a last card."
    ),
    Kind.ASKS_FOR_HELD: phrase("It asks for what you hold: {cards}."),
    Kind.SKIPS: phrase("{name} must answer it or miss a turn."),
    Kind.MOVES_AGAIN: phrase("You move again at once, and can go on with {cards}."),
    Kind.KEEPS_WILD: phrase("It saves {cards} for when nothing else fits."),
    Kind.KEEPS_ANSWER: phrase("It saves {cards} to answer an attack."),
    Kind.KEEPS_REQUEST: phrase("It saves {cards}, to ask for what you need later."),
    Kind.KEEPS_SKIP: phrase("It saves {cards}, to make a rival miss a turn later."),
    Kind.KEEPS_TOGETHER: phrase("It keeps {cards} together, to go down in one play."),
    Kind.BLOCKS: phrase(
        "The chance that {name} has a card to play falls from about {other} to {share}."
    ),
    Kind.LEAVES_A_PLAY: phrase(
        "Your chance of having a card to play next turn rises from about {other} to {share}."
    ),
    Kind.SHEDS: phrase("It brings you one card closer to going out."),
    Kind.KEEPS_SUITS: phrase("It leaves you more suits, so you can follow more cards."),
    Kind.TRIES_BEST: phrase("It did best when I played this position on many times."),
}
_WITH_ONE_SHARE = {
    Kind.STOPS_RIVAL: phrase(
        "It keeps the risk that {name} goes out before your next turn down to about {share}."
    ),
    Kind.SETS_UP_FINISH: phrase(
        "With {cards} left, your chance of going out next turn is about {share}."
    ),
    Kind.BLOCKS: phrase(
        "It keeps the chance that {name} has a card to play down to about {share}."
    ),
    Kind.LEAVES_A_PLAY: phrase(
        "Your chance of having a card to play next turn is then about {share}."
    ),
}
_SHARE_STEP = 5


def merit_in_words(
    merit: Merit, names: Sequence[str], listed: Callable[[Cards], str], language: Language
) -> str:
    count, n, name = language.count, merit.number, names[merit.seat]
    match merit.kind:
        case Kind.CALLS:
            return count(
                "Without the call you can be caught, which costs {n} card.",
                "Without the call you can be caught, which costs {n} cards.",
                n,
            )
        case Kind.ANSWERS_ATTACK:
            return count(
                "It answers the attack, so you do not draw {n} card now.",
                "It answers the attack, so you do not draw {n} cards now.",
                n,
            )
        case Kind.SHEDS_MORE:
            return count("It gets rid of {n} card at once.", "It gets rid of {n} cards at once.", n)
        case Kind.ATTACKS:
            return count(
                "{name} must answer it or draw {n} card.",
                "{name} must answer it or draw {n} cards.",
                n,
                name=name,
            )
    shares = {
        field: f"{_SHARE_STEP * round(100 * share / _SHARE_STEP)}%"
        for field, share in zip(("share", "other"), merit.shares, strict=False)
    }
    sentence = (_WITH_ONE_SHARE if len(shares) == 1 else _SENTENCES)[merit.kind]
    return language.say(sentence, name=name, cards=listed(merit.cards), **shares)
