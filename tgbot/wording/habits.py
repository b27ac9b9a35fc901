"""The habits that a review has found in a lost hand."""

from collections.abc import Iterator

from core.review.hindsight import REPLAYS
from core.review.summary import HOPELESS, Habit, Review
from tgbot.language import Language


def habits_in_words(review: Review, language: Language) -> Iterator[str]:
    habits = review.habits
    if turns := habits.get(Habit.HOLDS_BACK):
        yield language.count(
            "On {n} turn a card fitted and you played none. Holding back seldom pays.",
            "On {n} turns a card fitted and you played none. Holding back seldom pays.",
            turns,
        )
    if catches := habits.get(Habit.FORGETS_TO_CALL):
        yield language.count(
            "You were caught without a call {n} time.",
            "You were caught without a call {n} times.",
            catches,
        )
    if habits and review.replays_won > HOPELESS:
        yield language.say(
            "From your seat, the medium computer wins {share} of replays of this deal.",
            share=f"{review.replays_won / REPLAYS:.0%}",
        )
