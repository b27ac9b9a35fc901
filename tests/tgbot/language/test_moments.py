from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tgbot.language import CODES, speak
from tgbot.language.text import moment, plain
from tgbot.sandbox.markup import parse_html
from tgbot.tournaments import wording

FRIDAY = datetime(2027, 9, 10, 17, 0, tzinfo=UTC)


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("zone", ["UTC", "Europe/Bucharest", "America/Argentina/Rio_Gallegos"])
def test_every_start_is_shown_in_the_readers_zone_within_31_units(code, zone):
    for days in range(0, 365, 10):
        html = wording.start(FRIDAY - timedelta(days), ZoneInfo(zone), speak(code))
        _, (entity,) = parse_html(html, {})
        assert entity["length"] <= 31


def test_a_fallback_that_is_too_long_gives_way_to_utc():
    assert plain(moment(FRIDAY, "x" * 31, "wDt")) == "x" * 31
    assert plain(moment(FRIDAY, "🃏" * 16, "wDt")) == "2027-09-10 17:00 UTC"


def test_a_date_too_far_ahead_is_plain_text():
    now = datetime.now(UTC)
    assert "<tg-time" in moment(now + timedelta(1000), "soon", "wDt")
    assert moment(now + timedelta(1099), "<far>", "wDt") == "&lt;far&gt;"
