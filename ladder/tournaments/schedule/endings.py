"""Where a typed schedule ends: "until 30 June", "június 30-ig", "for 12 weeks".

An ending stays text until the first day is known, since its year or its length counts from there.
"""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta

from ladder.tournaments.schedule.dates import take_dates
from ladder.tournaments.schedule.delays import DELAY
from ladder.tournaments.schedule.problems import LONGEST_TEXT, Problem, UnreadableScheduleError
from ladder.tournaments.schedule.tokens import Token, Tokens
from ladder.tournaments.schedule.vocabulary import Kind, plain

_COUNTS = {
    word: count
    for count, words in {
        1: "a one  egy  jeden  o",
        2: "two  ket  dwa dwie  doua",
        3: "three  harom  trzy  trei",
        4: "four  negy  cztery  patru",
        5: "five  ot  piec  cinci",
        6: "six  hat  szesc  sase",
        7: "seven  het  siedem  sapte",
        8: "eight  nyolc  osiem  opt",
        9: "nine  kilenc  dziewiec  noua",
        10: "ten  tiz  dziesiec  zece",
        11: "eleven  tizenegy  jedenascie  unsprezece",
        12: "twelve  tizenket  dwanascie  douasprezece",
    }.items()
    for word in words.split()
}
_UNITS = {
    "weeks": r"weeks?(?:\s+long)?|het(?:en\s+(?:at|keresztul)|ig|es|re)?|tygodni(?:e|owa)?"
    r"|saptamani",
    "months": r"months?(?:\s+long)?|honap(?:on\s+(?:at|keresztul)|ig|os|ra)?|miesiace|miesiecy"
    r"|luni",
    "rounds": r"rounds|fordulo(?:s|val|n\s+at)?|rundy?|kolejki|kolejek|runde|etape",
}
# A delay and an interval come first, so that "in 3 weeks" and "every 3 weeks" are passed over.
_LENGTH = re.compile(
    rf"{DELAY}|\b(?:every|each|minden|co|raz na|la|fiecare)\s+\w+\s+\w+"
    r"|(?:\b(?:for|over|lasting|przez|na|timp de|pentru)\s+)?"
    rf"(?<![\w:./-])(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})[\s-]*(?:de\s+)?"
    rf"(?:{'|'.join(f'(?P<{unit}>{words})' for unit, words in _UNITS.items())})\b"
)
_STORED_LENGTH = re.compile(rf"(\d{{1,3}}) ({'|'.join(_UNITS)})")
_UNTIL = r"\b(?:until|untill|till|til|ending|ends|pana(?:\s+(?:la|in))?)\b"
# These also join weekdays, or mean nothing, so they count only before a date.
_LINK = re.compile(rf"(?P<until>{_UNTIL})|\b(?:(?:up )?to|through|thru|(?:az )?do)\b|[-–—]")
_HUNGARIAN_UNTIL = re.compile(r"(?:(?<=\d)\.?-?(?:j?[ae])?ig|(?<=vege)ig)\b")
_BETWEEN = re.compile(
    r"\b(?:between|(?:po)?miedzy|intre)\s(?=.*?\s(and|a|i|si)\s)|(?=\s(es)\s.*\b(kozott)\b)"
)
# In Romanian "la 6" alone is an hour.
_FROM = re.compile(r"\bde\s+la\b(?=\s+\d\d?(?:\s+[a-z]{3}|[./]\d+[./])|\s+\d{4})")
_NAMES_A_START = re.compile(r"^(?:from|starting|od|din|de la|incepand)\b|tol\b")
_END_OF_MONTH = re.compile(r"\b(?:end|vege|konca|(?:sfarsitul|finalul)(?:\s+(?:lunii|lui))?)\b")
_IN_FIGURES = r"(\d\d?[./]\d\d?)\.?"
_RANGE = re.compile(rf"(?<![\d./:-]){_IN_FIGURES}\s*[-–—]\s*{_IN_FIGURES}(?![\d./:-])")
_MOST_WORDS_OF_A_DATE = 6
_HALF_A_YEAR = timedelta(days=182)
# With a time already given, "20.10" is read as a date.
_ANY_TIME = Token(Kind.CLOCK, (0, 0), "")


def split_ending(text: str, today: date) -> tuple[str, str | None]:
    """The text without its ending, and the ending in the form that `last_days` reads."""
    text = _with_plain_links(text)
    for start, end, words, is_certain in _candidates(text):
        try:
            read_days(words, today)
        except UnreadableScheduleError as error:
            if is_certain and error.problem is not Problem.NOT_UNDERSTOOD:
                raise
        else:
            return _without(text, start, end), words
    for found in _LENGTH.finditer(plain(text)):
        if count := found["count"]:
            return _without(text, *found.span()), f"{_COUNTS.get(count, count)} {found.lastgroup}"
    return text, None


