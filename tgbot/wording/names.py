"""What a table and its seats are called."""

from core.computer import Level
from ladder.matches.models import Kind
from ladder.matches.views import MatchView, SeatView
from ladder.tournaments.plan import LONGEST_NAME, System
from tgbot.language import Language, phrase, speak
from tgbot.language.text import bold, join, tidy, told_apart
from tgbot.language.variants import variant_name
from tgbot.wording.versus import group_title

COMPUTER_SIGN = "🤖"
LEVEL_NAMES = {
    Level.EASY: phrase("easy"),
    Level.MEDIUM: phrase("medium"),
    Level.HARD: phrase("hard"),
}
_KIND_NAMES = {
    Kind.PRACTICE: phrase("Practice"),
    Kind.CHALLENGE: phrase("Duel"),
    Kind.RANKED: phrase("Ranked match"),
    Kind.TOURNAMENT: phrase("Tournament"),
    Kind.FRIENDLY: phrase("Friendly game"),
    Kind.SOLO: phrase("Solo game"),
}
SYSTEM_NAMES = {
    System.KNOCKOUT_TABLES: phrase("Knockout"),
    System.KNOCKOUT_DUELS: phrase("Knockout duels"),
    System.SWISS: phrase("Swiss"),
    System.ROUND_ROBIN: phrase("Round robin"),
    System.ARENA: phrase("Arena"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def seat_names(match: MatchView, language: Language) -> list[str]:
    return told_apart([_seat_name(seat, language) for seat in match.seats])


def heading(match: MatchView, language: Language, *, away_from_group: bool = False) -> str:
    """Away from its group, a table also says which group it belongs to."""
    parts = [
        bold("🃏 " + language.say(kind_name(match.kind))),
        tidy(match.group.title, 32) or None if match.group and away_from_group else None,
        variant_name(match.rules.name, language),
        language.say("house rules") if match.rules.house_rules else None,
    ]
    return join(" · ", parts)


def tournament_title(
    system: System,
    variant: str,
    language: Language,
    name: str | None = None,
    *,
    is_league: bool = False,
) -> str:
    if system is System.VERSUS:  # its name is the other group's title
        against = language.say("Match against {group}", group=group_title(name or "", language))
        return f"{against} · {variant_name(variant, language)}"
    played_as = language.say("League") if is_league else language.say(SYSTEM_NAMES[system])
    kind = f"{played_as} · {variant_name(variant, language)}"
    return f"{tidy(name, 2 * LONGEST_NAME)} · {kind}" if name else kind


def length_name(best_of: int, language: Language) -> str:
    if best_of == 1:
        return language.say("One game")
    return language.count("Best of {n}", "Best of {n}", best_of)


def kind_name(kind: Kind) -> str:
    return _KIND_NAMES.get(kind, phrase("Makaó"))


def language_at(match: MatchView, language: Language) -> Language:
    """A player's language, but with the cards named as on the board that they play by."""
    if match.group and match.has_board:
        return language.with_cards_of(speak(match.group.language))
    return language


def place_sign(place: int) -> str:
    return _MEDALS.get(place, f"{place}.")


def _seat_name(seat: SeatView, language: Language) -> str:
    name = language.name(seat.person.name) if seat.person else language.say("Computer")
    return f"{COMPUTER_SIGN} {name}" if seat.level else name
