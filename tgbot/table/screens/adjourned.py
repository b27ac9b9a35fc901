"""What the board and the private panels say while a match is adjourned."""

from ladder.matches.models import Kind
from ladder.matches.views import MatchView
from tgbot.delivery.screens import Button
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, mention
from tgbot.table.buttons.actions import ImBack
from tgbot.wording.names import seat_names


def adjournment(match: MatchView, language: Language, *, mentions: bool = False) -> str | None:
    if match.adjourned_until is None:
        return None
    names = seat_names(match, language)
    away = [
        mention(names[seat.number], seat.person.telegram_id)
        if mentions and seat.person and seat.person.telegram_id
        else names[seat.number]
        for seat in match.seats
        if seat.is_away and match.is_playing(seat)
    ]
    return lines(
        bold("⏸ " + language.say("I was away for a while, so this game is adjourned.")),
        language.say(
            "It goes on when everyone is back. Waiting for: {names}", names=join(", ", away)
        ),
        language.say(
            "No clock runs. If anyone is still missing at {time}, the game ends.",
            time=language.time(match.adjourned_until),
        ),
        language.say("Nobody loses rating for being away.") if match.rated else None,
        language.say("The tournament then goes on with those who are back.")
        if match.kind is Kind.TOURNAMENT
        else None,
    )


def back_row(match: MatchView, language: Language) -> list[Button]:
    button = Button(language.say("I’m back"), ImBack(match.id), "success")
    return [button] if match.adjourned_until else []
