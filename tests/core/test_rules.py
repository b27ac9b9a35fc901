import pickle
import re
from pathlib import Path

import pytest

import core
from core.options import OPTIONS
from core.rules import RulesError, make_rules
from core.variants import VARIANTS

CORE = Path(core.__file__).parent
MANUAL = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")

# Stored rules and records may leave a default out, so to change one would change their meaning.
RELEASED_DEFAULTS = {
    "hungarian": "multi=triples play_after_draw=False play_on=False",
    "standard": "multi=runs stacking=free play_after_draw=True play_on=True request_lap=False "
    "jokers=True",
    "romanian": "multi=single stacking=free play_after_draw=True play_on=True jokers=True "
    "sevens_own_suit=False",
    "romanian2": "multi=sets stacking=rank play_after_draw=True play_on=True wild_eights=False",
    "telaviv": "multi=single stacking=rank play_after_draw=True series_to=500",
    "polish": "multi=sets stacking=match play_after_draw=True play_on=True request_lap=True "
    "queens=both",
    "plawno": "multi=sets stacking=free play_after_draw=True play_on=True request_lap=False "
    "jokers=True queens=wild",
}
LATER_DEFAULTS = {
    "hungarian": "wild_overs=False",
    "standard": "kings_block=False",
    "romanian": "stop_card=4 skip_card=A suit_card=7",
    "polish": "jokers=False kings_block=False",
    "plawno": "kings_block=False",
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variants_defaults_never_change(variant):
    defaults = {f"{name}={value}" for name, value in make_rules(variant).options.items()}
    common = {"packs=auto", "catch_penalty=5", "open_cards=False"}
    common |= {"first_card_saves=False", "reverse_card=none", "hand_size=auto"}
    own = f"{RELEASED_DEFAULTS[variant]} {LATER_DEFAULTS.get(variant, '')}"
    assert defaults == {*own.split(), *common}


def test_an_option_that_is_not_offered_has_its_neutral_value():
    hungarian, telaviv = make_rules("hungarian"), make_rules("telaviv")
    assert (hungarian.stacking, hungarian.series_to, hungarian.request_lap) == ("free", 0, False)
    assert (hungarian.value("jokers"), hungarian.value("multi")) == (False, "triples")
    assert telaviv.play_on is False


@pytest.mark.parametrize("option", [o.name for o in OPTIONS.values() if o.in_every_variant])
def test_the_manual_lists_a_common_options_values_with_the_default_first(option):
    values = re.search(rf"^- `{option}` \(\w+\): (.*?)\.", MANUAL, re.MULTILINE)[1].split(", ")
    assert sorted(map(str.lower, values)) == sorted(str(v).lower() for v in OPTIONS[option].values)
    assert values[0] == str(OPTIONS[option].neutral).lower()


@pytest.mark.parametrize("option", [o.name for o in OPTIONS.values() if not o.in_every_variant])
def test_values_and_defaults_are_those_in_the_manual(option):
    row = re.search(rf"^\| `{option}`[^|]*\|(.*)\|$", MANUAL.split("## Options")[1], re.MULTILINE)
    values, *defaults = (cell.strip() for cell in row[1].split("|"))
    assert values.lower() == ", ".join(map(str, OPTIONS[option].values)).lower()
    assert [each.lower() for each in defaults] == [
        str(make_rules(v).options.get(option, "")).lower() for v in VARIANTS
    ]


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("uno", {}),
        ("hungarian", {"stacking": "free"}),
        ("telaviv", {"play_on": False}),
        ("plawno", {"multi": "runs"}),
        ("standard", {"catch_penalty": True}),
        ("standard", {"play_on": 1}),
        ("standard", {"packs": 3}),
        ("standard", {"packs": [1]}),
    ],
)
def test_what_a_variant_does_not_offer_is_refused(variant, options):
    with pytest.raises(RulesError):
        make_rules(variant, options)


def test_the_same_rules_are_the_same_object_however_they_are_spelt():
    rules = make_rules("polish", {"packs": 2, "play_on": False})
    assert rules is make_rules("polish", {"play_on": "false", "packs": "2", "queens": "both"})
    assert rules is pickle.loads(pickle.dumps(rules))
    assert rules.house_rules == {"packs": 2, "play_on": False}


@pytest.mark.parametrize(
    ("variant", "easier", "harder"),
    [
        ("hungarian", {"multi": "sets"}, {}),
        ("standard", {}, {"stacking": "match"}),
        ("romanian", {"multi": "sets"}, {"stacking": "match", "sevens_own_suit": True}),
        ("romanian2", {"stacking": "free"}, {}),
        ("telaviv", {"multi": "sets", "stacking": "free"}, {}),
        ("polish", {"stacking": "free"}, {}),
        ("plawno", {}, {"stacking": "match"}),
    ],
)
def test_the_shortcuts_set_only_what_the_variant_offers(variant, easier, harder):
    rules = make_rules(variant)
    assert (rules.easier().house_rules, rules.harder().house_rules) == (easier, harder)


@pytest.mark.parametrize(
    ("variant", "packs", "most"),
    [("hungarian", "auto", 12), ("hungarian", 1, 6), ("polish", 1, 10), ("polish", 2, 10)],
)
def test_the_packs_limit_the_seats(variant, packs, most):
    rules = make_rules(variant, {"packs": packs})
    assert rules.max_players == rules.table(most).players == most
    for players in (1, most + 1):
        with pytest.raises(RulesError):
            rules.table(players)


@pytest.mark.parametrize(
    ("variant", "options", "players", "cards"),
    [
        ("hungarian", {}, 6, 32),
        ("hungarian", {}, 7, 64),
        ("standard", {"packs": 2}, 2, 108),
        ("standard", {"jokers": False}, 2, 52),
        ("romanian2", {"wild_eights": True}, 3, 50),
        ("romanian2", {"wild_eights": True, "packs": 2}, 3, 100),
        ("romanian2", {"wild_eights": True}, 4, 52),
    ],
)
def test_g1_q3_the_pack_has_the_right_size(variant, options, players, cards):
    assert len(make_rules(variant, options).table(players).pack) == cards


def test_only_the_list_of_variants_knows_their_names():
    quoted = re.compile("|".join(f'"{name}"' for name in VARIANTS))
    naming = {path.name for path in CORE.rglob("*.py") if quoted.search(path.read_text("utf-8"))}
    assert naming == {"variants.py", "cards.py"}  # the latter names the Hungarian deck
