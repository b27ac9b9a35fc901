"""What the special cards do under a table's rules, in words made from the engine's data."""

from collections import defaultdict
from collections.abc import Iterator

from core.cards import JOKERS, Card
from core.coaching import key_of
from core.roles import AsksRank, Grant, Occasion, Role
from core.rules import MIN_PLAYERS, Rules, Table
from tgbot.language import Language, phrase
from tgbot.language.cards import any_of, rank_label
from tgbot.language.text import bold, join

_ANSWERS = {
    "free": phrase("Answers {cards}."),
    "colour": phrase("Answers {cards}, if the rank or the colour is the same."),
    "match": phrase("Answers {cards}, if the rank or the suit is the same."),
    "rank": phrase("Answers a card of its own rank."),
}
_ANSWERS_ANY = {
    "free": phrase("Answers any draw card."),
    "colour": phrase("Answers any draw card of its own rank or colour."),
    "match": phrase("Answers any draw card of its own rank or suit."),
    "rank": _ANSWERS["rank"],
}


def role_lines(rules: Rules, language: Language) -> Iterator[str]:
    """One line for each group of cards, so that what several cards do is said once."""
    pack = _pack(rules)
    doers: dict[tuple[str, int | None], set[Card]] = defaultdict(set)
    roles = rules.table(MIN_PLAYERS).roles
    attackers = [card for card in rules.deck.sort(pack) if roles[card].attack]
    for card in sorted(attackers, key=lambda c: (roles[c].attack, roles[c].occasion.value)):
        doers[_drawing(roles[card], language), None].add(card)
    for topic in (_answering, _matching, _asking, _other_effects):
        for grant in rules.grants:
            for sentence in topic(grant, rules, language):
                doers[sentence, grant.players] |= grant.cards & pack
    groups: dict[tuple[frozenset[Card], int | None], list[str]] = defaultdict(list)
    for (sentence, players), cards in doers.items():
        if cards:
            groups[frozenset(cards), players].append(sentence)
    for (group, players), sentences in groups.items():
        label: str = bold(any_of(group, rules.deck, language))
        if players is not None:
            label = language.count(
                "{cards} with {n} player", "{cards} with {n} players", players, cards=label
            )
        yield join(": ", [label, " ".join(sentences)])


def card_line(card: Card, table: Table, language: Language) -> str:
    """What a beginner needs to know of one card, and of the others of its rank that do the same."""
    role, rules = table.roles[card], table.rules
    alike = {each for each in table.pack if key_of(each, table) == key_of(card, table)}
    # Makk Alsó does more than the other three, and still all that is said of them.
    of_rank = {each for each in table.pack if each.rank == card.rank}
    if role.asks and not role.attack and all(table.roles[c].asks == role.asks for c in of_rank):
        alike = of_rank
    grant = Grant(frozenset(alike), role)
    if role.deceives:
        sentences = [
            language.say("Everyone adds a 4 or passes. The last to add one wins a turn for each.")
        ]
    elif role.skips:
        sentences = [language.say("The next player misses a turn, unless they play one too.")]
    else:
        sentences = [_drawing(role, language)] if role.attack else []
        topics = (_matching, _asking, _other_effects)
        for topic in (_answering,) if role.cancels else topics:
            sentences += topic(grant, rules, language)
    label: str = bold(any_of(alike, rules.deck, language))
    if role.asks or role.plays_again:  # said after the computer's play, "You choose" would mislead
        label = language.say("When you play {cards}", cards=label)
    return join(": ", [label, " ".join(sentences)])


def _pack(rules: Rules) -> frozenset[Card]:
    return frozenset(rules.table(MIN_PLAYERS).pack)


def _drawing(role: Role, language: Language) -> str:
    if role.occasion is Occasion.DECLARED:
        return language.say("If you choose, the next player draws {n}.", n=role.attack)
    if role.occasion is Occasion.ANSWERING:
        return language.say("Only as an answer: {n} more to draw.", n=role.attack)
    if role.backwards:
        return language.say("The previous player draws {n}.", n=role.attack)
    return language.say("The next player draws {n}.", n=role.attack)


def _answering(grant: Grant, rules: Rules, language: Language) -> Iterator[str]:
    role, pack = grant.role, _pack(rules)
    if not (answered := role.answers & pack):
        return
    cards = any_of(answered, rules.deck, language)
    attackers = {card for other in rules.grants if other.role.attack for card in other.cards}
    answers_all = answered >= attackers & pack
    if role.cancels and answers_all and rules.variant.has_wars:
        yield language.say("Cancels the war, so nobody draws. Other answers add to it.")
    elif role.cancels and answers_all:
        yield language.say("Play it when you are made to draw, and nobody draws.")
    elif role.cancels:
        yield language.say("Play it on {cards}, and nobody draws.", cards=cards)
    else:
        stacking = rules.stacking if role.by_stacking else "free"
        yield language.say((_ANSWERS_ANY if answers_all else _ANSWERS)[stacking], cards=cards)
        if stacking == "match" and not answered.isdisjoint(JOKERS):
            yield language.say("On a Joker, its colour is enough.")


def _matching(grant: Grant, rules: Rules, language: Language) -> Iterator[str]:
    role, deck = grant.role, rules.deck
    if grant.leave_pack:
        yield language.say("Not in the pack.")
    if role.wild:
        yield language.say("Goes on any suit.")
    if role.goes_on:
        others = any_of(set(deck.cards) - role.goes_on, deck, language)
        yield language.say("Unless something is asked for, goes on all but {cards}.", cards=others)
    if role.takes_any:
        yield language.say("Any card goes on it.")
    if role.overrides:
        yield language.say("Goes on any {cards}.", cards=any_of(role.overrides, deck, language))


def _asking(grant: Grant, rules: Rules, language: Language) -> Iterator[str]:
    asks = grant.role.asks
    if isinstance(asks, AsksRank):
        yield from _rank_request(asks, rules, language)
    elif asks and asks.strict:
        yield language.say("You must change the suit: to one you hold, or to any other.")
    elif asks:
        yield language.say("You choose the next suit.")


def _rank_request(asks: AsksRank, rules: Rules, language: Language) -> Iterator[str]:
    deck = rules.deck
    low, high = (rank_label(asks.ranks[end], deck, language) for end in (0, -1))
    if asks.ranks == deck.ranks:
        yield language.say("You choose the next rank.")
    else:
        yield language.say("You choose the next rank, {low} to {high}.", low=low, high=high)
    if asks.held_only:
        yield language.say("You must hold it.")
    if asks.any_means:
        yield language.say("Or ask for any plain card.")
    if rules.request_lap:
        yield language.say("The request lasts a whole lap.")


def _other_effects(grant: Grant, rules: Rules, language: Language) -> Iterator[str]:
    role = grant.role
    if role.skips and rules.variant.skips_add_up:
        yield language.say("The next player misses a turn, or adds another and passes them on.")
    elif role.skips:
        yield language.say("The next player misses a turn, or passes it on with another.")
    if role.reverses:
        yield language.say("Reverses the direction of play.")
    if role.plays_again:
        yield language.say("Play again, or pass.")
    if role.stands_in:
        yield language.say("Becomes any card you name.")
    if role.deceives:
        yield language.say(
            "Starts a deception: everyone adds another or passes. Whoever added the last gets a "
            "turn for each, but draws their own attacks in those turns. Until the turns begin, "
            "anyone may still add one."
        )
