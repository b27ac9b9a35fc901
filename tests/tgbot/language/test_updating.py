import pytest
from babel import UnknownLocaleError
from babel.messages import Message

from tgbot.language.updating import update

HELLO = Message("Hello", locations=[("a.py", 0)])
CARDS = Message(("{n} card", "{n} cards"), locations=[("b.py", 0)])


def test_a_new_catalogue_has_its_languages_plural_forms_and_no_placeholders(tmp_path):
    path = tmp_path / "cs.po"

    assert update(path, [HELLO, CARDS]) == 2

    text = path.read_text("utf-8")
    assert '"Language: cs\\n"' in text
    assert 'msgstr[2] ""' in text
    assert "@" not in text


def test_an_update_keeps_translations_and_notes_and_drops_what_is_unused(tmp_path):
    path = tmp_path / "cs.po"
    update(path, [HELLO, CARDS])
    text = path.read_text("utf-8").replace('"Hello"\nmsgstr ""', '"Hello"\nmsgstr "Ahoj"')
    text = text.replace("#: a.py", "# Informal.\n#: a.py")
    path.write_text(text, "utf-8")

    assert update(path, [CARDS, HELLO]) == 1
    assert path.read_text("utf-8") == text

    assert update(path, [HELLO]) == 0
    assert path.read_text("utf-8") == text.partition("\n#: b.py")[0]


@pytest.mark.parametrize("code", ["xx", "pt_BR", "HU", "1"])
def test_only_the_code_of_a_language_starts_a_catalogue(tmp_path, code):
    with pytest.raises(UnknownLocaleError):
        update(tmp_path / f"{code}.po", [HELLO])

    assert not list(tmp_path.iterdir())
