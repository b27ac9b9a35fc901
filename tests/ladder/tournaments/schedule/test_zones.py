import pytest

from ladder.tournaments.schedule.zones import find_zone


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("europe/BUDAPEST", "Europe/Budapest"),
        (" new  york", "America/New_York"),
        ("București", "Europe/Bucharest"),
        ("utc", "UTC"),
    ],
)
def test_a_zone_is_found_by_name_or_city(text, name):
    assert find_zone(text).key == name


@pytest.mark.parametrize("text", ["", "Europe", "Atlantis", "GMT+2", "localtime", "../UTC"])
def test_anything_else_is_no_zone(text):
    assert find_zone(text) is None
