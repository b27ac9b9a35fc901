"""A tournament's name, in a typed line or by itself."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from ladder.tournaments.drafts import DraftView
from ladder.tournaments.plan import LONGEST_NAME, Plan
from ladder.tournaments.schedule.endings import split_ending
from ladder.tournaments.schedule.parser import is_time_alone, parse_schedule
from ladder.tournaments.schedule.problems import AmbiguousScheduleError, UnreadableScheduleError
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import fold, tidy
from tgbot.tournaments.actions import Configure
from tgbot.tournaments.setup.reading import lacks_time
from tgbot.tournaments.setup.request import names_format, read_request

NAME = "name"
_MOST_TITLE_WORDS = 6
_TROPHIES = ("cup", "league", "liga", "bajnoksag")
# From the first quotation mark to the last, since a name may hold quotes of its own.
_QUOTED = re.compile(r'["“”„«»](.*)["“”„«»]', re.DOTALL)


def split_name(line: str) -> tuple[str, str | None]:
    """The line without its quoted part, and that part."""
    quoted = _QUOTED.search(line)
    if quoted is None:
        return line, None
    return f"{line[: quoted.start()]} {line[quoted.end() :]}".strip(), as_name(quoted[1])


def whole_name(typed: str) -> str | None:
    """A reply to the request for a name is all name, but for quotes around the whole of it."""
    quoted = _QUOTED.fullmatch(typed)
    return as_name(quoted[1] if quoted and typed[-1] not in quoted[1] else typed)


def split_title(
    line: str, plan: Plan, now: datetime, *, is_league: bool = False
) -> tuple[str, str | None, Plan]:
    """Finds a name without quotes, such as "Friday Cup", whose words would pass for settings.

    It leads the line, ends in the name of a format, and is followed by a whole schedule.
    Returns the rest of the line, the name, and the plan with the settings that the name implies.
    """
    words = line.split()
    # What made it a league has been taken out of the line, which may leave the name alone.
    for size in range(2, min(_MOST_TITLE_WORDS, len(words) + is_league)):
        title, rest = " ".join(words[:size]).rstrip(",;"), " ".join(words[size:])
        if not names_format(words[size - 1]) or "," in title:
            continue
        head, after = read_request(title, plan), read_request(rest, plan).schedule
        is_capitalised = all(word[0].isupper() for word in words[:size])
        has_second_format = any(map(names_format, words[size:]))
        is_more_than_settings = head.schedule or fold(words[size - 1]) in _TROPHIES
        is_title = (is_capitalised or has_second_format) and is_more_than_settings
        if is_title and (is_league or _names_days(after, now) or _has_ending(after, now)):
            return rest, title, head.plan
    return line, None, plan


def _names_days(schedule: str, now: datetime) -> bool:
    zone = ZoneInfo("UTC")
    try:
        parse_schedule(schedule, zone, now)
    except UnreadableScheduleError as error:
        return lacks_time(error)
    except AmbiguousScheduleError:
        pass
    return not is_time_alone(schedule, zone, now)


def _has_ending(schedule: str, now: datetime) -> bool:
    try:
        return split_ending(schedule, now.date())[1] is not None
    except UnreadableScheduleError:
        return True


def as_name(typed: str) -> str | None:
    return " ".join(typed.split()) if tidy(typed) else None


def name_too_long(name: str | None, language: Language) -> str | None:
    if name is None or len(name) <= LONGEST_NAME:
        return None
    return language.say("That name is too long: the most is {n} characters.", n=LONGEST_NAME)


def name_page(draft: DraftView, language: Language) -> Screen:
    say = language.say
    text = say("Reply to this message with a name, such as “Friday Cup”.")
    return Screen(text, [[Button(say("No name"), Configure(draft.id, NAME, ""))]])
