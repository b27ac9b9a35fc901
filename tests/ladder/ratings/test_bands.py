from datetime import timedelta
from random import Random

from sqlmodel import delete, select

from ladder.players import Player
from ladder.ratings import bands, rebuild, sanctions, standings, stored
from ladder.ratings.models import Band, Rating
from ladder.ratings.standings import Unlisted
from ladder.ratings.tally import Figures
from tests.ladder.ratings.league import GLOBAL


def whole_list(league, ladder):
    pages = league.read(standings.page, ladder, 0, None, league.now).pages
    found = (league.read(standings.page, ladder, n, None, league.now) for n in range(pages))
    return [(row.player_id, row.rank) for page in found for row in page.rows]


def test_pages_and_ranks_equal_a_plain_sort_through_changes_bans_and_idleness(league):
    rng, ids, ladder, banned = Random(1), range(1, 46), {}, set()
    league.write(lambda tx: tx.session.add_all(Player(telegram_id=n, name="P") for n in ids))
    for _ in range(6):
        changed = {
            each: Figures(
                rng.choice([1500, 1503.99, 1504, -2.5, rng.uniform(1480, 1520)]),
                1600,
                10,
                league.now - timedelta(days=rng.randrange(30)),
                tuple(range(rng.choice([1, 5, 5]))),
            )
            for each in rng.sample(ids, 20)
        }
        ladder |= changed
        league.write(lambda tx, rows=changed: stored.save(tx.session, GLOBAL, rows))
        league.write(lambda tx: bands.sweep(tx.session, GLOBAL, tx.now))
        banned ^= {who := rng.choice(ids)}
        league.write(sanctions.set_ban, str(who), banned=who in banned)
        league.wait(days=15)

        shown = [
            (len(own.first_opponents) == 5, own.rating, each)
            for each, own in ladder.items()
            if each not in banned and league.now - own.played_at < bands.IDLE_AFTER
        ]
        expected = [
            (each, 1 + sum(o[:2] > (True, rating) for o in shown) if ok else Unlisted.FEW_OPPONENTS)
            for ok, rating, each in sorted(shown, reverse=True)
        ]
        assert whole_list(league, GLOBAL) == expected
        for position in rng.sample(range(len(expected)), 5):
            reader, rank = expected[position]
            own = league.read(standings.page, GLOBAL, None, reader, league.now)
            assert (own.number, own.readers_own.rank) == (position // 10, rank)


def test_a_game_sweeps_the_idle_out_of_the_counts(league):
    a, b, c, d = league.people(4)
    league.game(a, b)
    league.wait(days=60)
    league.game(c, d)
    counted = select(Rating.player_id).where(bands.is_counted(league.ladder))
    assert league.read(lambda session: set(session.exec(counted))) == {c, d}
    assert league.read(bands.are_right, league.ladder)


def test_a_rebuild_mends_the_counts(league):
    a, b = league.people(2)
    league.game(a, b)
    league.write(lambda tx: tx.session.exec(delete(Band)))
    rebuild.rebuild_all(league.database, lambda _: None)
    assert whole_list(league, league.ladder) == [(a, 1), (b, 2)]
