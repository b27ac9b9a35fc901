import pytest

from ladder.tournaments.schedule.zones import find_zone, split_zone


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("europe/BUDAPEST", "Europe/Budapest"),
        (" new  york", "America/New_York"),
        ("București", "Europe/Bucharest"),
        ("utc", "UTC"),
        ("EST", "America/New_York"),
        ("pdt", "America/Los_Angeles"),
        ("MST", "America/Denver"),
        ("CEST", "Europe/Berlin"),
        ("EET", "Europe/Bucharest"),
        ("BST", "Europe/London"),
    ],
)
def test_a_zone_is_found_by_name_or_city(text, name):
    assert find_zone(text).key == name


@pytest.mark.parametrize("text", ["", "Europe", "Atlantis", "GMT+2", "localtime", "../UTC"])
def test_anything_else_is_no_zone(text):
    assert find_zone(text) is None


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Budapest", "Europe/Budapest"),
        ("(Europe/Warsaw)", "Europe/Warsaw"),
        ("New York time", "America/New_York"),
        ("EST", "America/New_York"),
        ("UTC", "UTC"),
        ("Polish time", "Europe/Warsaw"),
        ("Tel Aviv time", "Asia/Tel_Aviv"),
        ("magyar idő szerint", "Europe/Budapest"),
        ("budapesti ido szerint", "Europe/Budapest"),
        ("czasu polskiego", "Europe/Warsaw"),
        ("Warszawa", "Europe/Warsaw"),
        ("ora României", "Europe/Bucharest"),
        ("Bucuresti", "Europe/Bucharest"),
    ],
)
def test_a_zone_is_taken_out_of_a_line(words, name):
    for line in (f"every Friday 20:00 {words}", f"{words}, every Friday 20:00"):
        rest, zone = split_zone(line)
        assert (rest, zone.key) == ("every Friday 20:00", name)


@pytest.mark.parametrize(
    "line", ["easter sunday 18:00", "christmas 8pm", "tel aviv fri 8pm", "polish", "20:00 GMT+2"]
)
def test_a_feast_a_variant_or_an_offset_in_a_line_is_no_zone(line):
    assert split_zone(line) == (line, None)
