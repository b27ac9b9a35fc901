import pytest

from ladder.ratings.elo import ELO, Elo, score

CHESS = Elo(scale=400, first_k=32, least_k=32)
OPPONENTS = (1609, 1477, 1388, 1586, 1720)


def test_the_constants_of_chess_give_the_textbook_example():
    expected = [round(CHESS.expected(1613, opponent), 3) for opponent in OPPONENTS]
    assert expected == [0.506, 0.686, 0.785, 0.539, 0.351]
    duels = zip(OPPONENTS, (0, 0.5, 1, 1, 0), strict=True)
    assert round(1613 + CHESS.change(1613, 0, duels, table_size=2)) == 1601


@pytest.mark.parametrize(("games", "k"), [(0, 40), (50, 28), (100, 16), (5000, 16)])
def test_k_falls_from_40_to_16(games, k):
    assert ELO.k(games) == pytest.approx(k)


def test_a_lead_of_1600_is_ten_to_one():
    assert ELO.expected(3100, 1500) == pytest.approx(10 / 11)


def test_a_better_place_scores_one_and_a_shared_place_half():
    assert [score(2, other) for other in (1, 2, 4)] == [0, 0.5, 1]
