"""A start counted from now: "in 1h30", "fél óra múlva", "za kwadrans", "peste 3 zile"."""

import re
from collections.abc import Iterable

from ladder.tournaments.schedule.vocabulary import Kind, Meaning

_DAY = 24 * 60
_AMOUNTS = {
    word: amount
    for amount, words in {
        0.25: "a_quarter_of_an quarter_of_an  negyed  un_sfert",
        0.5: "half_an half_a half  fel  pol  o_jumatate jumatate jumate",
        0.75: "haromnegyed",
        1: "an a one  egy  jedna jeden  o un",
        1.5: "masfel  poltorej",
        2: "two  ket  dwie dwa  doua",
        3: "three  harom  trzy  trei",
        4: "four  negy  cztery  patru",
        5: "five  ot  piec  cinci",
        10: "ten  tiz  dziesiec  zece",
        15: "fifteen  tizenot  pietnascie  cincisprezece",
        20: "twenty  husz  dwadziescia  douazeci",
        30: "thirty  harminc  trzydziesci  treizeci",
    }.items()
    for word in words.split()
}
_MINUTES_IN = {
    word: minutes
    for minutes, words in {
        1: "m min mins minute minutes  p perc  minut minuty",
        15: "kwadrans kwadranse",
        60: "h hr hrs hour hours  ora  godz godzine godziny godzin  ore",
        _DAY: "day days  nap  dzien dni  zi zile",
        7 * _DAY: "week weeks  het  tydzien tygodnie tygodni  saptamana saptamani",
    }.items()
    for word in words.split()
}


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words or phrases."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(word.replace("_", r"[\s-]+") for word in longest_first)


def key_of(phrase: str) -> str:
    """What `any_of` matched, as the tables spell it."""
    return re.sub(r"(?<=\w)[\s-]+(?=\w)", "_", phrase)


# "1.30 h" is an hour and a half to some and 78 minutes to others, so it is no amount.
_AMOUNT = rf"\d{{1,3}}(?:[.,](?:\d|25|75))?|{any_of(_AMOUNTS)}"
_UNIT = rf"(?:{any_of(_MINUTES_IN)})(?![a-z])"
_A_HALF = r"\s+(?:and a half|si jumatate|si jumate|i pol)"
# Only Polish leaves out the "one".
_PART = rf"(?:(?:{_AMOUNT})\s*(?:de\s+)?{_UNIT}|(?:godzine|kwadrans|tydzien)\b)"
_LENGTH = (
    rf"(?:\d\d?\s?h\s?[0-5]\d|\d:[0-5]\d)(?![\d:]|\s*[ap]\.?m\b)(?:\s*(?:mins?|m)\b)?(?!\s*min)"
    rf"|{_PART}(?:{_A_HALF}|\s*(?:(?:and|es|i|si)\s+)?{_PART})?"
)
DELAY = (
    rf"\b(?:(?:(?:in|za|peste)\s+|intr[\s-]?)(?:{_LENGTH})|(?:{_LENGTH})\s+(?:mulva|from now)\b)"
)
_AMOUNT_AND_UNIT = re.compile(rf"(?:\b|(?=\d))(?:({_AMOUNT})\s*(?:de\s+)?)?({_UNIT})")


def read_delay(phrase: str) -> Meaning:
    """`phrase` matches `DELAY`. Whole days leave the time of day to be given."""
    phrase = phrase.removeprefix("intr")
    if clock := re.search(r"(\d+)\s?[h:]\s?(\d\d)", phrase):
        return Kind.MINUTES_AHEAD, (int(clock[1]) * 60 + int(clock[2]),)
    parts = [
        (_amount(amount), _MINUTES_IN[unit]) for amount, unit in _AMOUNT_AND_UNIT.findall(phrase)
    ]
    if re.search(_A_HALF, phrase):
        parts.append((0.5, parts[0][1]))
    minutes = round(sum(amount * unit for amount, unit in parts))
    if all(unit >= _DAY for _, unit in parts):
        days, rest = divmod(minutes, _DAY)
        return (Kind.NOT_ON_OFFER, ()) if rest else (Kind.DAYS_AHEAD, (days,))
    return Kind.MINUTES_AHEAD, (minutes,)


def _amount(typed: str) -> float:
    if typed[:1].isdigit():
        return float(typed.replace(",", "."))
    return _AMOUNTS[key_of(typed)] if typed else 1
