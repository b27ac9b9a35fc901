import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.language.text import NAME_LENGTH, bold, length, lines, plain, tidy, tidy_name, told_apart


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("  Anna \n Kiss ", "Anna Kiss"),
        ("Be\u0301la", "Béla"),
        ("\u202eevil\u2069", "evil"),
        ("\u3164\u2800\u200b", ""),
        ("x" + "\u0338" * 40, "x\u0338\u0338"),
        ("Kata 👩\u200d🚀", "Kata 👩\u200d🚀"),
        ("👩🏽\u200d🚀 🏳\ufe0f\u200d🌈", "👩🏽\u200d🚀 🏳\ufe0f\u200d🌈"),
        ("An\u200dna\u200d", "Anna"),
        ("علی\u200cرضا", "علی\u200cرضا\u200e"),
        ("x" * 16 + "👩\u200d🚀", "x" * 16 + "…"),
        ("x" * 17 + "🇭🇺", "x" * 17 + "…"),
        ("/stop", "/\u2060stop"),
        ("@admin", "@\u2060admin"),
        ("win.example", "win.\u2060example"),
        ("J. R.", "J. R."),
        ("שרה", "שרה\u200e"),
    ],
)
def test_a_name_is_tidied(raw, shown):
    assert tidy(raw) == shown


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("Kovács-Szentgyörgyi Anna", "Kovács-Szentgy… Anna"),
        ("Kovács-Szentgyörgyi Béla 2", "Kovács-Szent… Béla 2"),
        ("Alexandru Ion Constantinescu", "Alexandru Ion…nescu"),
        ("x" * 20 + "/stop", "x" * 15 + "…stop"),
    ],
)
def test_a_long_name_keeps_its_end(raw, shown):
    assert tidy_name(raw) == shown


@settings(derandomize=True, max_examples=200)
@given(st.text(max_size=130) | st.text("a.@/שר", max_size=130))
def test_any_name_fits_and_stays_text(raw):
    name = tidy_name(raw)

    assert length(name) <= NAME_LENGTH + 1  # a closing direction mark has no width
    assert plain(lines(bold(name), name)) == f"{name}\n{name}"


def test_equal_names_get_numbers_that_nobody_has():
    assert told_apart(["Sam", "sam", "Sam 1", "Eve"]) == ["Sam 2", "sam 3", "Sam 1", "Eve"]
