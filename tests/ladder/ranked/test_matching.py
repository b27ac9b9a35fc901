from random import Random

from ladder.ranked.matching import Candidate, form_tables


def waiter(player_id, rating=1500, waited=0, variants=("hungarian",), sizes=(2,), last=()):
    return Candidate(player_id, waited, dict.fromkeys(variants, rating), sizes, frozenset(last))


def tables(*waiting):
    return [set(table.player_ids) for table in form_tables(waiting)]


def test_the_longest_waiter_gets_the_nearest_rating():
    assert tables(waiter(1, 1550), waiter(2, 1510), waiter(3, 1500, waited=9)) == [{2, 3}]


def test_the_range_widens_with_the_wait():
    assert tables(waiter(1, 1500, waited=40), waiter(2, 1800)) == []
    assert tables(waiter(1, 1500, waited=45), waiter(2, 1800)) == [{1, 2}]


def test_a_rematch_is_avoided_while_anyone_else_waits_even_out_of_range():
    pair = waiter(1, waited=5, last=[2]), waiter(2, waited=4, last=[1])
    assert tables(*pair) == [{1, 2}]
    assert tables(*pair, waiter(3, 1560)) == [{1, 3}]
    assert tables(*pair, waiter(3, 1900)) == []
    assert tables(*pair, waiter(3, variants=["polish"])) == [{1, 2}]


def test_a_table_of_four_takes_the_newcomer_before_the_same_four_again():
    four = [waiter(n, waited=9 - n, sizes=[4], last={1, 2, 3, 4} - {n}) for n in (1, 2, 3, 4)]
    assert tables(*four) == [{1, 2, 3, 4}]
    assert tables(*four, waiter(5, 1550, sizes=[4])) == [{1, 2, 3, 5}]


def test_everyone_sits_at_most_once_and_only_where_they_asked():
    rng = Random(3)
    waiting = {
        n: waiter(
            n,
            rng.gauss(1500, 100),
            rng.uniform(0, 100),
            rng.sample(["hungarian", "polish", "standard"], rng.randint(1, 3)),
            rng.choice([[2], [4], [2, 4]]),
        )
        for n in range(300)
    }
    formed = form_tables(list(waiting.values()))
    seated = [player for table in formed for player in table.player_ids]
    assert len(set(seated)) == len(seated) > 280
    for variant, players in formed:
        assert all((variant, len(players)) in waiting[player].pools() for player in players)
