from contextlib import suppress
from dataclasses import replace

import pytest

from core.cards import FRENCH
from core.options import OPTIONS
from core.rules import RulesError, make_rules
from core.variants import VARIANTS
from tgbot.language import CODES, speak
from tgbot.language.text import length, plain
from tgbot.rules.explain import rules_page, tips_page
from tgbot.rules.option_words import option_sentence, option_title, setting, value_label

ENGLISH = speak("en")
ONE_SCREEN = 1200


def page(variant, **options):
    return plain(rules_page(make_rules(variant, options), ENGLISH))


def single_house_rules(variant):
    rules = make_rules(variant)
    found = []
    for option, offer in rules.offers.items():
        for value in offer.values:
            with suppress(RulesError):  # a rank that has a role
                found += [rules.making_room(option, value)] if value != offer.default else []
    return found


@pytest.mark.parametrize(
    ("variant", "options", "line"),
    [
        ("hungarian", {}, "Alsó🌰: If you choose, the next player draws 3. Answers VII🌰."),
        ("standard", {}, "K♠️: The previous player draws 5."),
        ("standard", {}, "Q♥️: Only as an answer: 5 more to draw."),
        ("romanian", {}, "4: Play it on 2 or 3, and nobody draws."),
        (
            "romanian",
            {"stop_card": "none", "skip_card": "none", "suit_card": "A"},
            "A: You choose the next suit.",
        ),
        ("hungarian", {"reverse_card": "9"}, "IX: Reverses the direction of play."),
        ("polish", {"jokers": True}, "🃏: Becomes any card you name."),
        (
            "polish",
            {"kings_block": True},
            "K♦️ or K♣️: Play it on K♠️ or K♥️, and nobody draws.",
        ),
        ("romanian", {}, "🃏\xa0🔴: The next player draws 10."),
        ("romanian2", {"wild_eights": True}, "8♦️ or 8♣️ with 3 players: Not in the pack."),
        ("telaviv", {}, "K♥️: 150"),
        ("telaviv", {"stacking": "free"}, "2 or 3: Answers 2 or 3."),
        ("polish", {}, "2, 3, K♠️ or K♥️: Answers any draw card of its own rank or suit."),
        ("plawno", {}, "Q♥️: Cancels the war, so nobody draws. Other answers add to it."),
    ],
)
def test_the_page_says_what_the_cards_do(variant, options, line):
    assert line in page(variant, **options).splitlines()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_house_rule_is_named_and_changes_the_explanation(variant):
    usual = page(variant)
    assert "House rules" not in usual
    assert single_house_rules(variant)
    for rules in single_house_rules(variant):
        explanation, _, named = plain(rules_page(rules, ENGLISH)).partition("\n\nHouse rules")
        assert all(setting(option, rules, ENGLISH) in named for option in rules.house_rules)
        assert explanation != usual or "packs" in rules.house_rules


def test_only_plawno_calls_an_attack_a_war():
    assert [variant for variant in VARIANTS if "starts a war" in page(variant)] == ["plawno"]


def test_cards_that_are_not_in_the_pack_are_not_mentioned():
    assert "🃏" not in page("romanian", jokers=False).partition("\n")[2]


def test_the_page_follows_a_variants_data_and_not_its_name(monkeypatch):
    monkeypatch.setitem(VARIANTS, "new", replace(VARIANTS["polish"], name="new"))
    assert page("new") == page("polish").replace("Polish", "New")


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_page_fits_a_phone_screen(variant):
    assert max(length(rules_page(r, ENGLISH)) for r in single_house_rules(variant)) <= ONE_SCREEN


def test_there_are_six_tips_on_one_screen():
    assert tips_page(ENGLISH).count("\n\n") == 6
    assert length(tips_page(ENGLISH)) <= ONE_SCREEN


@pytest.mark.parametrize("code", CODES)
def test_every_option_has_a_sentence_and_its_values_have_different_labels(code):
    language = speak(code)
    rules = make_rules("romanian")
    assert len({option_title(option, rules, language) for option in OPTIONS}) == len(OPTIONS)
    for option in OPTIONS:
        values = OPTIONS[option].values
        assert option_sentence(option, language).endswith(".")
        assert len({value_label(option, value, FRENCH, language) for value in values}) == len(
            values
        )
