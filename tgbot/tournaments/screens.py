"""Which screen shows a tournament as it is now."""

from ladder.engagements import InTournament
from ladder.tournaments.models import Phase
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Screen
from tgbot.language import Language
from tgbot.language.text import lines
from tgbot.routing.table_links import TableLinks, Target
from tgbot.tournaments import arena_standings as arena
from tgbot.tournaments import standings as rounds
from tgbot.tournaments import wording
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


def outcome(tournament: TournamentView, player_id: int, language: Language) -> str:
    """How it ended, in a few lines."""
    match = tournament.arena and tournament.arena.versus
    if match and match.outcome:
        return scoreboard.result(match, language)
    names, entrant = wording.entrant_names(tournament, language), tournament.entrant(player_id)
    if tournament.arena:
        top = arena.headline(tournament, tournament.arena, names, language)
    else:
        top = rounds.ending(tournament, names, language)
    seeds = [each.seed for each in tournament.standings]
    has_one_table = tournament.winner_seed and not tournament.plan.league
    if not (has_one_table and entrant and entrant.seed in seeds[1:]):
        return top
    place = seeds.index(entrant.seed) + 1
    return lines(top, language.say("Your place: {place} of {n}.", place=place, n=len(seeds)))
