from random import Random

import pytest
from sqlmodel import delete, select, update

from ladder.matches.models import Kind
from ladder.ratings import rebuild, sanctions
from ladder.ratings.models import Placing, Rating
from tests.ladder.ratings.league import GLOBAL


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(rebuild, "BATCH", 3)
    monkeypatch.setattr(rebuild, "PAUSE_SECONDS", 0)


def stored(league):
    def rows(session):
        tables = (session.exec(select(table)).all() for table in (Rating, Placing))
        return {tuple(sorted(row.model_dump().items())) for rows in tables for row in rows}

    return league.read(rows)


def rebuilt(league, progress=lambda _: None):
    return rebuild.rebuild_all(league.database, progress)


def ratings(league, players):
    figures = league.figures()
    return [(figures[p].rating, figures[p].peak, figures[p].games) for p in players]


def test_a_rebuild_gives_exactly_the_live_figures_through_every_guard(league):
    rng, players = Random(4), league.people(6)
    for number in range(30):
        if number in (10, 20):
            league.write(sanctions.set_ban, str(players[0]), banned=number == 10)
        kind = rng.choice([Kind.GROUP, Kind.RANKED, Kind.RANKED])
        league.game(*rng.sample(players, rng.randint(2, 4)), kind=kind, moves=rng.choice([0, 5, 5]))
        league.wait(hours=1)
    live = stored(league)
    untouched = rebuilt(league)
    assert (untouched.corrected_ratings, untouched.corrected_placings) == (0, 0)

    def wreck(tx):
        tx.session.exec(delete(Rating).where(Rating.ladder == GLOBAL))
        tx.session.exec(update(Rating).values(rating=1, games=99))
        rated = update(Placing).where(Placing.ladder.is_not(None))
        tx.session.exec(rated.values(rating_before=2, rating_after=3))

    league.write(wreck)
    steps = []
    assert rebuilt(league, steps.append).corrected_ratings == 12
    assert stored(league) == live
    assert sum(steps) == league.read(rebuild.count_results) == untouched.results > 20


def test_a_rebuild_that_finds_nothing_wrong_takes_no_write_lock(league, monkeypatch):
    league.game(*league.people(2))
    monkeypatch.delattr(type(league.database), "write")
    assert rebuilt(league).results == 1


def test_after_a_void_everything_is_as_if_the_match_had_not_been_played(league):
    a, b, c, only_once = league.people(4)
    league.game(a, b)
    bad = league.game(only_once, b, a)
    later = league.game(c, a, b)
    x, y, z = league.people(3)
    league.game(x, y)
    twin = league.game(z, x, y)
    assert league.write(sanctions.void, bad).ladder == league.ladder
    rebuilt(league)
    assert ratings(league, [a, b, c]) == ratings(league, [x, y, z])
    assert list(league.gains(later).values()) == list(league.gains(twin).values())
    assert league.gains(bad) == {}
    assert only_once not in league.figures()


@pytest.mark.parametrize("at_step", [0, 2])
@pytest.mark.parametrize("meanwhile", ["game", "void"])
def test_what_happens_during_a_rebuild_is_not_lost(league, meanwhile, at_step):
    a, b, c, newcomer = league.people(4)
    matches = [league.game(*pair) for pair in [(a, b), (b, c), (c, a)] * 2 + [(a, c)]]
    league.write(sanctions.void, matches[0])
    steps = []

    def interfere(results):
        if len(steps) == at_step and meanwhile == "game":
            league.game(newcomer, a)
        elif len(steps) == at_step:
            league.write(sanctions.void, matches[1])
        steps.append(results)

    rebuilt(league, interfere)
    again = rebuilt(league)
    assert (again.corrected_ratings, again.corrected_placings) == (0, 0)
    assert sum(each.games for each in league.figures().values()) == (
        14 if meanwhile == "game" else 10
    )


def test_a_game_rated_from_half_corrected_figures_is_put_right(league, monkeypatch):
    players = league.people(8)
    league.write(sanctions.void, league.game(*players))
    league.game(*reversed(players))
    games = [(players[0], players[-1])]
    monkeypatch.setattr(rebuild.time, "sleep", lambda _: games and league.game(*games.pop()))
    rebuilt(league)
    again = rebuilt(league)
    assert (games, again.results) == ([], 3)
    assert (again.corrected_ratings, again.corrected_placings) == (0, 0)
