"""What a league writes to its players: their fixture as a round opens, and one reminder."""

from enum import StrEnum, auto

from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries
from ladder.tournaments.formats.format import NoGame
from ladder.tournaments.league import calendar
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.models import Tournament
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.queries import TableView

_ROUNDS_TO_DRIFT_OFF = 2


class Unplayed(StrEnum):
    """What became of a player's last fixture, if no game's ending has told them."""

    WON = auto()
    LOST = auto()
    NOBODY = auto()


def tell_of_round(tx: Transaction, league: Tournament, unplayed: dict[int, Unplayed]) -> None:
    """`unplayed` is of the round before, by seed. Whoever has drifted off is told so only once."""
    tables = queries.rounds(tx.session, league.id)[-1]
    table_of = {seed: table for table in tables for seed in table.seats}
    fixtures, drifted = _fixtures(tx, league), _drifted_off(tx, league, league.round)
    told_so = _drifted_off(tx, league, league.round - 1)
    is_night = not calendar.is_daytime(league, tx.now)
    facts_of = {}
    for row in queries.entrants(tx.session, league.id):
        table = table_of.get(row.seed)
        if row.withdrawn or row.seed in told_so or not (table or row.seed in unplayed):
            continue
        facts = fixtures.get(row.seed) or {"why": _why_no_game(league, row.seed, table)}
        facts_of[row.player_id] = facts | {
            "last": unplayed.get(row.seed),
            "has_drifted_off": row.seed in drifted,
            "is_silent": is_night or row.seed in drifted or row.seed not in fixtures,
        }
    notify.players(tx, league, NoticeKind.FIXTURE, facts_of)


def remind(tx: Transaction, league: Tournament) -> None:
    """Those with a fixture to play, but for whoever has drifted off or stands to get its point."""
    fixtures, drifted = _fixtures(tx, league), _drifted_off(tx, league, league.round)
    offered = leagues.offered(tx.session, league)
    ahead_by = {
        own: (own in offered) - (other in offered)
        for fixture in leagues.open_fixtures(tx.session, league)
        for own, other in (fixture.seats(), fixture.seats()[::-1])
    }
    is_night = not calendar.is_daytime(league, tx.now)
    facts_of = {
        row.player_id: fixtures[row.seed]
        | {"is_behind": ahead_by[row.seed] < 0, "is_silent": is_night}
        for row in queries.entrants(tx.session, league.id)
        if row.seed in fixtures and row.seed not in drifted and ahead_by[row.seed] <= 0
    }
    notify.players(tx, league, NoticeKind.FIXTURE_DUE, facts_of)


def _fixtures(tx: Transaction, league: Tournament) -> dict[int, dict[str, object]]:
    assert league.ends_at
    closes = league.ends_at.isoformat()
    return {
        seed: {"rival": rival.name_in(league.group_id), "rival_id": rival.id, "closes": closes}
        for seed, rival in leagues.rivals(tx.session, league).items()
    }


def _drifted_off(tx: Transaction, league: Tournament, by_round: int) -> set[int]:
    """The seeds that let two fixtures before it go by, and have not played or offered since."""
    missed: dict[int, list[int]] = {}
    for number, tables in zip(
        range(1, by_round), queries.rounds(tx.session, league.id), strict=False
    ):
        for seed in (seed for table in tables if len(table.seats) > 1 for seed in table.seats):
            missed.setdefault(seed, []).append(number)
    since = {
        seed: rounds[-_ROUNDS_TO_DRIFT_OFF]
        for seed, rounds in missed.items()
        if len(rounds) >= _ROUNDS_TO_DRIFT_OFF
    }
    seen = {each: leagues.taking_part(tx.session, league, each) for each in set(since.values())}
    return {seed for seed, number in since.items() if seed not in seen[number]}


def _why_no_game(league: Tournament, seed: int, table: TableView | None) -> NoGame | None:
    if table is None:
        return None
    if len(table.seats) > 1:
        return NoGame.WALKOVER
    return league.format.why_alone(seed, league.starters, league.round)
