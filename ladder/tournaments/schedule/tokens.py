"""Cuts a typed schedule into pieces, which the parser then takes one by one."""

import re
import unicodedata
from dataclasses import dataclass

from ladder.tournaments.schedule.problems import Problem, UnreadableScheduleError
from ladder.tournaments.schedule.vocabulary import MEANINGS, Kind, plain

_SHAPES = {
    Kind.FULL_DATE: r"\d{4}[-./] ?\d\d?[-./] ?\d\d?(?!\d)(?:t(?=\d))?",
    Kind.SHORT_DATE: r"\d\d?[-./]\d\d?[-./](?:\d{4}|\d\d)(?![\d:])|\d\d?/\d\d?(?!\d)",
    Kind.CLOCK: r"\d\d?[:h]\d\d(?::00)?(?!\d)",
    Kind.DOTTED: r"\d\d?\.\d\d?(?!\d)",
    Kind.ORDINAL: r"\d\d?(?:st|nd|rd|th)\b",
    Kind.FOUR_DIGITS: r"\d{4}(?!\d)",
    Kind.NUMBER: r"\d\d?(?!\d|[:.]\d)",
    Kind.AM: r"a\.m\b",
    Kind.PM: r"p\.m\b",
    Kind.O_CLOCK: r"o['’]clock",
    # Punctuation, and the hyphen before a suffix: "8-kor", "15-én", "15-go".
    Kind.FILLER: r"[\s,;.&/+!\"'“”„]+|(?<=\d)-(?=[a-z])",
}
_PIECE = re.compile(
    "|".join(f"(?P<{kind.name}>{shape})" for kind, shape in _SHAPES.items())
    + r"|[^\W\d]+|[-–—@]|\S+"
)


@dataclass(frozen=True, eq=False)
class Token:
    kind: Kind
    values: tuple[int, ...]
    typed: str


class Tokens:
    """The pieces of a text that the parser has not used yet."""

    def __init__(self, text: str) -> None:
        text = unicodedata.normalize("NFKC", text)
        self._all: list[Token] = []
        unknown = []
        for piece in _PIECE.finditer(plain(text)):
            typed = text[piece.start() : piece.end()]
            if piece.lastgroup:
                numbers = tuple(int(digits) for digits in re.findall(r"\d+", typed))
                self._all.append(Token(Kind[piece.lastgroup], numbers, typed))
            elif piece[0] in MEANINGS:
                self._all += [Token(*meaning, typed) for meaning in MEANINGS[piece[0]]]
            else:
                unknown.append(typed)
        if unknown:
            raise UnreadableScheduleError(Problem.NOT_UNDERSTOOD, " ".join(unknown))
        self._all = [token for token in self._all if token.kind is not Kind.FILLER]
        if not any(token.kind in (Kind.NUMBER, Kind.ORDINAL) for token in self._all):
            # With no day of the month beside it, "mar" is the Romanian Tuesday.
            self._all = [
                Token(Kind.WEEKDAY, (1,), token.typed) if token.typed.lower() == "mar" else token
                for token in self._all
            ]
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

    def beside(self, token: Token, step: int) -> Token | None:
        """The piece typed just before (-1) or just after (1) this one."""
        index = self._all.index(token) + step
        return self._all[index] if 0 <= index < len(self._all) else None

    def refuse_the_rest(self) -> None:
        if self._left:
            words = dict.fromkeys(token.typed for token in self._left)
            raise UnreadableScheduleError(Problem.NOT_UNDERSTOOD, " ".join(words))
