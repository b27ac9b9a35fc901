import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.language.text import NAME_LENGTH, bold, length, lines, plain, tidy, told_apart


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("  Anna \n Kiss ", "Anna Kiss"),
        ("Be\u0301la", "Béla"),
        ("\u202eevil\u2069", "evil"),
        ("\u3164\u2800\u200b", ""),
        ("x" + "\u0338" * 40, "x\u0338\u0338"),
        ("/stop", "/\u2060stop"),
        ("@admin", "@\u2060admin"),
        ("win.example", "win.\u2060example"),
        ("J. R.", "J. R."),
        ("שרה", "שרה\u200e"),
    ],
)
def test_a_name_is_tidied(raw, shown):
    assert tidy(raw) == shown


@settings(derandomize=True, max_examples=200)
@given(st.text(max_size=130) | st.text("a.@/שר", max_size=130))
def test_any_name_fits_and_stays_text(raw):
    name = tidy(raw)

    assert length(name) <= NAME_LENGTH + 1  # a closing direction mark has no width
    assert plain(lines(bold(name), name)) == f"{name}\n{name}"


def test_equal_names_get_numbers_that_nobody_has():
    assert told_apart(["Sam", "sam", "Sam 1", "Eve"]) == ["Sam 2", "sam 3", "Sam 1", "Eve"]
