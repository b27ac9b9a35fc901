"""The words of a match between groups."""

from ladder.tournaments.arena.versus.scoring import WALKOVER_EVERY, loss_limit
from ladder.tournaments.arena.versus.views import HeadToHead, SideView
from tgbot.language import Language, phrase
from tgbot.language.text import lines, tidy

UNRATED = phrase("No rating, season points or titles")
PAUSED = phrase("You are paused. A side with too few players in gives away points.")
_LONGEST_TITLE = 32
# Further back, every deal would cost an edit for each who waits.
_PLACES_TOLD = 10


def group_title(title: str, language: Language) -> str:
    return tidy(title, _LONGEST_TITLE) or language.say("A group")


def score(own: SideView, rival: SideView, language: Language) -> str:
    titles = [group_title(side.title, language) for side in (own, rival)]
    return f"{titles[0]} {own.points} : {rival.points} {titles[1]}"


def record(head_to_head: HeadToHead, language: Language) -> str:
    return language.say(
        "won {won}, level {level}, lost {lost}",
        won=head_to_head.won,
        level=head_to_head.level,
        lost=head_to_head.lost,
    )


def head_to_head(so_far: HeadToHead, language: Language) -> str | None:
    if so_far == HeadToHead():
        return None
    return language.say("Your matches against them: {record}", record=record(so_far, language))


def in_brief(language: Language) -> str:
    say = language.say
    return lines(
        say("After each game I deal you the next, until you pause."),
        say("Each win is a point for your side. The larger side takes turns."),
    )


def rules(minutes: int, language: Language) -> str:
    """All that can cost a player or their side something."""
    say = language.say
    return lines(
        in_brief(language),
        say(
            "Once you have {n} more losses than wins, your games are friendlies: "
            "they score for neither side.",
            n=loss_limit(minutes),
        ),
        say(
            "A side needs two players in from the start, or half the smaller side if that is more. "
            "Each one missing gives away a point every {time}.",
            time=language.duration(WALKOVER_EVERY.seconds),
        ),
        say("Each group sees only the other’s title and its players’ names and results."),
    )


def calling_off(language: Language, *, has_begun: bool) -> str:
    if has_begun:
        return language.say("Call off this match? It has begun, so your group loses it.")
    return language.say("Call off this match for both groups? Once it has begun, that loses it.")


def waiting_in_line(place: int, language: Language) -> str:
    say = language.say
    why = say("You are waiting for a new opponent from the other side.")
    if place > _PLACES_TOLD:
        return f"{why} {say('Your side takes turns.')}"
    return f"{why} {say('Your place in your side’s line: {n}.', n=place)}"
