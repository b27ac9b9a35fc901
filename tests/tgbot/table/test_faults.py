import pytest

from ladder.matches import reloading
from ladder.matches.models import Departure, EndReason, Status
from tests.harness import play


def timeouts(game):
    return [seat.timeouts for seat in game.match.seats]


async def test_after_a_kill_the_game_goes_on_with_the_time_that_was_left(game):
    """Situation 1."""
    anna, bela, _ = game.users
    await game.tap(anna, "▸ 🔔 IX")
    await game.stage.advance(10)
    await game.stage.advance(0)
    messages = game.stage.seen(bela, game.group)

    await game.stage.restart(down_for=500)

    assert game.seconds_left == pytest.approx(50, abs=1)
    assert timeouts(game) == [0, 0, 0]
    assert (await game.tap(bela, "▸ ❤️ IX")).text.startswith("You played ❤️ IX\n")
    assert game.stage.seen(bela, game.group) == messages


async def test_a_lobby_and_an_ending_that_was_not_shown_survive_a_kill(make_game):
    """Situation 1."""
    game = await make_game(["9B", "8H 10H"])
    stage, (anna, bela) = game.stage, game.users
    other = stage.group(game.users)
    lobby = await stage.say(bela, other, "/play")
    stage.telegram.faults.flood(game.group, 30)
    await game.tap(anna, "▸ 🔔 IX")

    await stage.restart(down_for=60)
    await stage.restart()

    (ending,) = [message for message in stage.seen(anna, game.group) if not message.receiver]
    assert "🥇 Anna · 1520 (+20)" in ending.text
    await stage.press(anna, lobby, "Join")
    assert "2. Anna" in lobby.text


async def test_a_move_whose_screens_fail_is_drawn_again_at_no_cost_in_time(game):
    """Situation 4."""
    anna, bela, _ = game.users
    game.stage.telegram.faults.fail_next(chat=game.group, times=9)

    await game.tap(anna, "▸ 🔔 IX")
    moved_at = game.stage.clock.seconds()
    assert not play.is_on_turn(game.panel(bela))
    await game.stage.until(
        lambda: play.is_on_turn(game.panel(bela)) and "▶️ Béla" in game.board.text, step=0.25
    )

    assert game.stage.clock.seconds() - moved_at > 10
    await game.stage.advance(59)
    assert "Anna played 🔔 IX" in game.board.text
    assert timeouts(game) == [0, 0, 0]
    await game.stage.advance(1.5)
    assert timeouts(game) == [0, 1, 0]


async def test_an_edit_that_arrived_but_timed_out_does_no_harm(game):
    """Situation 4."""
    game.stage.telegram.faults.drop_next(chat=game.group, times=3)
    board = game.board

    await game.tap(game.users[0], "▸ 🔔 IX")
    await game.stage.advance(10)

    assert game.board is board
    assert "Anna played 🔔 IX" in board.text


async def test_a_long_429_stops_that_tables_clock_and_no_other_chat(game):
    """Situation 13."""
    stage, (anna, bela, _) = game.stage, game.users
    stage.telegram.faults.flood(game.group, 300)
    await game.tap(anna, "▸ 🔔 IX")

    elsewhere = stage.group(game.users)
    await stage.say(anna, elsewhere, "/play")
    assert stage.find(anna, elsewhere, "Join")
    await stage.advance(299)
    assert (timeouts(game), game.state.turn) == ([0, 0, 0], 1)
    assert sum(call.status == 429 for call in stage.telegram.calls) == 1
    await stage.advance(2)

    assert play.is_on_turn(game.panel(bela))
    assert game.seconds_left == pytest.approx(59, abs=1.1)


async def test_nobody_times_out_during_an_outage(game):
    """Situation 24."""
    stage = game.stage
    await stage.advance(10)
    calls = len(stage.telegram.calls)

    stage.telegram.faults.outage = True
    await stage.until_cut_off()
    await stage.advance(90)
    stage.telegram.faults.outage = False
    await stage.advance(16)

    assert timeouts(game) == [0, 0, 0]
    assert game.seconds_left > 30
    assert 5 < sum(call.status == 502 for call in stage.telegram.calls[calls:]) < 20
    assert (await game.tap(game.users[0], "▸ 🔔 IX")).text.startswith("You played 🔔 IX\n")


async def test_blocking_the_bot_does_not_stop_ones_clock(make_game):
    """Situation 18."""
    game = await make_game(["9B KL KH", "8H 10H"], private=True)
    stage, (anna, bela) = game.stage, game.users
    stage.telegram.block_bot(bela)

    for _ in range(3):
        await game.tap(anna, "Draw")
        await stage.until(lambda: game.state.turn != 1, step=5)

    assert game.match.seats[1].departure is Departure.REMOVED
    assert "Anna wins!" in stage.last(anna, game.group).text
    assert sum(call.status == 403 for call in stage.telegram.calls) <= 2


@pytest.mark.parametrize("silence", ["mute_bot", "remove_bot"])
async def test_a_table_where_the_bot_cannot_speak_ends_by_itself(game, silence):
    """Situation 18."""
    stage = game.stage
    getattr(stage.telegram, silence)(game.group, by=stage.people(1)[0])

    await stage.advance(300)
    calls = len(stage.telegram.calls)
    await stage.advance(600)

    assert (game.match.status, game.match.ending) == (Status.VOID, EndReason.ABANDONED)
    assert len(stage.telegram.calls) == calls
    assert stage.count("live") == 0
    assert not stage.read(reloading.with_ending_owed)


async def test_private_panels_go_on_when_the_bot_is_removed_from_the_group(make_game):
    """Situation 18."""
    game = await make_game(["9B", "8H 10H"], private=True)
    anna = game.users[0]
    game.stage.telegram.remove_bot(game.group, by=game.stage.people(1)[0])

    await game.tap(anna, "▸ 🔔 IX")

    assert "Anna wins!" in game.stage.last(anna, anna.private).text


async def test_nobody_times_out_while_calls_fail_but_the_poll_hangs(game):
    """Situation 24."""
    await game.stage.advance(50)
    game.stage.telegram.faults.fail_next("getMe")

    await game.stage.advance(30)

    assert timeouts(game) == [0, 0, 0]


async def test_an_edit_that_an_upgrade_overtakes_is_given_up(stage):
    """Situation 15."""
    (anna,) = stage.people(1)
    group = stage.group([anna], kind="group")
    page = await stage.say(anna, group, "/rules")
    stage.telegram.faults.fail_next("editMessageText")
    stage.telegram.press(anna, page, "Playing tips")
    await stage.idle()

    stage.telegram.upgrade(group, by=anna)
    await stage.advance(60)

    assert stage.count("outbox") == 0


async def test_an_old_board_that_could_not_be_deleted_is_tried_again(game):
    old = game.board
    game.stage.telegram.faults.fail_next("deleteMessage")

    await game.stage.say(game.users[0], game.group, "/table")
    await game.stage.advance(11)

    assert old.deleted
