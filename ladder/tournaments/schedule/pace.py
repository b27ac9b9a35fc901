"""What makes a typed line a league: "one round a week", "kéthetente egy forduló"."""

import re

from ladder.tournaments.schedule.delays import any_of
from ladder.tournaments.schedule.problems import Problem, UnreadableScheduleError
from ladder.tournaments.schedule.vocabulary import BARE_WEEKS, MEANINGS, Kind, plain

WEEK, FORTNIGHT = 7, 14


def _words_for(kind: Kind) -> str:
    return any_of({word for word, means in MEANINGS.items() if (kind, ()) in means} - BARE_WEEKS)


_EACH = r"(?:a|per|each|every|minden|egy|w|na|co|pe|in fiecare|/)\s*"
_INTERVAL = (
    rf"(?:(?P<fortnight>{_words_for(Kind.FORTNIGHTLY)}|ketheti"
    rf"|{_EACH}(?:fortnight|(?:two|2|dwa)\s+(?:weeks|tygodnie))"
    r"|(?:every|minden|co)\s+(?:second|masodik|drug[ia]))"
    rf"|{_words_for(Kind.WEEKLY)}|{_EACH}(?:{any_of(BARE_WEEKS)}|tygodniu)"
    r"|hetenkent|tygodniowo|cotygodniow[aey]|saptamanal[ae])\b"
)
_ROUND = r"(?:rounds?|games?|match(?:es)?|fordulo\w*|meccs\w*|kor|jatszma|parti|rund[aeyo]?"
_ROUND += r"|kolejk[aei]|mecze?|meci|meciuri|etap[ae])\b"
_ONE_ROUND = rf"(?:(?:with\s+)?(?:one|1|a|egy|jedna|jeden|(?:cate\s+)?(?:o|un))\s+)?{_ROUND}"
_APART = r"(?<![\w:./-])"
_PACES = (
    re.compile(rf"{_APART}(?<!\s\d\s)(?<!\s\d\d\s){_ONE_ROUND}\s*{_INTERVAL}"),
    re.compile(rf"{_APART}{_INTERVAL}\s+{_ONE_ROUND}"),
)
_BARE_INTERVAL = re.compile(rf"{_APART}(?<!\bin\s)(?<!\bfor\s){_INTERVAL}")
_SEVERAL = r"(?:2|3|two|three|ket|harom|dwie|dwa|trzy|doua|trei)"
_ODD_PACE = re.compile(
    rf"{_APART}(?:{_SEVERAL}\s+{_ROUND}\s*{_INTERVAL}|(?:hetente|heti)\s+{_SEVERAL}\s+{_ROUND}"
    rf"|(?:havonta|havi|naponta|napi)\s+{_ONE_ROUND}"
    rf"|{_ONE_ROUND}\s+(?:monthly|daily|dziennie|miesiecznie"
    rf"|{_EACH}(?:day|month|dzien|miesiac|miesiacu|zi|luna|(?:[3-9]|three|four)\s+\w+))\b)"
)
_RECURS = re.compile(
    r"\b(?:recurring|recurs|repeating|repeats?|repeated|ismetlodo|ismetlodik|cykliczn(?:a|ie)"
    r"|powtarzana|recurenta|se repeta)\b"
)


def split_pace(line: str) -> tuple[str, int | None]:
    """The line without its "one round a week", and the days of a round."""
    if odd := _ODD_PACE.search(plain(line)):
        raise UnreadableScheduleError(Problem.ODD_PACE, line[odd.start() : odd.end()])
    return _split(line, _PACES[0].search(plain(line)) or _PACES[1].search(plain(line)))


def names_pace(line: str) -> bool:
    return any(pace.search(plain(line)) for pace in _PACES)


def split_interval(line: str) -> tuple[str, int | None]:
    """In a line that is known to be of a league, a bare "weekly" is its pace too."""
    return _split(line, _BARE_INTERVAL.search(plain(line)))


def split_recurs(line: str) -> tuple[str, bool]:
    found = _RECURS.search(plain(line))
    return (f"{line[: found.start()]} {line[found.end() :]}", True) if found else (line, False)


def _split(line: str, found: re.Match[str] | None) -> tuple[str, int | None]:
    if found is None:
        return line, None
    rest = f"{line[: found.start()]} {line[found.end() :]}"
    return rest, FORTNIGHT if found["fortnight"] else WEEK
