"""The rules in a player's words: a table's page, and the tips."""

from collections import defaultdict
from collections.abc import Iterator

from core.cards import Card
from core.rules import HAND_SIZE, MIN_PLAYERS, Rules
from tgbot.language import Language, phrase
from tgbot.language.cards import any_of, legend
from tgbot.language.text import bold, join, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.rules.card_roles import role_lines
from tgbot.rules.option_words import option_sentence, setting

_SEVERAL_CARDS = {
    "single": phrase("Play one card at a time."),
    "triples": phrase("Three cards of a rank may go down together."),
    "sets": phrase("Cards of one rank may go down together."),
    "no_pairs": phrase("Three or more cards of a rank may go down together, but not two."),
    "runs": phrase(
        "You may play a run: each card repeats the last one’s rank or is next to it in its suit. "
        "The top card counts."
    ),
}
_TIPS = (
    (
        phrase("Count the cards"),
        phrase("When the answers to an attack have all been played, it is sure to land."),
    ),
    (
        phrase("Keep a way out"),
        phrase("Save a wild card for when you are stuck, and an answer for a big attack."),
    ),
    (
        phrase("Slow the leader"),
        phrase("Spend your skips and attacks on whoever is closest to going out."),
    ),
    (
        phrase("Build runs"),
        phrase(
            "Where several cards may go down together, play the loose ones first and finish "
            "with the rest in one go."
        ),
    ),
    (
        phrase("Watch the hands"),
        phrase("When someone is down to a card or two, steer to a suit that made them draw."),
    ),
    (
        phrase("Bluff"),
        phrase("You may draw even when you could play. The others will think you lack that suit."),
    ),
)


def rules_page(rules: Rules, language: Language) -> str:
    name = variant_name(rules.name, language)
    return paragraphs(
        bold("🃏 " + language.say("Rules: {variant}", variant=name)),
        join(" ", _basics(rules, language)),
        lines(legend(rules.deck, language), *role_lines(rules, language)),
        join(" ", _ending(rules, language)),
        _points(rules, language),
        _house_rules(rules, language),
    )


def tips_page(language: Language) -> str:
    tips = (lines(bold(language.say(title)), language.say(tip)) for title, tip in _TIPS)
    return paragraphs(bold("💡 " + language.say("Playing tips")), *tips)


def several_cards(rules: Rules, language: Language) -> str:
    return language.say(_SEVERAL_CARDS[rules.multi])


def _basics(rules: Rules, language: Language) -> Iterator[str]:
    yield language.say("Get rid of your cards: match the top card’s suit or rank, or draw one.")
    if rules.play_after_draw:
        yield language.say("You may play the card you drew.")
    else:
        yield language.say("Drawing ends your turn.")
    yield several_cards(rules, language)
    if rules.variant.has_wars:
        yield language.say(
            "A card that makes you draw starts a war: draw the total, or answer to add to it and "
            "pass it on."
        )
    else:
        yield language.say(
            "A card that makes you draw is an attack: draw the total, or answer to add to it and "
            "pass it on."
        )
    if rules.first_card_saves:
        yield language.say("You may answer with the first card you draw.")
    size = rules.hand_size(MIN_PLAYERS)
    if rules.value("hand_size") != "auto":
        yield language.count(
            "Everyone starts with {n} card.", "Everyone starts with {n} cards.", size
        )
    elif size != HAND_SIZE:
        yield language.count(
            "Two players start with {n} card each.", "Two players start with {n} cards each.", size
        )
    if rules.open_cards:
        yield option_sentence("open_cards", language)


def _ending(rules: Rules, language: Language) -> Iterator[str]:
    if rules.catch_penalty:
        yield language.count(
            "Down to one card? Press Makaó! If someone catches you first, you draw {n} card.",
            "Down to one card? Press Makaó! If someone catches you first, you draw {n} cards.",
            rules.catch_penalty,
        )
    if last_attacks := rules.variant.two_player_last_attacks:
        cards = any_of(last_attacks, rules.deck, language)
        yield language.say("With two players, you cannot go out on a lone {cards}.", cards=cards)
    if rules.series_to:
        yield language.say(
            "The first player out ends the hand. When someone reaches {n}, the lowest total wins.",
            n=rules.series_to,
        )
    elif rules.play_on:
        yield language.say("The first player out wins, and the others play on for their places.")
    else:
        yield language.say("The first player out wins, and the others rank by fewest cards.")


def _points(rules: Rules, language: Language) -> str | None:
    if not rules.series_to:
        return None
    costing: dict[int, set[Card]] = defaultdict(set)
    for card, points in rules.variant.points.items():
        costing[points].add(card)
    rows = (
        join(": ", [bold(any_of(cards, rules.deck, language)), str(points)])
        for points, cards in sorted(costing.items())
    )
    return lines(language.say("Points for each card left in your hand:"), *rows)


def _house_rules(rules: Rules, language: Language) -> str | None:
    changed = [setting(option, rules, language) for option in rules.house_rules]
    if not changed:
        return None
    return language.say("House rules, included above: {rules}", rules=" · ".join(changed))
