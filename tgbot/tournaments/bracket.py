"""A knockout's rounds, played and still to come, as the picture takes them."""

from collections import Counter, defaultdict
from functools import partial

from ladder.tournaments.models import Phase
from ladder.tournaments.queries import TableView
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Picture
from tgbot.language import Language
from tgbot.pictures.bracket import Box, Bracket, NameRow, Round, draw_bracket
from tgbot.pictures.bracket_layout import last_rounds_that_fit
from tgbot.pictures.lettering import legible_names
from tgbot.tournaments import wording


def picture(tournament: TournamentView, language: Language) -> Picture | None:
    """None while a big field is in rounds that the picture has no room for."""
    if not tournament.rounds:
        return None
    drawn = _bracket(tournament, language)
    if drawn is None or not drawn.shows_players:
        return None
    return Picture(f"bracket/{tournament.id}/{hash(drawn)}", partial(draw_bracket, drawn))


def _bracket(tournament: TournamentView, language: Language) -> Bracket | None:
    names = legible_names(wording.entrant_names(tournament, language))
    planned = tournament.round_count

    def entry(seed: int, *, went_on: bool | None = None) -> NameRow:
        return NameRow(names[seed - 1], seed, went_on)

    def played(table: TableView, number: int) -> Box:
        if table.outcome is None:
            return Box(tuple(map(entry, table.seats)))
        through = tournament.plan.format.winners(table.outcome, planned - number)
        in_order = dict.fromkeys((*table.outcome.ranking, *table.seats))
        return Box(tuple(entry(seed, went_on=seed in through) for seed in in_order))

    rounds = [
        tuple(played(table, number) for table in tables)
        for number, tables in enumerate(tournament.rounds, start=1)
    ]
    if tournament.phase is Phase.RUNNING:
        rounds += _rounds_to_come(tournament, rounds[-1])
    named = tuple(
        Round(_round_name(number, planned, language), tables)
        for number, tables in enumerate(rounds, start=1)
    )
    if not last_rounds_that_fit(named):  # a big field in which everyone walked away
        return None
    plan, champion = tournament.plan, tournament.champion_seed
    title = wording.title_of(plan, language)
    return Bracket(title, named, entry(champion) if champion else None)


def _round_name(number: int, rounds: int, language: Language) -> str:
    if number == rounds:
        return language.say("Final")
    if number == rounds - 1:
        return language.say("Semi-finals")
    return language.say("Round {n}", n=number)


def _rounds_to_come(tournament: TournamentView, latest: tuple[Box, ...]) -> list[tuple[Box, ...]]:
    """Those who are through already take their seats in the next round; the rest stay open."""
    positions = tournament.plan.format.bracket_positions(
        tournament.starters, len(tournament.rounds)
    )
    known: dict[int, list[NameRow]] = defaultdict(list)
    open_seats: Counter[int] = Counter()
    for table in latest:
        position = positions[table.rows[0].seed]
        if table.rows[0].went_on is None:
            open_seats[position] += (table.seats + 1) // 2
        known[position] += [
            NameRow(each.name, each.seed)
            for each in table.rows
            if each.went_on and not tournament.entrants[each.seed - 1].withdrawn
        ]
    rounds = []
    for _ in range(len(tournament.rounds), tournament.round_count):
        tables = {
            position: Box(tuple(known[position]), open_seats[position])
            for position in sorted({*known, *open_seats})
            if known[position] or open_seats[position]
        }
        if not tables:
            break
        rounds.append(tuple(tables.values()))
        known, open_seats = defaultdict(list), Counter()
        for position, table in tables.items():
            open_seats[position // 2] += (table.seats + 1) // 2
    return rounds
