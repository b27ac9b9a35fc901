"""What /top, /me, a season and a matching wave cost on a large club, and on a tenth of it.

    python -m benchmarks.standings [--players 100000] [--results 1000000] [--rebuild]

The hard case: all players are on one ladder and in one season, none is idle, and one in a hundred
results belongs to the same player. Times are CPU milliseconds from opening the transaction to the
finished values, the median of several runs on SQLite. The rows are made up, but rated and added up
by the real code.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from sqlmodel import Session, col, delete, func, insert, select, update

from benchmarks.harness.figures import print_table
from benchmarks.harness.targets import Target, conclude, new_parser, read_options
from core.variants import VARIANTS
from ladder import groups
from ladder.clocks.countdown import Countdown
from ladder.migrations import upgrade
from ladder.notices import Notice
from ladder.offers import wave
from ladder.offers.models import Offer, Party
from ladder.ranked import alerts
from ladder.ranked.models import QueueEntry, RankedPlayer
from ladder.ratings import browsing, career, history, ladders, rebuild, standings, stored, tally
from ladder.seasons import rebuild as season_rebuild
from ladder.seasons import table as seasons
from ladder.seasons.models import Score, Season
from ladder.storage.database import Database, Transaction
from ladder.tournaments.champions import titles_of

NOW = datetime(2027, 3, 1, tzinfo=UTC)
LADDER = ladders.of_variant("hungarian")
REGULAR = GROUP = 1
RUNS = 15
TARGETS = [
    Target("full size, ms", most=100, where={"kind": "list"}, is_timing=True),
    Target("full size, ms", most=500, where={"kind": "wave"}, is_timing=True),
    Target("left without a table %", most=10),
    Target("alerts not sent", most=0),
]
_CHUNK = 50_000
_SPAN = timedelta(days=50)
_WAIT = Countdown.running(_SPAN, NOW)

Query = Callable[[Session], object]
Figures = dict[str, float]


def fill(database: Database, players: int, results: int) -> None:
    upgrade(database)
    figures: dict[int, tally.Figures] = {}
    raw: Any = database.engine.raw_connection()
    # No query here reads a match, so none is stored.
    raw.executescript("PRAGMA foreign_keys = OFF; PRAGMA cache_size = -400000; BEGIN")
    raw.executemany(
        "INSERT INTO players (id, telegram_id, name, prefers_private, reachable, banned)"
        " VALUES (?, ?, ?, 0, 1, ?)",
        ((n, 10**9 + n, f"Player {n}", n % 1000 == 0) for n in range(1, players + 1)),
    )
    for result_rows, placing_rows in _duels(players, results, figures):
        raw.executemany(
            "INSERT INTO results (sequence, match_id, ended_at, ladder, kind, variant, ending,"
            " seats, rated_seats, voided)"
            " VALUES (?, ?, ?, ?, 'ranked', 'hungarian', 'played_out', 2, 2, 0)",
            result_rows,
        )
        raw.executemany(
            "INSERT INTO placings (sequence, seat, player_id, place, scored_against, met_before,"
            " rating_before, rating_after, ladder, variant)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'hungarian')",
            placing_rows,
        )
    raw.commit()
    raw.close()
    database.close()  # the measurements get a connection with the bot's own settings
    with database.write(lambda: NOW) as tx:
        player_ids = list(figures)
        for start in range(0, len(player_ids), rebuild.BATCH):
            batch = {each: figures[each] for each in player_ids[start : start + rebuild.BATCH]}
            stored.save(tx.session, LADDER, batch)


def fill_season(database: Database) -> None:
    """As if one group had played every result, all within one month."""
    with database.write(lambda: NOW) as tx:
        group = groups.meet(tx, -1, "Club", "en")
        season = tx.insert(Season(group_id=group.id, month=NOW.date(), closes_at=NOW + _SPAN))
        tx.session.connection().exec_driver_sql(
            "INSERT INTO season_games (sequence, player_id, season_id, day, worth)"
            " SELECT sequence, player_id, ?, date(ended_at), 3 - place"
            " FROM placings JOIN results USING (sequence)",
            (season.id,),
        )
        totals = season_rebuild.totals(tx.session, season.id, None)
        rows = [
            {"season_id": season.id, "player_id": player_id, "points": points, "games": games}
            for player_id, (points, games) in totals.items()
        ]
        tx.session.connection().execute(insert(Score), rows)


def _duels(
    players: int, results: int, figures: dict[int, tally.Figures]
) -> Iterator[tuple[list[tuple[object, ...]], list[tuple[object, ...]]]]:
    rng = Random(1)
    for start in range(1, results + 1, _CHUNK):
        result_rows: list[tuple[object, ...]] = []
        placing_rows: list[tuple[object, ...]] = []
        for sequence in range(start, min(start + _CHUNK, results + 1)):
            pair = rng.sample(range(2, players + 1), 2)
            if sequence % 100 == 0:
                pair[rng.randrange(2)] = REGULAR
            at = NOW - _SPAN * (1 - sequence / results)
            duel = [tally.Finisher(0, pair[0], 1, 0b10), tally.Finisher(1, pair[1], 2, 0b01)]
            moved = tally.enter(figures, duel, 2, at)
            result_rows.append((sequence, sequence, f"{at:%Y-%m-%d %H:%M:%S.%f}", LADDER))
            placing_rows += [(sequence, *each, *moved[each.player_id], LADDER) for each in duel]
        yield result_rows, placing_rows


def me(session: Session, player_id: int) -> object:
    titles = titles_of(session, player_id), seasons.months_won(session, player_id, None)
    return career.career(session, player_id, None, None, NOW), titles


def reading(*readers: tuple[Database, Query]) -> list[float]:
    """They take turns, so that a change in the machine's speed falls on all alike."""
    times: list[list[float]] = [[] for _ in readers]
    for _ in range(RUNS):
        for (database, query), own in zip(readers, times, strict=True):
            started = time.process_time()
            with database.read() as session:
                query(session)
            own.append(time.process_time() - started)
    return [1000 * median(own) for own in times]


