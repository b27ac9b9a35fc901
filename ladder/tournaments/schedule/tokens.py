"""Cuts a typed schedule into pieces, which the parser then takes one by one."""

import re
import unicodedata
from dataclasses import dataclass, replace

from ladder.tournaments.schedule.delays import DELAY, any_of, key_of, read_delay
from ladder.tournaments.schedule.problems import Problem, UnreadableScheduleError
from ladder.tournaments.schedule.vocabulary import MEANINGS, REPEATED_WEEKDAYS, Kind, Meaning, plain

_SHAPES = {
    Kind.FULL_DATE: r"\d{4}[-./] ?\d\d?[-./] ?\d\d?(?!\d)(?:t(?=\d)|-j?[ae]n\b)?",
    Kind.SHORT_DATE: r"\d\d?[-./]\d\d?[-./](?:\d{4}|\d\d)(?![\d:])|\d\d?/\d\d?(?!\d)",
    Kind.CLOCK: r"\d\d?[:h]\d\d(?::00)?(?!\d)",
    Kind.DOTTED: r"\d\d?\.\d\d?(?!\d)\.?",
    Kind.ORDINAL: r"\d\d?(?:st|nd|rd|th|-?(?:sz[ya]|g[ia]|cia?|t[ya]))\b|a \d-?a\b",
    Kind.DAY_OF_MONTH: r"\d\d?\.?-?(?:j?[ae](?:n|tol)|e?go)\b|\d\d?-j?[ae]\b"
    r"|(?:pe|data de) \d\d?(?![\w:/-]|\.\d)",
    Kind.FOUR_DIGITS: r"\d{4}(?!\d)",
    Kind.NUMBER: r"\d\d?(?!\d|[:.]\d)",
    Kind.AM: r"a\.m\b",
    Kind.MORNING: r"de\.",  # "délelőtt"; without its dot it is the Romanian "of"
    Kind.PM: r"p\.m\b",
    # A delay whose unit is missing or in doubt must not pass for a time of day.
    Kind.NOT_ON_OFFER: r"in (?:\d[.,]\d\d ?h\b|\d\d?(?:[.,][2-5]\d)?$)",
    Kind.O_CLOCK: r"o['’]clock",
    # Punctuation, and the hyphen before a suffix: "8-kor", "19-tej".
    Kind.FILLER: r"[\s,;.&/+!\"'“”„()]+|(?<=\d)-(?=[a-z])",
}
_PHRASES = any_of(word for word in MEANINGS if "_" in word)
_PIECE = re.compile(
    rf"(?P<delay>{DELAY})|(?:{_PHRASES})\b|"
    + "|".join(f"(?P<{kind.name}>{shape})" for kind, shape in _SHAPES.items())
    + r"|[^\W\d]+|[-–—@]|\S+"
)


@dataclass(frozen=True, eq=False)
class Token:
    kind: Kind
    values: tuple[int, ...]
    typed: str
    after_filler: bool = False
    """Whether a word such as "of" or "the" parts it from the piece before."""
    is_single: bool = False

    @property
    def word(self) -> str:
        return plain(self.typed)

    @property
    def repeats(self) -> bool:
        """Whether it is a weekday such as "Fridays", which cannot name a single date."""
        return self.word in REPEATED_WEEKDAYS and not self.is_single


class Tokens:
    """The pieces of a text that the parser has not used yet."""

    def __init__(self, text: str) -> None:
        self._all = _cut(unicodedata.normalize("NFKC", text))
        self._left = list(self._all)

    def find(self, *kinds: Kind) -> list[Token]:
        return [token for token in self._left if token.kind in kinds]

    def use(self, token: Token) -> Token:
        self._left.remove(token)
        return token

    def take(self, *kinds: Kind) -> Token | None:
        found = self.find(*kinds)
        return self.use(found[0]) if found else None

    def take_all(self, *kinds: Kind) -> list[Token]:
        return [self.use(token) for token in self.find(*kinds)]

    def before(self, token: Token, *kinds: Kind) -> Token | None:
        """The piece typed just before this one, if it is of these kinds and still unused."""
        return self._unused_at(self._all.index(token) - 1, kinds)

    def after(self, token: Token, *kinds: Kind) -> Token | None:
        return self._unused_at(self._all.index(token) + 1, kinds)

    def make_weekdays_single(self) -> None:
        """So that "Tuesdays from 6 October" is read as "Tuesday 6 October"."""
        singles = {t: replace(t, is_single=True) for t in self.find(Kind.WEEKDAY)}
        self._all = [singles.get(token, token) for token in self._all]
        self._left = [singles.get(token, token) for token in self._left]

    def are_all(self, *kinds: Kind) -> bool:
        return all(token.kind in kinds for token in self._left)

    def refuse_the_rest(self) -> None:
        if self._left:
            raise not_understood(*self._left)

    def _unused_at(self, index: int, kinds: tuple[Kind, ...]) -> Token | None:
        token = self._all[index] if 0 <= index < len(self._all) else None
        return token if token in self.find(*kinds) else None


def not_understood(*tokens: Token | None) -> UnreadableScheduleError:
    words = dict.fromkeys(token.typed for token in tokens if token)
    return UnreadableScheduleError(Problem.NOT_UNDERSTOOD, " ".join(words))


def _cut(text: str) -> list[Token]:
    tokens: list[Token] = []
    unknown, after_filler = [], False
    for piece in _PIECE.finditer(plain(text)):
        typed, meanings = text[piece.start() : piece.end()], _meanings(piece)
        if not meanings or meanings[0][0] is Kind.NOT_ON_OFFER:
            unknown.append(typed)
        elif meanings[0][0] is Kind.FILLER:
            after_filler |= typed.isalpha()
        else:
            tokens += [Token(*meaning, typed, after_filler) for meaning in meanings]
            after_filler = False
    if unknown:
        raise UnreadableScheduleError(Problem.NOT_UNDERSTOOD, " ".join(unknown))
    tokens = [_as_ten(token, tokens[index + 1 :]) for index, token in enumerate(tokens)]
    if any(token.kind in (Kind.NUMBER, Kind.ORDINAL, Kind.DAY_OF_MONTH) for token in tokens):
        return tokens
    # With no day of the month beside it, "mar" is the Romanian Tuesday.
    return [Token(Kind.WEEKDAY, (1,), t.typed) if t.word == "mar" else t for t in tokens]


def _as_ten(token: Token, following: list[Token]) -> Token:
    """It is the Polish "this" only before a weekday."""
    if token.word == "ten" and not (following and following[0].kind is Kind.WEEKDAY):
        return replace(token, kind=Kind.NUMBER, values=(10,))
    return token


def _meanings(piece: re.Match[str]) -> tuple[Meaning, ...]:
    if piece.lastgroup == "delay":
        return (read_delay(piece[0]),)
    if piece.lastgroup:
        return ((Kind[piece.lastgroup], tuple(map(int, re.findall(r"\d+", piece[0])))),)
    return MEANINGS.get(key_of(piece[0]), ())
