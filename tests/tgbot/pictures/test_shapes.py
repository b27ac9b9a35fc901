import pytest

from tgbot.pictures.shapes import patch, placed


def test_a_bar_completes_half_an_outline_with_its_mirror_image():
    assert set(patch("red", "M0 0 L2 1 L0 3 |").points) == {(0, 0), (2, 1), (0, 3), (-2, 1)}


def test_a_curve_bends_toward_its_control_point_and_ends_where_it_says():
    points = patch("red", "M0 0 Q50 100 100 0").points
    assert points[-1] == (100, 0)
    assert max(y for _, y in points) == pytest.approx(50, abs=0.5)


def test_a_drawing_is_scaled_and_turned_clockwise_before_it_is_moved():
    (shape,) = placed((patch("red", "M1 0"),), 10, 20, scale=2, turn=90)
    assert shape.points[0] == pytest.approx((10, 22))


@pytest.mark.parametrize("path", ["M0 0 C1 1 2 2", "M0 0 A1 1"])
def test_a_mistyped_path_is_refused(path):
    with pytest.raises(ValueError, match="Cannot read"):
        patch("red", path)
