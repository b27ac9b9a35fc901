"""The vocabulary in which a variant is written: what cards can do, and when."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto

from core.cards import Card, Deck
from core.moves import ANY_RANK, ATTACKING, FREE_SUIT, NO_ENDING, PlayEnding

OptionValue = bool | int | str


class Occasion(Enum):
    """When a card's attack counts."""

    ALWAYS = auto()
    DECLARED = auto()  # only when played with `attack` (H4)
    ANSWERING = auto()  # only as an answer (S2)


@dataclass(frozen=True, slots=True)
class AsksSuit:
    strict: bool = False
    """S5: must ask, for `free` or for a held suit other than the active one."""


@dataclass(frozen=True, slots=True)
class AsksRank:
    ranks: tuple[str, ...]
    held_only: bool = False
    any_means: frozenset[Card] = frozenset()
    """The cards that meet a request for `any`; empty where it cannot be asked for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Role:
    """What a card does beyond matching by suit or rank."""

    attack: int = 0
    backwards: bool = False
    occasion: Occasion = Occasion.ALWAYS
    answers: frozenset[Card] = frozenset()
    """The top cards of the attacks that it answers, or cancels."""
    by_stacking: bool = False
    cancels: bool = False
    skips: bool = False
    deceives: bool = False
    asks: AsksSuit | AsksRank | None = None
    wild: bool = False
    goes_on: frozenset[Card] = frozenset()
    """P3: further top cards that it goes on, when nothing is pending."""
    takes_any: bool = False
    """P3: any card goes on it, when nothing is pending."""
    overrides: frozenset[Card] = frozenset()
    """W2: top cards that it goes on, whatever they ask for."""
    reverses: bool = False
    plays_again: bool = False
    stands_in: bool = False

    def endings(self, deck: Deck) -> tuple[PlayEnding, ...]:
        """Every way in which a play with this role on top could end."""
        asks: tuple[str, ...] = ()
        if isinstance(self.asks, AsksRank):
            asks = (*self.asks.ranks, ANY_RANK) if self.asks.any_means else self.asks.ranks
        elif self.asks:
            asks = (*deck.suits, FREE_SUIT) if self.asks.strict else deck.suits
        attacking = (ATTACKING,) if self.occasion is Occasion.DECLARED else ()
        return (*[(ask, False) for ask in asks], *attacking, NO_ENDING)

    def __or__(self, other: "Role") -> "Role":
        added = {
            trait.name: getattr(other, trait.name)
            for trait in fields(other)
            if getattr(other, trait.name) != trait.default
        }
        return replace(self, **added)


PLAIN = Role()


@dataclass(frozen=True, slots=True)
class Grant:
    """Gives cards a role, on top of any that they have."""

    cards: frozenset[Card]
    role: Role = PLAIN
    when: Mapping[str, tuple[OptionValue, ...]] = field(default_factory=dict)
    """The values that options must have."""
    players: int | None = None
    """Only in a hand dealt to this many."""
    leave_pack: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Variant:
    name: str
    deck: Deck
    defaults: Mapping[str, OptionValue]
    """The options offered besides those that every variant offers."""
    grants: tuple[Grant, ...]
    max_players: int = 10
    offers_runs: bool = False
    skips_add_up: bool = True
    two_player_hand_size: int = 5
    two_player_last_attacks: frozenset[Card] = frozenset()
    """S7: attacks that cannot simply take a player out of a hand dealt to two."""
    points: Mapping[Card, int] = field(default_factory=dict)
    """T5: what each card costs its holder; empty where hands are not scored."""
    has_wars: bool = False
    """W1: its players call an attack with its answers a war. No rule depends on it."""
