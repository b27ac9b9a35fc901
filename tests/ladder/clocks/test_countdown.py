from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from ladder.clocks.countdown import Countdown
from tests.harness.clock import START

MINUTE = Countdown.running(timedelta(seconds=60), START)


def at(seconds):
    return START + timedelta(seconds=seconds)


def test_one_that_waits_loses_nothing_until_it_is_started():
    waiting = Countdown.waiting(timedelta(seconds=60), START)

    assert not waiting.has_run_out(at(500))
    assert waiting.started(at(500)).started(at(510)).ends_at == at(560)


def test_one_that_is_stopped_keeps_what_was_left():
    assert MINUTE.stopped(at(20)).started(at(100)).ends_at == at(140)


def test_an_outage_gives_back_what_was_lost_and_no_more():
    assert MINUTE.given_back(at(20), at(25)).ends_at == at(65)
    assert MINUTE.given_back(at(-100), at(25)).ends_at == at(85)


def test_an_outage_leaves_fifteen_seconds_or_a_whole_shorter_clock():
    short = Countdown.running(timedelta(seconds=10), START)

    assert MINUTE.given_back(at(58), at(100)).ends_at == at(115)
    assert short.given_back(at(9), at(100)).ends_at == at(110)


def test_an_outage_that_is_made_up_for_twice_counts_once():
    once = MINUTE.given_back(at(20), at(50))

    assert once.given_back(at(20), at(50)) == once


def test_a_start_that_is_stored_after_an_outage_is_not_charged_for_it():
    waiting = Countdown.waiting(timedelta(seconds=60), START)

    assert waiting.given_back(at(5), at(300)).started(at(1)).ends_at == at(360)


@given(st.timedeltas(timedelta(0), timedelta(days=30)), st.booleans())
def test_its_text_reads_back_equal(left, is_running):
    countdown = Countdown(timedelta(days=30), left, at(0.25), is_running)

    assert Countdown.parse(str(countdown)) == countdown
