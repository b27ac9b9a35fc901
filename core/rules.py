"""A variant with validated options, and what they come to at a table of a given size."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

from core.cards import JOKERS, NAMED_JOKERS, Card, Cards, Deck
from core.moves import PlayEnding
from core.options import NO_RANK, OPTIONS, Option
from core.roles import PLAIN, Grant, OptionValue, Role, Variant
from core.variants import VARIANTS

REVISION = 2
"""Raised whenever a corrected rule could change how a recorded game replays.

A game keeps the revision that it was dealt under. 2: a series won by resignations scores no more.
"""

MIN_PLAYERS = 2
HAND_SIZE = 5
_ONE_PACK_PLAYERS = 6


class RulesError(ValueError):
    """A variant, an option or a number of players that is not offered."""


class Offer(NamedTuple):
    """An option as one variant offers it."""

    values: tuple[OptionValue, ...]
    default: OptionValue


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Rules:
    """Made by `make_rules`, which returns the same object for the same rules.

    The typed fields repeat `value` for the options that most moves look at.
    """

    variant: Variant
    options: Mapping[str, OptionValue]
    """Every option that the variant offers, with its value."""
    multi: str
    stacking: str
    play_after_draw: bool
    play_on: bool
    request_lap: bool
    series_to: int
    catch_penalty: int
    open_cards: bool
    first_card_saves: bool

    def __repr__(self) -> str:
        return f"make_rules({self.name!r}, {self.house_rules})"

    def __reduce__(self) -> tuple[Any, ...]:
        return make_rules, (self.name, dict(self.options))

    @property
    def name(self) -> str:
        return self.variant.name

    @property
    def deck(self) -> Deck:
        return self.variant.deck

    @property
    def offers(self) -> Mapping[str, Offer]:
        return _offers(self.variant)

    @property
    def house_rules(self) -> dict[str, OptionValue]:
        """The options that differ from the variant's defaults."""
        offers = self.offers
        return {name: v for name, v in self.options.items() if v != offers[name].default}

    @property
    def max_players(self) -> int:
        packs = 1 if self.options["packs"] == 1 else 2
        return min(self.variant.max_players, self._seats_from(packs))

    @property
    def grants(self) -> tuple[Grant, ...]:
        """The variant's grants that these options switch on."""
        return _grants(self.variant, self.options)

    def hand_size(self, players: int) -> int:
        if (size := self.options["hand_size"]) != "auto":
            return int(size)
        return self.variant.two_player_hand_size if players == 2 else HAND_SIZE

    def packs(self, players: int) -> int:
        if (packs := self.options["packs"]) != "auto":
            return int(packs)
        return 1 if players <= min(_ONE_PACK_PLAYERS, self._seats_from(packs=1)) else 2

    def _seats_from(self, packs: int) -> int:
        """One card starts the pile."""
        return (packs * len(self.deck.cards) - 1) // self.hand_size(self.variant.max_players)

    def value(self, option: str) -> OptionValue:
        """The neutral value where the variant does not offer the option."""
        return self.options.get(option, OPTIONS[option].neutral)

    def with_options(self, changes: Mapping[str, object]) -> "Rules":
        return make_rules(self.name, {**self.options, **changes})

    def making_room(self, option: str, value: object) -> "Rules":
        """Set one option. A role in its way moves to the rank that this frees, or else goes.

        A role that a rank has by some other rule stays, and the choice is refused.
        """
        wanted = {**self.options, option: _value(self.variant, option, str(value))}
        freed = self.options[option] if OPTIONS[option].names_rank else NO_RANK
        for other in set(_clashes(self.variant, wanted)) - {option}:
            wanted[other] = freed if freed in self.offers[other].values else NO_RANK
        return make_rules(self.name, wanted)

    def easier(self) -> "Rules":
        return self._shortcut(stacking="free", multi="runs" if self.multi == "runs" else "sets")

    def harder(self) -> "Rules":
        stacking = "rank" if self.stacking == "rank" else "match"
        return self._shortcut(stacking=stacking, sevens_own_suit=True)

    def _shortcut(self, **wanted: OptionValue) -> "Rules":
        return self.with_options({name: v for name, v in wanted.items() if name in self.options})

    def table(self, players: int) -> "Table":
        """These rules in a hand dealt to `players`."""
        return _table(self, players)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Table:
    """The rules of a hand, with everything that depends on how many it is dealt to."""

    rules: Rules
    players: int
    pack: Cards
    """Every card of the hand, in the order that the shuffle starts from."""
    roles: Mapping[Card, Role]
    """The role of each card that the variant knows, named Jokers included; `PLAIN` for none."""
    endings: Mapping[Card, tuple[PlayEnding, ...]]
    """`Role.endings` of each card."""
    names_jokers: bool
    hand_size: int
    last_attacks: frozenset[Card]
    """The cards that S7 restricts at this table."""

    def __repr__(self) -> str:
        return f"{self.rules!r}.table({self.players})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _table, (self.rules, self.players)


