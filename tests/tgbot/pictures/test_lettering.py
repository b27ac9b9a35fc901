import pytest

from tgbot.pictures.lettering import font, legible, legible_name, shortened


@pytest.mark.parametrize(
    "letters", ["áéíóöőúüű", "ąćęłńóśźż", "ăâîșțşţ", "дмитрийї", "0123456789+×–#@·"]
)
def test_the_font_covers_our_languages(letters):
    both_cases = letters + letters.upper()
    assert legible(both_cases) == both_cases


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Anna 🎉👩‍👩‍👧", "Anna"),
        ("\u202eAnna\u200b\x00\ud800", "Anna"),
        (" Anna\n\tKiss ", "Anna Kiss"),
        ("𝓚𝓪𝓽𝓪", "Kata"),
        ("Gyo\u030bzo\u030b", "Győző"),
        ("Z\u0337\u0322\u031bed", "Zed"),
        ("Lei 李 雷", "Lei …"),
    ],
)
def test_text_keeps_only_what_the_font_can_show(text, shown):
    assert legible(text) == shown


@pytest.mark.parametrize("name", ["李雷", "محمد", "محمد 7", "🎉", "", "\u3164", "..."])
def test_a_name_with_too_little_left_is_not_shown(name):
    assert legible_name(name) is None


@pytest.mark.parametrize("name", ["Ő", "Jo", "007"])
def test_a_short_name_is_still_a_name(name):
    assert legible_name(name + " 🎉") == name


def test_only_text_that_is_too_wide_is_cut():
    assert shortened("Anna", font(30), 200) == "Anna"
    cut = shortened("Małgorzata Wiśniewska", font(30), 200)
    assert cut.startswith("Małgorzata")
    assert cut.endswith("…")
    assert font(30).getlength(cut) <= 200
