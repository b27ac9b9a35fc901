from random import Random

from tgbot.delivery.backlog import Backlog


def stuck_seconds(readings):
    """Of one reading a second: how many updates wait, and how many have arrived."""
    backlog = Backlog()
    return [
        now for now, each in enumerate(readings) if backlog.is_stuck(now, *each, has_failed=False)
    ]


def test_the_updates_in_flight_to_a_busy_bot_are_not_stuck():
    rng = Random(0)
    assert not stuck_seconds([(0, 70)] * 30 + [(rng.randint(1, 20), 70) for _ in range(600)])


def test_a_busy_bot_notices_when_one_post_in_ten_hangs():
    readings = [(5, 70)] * 30 + [(5 + 7 * second, 63) for second in range(20)]
    assert stuck_seconds(readings)[0] <= 30 + 10


def test_while_nothing_arrives_the_outage_lasts():
    assert stuck_seconds([(1, 0)] * 3600) == list(range(5, 3600))


def test_an_update_that_others_overtake_is_waited_for_only_as_long_as_a_press_lives():
    readings = [(1 + second // 200, 1) for second in range(3600)]
    assert stuck_seconds(readings) == list(range(5, 151))


def test_an_outage_is_still_noticed_beside_an_update_that_was_written_off():
    readings = [(1, 1)] * 200 + [(1, 0)] * 100 + [(2, 0)] * 10
    assert stuck_seconds(readings)[-6:] == [150, 305, 306, 307, 308, 309]