def make_rules(variant: str, options: Mapping[str, object] | None = None) -> Rules:
    """Validate a variant's name and options. A value may also be given as text ("true", "5")."""
    if variant not in VARIANTS:
        raise RulesError(f"unknown variant {variant[:40]!r}; choose from {', '.join(VARIANTS)}")
    # As text, True and 1 are different values.
    spelt = tuple([(name, str(value)) for name, value in (options or {}).items()])
    return _resolve(VARIANTS[variant], spelt)


@cache
def _resolve(variant: Variant, spelt: tuple[tuple[str, str], ...]) -> Rules:
    chosen = {name: offer.default for name, offer in _offers(variant).items()}
    chosen |= {name: _value(variant, name, text) for name, text in spelt}
    if clashes := list(_clashes(variant, chosen)):
        rank = chosen[clashes[0]]
        names = " and ".join(name for name in clashes if chosen[name] == rank)
        raise RulesError(f"{names} would give the {rank} a second role")
    return _rules(variant, tuple(chosen.items()))


def _value(variant: Variant, name: str, text: str) -> OptionValue:
    offers = _offers(variant)
    if name not in offers:
        raise RulesError(f"{variant.name} does not offer the option {name[:40]!r}")
    values = {str(value).lower(): value for value in offers[name].values}
    if (key := text.strip().lower()) not in values:
        raise RulesError(f"{name} cannot be {text[:40]!r}; choose from {', '.join(values)}")
    return values[key]


def _grants(variant: Variant, options: Mapping[str, OptionValue]) -> tuple[Grant, ...]:
    return tuple(
        grant
        for grant in variant.grants
        if all(options.get(name) in values for name, values in grant.when.items())
    )


def _clashes(variant: Variant, options: Mapping[str, OptionValue]) -> Iterator[str]:
    """X6, X7: the options that name a rank which has a role from elsewhere."""
    grants = _grants(variant, options)
    for name, rank in options.items():
        if OPTIONS[name].names_rank and any(
            card.rank == rank for grant in grants if name not in grant.when for card in grant.cards
        ):
            yield name


def _is_offered(variant: Variant, option: Option, value: OptionValue) -> bool:
    if option.names_rank and value != NO_RANK:
        return any(value in grant.when.get(option.name, ()) for grant in variant.grants)
    return value != "runs" or variant.offers_runs


@cache
def _offers(variant: Variant) -> Mapping[str, Offer]:
    return {
        name: Offer(
            tuple(value for value in option.values if _is_offered(variant, option, value)),
            variant.defaults.get(name, option.neutral),
        )
        for name, option in OPTIONS.items()
        if option.in_every_variant or name in variant.defaults
    }


@cache
def _rules(variant: Variant, chosen: tuple[tuple[str, OptionValue], ...]) -> Rules:
    options = dict(chosen)
    typed: dict[str, Any] = {
        field.name: options.get(field.name, OPTIONS[field.name].neutral)
        for field in fields(Rules)
        if field.name in OPTIONS
    }
    return Rules(variant, MappingProxyType(options), **typed)


@cache
def _table(rules: Rules, players: int) -> Table:
    if not MIN_PLAYERS <= players <= rules.max_players:
        raise RulesError(
            f"these rules seat {MIN_PLAYERS} to {rules.max_players} players, not {players}"
        )
    grants = [grant for grant in rules.grants if grant.players in (None, players)]
    removed = {card for grant in grants if grant.leave_pack for card in grant.cards}
    cards = rules.deck.cards + (JOKERS if rules.value("jokers") else ())
    variant = rules.variant
    roles, endings = _roles(rules.deck, tuple((grant.cards, grant.role) for grant in grants))
    return Table(
        rules,
        players,
        pack=tuple(card for card in cards if card not in removed) * rules.packs(players),
        roles=roles,
        endings=endings,
        names_jokers=any(grant.role.stands_in for grant in grants),
        hand_size=rules.hand_size(players),
        last_attacks=variant.two_player_last_attacks if players == 2 else frozenset(),
    )


@cache
def _roles(
    deck: Deck, grants: tuple[tuple[frozenset[Card], Role], ...]
) -> tuple[Mapping[Card, Role], Mapping[Card, tuple[PlayEnding, ...]]]:
    """Cached apart from the tables, most of which have the same roles."""
    roles = dict.fromkeys(deck.cards, PLAIN)
    for cards, role in grants:
        for card in deck.sort(cards):
            if role is not PLAIN:
                roles[card] = roles.get(card, PLAIN) | role
    for joker, named in NAMED_JOKERS.items():
        if roles.get(joker, PLAIN).stands_in:
            roles.update({card: roles[card.face] for card in named})
    return roles, {card: role.endings(deck) for card, role in roles.items()}
