"""What a game or a tournament gave towards its group's season."""

from collections.abc import Sequence

from ladder.matches.views import MatchView
from ladder.ratings.guards import MOVES_TO_PAY
from ladder.seasons.points import GAMES_A_DAY, Earned
from tgbot.language import Language
from tgbot.language.text import lines


def season_points(
    match: MatchView, earned: Sequence[Earned], names: Sequence[str], language: Language
) -> str | None:
    say, by_player = language.say, {each.player_id: each for each in earned}
    seats = [
        (names[seat.number], by_player[seat.person.id])
        for seat in sorted(match.seats, key=lambda seat: seat.place or 0)
        if seat.person and seat.person.id in by_player
    ]
    gains = ", ".join(f"{name} +{each.points}" for name, each in seats if each.points)
    at_limit = ", ".join(name for name, each in seats if each.is_over_limit)
    paused = ", ".join(name for name, each in seats if each.is_paused)
    if seats and not (gains or at_limit or paused):
        if any(seat.departure and seat.moves < MOVES_TO_PAY for seat in match.seats):
            return "📅 " + say("No season points: the game was left before the third move.")
        return "📅 " + say("No season points for this game.")
    limit = language.count(
        "{names}: no season points beyond {n} game a day that was given up or barely played.",
        "{names}: no season points beyond {n} games a day that were given up or barely played.",
        GAMES_A_DAY,
        names=at_limit,
    )
    told = [
        gains and say("Season: {gains}", gains=gains),
        at_limit and limit,
        paused and say("{names}: no season points while keeping a close rival out.", names=paused),
    ]
    return lines(*(f"📅 {line}" for line in told if line)) or None


def season_bonuses(earned: Sequence[tuple[str, Earned]], language: Language) -> str | None:
    """`earned` has each player's name."""
    say = language.say
    gains = ", ".join(f"{name} +{each.points}" for name, each in earned if each.points)
    at_limit = ", ".join(name for name, each in earned if each.is_over_limit)
    told = [
        gains and say("Season: {gains}", gains=gains),
        at_limit and say("{names}: only the day’s best tournament bonus counts.", names=at_limit),
    ]
    return lines(*(f"📅 {line}" for line in told if line)) or None
