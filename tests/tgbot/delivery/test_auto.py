"""`MAKAO_EPHEMERAL=auto`: four friends play as fast as their screens let them."""

from random import Random

from ladder import findings
from tests.harness import play
from tests.harness.sight import shows_hand_alone
from tgbot.sandbox import Quirks


async def sit_down(make_stage, **quirks):
    stage = await make_stage(paced=True, ephemeral="auto", quirks=Quirks(**quirks))
    users = stage.people(4)
    group = stage.group(users)
    stage.telegram.quirks.ephemeral_counted = False  # so that they meet the limit in mid-game
    await play.deal(stage, users, group, options={"play_on": True})
    await stage.advance(10)
    stage.telegram.quirks.ephemeral_counted = quirks.get("ephemeral_counted", True)
    return stage, users, group


def is_found(stage):
    return stage.read(findings.found_at, findings.EPHEMERAL_COUNTS) is not None


def hands_are_alone(stage, users, group):
    return all(shows_hand_alone(play.panel_of(stage, user, group)) for user in users)


async def play_turns(stage, users, group, turns):
    last = play.match_of(stage, users[0]).turn + turns
    await play.play_out(
        stage, users, group, until=lambda: play.match_of(stage, users[0]).turn >= last
    )


async def test_one_429_settles_it_for_good_and_costs_nobody_time(make_stage, caplog):
    """Situation 25."""
    stage, users, group = await sit_down(make_stage)
    rng = Random(0)
    assert not shows_hand_alone(play.panel_of(stage, users[0], group))

    while not stage.telegram.floods_caused:
        await play.tap_once(stage, users, group, rng)

    assert is_found(stage)
    board = await stage.until(
        lambda: (b := stage.find(users[0], group, "My hand")) and "cost nobody" in b.text and b
    )
    await stage.advance(board.changed_at + 59 - stage.clock.timestamp())
    assert not any(seat.timeouts for seat in play.match_of(stage, users[0]).seats)
    assert hands_are_alone(stage, users, group)

    await stage.restart()
    await play_turns(stage, users, group, 6)

    assert hands_are_alone(stage, users, group)
    assert stage.telegram.floods_caused == 1
    assert caplog.text.count("Ephemeral messages count") == 1


async def test_calls_that_are_held_back_settle_it_without_a_429(make_stage):
    stage, users, group = await sit_down(make_stage, held_back_seconds=60)

    await play.play_out(stage, users, group, until=lambda: is_found(stage))

    assert stage.telegram.meter.held_back >= 2
    assert stage.telegram.floods_caused == 0


async def test_where_they_are_free_a_429_of_a_quiet_group_settles_nothing(make_stage):
    stage, users, group = await sit_down(make_stage, ephemeral_counted=False)
    await play_turns(stage, users, group, 10)
    assert stage.telegram.floods_caused == 0
    await stage.advance(61)

    stage.telegram.faults.flood(group, 5)
    await play_turns(stage, users, group, 2)

    assert any(call.status == 429 for call in stage.telegram.calls)
    assert not is_found(stage)
    assert not hands_are_alone(stage, users, group)
