"""A tournament does not write twice where once will do."""

from ladder.tournaments import entries, regulars
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import System


def test_the_last_round_is_followed_by_the_crowning_alone(director, league):
    a, b = league.people(2)
    director.begin([a, b], System.ROUND_ROBIN)

    director.finish(a, b)
    director.tick()

    assert director.news(b, NoticeKind.RESULT) == []
    assert [each["place"] for each in director.news(b, NoticeKind.OVER)] == [2]


def test_a_regular_hears_of_their_third_absence_once(director, league):
    a, b, absent = league.people(3)
    series_id = director.schedule("daily 12:05")
    league.write(regulars.join, series_id, absent)

    for _ in range(3):
        for player_id in (a, b):
            league.write(entries.confirm, director.coming(series_id).id, player_id)
        director.wait(minutes=5)
        director.finish(a, b)
        director.wait(hours=23, minutes=55)

    kinds = NoticeKind.LEFT_OUT, NoticeKind.LAPSED
    assert [len(director.news(absent, kind)) for kind in kinds] == [2, 1]
