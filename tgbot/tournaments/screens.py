"""Which screen shows a tournament as it is now."""

from ladder.engagements import InTournament
from ladder.tournaments.models import Phase
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Screen
from tgbot.language import Language
from tgbot.routing.table_links import TableLinks, Target
from tgbot.tournaments import arena_standings as arena
from tgbot.tournaments import standings as rounds
from tgbot.tournaments.announcement import announcement, own_announcement
from tgbot.tournaments.league import standings as league
from tgbot.tournaments.versus import scoreboard


def group_screen(tournament: TournamentView, language: Language) -> Screen:
    if tournament.arena and tournament.arena.versus:
        return scoreboard.standings(tournament, tournament.arena, language)
    if tournament.league_round:
        return league.standings(tournament, language)
    if tournament.arena:
        return arena.standings(tournament, tournament.arena, language)
    return (rounds.standings if tournament.starters else announcement)(tournament, language)


def with_way_to_watch(
    screen: Screen,
    tournament: TournamentView,
    links: TableLinks,
    language: Language,
    *,
    in_private: bool,
) -> Screen:
    if tournament.phase is not Phase.RUNNING:
        return screen
    target = Target.TOURNAMENT
    return links.with_way_in(screen, tournament.id, language, in_private=in_private, target=target)


def own_screen(
    tournament: TournamentView,
    player_id: int,
    language: Language,
    place: InTournament | None = None,
) -> Screen:
    if tournament.arena and tournament.arena.versus:
        return scoreboard.own_standings(tournament, tournament.arena, player_id, language, place)
    if tournament.league_round:
        return league.own_standings(tournament, player_id, language, place)
    if tournament.arena:
        return arena.own_standings(tournament, tournament.arena, player_id, language, place)
    draw = rounds.own_standings if tournament.starters else own_announcement
    return draw(tournament, player_id, language)
