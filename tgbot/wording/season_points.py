"""What a game gave towards its group's season."""

from collections.abc import Sequence

from ladder.matches.views import MatchView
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
    if seats and not (gains or at_limit):
        return "📅 " + say("No season points: the game was left before the third move.")
    limit = language.count(
        "{names}: no season points beyond {n} game a day.",
        "{names}: no season points beyond {n} games a day.",
        GAMES_A_DAY,
        names=at_limit,
    )
    told = [say("Season: {gains}", gains=gains) if gains else None, at_limit and limit]
    return lines(*(f"📅 {line}" for line in told if line)) or None