def _empty_the_queue(tx: Transaction) -> None:
    for table in (Party, Offer, QueueEntry, RankedPlayer):
        tx.session.exec(delete(table))


def matching(database: Database, players: int, waiting: int, most_variants: int) -> Figures:
    """The whole transaction: reading the queue, forming tables, and storing every offer."""
    rng, times, left = Random(2), [], []
    for _ in range(RUNS):
        with database.write(lambda: NOW) as tx:
            _empty_the_queue(tx)
            allowed = [n for n in range(1, players + 1) if n % 1000]
            for player_id in rng.sample(allowed, waiting):
                variants = " ".join(rng.sample(list(VARIANTS), rng.randint(1, most_variants)))
                sizes = rng.choice(["2", "4", "2 4"])
                joined = NOW - timedelta(seconds=rng.uniform(0, 60))
                tx.session.add(RankedPlayer(player_id=player_id, variants=variants, sizes=sizes))
                tx.session.add(QueueEntry(player_id=player_id, joined_at=joined, wait=_WAIT))
        started = time.process_time()
        with database.write(lambda: NOW) as tx:
            wave.run(tx)
        times.append(time.process_time() - started)
        with database.read() as session:
            left.append(waiting - session.exec(select(func.count(col(QueueEntry.offer)))).one())
    return {"ms": 1000 * median(times), "left without a table %": 100 * max(left) / waiting}


