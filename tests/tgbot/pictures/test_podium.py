from tests.tgbot.pictures.looking import box_of, changed_box, opened
from tgbot.pictures.art.colours import STEEL
from tgbot.pictures.podium import BRONZE, Podium, Step, draw_podium


def podium(*ranks, name="Anna", title="Club"):
    steps = tuple(Step(rank, name, "12 points") for rank in ranks)
    return draw_podium(Podium(title, "March 2027", steps))


def test_the_second_stands_left_of_the_third_and_higher():
    steps = opened(podium(1, 2, 3)).crop((0, 430, 1080, 680))
    silver, bronze = (
        box_of(STEEL, steps.crop((60, 0, 100, 250))),
        box_of(BRONZE, steps.crop((980, 0, 1020, 250))),
    )
    assert silver[1] < bronze[1] - 40


def test_a_shared_first_place_stands_as_high_as_the_first():
    assert changed_box(podium(1, 2), podium(1, 1))[1] < 200


def test_long_names_stay_over_their_step_and_a_long_title_leaves_the_month_alone():
    left, _, right, _ = changed_box(podium(1), podium(1, name="W" * 64))
    assert (left >= 370, right <= 710) == (True, True)
    assert changed_box(podium(1), podium(1, title="W" * 200))[2] < 800


def test_a_name_in_any_script_stands_on_its_step():
    assert len({podium(1, name=name) for name in ("", "שרה", "محمد", "李雷", "🎉")}) == 5
