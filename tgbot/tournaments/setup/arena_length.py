"""How long an arena is to last, in a typed line: "arena 20", "30 perces aréna, pénteken 20:00"."""

import re

from ladder.tournaments.schedule.delays import DELAY
from ladder.tournaments.schedule.vocabulary import MEANINGS, Kind, plain

_MINUTES = r"(?:de\s+)?(?:minutowa|minutes?|minuty?|mins?|m|perces|percig|perc)\b"
_AN_HOUR = r"\b(?:(?:1|an|one|egy|o)[\s-]*(?:hour|h|oras|ora|godzina)|egyoras|godzinna)\b"
_NUMBER = r"(?<![\w:./-])\d{1,3}(?!\d|[:./]\d)"
# A delay comes first, so that "in 20 minutes" is passed over whole.
_LENGTH = re.compile(
    rf"(?P<delay>{DELAY})"
    rf"|(?:\b(?:for|de|na)\s+)?(?:(?P<minutes>{_NUMBER})[\s-]*{_MINUTES}|{_AN_HOUR})"
    rf"|(?<=\barena\s)(?P<bare>{_NUMBER})(?=\s*(?:[,;]|$)|\s+(?P<next>[a-z]+))"
)
_AFTER_A_DAY_OR_HOUR = (Kind.MONTH, Kind.O_CLOCK, Kind.AM, Kind.PM)


def split_length(line: str) -> tuple[str, int | None]:
    """The line without the length, and that in minutes."""
    for found in _LENGTH.finditer(plain(line)):
        kinds = [kind for kind, _ in MEANINGS.get(found["next"] or "", ())]
        if not (found["delay"] or any(kind in _AFTER_A_DAY_OR_HOUR for kind in kinds)):
            rest = f"{line[: found.start()]} {line[found.end() :]}"
            return rest, int(found["minutes"] or found["bare"] or 60)
    return line, None
