"""A system clock that is set back makes nobody wait for a game, or be surprised by one."""

import pytest

from tests.harness.play import match_of
from tests.tgbot.tournaments.evening import enter, let_the_first_win


async def start_now(stage, count, system):
    users = stage.people(count, started=True)
    group = stage.group(users)
    for user in users:
        await stage.say(user, user.private, "/start")
    await stage.say(users[0], group, f"/tournament now {system}")
    return users, group


async def test_three_minutes_to_the_start_stay_three_minutes(stage):
    (anna, bela), group = await start_now(stage, 2, "duels")
    await enter(stage, bela, group, "Ready")
    stage.clock.step_system_clock(-3600)
    await stage.advance(170)
    assert "17:03" in stage.find(anna, group, "Ready").text
    assert match_of(stage, anna) is None
    await stage.advance(15)
    assert match_of(stage, anna)


@pytest.mark.parametrize("while_down", [False, True])
async def test_the_break_between_rounds_stays_twenty_seconds(stage, while_down):
    users, group = await start_now(stage, 4, "swiss")
    for user in users[1:]:
        await enter(stage, user, group, "Ready")
    await stage.advance(183)
    await let_the_first_win(stage, users)
    await stage.advance(0)
    if while_down:
        await stage.kill()
    stage.clock.step_system_clock(-3600)
    if while_down:
        await stage.start()
    await stage.advance(15)
    assert not any(match_of(stage, user) for user in users)
    await stage.advance(25 if while_down else 6)  # the last heartbeat dates the stop only roughly
    assert all(match_of(stage, user) for user in users)


async def test_the_spare_seat_is_not_kept_for_an_hour(stage):
    (anna, *two, late), group = await start_now(stage, 4, "duels")
    for user in two:
        await enter(stage, user, group, "Ready")
    ready = stage.find(late, group, "Ready")
    button = ready.button("Ready")
    await stage.advance(183)
    stage.clock.step_system_clock(-3600)
    await stage.restart(down_for=121)
    assert "too late" in (await stage.press(late, ready, button)).text
    assert match_of(stage, anna) is None
