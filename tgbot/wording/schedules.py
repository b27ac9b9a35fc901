"""Why a typed schedule or date was refused."""

from ladder.tournaments.schedule.problems import LONGEST_TEXT, Problem, UnreadableScheduleError
from tgbot.language import Language, phrase
from tgbot.language.text import tidy

_PROBLEMS = {
    Problem.NOT_UNDERSTOOD: phrase("I did not understand “{words}”."),
    Problem.NO_SUCH_TIME: phrase("“{words}” is not a time of day."),
    Problem.NO_SUCH_DATE: phrase("“{words}” is not a date in the calendar."),
    Problem.PAST: phrase("“{words}” is in the past."),
    Problem.NO_TIME: phrase("The time of day is missing."),
    Problem.NO_DAY: phrase("The day is missing."),
    Problem.ODD_PACE: phrase("“{words}”: a league has one round a week, or one a fortnight."),
    Problem.NO_FIRST_DAY: phrase("“{words}” is no single day for a league to begin on."),
}


def why_unreadable(error: UnreadableScheduleError, language: Language) -> str:
    if error.problem is Problem.TOO_LONG:
        return language.say("That is too long: the limit in characters is {n}.", n=LONGEST_TEXT)
    return language.say(_PROBLEMS[error.problem], words=tidy(error.words, 60))
