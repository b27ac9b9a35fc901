import copy
import gettext
from collections.abc import Sequence
from datetime import UTC, date, datetime, tzinfo
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel import Locale, dates, lists
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from markupsafe import Markup

from tgbot.language.text import as_html, moment, tidy_name

ENGLISH = "en"
_FOLDER = Path(__file__).parent
CODES = (ENGLISH, *sorted(path.stem for path in _FOLDER.glob("*.po")))


def catalogue_file(code: str) -> Path:
    return _FOLDER / f"{code}.po"


def phrase(message: str) -> str:
    """Mark a message that is kept in a table and said later."""
    return message


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._locale = Locale.parse("en_GB" if code == ENGLISH else code)
        self._messages = gettext.NullTranslations() if code == ENGLISH else _load(code)
        self.of_cards = self
        """The language in which ranks are named."""

    def with_cards_of(self, other: "Language") -> "Language":
        return self if other is self.of_cards else _mixed(self, other)

    @property
    def own_name(self) -> str:
        return (self._locale.get_language_name() or self.code).capitalize()

    def say(self, message: str, /, **values: object) -> str:
        return _fill(self._messages.gettext(message), values)

    def say_as(self, context: str, message: str, /, **values: object) -> str:
        """Say a short message whose English alone would leave a translator guessing."""
        return _fill(self._messages.pgettext(context, message), values)

    def count(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """Say the form that goes with `n`, which is also the placeholder `{n}`."""
        return _fill(self._messages.ngettext(singular, plural, n), {"n": n, **values})

    def name(self, raw: str | None) -> str:
        """A person's name fit for any screen; None is someone who asked to be forgotten."""
        if raw is None:
            return self.say("Former player")
        return tidy_name(raw) or self.say("Player")

    def one_of(self, words: Sequence[str]) -> str:
        """The words as "a, b or c"."""
        return lists.format_list(words, "or", self._locale)

    def duration(self, seconds: float) -> str:
        """In the largest unit that is exact."""
        if seconds >= 3600 and seconds % 3600 == 0:
            return self.say("{n} h", n=int(seconds // 3600))
        if seconds >= 120 and seconds % 60 == 0:
            return self.say("{n} min", n=int(seconds // 60))
        return self.say("{n} s", n=int(seconds) if seconds % 1 == 0 else seconds)

    def day(self, day: date) -> str:
        """With its weekday and without its year."""
        return dates.format_skeleton("MMMEd", day, locale=self._locale)

    def month(self, day: date) -> str:
        """With its year."""
        return dates.format_skeleton("yMMMM", day, locale=self._locale)

    def full_day(self, day: date) -> str:
        return dates.format_date(day, "medium", self._locale)

    def days(self, first: date, last: date) -> str:
        """From one to the other, with the year."""
        return dates.format_interval(first, last, "yMMMd", locale=self._locale)

    def date(self, when: datetime, zone: tzinfo = UTC) -> str:
        return dates.format_date(when.astimezone(zone), "medium", self._locale)

    def date_and_time(self, when: datetime, zone: tzinfo = UTC) -> str:
        local = when.astimezone(zone)
        return f"{self.day(local.date())} {local:%H:%M}"

    def weekday(self, day: int) -> str:
        """Monday is 0."""
        return str(dates.get_day_names("wide", "stand-alone", self._locale)[day])

    def city(self, zone_key: str) -> str:
        """The city that a time zone is named after."""
        known = self._locale.time_zones.get(zone_key, {}).get("city")
        return str(known or zone_key.rpartition("/")[2].replace("_", " "))

    def time(self, when: datetime) -> Markup:
        """A time of day that Telegram shows in the reader's own zone."""
        return moment(when, f"{when.astimezone(UTC):%H:%M:%S} UTC", "T")

    def day_and_time(self, when: datetime) -> Markup:
        """A date and time that Telegram shows in the reader's own zone."""
        return moment(when, f"{self.date_and_time(when)} UTC", "wDT")


@lru_cache(maxsize=256)
def speak(tag: str | None) -> Language:
    """The language for a tag such as `hu` or `pl-PL`; English if we have no such catalogue."""
    code = (tag or "").lower().replace("_", "-").partition("-")[0]
    return _language(code if code in CODES else ENGLISH)


@cache
def _language(code: str) -> Language:
    return Language(code)


@cache
def _mixed(language: Language, of_cards: Language) -> Language:
    mixed = copy.copy(language)
    mixed.of_cards = of_cards
    return mixed


def _load(code: str) -> gettext.NullTranslations:
    # Compiled in memory, so that a corrected catalogue needs no build step.
    compiled = BytesIO()
    with catalogue_file(code).open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _fill(template: str, values: dict[str, object]) -> str:
    if values and any(isinstance(value, Markup) for value in values.values()):
        return Markup(as_html(template).format(**{k: as_html(v) for k, v in values.items()}))
    return template.format(**values)
