from zoneinfo import ZoneInfo

import pytest

from core.variants import VARIANTS
from ladder.tournaments.schedule.parser import parse_schedule
from ladder.tournaments.schedule.vocabulary import plain
from ladder.tournaments.schedule.zones import find_zone
from tests.harness.clock import START
from tgbot.language import CODES, speak
from tgbot.language.variants import find_variant, variant_name
from tgbot.wording.zones import zone_rows

pytestmark = pytest.mark.parametrize("language", [speak(code) for code in CODES], ids=CODES)


def spellings(word):
    return word, plain(word), word.upper()


def test_a_variant_is_found_by_the_name_that_is_shown_with_or_without_accents(language):
    for variant in VARIANTS:
        for typed in spellings(variant_name(variant, language)):
            assert find_variant(typed, forgiving=False) == variant, typed


def test_a_weekday_is_understood_as_it_is_shown_with_or_without_accents(language):
    for day in range(7):
        for typed in spellings(language.weekday(day)):
            assert parse_schedule(f"{typed} 20:00", ZoneInfo("UTC"), START).weekdays == {day}


def test_a_city_on_a_button_can_also_be_typed(language):
    for row in zone_rows(None, language, str):
        for button in row:
            assert find_zone(button.label).key == button.target


def test_the_example_of_a_city_is_understood(language):
    assert find_zone(language.say_as("an example that the bot must understand", "Lisbon"))
