import re
from datetime import UTC, datetime
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from tgbot.language import CODES, speak
from tgbot.language.catalogue import catalogue_file
from tgbot.language.extraction import extract
from tgbot.language.text import bold


@pytest.fixture(scope="module")
def in_source():
    return {(message.context, message.id) for message in extract() if message.id}


@pytest.fixture(scope="module", params=CODES[1:])
def catalogue(request):
    with catalogue_file(request.param).open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def test_no_message_is_missing_or_unused(catalogue, in_source):
    translated = {
        (message.context, message.id)
        for message in catalogue
        if message.id and not message.fuzzy and all(forms(message.string))
    }

    assert in_source - translated == set()
    assert translated - in_source == set()


def test_every_form_has_the_placeholders_of_the_english(catalogue):
    for message in filter(lambda message: message.id, catalogue):
        wanted = placeholders(forms(message.id)[-1])
        # Where a form is used for one number only, it may spell that number out.
        optional = placeholders("{n}") if message.pluralizable else set()
        assert len(forms(message.string)) == (catalogue.num_plurals if optional else 1), message.id
        for form in forms(message.string):
            assert wanted - optional <= placeholders(form) <= wanted | optional, message.id


def test_no_translation_is_said_twice(catalogue):
    said = (form for message in catalogue if message.id for form in forms(message.string))
    assert [form for form in said if re.fullmatch(r"(.{10,})\1", form)] == []


def test_commands_stay_in_english(catalogue):
    command = re.compile(r"(?<![\w}])/[a-z]+")
    for message in filter(lambda message: message.id, catalogue):
        wanted = set(command.findall(forms(message.id)[-1]))
        assert all(set(command.findall(form)) == wanted for form in forms(message.string))


@pytest.mark.parametrize(
    ("code", "date", "city"),
    [
        ("en", "5 Mar 2027", "Warsaw"),
        ("hu", "2027. márc. 5.", "Varsó"),
        ("pl", "5 mar 2027", "Warszawa"),
        ("ro", "5 mar. 2027", "Varșovia"),
    ],
)
def test_dates_and_cities_are_in_local_form(code, date, city):
    assert speak(code).date(datetime(2027, 3, 5, tzinfo=UTC)) == date
    assert speak(code).city("Europe/Warsaw") == city


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        ("en", ["1 card", "2 cards", "5 cards", "22 cards"]),
        ("hu", ["1 lap", "2 lap", "5 lap", "22 lap"]),
        ("pl", ["1 karta", "2 karty", "5 kart", "22 karty"]),
        ("ro", ["1 carte", "2 cărți", "5 cărți", "22 de cărți"]),
    ],
)
def test_plurals_follow_each_language(code, cards):
    assert [speak(code).count("{n} card", "{n} cards", n) for n in (1, 2, 5, 22)] == cards


def test_a_telegram_tag_finds_its_language_or_english():
    assert [speak(tag).code for tag in ("pl-PL", "HU", "de", None)] == ["pl", "hu", "en", "en"]


def test_markup_in_one_placeholder_does_not_unescape_another():
    said = speak("en").say("{name} played {cards}", name="<i>", cards=bold("K"))

    assert said == "&lt;i&gt; played <b>K</b>"
