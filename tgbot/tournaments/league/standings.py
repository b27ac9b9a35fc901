"""A league from its start on: the group's message of each round, and the same for one player."""

from collections.abc import Sequence
from itertools import groupby

from ladder.engagements import Entered, InTournament
from ladder.tournaments.formats.format import NoGame, Standing
from ladder.tournaments.models import Phase
from ladder.tournaments.queries import TableView
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.table.buttons.fixtures import ready_to_play
from tgbot.tournaments import standings as evening
from tgbot.tournaments import wording
from tgbot.tournaments.actions import ShowTournament
from tgbot.tournaments.announcement import next_tournament_buttons, refresh_button, withdraw_button
from tgbot.wording.leagues import HOW_TO_PLAY, UNPLAYED, which_offers_count
from tgbot.wording.maintenance import ON_HOLD
from tgbot.wording.whereabouts import ENTERED, fixture_due

# With the longest names, this many players and their fixtures fit one message.
_ROWS_SHOWN = 48
_MOVES = {-1: "▲", 1: "▼"}


def has_opened(league: TournamentView) -> bool:
    """False before its first round, and for the moment between pairing a round and opening it."""
    this_round = league.league_round
    assert this_round
    waiting = (table for tables in league.rounds[-1:] for table in tables if not table.outcome)
    is_closed = all(table.seats[0] in this_round.playing for table in waiting)
    return bool(league.rounds) and (this_round.closes_at is not None or is_closed)


def standings(league: TournamentView, language: Language) -> Screen:
    say, heading = language.say, wording.heading(league.plan, language)
    tables = _tables(league, _on_top(league), None, language)
    text = paragraphs(lines(heading, _state(league, language)), *tables)
    if league.phase is not Phase.RUNNING:
        return evening.with_next_time(Screen(text), league, language)
    play = ready_to_play(league.id, len(league.rounds), language)
    rows = [[play, Button(say("My tournament"), ShowTournament(league.id))]]
    return Screen(text, [*rows, _join_late(league, language)])


def past_round(league: TournamentView, number: int, language: Language) -> Screen:
    names, shown = wording.entrant_names(league, language), {row.seed for row in _on_top(league)}
    results = (
        _fixture(league, table, names, language)
        for table in league.rounds[number - 1]
        if shown.intersection(table.seats) and table.outcome
    )
    title = language.say("Round {n} of {rounds}", n=number, rounds=league.round_count)
    heading = lines(wording.heading(league.plan, language), title)
    return Screen(paragraphs(heading, lines(*list(results)[:_ROWS_SHOWN])))


def own_standings(
    league: TournamentView, player_id: int, language: Language, place: InTournament | None
) -> Screen:
    say, entrant = language.say, league.entrant(player_id)
    seed = entrant.seed if entrant else None
    own = next((row for row in league.standings if row.seed == seed), None)
    rows = _on_top(league)
    if own:
        division = [row for row in league.standings if row.division == own.division]
        rows = [row for n, row in enumerate(division) if n < evening.ROWS_SHOWN or row is own]
    top = lines(wording.heading_in_private(league, language), _state(league, language))
    tables = _tables(league, rows, seed, language)
    if league.phase is not Phase.RUNNING:
        return Screen(paragraphs(top, *tables), [next_tournament_buttons(league, language)])
    refresh = refresh_button(league.id, language)
    if place is None:
        status = say("You have left this tournament.") if entrant else None
        late = [] if entrant else _join_late(league, language)
        return Screen(paragraphs(top, status, *tables), [[refresh, *late]])
    buttons = [refresh, withdraw_button(league.id, language)]
    if place.fixture is None:
        status = say(ENTERED[Entered.PLAYING if place.match_id else Entered.IN_LEAGUE])
        return Screen(paragraphs(top, status, *tables), [buttons])
    due = fixture_due(language.name(place.fixture.rival), place.fixture.closes_at, language)
    rules = join(" ", [say(UNPLAYED), which_offers_count(league.zone.key, language)])
    text = paragraphs(top, lines(bold(due), say(HOW_TO_PLAY)), *tables, italic(rules))
    return Screen(text, [[ready_to_play(league.id, place.fixture.round, language)], buttons])


