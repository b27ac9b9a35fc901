"""An arena from its start on: the group's standings message, and the same for one player."""

from ladder.engagements import Entered, InTournament
from ladder.tournaments.arena.scoring import Score
from ladder.tournaments.arena.views import ArenaView
from ladder.tournaments.models import Phase
from ladder.tournaments.views import EntrantView, TournamentView
from tgbot.delivery.screens import Button, Keyboard, Screen
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.table.screens.ending.arena import (
    TIME_IS_UP,
    come_back,
    new_games_until,
    pause_button,
)
from tgbot.tournaments import crowning, wording
from tgbot.tournaments.actions import Ready, ShowTournament
from tgbot.tournaments.announcement import next_tournament_buttons, refresh_button, withdraw_button
from tgbot.tournaments.standings import ROWS_SHOWN, tie_remarks, with_next_time
from tgbot.wording import whereabouts
from tgbot.wording.maintenance import ON_HOLD
from tgbot.wording.names import place_sign


def standings(tournament: TournamentView, arena: ArenaView, language: Language) -> Screen:
    heading = wording.heading(tournament.plan, language)
    screen = Screen(paragraphs(heading, _table(tournament, arena, None, language)))
    if tournament.phase is not Phase.RUNNING:
        return with_next_time(screen, tournament, language)
    how = italic(wording.how_an_arena_works(language)) if arena.ends_at else None
    return Screen(paragraphs(screen.text, how), group_buttons(tournament.id, arena, language))


def group_buttons(tournament_id: int, arena: ArenaView, language: Language) -> Keyboard:
    own = [Button(language.say("My tournament"), ShowTournament(tournament_id))]
    join_in = Button(language.say("Join or come back"), Ready(tournament_id), "success")
    return [[join_in, pause_button(tournament_id, language)], own] if arena.ends_at else [own]


def own_standings(
    tournament: TournamentView,
    arena: ArenaView,
    player_id: int,
    language: Language,
    place: InTournament | None,
) -> Screen:
    entrant = tournament.entrant(player_id)
    table = _table(tournament, arena, entrant.seed if entrant else None, language)
    text = paragraphs(wording.full_heading(tournament, language), table)
    if tournament.phase is not Phase.RUNNING:
        return Screen(text, [next_tournament_buttons(tournament, language)])
    how = wording.how_an_arena_works(language)
    own = own_part(tournament.id, arena, entrant, place, how, language)
    return Screen(paragraphs(text, own.text), own.keyboard)


def state(arena: ArenaView, language: Language) -> str:
    if arena.is_held:
        return "⏸ " + language.say(ON_HOLD)
    if arena.ends_at is None:
        return language.say(TIME_IS_UP)
    return new_games_until(arena.ends_at, language)


def own_part(
    tournament_id: int,
    arena: ArenaView,
    entrant: EntrantView | None,
    place: InTournament | None,
    how_it_works: str,
    language: Language,
) -> Screen:
    """The way in is on the left and the way out on the right, so a double tap undoes nothing."""
    say, refresh = language.say, refresh_button(tournament_id, language)
    if entrant and entrant.withdrawn:
        return Screen(say("You have left this tournament."), [[refresh]])
    if arena.ends_at is None:
        return Screen("", [[refresh]])
    how = italic(how_it_works)
    if place is None:
        return Screen(how, [[Button(say("Join"), Ready(tournament_id), "success"), refresh]])
    status = whereabouts.state(place, language)
    if place.state is not Entered.PAUSED:
        return Screen(
            paragraphs(bold("✅ " + status), how),
            [[refresh, pause_button(tournament_id, language)]],
        )
    back = Button(come_back(language), Ready(tournament_id), "success")
    rows = [[back, refresh], [withdraw_button(tournament_id, language)]]
    return Screen(bold("⏸ " + status), rows)


def _table(
    tournament: TournamentView, arena: ArenaView, own_seed: int | None, language: Language
) -> str:
    names = wording.entrant_names(tournament, language)
    is_running, is_crowned = tournament.phase is Phase.RUNNING, bool(tournament.winner_seed)
    places = {each.seed: place for place, each in enumerate(tournament.standings, start=1)}
    newcomers = [e.seed for e in tournament.entrants if e.seed not in places and not e.withdrawn]
    seeds = [*places, *(newcomers if is_running else ())]
    rows: list[str] = []
    for index, seed in enumerate(seeds):
        if index < ROWS_SHOWN or seed == own_seed:
            entrant, score = tournament.entrants[seed - 1], arena.scores.get(seed, Score())
            sign = f"{places[seed]}." if seed in places else "–"
            if is_crowned and not entrant.withdrawn:
                sign = place_sign(places[seed])
            parts = [
                f"{sign} {names[seed - 1]}",
                language.count("{n} point", "{n} points", score.points) if seed in places else None,
                language.say("withdrew") if entrant.withdrawn else None,
            ]
            marks = _marks(entrant, score, arena) if is_running and arena.ends_at else ()
            row = join(" ", [join(" · ", parts), *marks])
            rows.append(bold(row) if seed == own_seed else row)
    if len(rows) < len(seeds):
        rows.append(language.count("… of {n} player", "… of {n} players", len(seeds)))
    rows += tie_remarks(tournament, names, own_seed, language) if is_crowned else ()
    return paragraphs(headline(tournament, arena, names, language), lines(*rows))


def _marks(entrant: EntrantView, score: Score, arena: ArenaView) -> list[str]:
    return [] if entrant.withdrawn else ["🔥"] * score.doubles_next + activity(entrant, arena)


def activity(entrant: EntrantView, arena: ArenaView) -> list[str]:
    is_playing = entrant.seed in arena.at_tables
    marks = ["▶️"] * is_playing
    marks += ["⏸"] if not entrant.ready else ["⏳"] * (not is_playing)
    return [] if entrant.withdrawn else marks


def headline(
    tournament: TournamentView, arena: ArenaView, names: list[str], language: Language
) -> str:
    say, tables = language.say, len(arena.at_tables) // 2
    if tournament.phase is Phase.RUNNING:
        playing = language.count("{n} table playing", "{n} tables playing", tables)
        return lines(bold(state(arena, language)), playing if tables else None)
    if tournament.phase.is_called_off:
        return say(wording.CALLED_OFF[tournament.phase])
    return crowning.winner(tournament, names, language) or say(wording.NO_ARENA_CHAMPION)
