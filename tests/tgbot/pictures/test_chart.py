import math

import pytest

from tests.tgbot.pictures.looking import box_of, changed_box, opened
from tgbot.pictures.art.colours import FELT, GOLD
from tgbot.pictures.chart import RatingChart, draw_chart


def chart(*ratings, title="Anna"):
    return draw_chart(RatingChart(title, ratings, "1 May", "9 June"))


def current_tag(picture):
    return box_of(FELT, opened(picture).crop((930, 100, 1080, 640)))


@pytest.mark.parametrize("ratings", [(1562,), (1500,) * 3, (-40, 4000), (1500.01, 1500.02)])
def test_any_history_shows_its_peak_and_a_whole_tag_for_the_current_rating(ratings):
    picture = chart(*ratings)
    _, top, _, bottom = current_tag(picture)
    assert bottom - top > 50
    assert box_of(GOLD, opened(picture))


def test_the_current_rating_stands_higher_when_it_is_higher():
    assert current_tag(chart(1400, 1700, 1650))[1] < current_tag(chart(1400, 1700, 1450))[1] - 100


def test_a_peak_of_one_game_among_thousands_is_marked_where_it_happened():
    ratings = [1500] * 5000
    ratings[1251] = 1800
    left, top, right, _ = box_of(GOLD, opened(chart(*ratings)))
    assert (left + right) / 2 == pytest.approx(136 + (900 - 136) / 4, abs=6)
    assert top < 140


def test_a_long_title_stays_inside_the_picture():
    assert changed_box(chart(1500, title=""), chart(1500, title="W" * 500))[2] < 1060


@pytest.mark.parametrize("ratings", [(), (1500, math.nan), (math.inf,)])
def test_a_chart_without_usable_ratings_is_refused(ratings):
    with pytest.raises(ValueError, match="at least one rating"):
        RatingChart("Anna", ratings, "", "")