def alerting(database: Database, players: int) -> Figures:
    """A wave for a lone newcomer, when a tenth of all players have asked for alerts."""
    with database.write(lambda: NOW) as tx:
        _empty_the_queue(tx)
        tx.session.add(RankedPlayer(player_id=1))
        tx.session.add_all(
            RankedPlayer(player_id=n, wants_alerts=True) for n in range(2, 2 + players // 10)
        )
    times, sent = [], []
    for _ in range(RUNS):
        with database.write(lambda: NOW) as tx:
            tx.session.exec(update(RankedPlayer).values(alerted_at=None))
            tx.session.merge(QueueEntry(player_id=1, joined_at=NOW, wait=_WAIT, announced=False))
        started = time.process_time()
        with database.write(lambda: NOW) as tx:
            wave.run(tx)
        times.append(time.process_time() - started)
        sent.append(sum(isinstance(change, Notice) for change in tx.changes))
    return {"ms": 1000 * median(times), "alerts not sent": alerts.MOST_A_WAVE - min(sent)}


def queries_of(database: Database, players: int) -> dict[str, Query]:
    with database.read() as session:
        bottom = standings.page(session, LADDER, players, None, NOW)
        season_end = seasons.page(session, GROUP, None, players, None, NOW)
    last, end = bottom.rows[-1].player_id, bottom.number
    fewest, reader = season_end.lines[-1].player_id, browsing.Reader(last, None, NOW)
    print(f"{players:,} players, {bottom.listed:,} of them listed")
    return {
        "/top, read by the last player": lambda s: browsing.top(s, reader, LADDER, 0),
        "/top, its last page": lambda s: browsing.top(s, reader, LADDER, end),
        "/me of the last player": lambda s: me(s, last),
        "/me of the regular": lambda s: me(s, REGULAR),
        "/history of the regular": lambda s: history.history(
            s, REGULAR, 0, group_id=None, rival_id=None
        ),
        "season, read by the last player": lambda s: seasons.page(s, GROUP, None, 0, fewest, NOW),
        "season, that player's page": lambda s: seasons.page(s, GROUP, None, None, fewest, NOW),
    }


def rebuilding(database: Database) -> Figures:
    started = time.process_time()
    print(rebuild.rebuild_all(database, lambda _: None))
    return {"ms": 1000 * (time.process_time() - started)}


@contextmanager
def club(players: int, results: int) -> Iterator[tuple[Database, int]]:
    with (
        TemporaryDirectory() as folder,
        closing(Database(f"sqlite:///{Path(folder) / 'club.db'}")) as database,
    ):
        fill(database, players, results)
        fill_season(database)
        yield database, players


def row(kind: str, name: str, tenth: Figures, full: Figures) -> dict[str, object]:
    times = {"a tenth, ms": round(tenth["ms"], 1), "full size, ms": round(full["ms"], 1)}
    counts = {column: max(tenth[column], full[column]) for column in full if column != "ms"}
    return {"kind": kind, "of": name} | times | counts


def measure(
    *clubs: tuple[Database, int], waiting: int, with_rebuild: bool
) -> Iterator[dict[str, object]]:
    queries = {database: queries_of(database, players) for database, players in clubs}
    for name in next(iter(queries.values())):
        times = reading(*((database, own[name]) for database, own in queries.items()))
        yield row("list", name, *({"ms": each} for each in times))
    for most in (1, len(VARIANTS)):
        name = f"{waiting:,} players, with up to {most} variants each"
        yield row("wave", name, *(matching(*each, waiting, most) for each in clubs))
    yield row("wave", "a tenth want alerts", *(alerting(*each) for each in clubs))
    if with_rebuild:
        yield row("rebuild", "all ratings", *map(rebuilding, queries))


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--results", type=int, default=1_000_000)
    parser.add_argument("--waiting", type=int, default=1000, help="in the queue")
    parser.add_argument("--rebuild", action="store_true", help="also time a full rebuild")
    options = read_options(parser, players=3000, results=15_000, waiting=270)
    players, results, waiting = options.players, options.results, options.waiting
    if players < 11 * waiting or results < 5 * players:
        parser.error(f"it takes {11 * waiting:,} players or more, and five results for each")
    with club(players // 10, results // 10) as small, club(players, results) as large:
        rows = list(measure(small, large, waiting=waiting, with_rebuild=options.rebuild))
    print_table(rows)
    conclude(TARGETS, rows, options)


if __name__ == "__main__":
    main()
