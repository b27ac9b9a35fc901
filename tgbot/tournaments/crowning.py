"""Who has won a tournament, and what that gave them."""

from ladder.ratings.guards import FEWEST_FOR_A_TITLE
from ladder.tournaments.views import TournamentView
from tgbot.language import Language
from tgbot.language.text import bold, lines
from tgbot.wording.season_points import season_bonuses


def winner(tournament: TournamentView, names: list[str], language: Language) -> str | None:
    if tournament.winner_seed is None:
        return None
    name = names[tournament.winner_seed - 1]
    earned = [
        (names[entrant.seed - 1], each)
        for each in tournament.bonuses
        if (entrant := tournament.entrant(each.player_id))
    ]
    return lines(
        bold("👑 " + language.say("{name} is the champion!", name=name))
        if tournament.champion_seed
        else untitled(name, language, is_league=tournament.plan.league is not None),
        season_bonuses(earned, language),
    )


def untitled(name: str, language: Language, *, is_league: bool) -> str:
    half = language.say("In a league the winner also needs one such game for every two points.")
    return lines(
        bold(language.say("{name} comes first.", name=name)),
        language.say(
            "There is no title: it takes {players} players, the winner among them, who each "
            "played a game that counted.",
            players=FEWEST_FOR_A_TITLE,
        ),
        half if is_league else None,
    )
