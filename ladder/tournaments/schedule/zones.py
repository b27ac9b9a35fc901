"""Finds a time zone by its name, its city or its abbreviation, alone or in a line."""

import re
import unicodedata
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from ladder.tournaments.schedule.vocabulary import MEANINGS, plain


def _by_name(names_of: dict[str, str]) -> dict[str, str]:
    return {name: zone for zone, names in names_of.items() for name in names.split()}


# Whoever types "EST" in July means the clocks of New York, not a fixed UTC-5.
_OTHER_NAMES = _by_name(
    {
        "Europe/Budapest": "budapeszt budapesta",
        "Europe/Warsaw": "warszawa varso varsovia",
        "Europe/Bucharest": "bucuresti bukarest bukareszt eet eest",
        "Europe/London": "londyn londra bst uk",
        "Europe/Berlin": "cet cest met",
        "Europe/Lisbon": "wet",
        "Europe/Moscow": "msk",
        "Asia/Jerusalem": "jeruzsalem jerozolima ierusalim",
        "Asia/Tokyo": "jst",
        "Australia/Sydney": "aest aedt",
        "Pacific/Auckland": "nzst nzdt",
        "Pacific/Honolulu": "hst",
        "America/New_York": "nowy_jork est edt et eastern",
        "America/Chicago": "cst cdt ct",
        "America/Denver": "mst mdt mt",
        "America/Los_Angeles": "pst pdt pacific",
        "America/Anchorage": "akst akdt",
    }
)
# These name a zone only beside a word for "time": alone, some of them name a variant.
_WHOSE_TIME = _by_name(
    {
        "Europe/Budapest": "hungarian hungary magyar budapesti wegierskiego ungariei budapestei",
        "Europe/Warsaw": "polish lengyel varsoi polskiego warszawskiego poloniei varsoviei",
        "Europe/Bucharest": "romanian romania roman romaniai bukaresti rumunskiego romaniei"
        " bucurestiului",
        "Europe/London": "british londoni londynskiego londrei",
    }
)
_WITH_TIME = re.compile(r"(?:czasu|ora) (.+)|(.+?) (?:time|ido szerint|ido|idoben)")
# The other regions have places that are also words, such as Easter and Christmas.
_REGIONS_OF_CITIES = ("Africa/", "America/", "Asia/", "Australia/", "Europe/")
_NO_CITIES = frozenset({"tel_aviv", "center", "north", "south", "west"})
_LONGEST_NAME_IN_WORDS = 4


def find_zone(text: str) -> ZoneInfo | None:
    """The zone for "Europe/Budapest", "new york", "EST" or "București", in any letter case."""
    name = _zone_names().get(_key(text))
    return ZoneInfo(name) if name else None


def split_zone(line: str) -> tuple[str, ZoneInfo | None]:
    """The line without the first zone that it names, and that zone."""
    words = unicodedata.normalize("NFKC", line).split()
    for start in range(len(words)):
        for end in range(min(start + _LONGEST_NAME_IN_WORDS, len(words)), start, -1):
            if zone := _zone_in_a_line(plain(" ".join(words[start:end])).strip("(),;.")):
                return " ".join(words[:start] + words[end:]), zone
    return line, None


def _zone_in_a_line(words: str) -> ZoneInfo | None:
    if with_time := _WITH_TIME.fullmatch(words):
        whose = with_time[1] or with_time[2]
        return find_zone(_WHOSE_TIME.get(whose, whose))
    name, zone = _key(words), find_zone(words)
    if zone is None or name in MEANINGS or name in _NO_CITIES:
        return None
    is_named = "/" in name or name in _OTHER_NAMES or name in ("utc", "gmt")
    return zone if is_named or zone.key.startswith(_REGIONS_OF_CITIES) else None


def _key(text: str) -> str:
    return "_".join(plain(text).split())


@cache
def _zone_names() -> dict[str, str]:
    # "localtime" is whatever the host is set to.
    names = sorted(available_timezones() - {"localtime", "Factory"})
    # In "Etc/GMT+2" the sign is the opposite of what anyone who types "GMT+2" means.
    cities = {name.rpartition("/")[2].lower(): name for name in names if "Etc/" not in name}
    return cities | {name.lower(): name for name in names} | _OTHER_NAMES
