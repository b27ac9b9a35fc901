import pytest

from tests.tgbot.pictures.looking import box_of, changed_box, opened
from tgbot.pictures.art.colours import GOLD
from tgbot.pictures.bracket import Box, Bracket, NameRow, Round, draw_bracket
from tgbot.pictures.bracket_layout import last_rounds_that_fit, links, place


def table(*seeds, on=()):
    return Box(tuple(NameRow(f"Player {s}", s, s in on if on else None) for s in seeds))


def knockout(players, size, *, played):
    rounds = []
    while players >= size:
        starts = range(1, players + 1, size)
        known = played or not rounds
        tables = (table(*range(s, s + size)) if known else Box(open_seats=size) for s in starts)
        rounds.append(Round(f"Last {players}", tuple(tables)))
        players //= 2
    return tuple(rounds)


def duel(*rows):
    return draw_bracket(Bracket("Cup", (Round("Final", (Box(rows),)),)))


@pytest.mark.parametrize(("size", "labels"), [(2, [16, 8, 4, 2]), (4, [16, 8, 4])])
def test_a_big_field_shows_its_last_sixteen_within_the_limits_of_a_photo(size, labels):
    rounds = knockout(256, size, played=True)
    assert [each.label for each in last_rounds_that_fit(rounds)] == [f"Last {n}" for n in labels]
    width, height = opened(draw_bracket(Bracket("Cup", rounds, NameRow("Anna", 1)))).size
    assert width <= 1280
    assert height <= 1800


def test_a_bracket_says_when_its_picture_would_have_nobody_in_it():
    assert not Bracket("Cup", knockout(64, 2, played=False)).shows_players
    assert Bracket("Cup", knockout(16, 2, played=False)).shows_players


def test_lines_follow_players_from_seat_to_seat_even_across_the_bracket():
    earlier = place((table(1, 4, on=[4]), table(2, on=[2])), 400)
    later = place((table(2, 4),), 400)
    assert {(link.seed, link.start, link.end) for link in links(earlier, later)} == {
        (4, earlier[0].row_middle(1), later[0].row_middle(1)),
        (2, earlier[1].row_middle(0), later[0].row_middle(0)),
    }


def test_neighbouring_tables_lead_to_the_same_unplayed_table():
    earlier = place((table(1, 8), table(4, 5), table(2, 7), table(3, 6)), 600)
    later = place((Box(open_seats=2),) * 2, 600)
    upper, lower = (placed.middle for placed in later)
    assert [link.end for link in links(earlier, later)] == [upper, upper, lower, lower]


def test_no_line_leaves_a_table_from_which_nobody_went_on():
    absent = Box((NameRow("Anna", 1, went_on=False), NameRow("Béla", 4, went_on=False)))
    earlier = place((absent, table(2, 3)), 400)
    found = links(earlier, place((Box(open_seats=2),), 400))
    assert [link.start for link in found] == [earlier[1].middle]


def test_the_champion_is_named_in_gold_under_the_tables():
    rounds = (Round("Final", (table(1, 2, on=[2]),)),)
    undecided = opened(draw_bracket(Bracket("Cup", rounds)))
    won = opened(draw_bracket(Bracket("Cup", rounds, NameRow("Béla", 2))))
    assert box_of(GOLD, won.crop((0, undecided.height, won.width, won.height)))


def test_going_on_and_going_out_look_different_from_waiting():
    assert len({duel(NameRow("Anna", 1, went_on)) for went_on in (True, False, None)}) == 3


def test_a_name_the_font_lacks_is_romanised():
    assert duel(NameRow("李雷", 7)) == duel(NameRow("LiLei", 7)) != duel(NameRow("Lei", 7))


def test_a_long_name_stays_inside_its_table():
    assert changed_box(duel(NameRow("W", 1)), duel(NameRow("W" * 5000, 1)))[2] <= 900 - 24


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (Box, "one to four seats"),
        (lambda: table(1, 2, 3, 4, 5), "one to four seats"),
        (lambda: Round("Final", ()), "at least one table"),
        (lambda: Bracket("Cup", ()), "up to the final"),
        (lambda: Bracket("Cup", knockout(64, 2, played=True)[:1]), "up to the final"),
    ],
)
def test_a_malformed_bracket_is_refused(build, message):
    with pytest.raises(ValueError, match=message):
        build()