def _join_late(league: TournamentView, language: Language) -> list[Button]:
    return [evening.join_late_button(league.id, language)] if league.admits_late else []


def _on_top(league: TournamentView) -> Sequence[Standing]:
    """Whole divisions, if it has any."""
    rows, rest = league.standings[:_ROWS_SHOWN], league.standings[_ROWS_SHOWN:]
    cut = rest[0].division if rest else 0
    return [row for row in rows if row.division != cut or cut == 1]


def _state(league: TournamentView, language: Language) -> str:
    say, this_round = language.say, league.league_round
    assert this_round
    if league.phase is not Phase.RUNNING:
        return evening.ending(league, wording.entrant_names(league, language), language)
    number = say("Round {n} of {rounds}", n=len(league.rounds) or 1, rounds=league.round_count)
    until = say("closed")
    if league.is_held:
        until = "⏸ " + say(ON_HOLD)
    elif this_round.closes_at:
        until = say("until {date}", date=wording.start(this_round.closes_at, league.zone, language))
    return join(" · ", [bold(number), until])


def _tables(
    league: TournamentView, shown: Sequence[Standing], own_seed: int | None, language: Language
) -> list[str]:
    """Each division's table, and under it the round's fixtures."""
    names = wording.entrant_names(league, language)
    parts: list[str] = []
    has_divisions = league.standings[-1].division > 1
    place_of = {
        row.seed: place
        for _, rows in groupby(league.standings, key=lambda row: row.division)
        for place, row in enumerate(rows, start=1)
    }
    is_running = league.phase is Phase.RUNNING and league.rounds
    for number, in_division in groupby(shown, key=lambda row: row.division):
        rows = {row.seed: row for row in in_division}
        table: list[str] = []
        for seed, row in rows.items():
            line = f"{place_of[seed]}. {names[seed - 1]} · {_score(league, row, language)}"
            table.append(bold(line) if seed == own_seed else line)
        fixtures = [
            _fixture(league, each, names, language)
            for each in (league.rounds[-1] if is_running else ())
            if rows.keys() & each.seats
        ]
        title = bold(language.say("Division {n}", n=number)) if has_divisions else None
        parts += [lines(title, *table), lines(*fixtures[: _ROWS_SHOWN // 2])]
    if own_seed is None and len(shown) < len(names):
        parts.append(language.count("… of {n} player", "… of {n} players", len(names)))
    if any("✋" in part for part in parts):
        parts.append(italic("✋ " + language.say("Has offered to play")))
    if league.winner_seed:
        parts.append(lines(*evening.tie_remarks(league, names, own_seed, language)))
    return parts


def _score(league: TournamentView, row: Standing, language: Language) -> str:
    is_settled = league.phase is Phase.FINISHED and league.next_id
    marks = [
        f"{row.points:g}",
        language.say("withdrew") if row.withdrawn else None,
        _MOVES.get(row.moves) if is_settled else None,
    ]
    return " ".join(filter(None, marks))


def _fixture(league: TournamentView, table: TableView, names: list[str], language: Language) -> str:
    say, outcome, this_round = language.say, table.outcome, league.league_round
    assert this_round
    if len(table.seats) == 1:
        why = league.format.why_alone(table.seats[0], league.starters, len(league.rounds))
        sign = "💤 " if why is NoGame.REST else "✓ "
        return sign + say(evening.NO_GAME[why], name=names[table.seats[0] - 1])
    if outcome is None and table.seats[0] in this_round.playing:
        return "▶️ " + " – ".join(names[seed - 1] for seed in table.seats)
    if outcome is None:
        marked = (names[s - 1] + (" ✋" if s in this_round.offered else "") for s in table.seats)
        return "▫️ " + " – ".join(marked)
    pair = (bold(names[s - 1]) if s in outcome.scorers else names[s - 1] for s in table.seats)
    remark = say("walkover") if outcome.ranking else say("nobody played")
    remark = say("void") if outcome.is_void else remark
    return join(
        " · ", [join(" ", ["✓", join(" – ", pair)]), None if outcome.was_played else remark]
    )
