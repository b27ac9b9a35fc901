"""Why a typed schedule was refused, as data for whoever has the words to say it."""

from enum import Enum, auto

from ladder.tournaments.schedule.recurrence import Recurrence

LONGEST_TEXT = 200


class Problem(Enum):
    TOO_LONG = auto()
    NOT_UNDERSTOOD = auto()
    NO_SUCH_TIME = auto()
    NO_SUCH_DATE = auto()
    NO_TIME = auto()
    NO_DAY = auto()
    PAST = auto()
    ODD_PACE = auto()
    NO_FIRST_DAY = auto()


class UnreadableScheduleError(ValueError):
    """`words` is the part of the text at fault, as it was typed."""

    def __init__(self, problem: Problem, words: str = "") -> None:
        super().__init__(problem, words)
        self.problem = problem
        self.words = words


class AmbiguousScheduleError(ValueError):
    """The text can be read in each of these ways."""

    def __init__(self, readings: tuple[Recurrence, ...]) -> None:
        super().__init__(readings)
        self.readings = readings
