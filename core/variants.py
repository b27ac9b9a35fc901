"""The variants, as data. Comments name the clauses of tests/core/rulings.md."""

from dataclasses import replace

from core.cards import FRENCH, HUNGARIAN, JOKERS, Card, Deck
from core.roles import AsksRank, AsksSuit, Grant, Occasion, Role, Variant


def _pick(names: str, deck: Deck = FRENCH) -> frozenset[Card]:
    """Cards by rank or by code; `X` is the Jokers' rank."""
    wanted = names.split()
    return frozenset(c for c in deck.cards + JOKERS if c.rank in wanted or c.code in wanted)


def _give(names: str, role: Role, deck: Deck = FRENCH) -> Grant:
    return Grant(_pick(names, deck), role)


def _twos_and_threes(answering: str) -> tuple[Grant, ...]:
    answers = _pick(answering)
    return (
        _give("2", Role(attack=2, answers=answers, by_stacking=True)),
        _give("3", Role(attack=3, answers=answers, by_stacking=True)),
    )


def _movable(option: str, role: Role, **when: tuple[bool, ...]) -> tuple[Grant, ...]:
    """X7: a role for whichever rank the option names."""
    return tuple(Grant(_pick(rank), role, {option: (rank,), **when}) for rank in ("4", "7", "A"))


def _with_reverse_cards(variant: Variant) -> Variant:
    """X6: any rank may turn the play round, unless it has a role under all options."""
    taken = {card.rank for grant in variant.grants if not grant.when for card in grant.cards}
    grants = (
        Grant(_pick(rank, variant.deck), Role(reverses=True), {"reverse_card": (rank,)})
        for rank in variant.deck.ranks
        if rank not in taken
    )
    return replace(variant, grants=(*variant.grants, *grants))


_FIVE_TO_TEN = ("5", "6", "7", "8", "9", "10")
_QUIET_CARDS = frozenset(FRENCH.cards) - _pick("2 3 4 J A KH KS")
_KINGS = (
    _give("KH KS", Role(attack=5)),
    _give("KS", Role(backwards=True)),
    Grant(_pick("KC KD"), Role(cancels=True, answers=_pick("KH KS")), {"kings_block": (True,)}),
)
_WAR = (  # P1, W1
    *_twos_and_threes(answering="2 3 KH KS"),
    *_KINGS,
    _give("KH KS", Role(answers=_pick("2 3 KH KS"), by_stacking=True)),
)
_POLISH_COURTS = (  # P2, P3
    _give("J", Role(asks=AsksRank(_FIVE_TO_TEN))),
    _give("A", Role(asks=AsksSuit())),
    Grant(_pick("Q"), Role(goes_on=_QUIET_CARDS), when={"queens": ("wild", "both")}),
    Grant(_pick("Q"), Role(takes_any=True), when={"queens": ("both",)}),
)

_HUNGARIAN = Variant(
    name="hungarian",
    deck=HUNGARIAN,
    max_players=12,
    defaults={"multi": "triples", "play_after_draw": False, "play_on": False, "wild_overs": False},
    skips_add_up=False,
    grants=(
        _give("7", Role(attack=2, answers=_pick("7", HUNGARIAN)), HUNGARIAN),
        _give("U", Role(asks=AsksRank(HUNGARIAN.ranks)), HUNGARIAN),
        _give("O", Role(asks=AsksSuit()), HUNGARIAN),
        Grant(_pick("O", HUNGARIAN), Role(wild=True), when={"wild_overs": (True,)}),
        _give("A", Role(skips=True), HUNGARIAN),
        _give("7A", Role(answers=_pick("7 UA", HUNGARIAN)), HUNGARIAN),
        _give(
            "UA",
            Role(attack=3, occasion=Occasion.DECLARED, answers=_pick("7A", HUNGARIAN)),
            HUNGARIAN,
        ),
    ),
)

_STANDARD = Variant(
    name="standard",
    deck=FRENCH,
    offers_runs=True,
    defaults={
        "multi": "runs",
        "stacking": "free",
        "play_after_draw": True,
        "play_on": True,
        "request_lap": False,
        "jokers": True,
        "kings_block": False,
    },
    two_player_last_attacks=_pick("2 3"),
    grants=(
        *_twos_and_threes(answering="2 3 KH KS QH"),
        *_KINGS,
        _give("QH", Role(attack=5, occasion=Occasion.ANSWERING)),
        _give("KH KS QH", Role(answers=_pick("KH KS QH"))),
        _give("4", Role(skips=True)),
        _give("J", Role(asks=AsksRank(_FIVE_TO_TEN, held_only=True, any_means=_QUIET_CARDS))),
        _give("A", Role(wild=True, asks=AsksSuit(strict=True))),
        _give("X", Role(wild=True, reverses=True)),
    ),
)

