import pytest

from tgbot.pictures.lettering import font, legible, legible_names, shortened, shortened_name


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
        ("Lei 李 雷", "Lei Li Lei"),
    ],
)
def test_text_keeps_only_what_the_font_can_show(text, shown):
    assert legible(text) == shown


def test_names_of_any_script_are_told_apart():
    names = ["שרה", "محمد", "李雷", "李磊", "🎉", "Kata 🚀", "Kata 🌻", "Jo 🎉", "\u3164"]

    assert legible_names(names) == [
        *("srh", "mhmd", "LiLei #3", "LiLei #4", "tada"),
        *("Kata rocket", "Kata sunflower", "Jo", "#9"),
    ]


def test_long_names_still_differ_once_they_are_cut():
    names = ["Kovács-Szentgy… Anna", "Kovács-Szentgy… Béla"]
    names += ["Wiśniewska Maria Ewa", "Wiśniewska Marta Ewa"]

    cut = [shortened_name(name, font(28), 214) for name in legible_names(names)]

    assert [name.partition("… ")[2] for name in cut] == ["Anna", "Béla", "Ewa #3", "Ewa #4"]


def test_only_text_that_is_too_wide_is_cut():
    assert shortened("Anna", font(30), 200) == "Anna"
    cut = shortened("Małgorzata Wiśniewska", font(30), 200)
    assert cut.startswith("Małgorzata")
    assert cut.endswith("…")
    assert font(30).getlength(cut) <= 200