def with_range_spelled_out(text: str, today: date) -> str:
    """For where dates are expected: "15.03-30.05" could otherwise pass for a day and an hour."""
    found = _RANGE.search(text)
    if found is None:
        return text
    try:
        firsts, _ = (read_days(each, today) for each in found.groups())
    except UnreadableScheduleError:
        return text
    first = firsts[0].isoformat() if len(firsts) == 1 else found[1]
    return f"{text[: found.start()]}{first} until {found[2]},{text[found.end() :]}"


def last_days(ending: str, first_day: date, round_days: int) -> list[date]:
    """Every day that the ending can mean. Without a year, it is the next such day."""
    length = _STORED_LENGTH.fullmatch(ending)
    if length is None:
        return read_days(ending, first_day)
    count, unit = int(length[1]), length[2]
    if unit == "months":
        years, month = divmod(first_day.month - 1 + count, 12)
        year = first_day.year + years
        after = date(year, month + 1, min(first_day.day, monthrange(year, month + 1)[1]))
    else:
        after = first_day + timedelta(days=count * (round_days if unit == "rounds" else 7))
    return [after - timedelta(days=1)]


def is_length(ending: str) -> bool:
    return _STORED_LENGTH.fullmatch(ending) is not None


def counts_rounds(ending: str) -> bool:
    return is_length(ending) and ending.endswith("rounds")


def read_days(text: str, today: date) -> list[date]:
    """Every day that a date without a time can mean."""
    tokens = Tokens(_replaced(_END_OF_MONTH, "last", text))
    tokens.take_all(Kind.STARTING)
    days = take_dates(tokens, today, _ANY_TIME)
    tokens.refuse_the_rest()
    if not days:
        raise UnreadableScheduleError(Problem.NOT_UNDERSTOOD, text.strip())
    return list(dict.fromkeys(days))


def read_spans(
    text: str, today: date, chosen: date | None, usual_first: date
) -> list[tuple[date, date | None]]:
    """Every first and last day that the text can mean. After a `chosen` first, a date is the last.

    A span may have begun already: in October, "6 September to 20 December" can be this year's.
    """
    if len(text) > LONGEST_TEXT:
        raise UnreadableScheduleError(Problem.TOO_LONG)
    start, ending = split_ending(text, today)
    if ending is None and chosen and not _NAMES_A_START.search(plain(text)):
        start, ending = "", text
    if ending and counts_rounds(ending):
        raise UnreadableScheduleError(Problem.NOT_UNDERSTOOD, text)
    if ending is None:
        return [(first, None) for first in read_days(start, today)]
    if not start.strip(" ,;."):
        first = chosen or usual_first
        base = first if is_length(ending) else max(first, today)
        return [(first, last) for last in last_days(ending, base, 0)]
    coming = read_days(start, today)
    lately = read_days(start, today - _HALF_A_YEAR)
    begun = [day for day in lately if any((day.month, day.day) == (c.month, c.day) for c in coming)]
    firsts = dict.fromkeys([*coming, *begun])
    return [(first, last) for first in firsts for last in last_days(ending, first, 0)]


def _candidates(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Where an ending may lie, the words of its date, and whether it can be nothing else."""
    key = plain(text)
    for suffix in _HUNGARIAN_UNTIL.finditer(key):
        starts = [word.start() for word in re.finditer(r"\S+", key[: suffix.start()])]
        for start in starts[-_MOST_WORDS_OF_A_DATE:]:
            yield start, suffix.end(), text[start : suffix.start()], start in starts[-2:]
    for link in reversed(list(_LINK.finditer(key))):
        is_dash = not link[0][0].isalpha()
        if is_dash and not re.search(r"\d", key[: link.start()]):
            continue
        ends = [link.end() + word.end() for word in re.finditer(r"\S+", key[link.end() :])]
        for end in reversed(ends[:_MOST_WORDS_OF_A_DATE]):
            yield link.start(), end, text[link.end() : end].strip(), not is_dash and end in ends[:2]


def _with_plain_links(text: str) -> str:
    """Turns "between A and B" into "A until B"."""
    text = _replaced(_FROM, "", text)
    found = _BETWEEN.search(plain(text))
    if found is None:
        return text
    link_start, link_end = found.span(1 if found[1] else 2)
    tail = text[link_end:] if found[1] else _without(text, *found.span(3))[link_end:]
    return f"{text[: found.start()]} {text[found.end() : link_start]} until {tail}"


def _replaced(pattern: re.Pattern[str], word: str, text: str) -> str:
    found = pattern.search(plain(text))
    return f"{text[: found.start()]}{word}{text[found.end() :]}" if found else text


def _without(text: str, start: int, end: int) -> str:
    return f"{text[:start]} {text[end:]}"