_ROMANIAN = Variant(
    name="romanian",
    deck=FRENCH,
    defaults={
        "multi": "single",
        "stacking": "free",
        "play_after_draw": True,
        "play_on": True,
        "jokers": True,
        "sevens_own_suit": False,
        "stop_card": "4",
        "skip_card": "A",
        "suit_card": "7",
    },
    grants=(
        *_twos_and_threes(answering="2 3 X"),
        _give("XB", Role(attack=5, wild=True, answers=_pick("2 3 X"))),
        _give("XR", Role(attack=10, wild=True, answers=_pick("2 3 X"))),
        *_movable("stop_card", Role(cancels=True, answers=_pick("2 3"))),
        *_movable("skip_card", Role(skips=True)),
        *_movable("suit_card", Role(wild=True)),
        *_movable("suit_card", Role(asks=AsksSuit()), sevens_own_suit=(False,)),
    ),
)

_ROMANIAN2 = Variant(
    name="romanian2",
    deck=FRENCH,
    defaults={
        "multi": "sets",
        "stacking": "rank",
        "play_after_draw": True,
        "play_on": True,
        "wild_eights": False,
    },
    grants=(
        *_twos_and_threes(answering="2 3"),
        _give("4", Role(skips=True)),
        _give("A", Role(asks=AsksSuit())),
        Grant(_pick("8D 8C"), leave_pack=True, when={"wild_eights": (True,)}, players=3),
        Grant(
            _pick("8S 8H"),
            Role(wild=True, asks=AsksSuit()),
            when={"wild_eights": (True,)},
            players=3,
        ),
    ),
)

_TELAVIV = Variant(
    name="telaviv",
    deck=FRENCH,
    defaults={"multi": "single", "stacking": "rank", "play_after_draw": True, "series_to": 500},
    two_player_hand_size=7,
    grants=(
        *_twos_and_threes(answering="2 3"),
        _give("KH", Role(attack=5)),
        _give("Q", Role(wild=True)),
        _give("A", Role(wild=True, asks=AsksSuit())),
        _give("5", Role(plays_again=True)),
    ),
    points={
        **dict.fromkeys(_pick("4 5 6 7 8 9"), 5),
        **dict.fromkeys(_pick("10 J Q K"), 10),
        **dict.fromkeys(_pick("2"), 20),
        **dict.fromkeys(_pick("3"), 30),
        **dict.fromkeys(_pick("A"), 50),
        **dict.fromkeys(_pick("KH"), 150),
    },
)

_POLISH = Variant(
    name="polish",
    deck=FRENCH,
    offers_runs=True,
    defaults={
        "multi": "sets",
        "stacking": "match",
        "play_after_draw": True,
        "play_on": True,
        "request_lap": True,
        "jokers": False,
        "queens": "both",
        "kings_block": False,
    },
    grants=(
        *_WAR,
        *_POLISH_COURTS,
        _give("4", Role(skips=True)),
        Grant(_pick("X"), Role(stands_in=True), when={"jokers": (True,)}),
    ),
)

_PLAWNO = Variant(
    name="plawno",
    deck=FRENCH,
    has_wars=True,
    defaults={
        "multi": "sets",
        "stacking": "free",
        "play_after_draw": True,
        "play_on": True,
        "request_lap": False,
        "jokers": True,
        "queens": "wild",
        "kings_block": False,
    },
    grants=(
        *_WAR,
        *_POLISH_COURTS,
        _give("QH", Role(cancels=True, answers=_pick("2 3 KH KS"))),
        _give("J", Role(overrides=_pick("A"))),
        _give("A", Role(overrides=_pick("J"))),
        _give("X", Role(stands_in=True)),
        _give("4", Role(deceives=True)),
    ),
)

VARIANTS = {
    variant.name: _with_reverse_cards(variant)
    for variant in (_HUNGARIAN, _STANDARD, _ROMANIAN, _ROMANIAN2, _TELAVIV, _POLISH, _PLAWNO)
}
