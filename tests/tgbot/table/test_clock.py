from datetime import timedelta

import pytest

from ladder.matches.models import Departure, EndReason, Status
from tests.harness import play


async def others_move(game):
    while game.state.turn != 0:
        await game.tap(game.users[game.state.turn], "Draw")


async def test_timeouts_halve_the_clock_and_the_third_in_a_row_removes(game):
    for clock, cards in ((60, 5), (30, 6)):
        assert game.seconds_left == pytest.approx(clock, abs=1)
        await game.stage.advance(clock + 0.1)
        assert len(game.state.hands[0]) == cards
        await others_move(game)
    assert "1 more miss in a row" in game.panel(game.users[0]).text

    await game.stage.advance(15.1)

    assert game.match.seats[0].departure is Departure.REMOVED
    assert game.state.places == (3, None, None)


async def test_a_move_restores_the_full_clock(game):
    await game.stage.advance(60.1)
    await others_move(game)
    await game.tap(game.users[0], "Draw")
    await others_move(game)

    assert game.seconds_left == pytest.approx(60, abs=1)


async def test_a_timeout_drops_a_half_made_move(game):
    """Situation 2."""
    anna = game.users[0]
    await game.tap(anna, "▸ 🔔 Felső")
    request = game.panel(anna).button("→ ❤️")

    await game.stage.advance(60.1)

    assert game.hand(anna) == "9B OB KL 7B 8L"
    assert "The game has moved on" in (await game.tap(anna, request)).text
    await others_move(game)
    assert not any("✓" in button.label for button in game.panel(anna).buttons)


async def test_once_a_turn_the_board_comes_down_with_a_mention(game):
    first = game.board

    await game.stage.advance(19)
    assert game.board is first
    await game.stage.advance(2)
    second = game.board
    await game.stage.advance(35)

    assert first.deleted
    assert game.board is second
    assert f'<a href="tg://user?id={game.users[0].id}">Anna</a>' in second.html


async def test_in_private_someone_who_was_away_gets_a_new_message_when_the_turn_comes(make_game):
    game = await make_game(private=True, turn_seconds=3600)
    anna, bela, _ = game.users
    old = game.panel(bela)
    await game.stage.advance(300)

    await game.tap(anna, "▸ 🔔 IX")

    assert old.deleted
    assert "Your turn" in game.panel(bela).text


async def test_a_table_that_everyone_has_left_ends_void_with_one_notice(game):
    """Situation 5."""
    anna = game.users[0]

    await game.stage.advance(3 * (60 + 30) + 1)

    assert (game.match.status, game.match.ending) == (Status.VOID, EndReason.ABANDONED)
    (notice,) = game.stage.seen(anna, game.group)
    assert "this game is void" in notice.text
    assert (await game.stage.say(anna, game.group, "/play")).button("Join")


async def test_walking_away_does_not_rob_someone_who_has_gone_out(make_game):
    game = await make_game(["9B", "9H 10L KH", "9A 10A"], options={"play_on": True})
    await game.tap(game.users[0], "▸ 🔔 IX")

    await game.stage.advance(4 * 60 + 1)

    assert game.match.ending is EndReason.DESERTED
    assert [seat.place for seat in game.match.seats] == [1, 3, 2]


async def test_a_game_over_days_outlives_the_messages_that_can_be_deleted(make_game):
    """Situation 7."""
    game = await make_game(turn_seconds=24 * 3600)
    oldest_panel = game.panel(game.users[0])

    for user in game.users:
        await game.stage.advance(timedelta(hours=23).total_seconds())
        await game.tap(user, "Draw")
    await game.tap(game.users[0], "▸ 🔔 IX")

    assert game.panel(game.users[0]) is oldest_panel
    assert "Anna played 🔔 IX" in game.board.text
    assert 'format="wDT"' in game.board.html
    assert [seat.timeouts for seat in game.match.seats] == [0, 0, 0]


async def test_an_idle_lobby_closes(stage):
    users = stage.people(2)
    lobby = await play.open_table(stage, users, stage.group(users))

    await stage.advance(15 * 60 + 1)

    assert "the lobby has closed" in lobby.text
    assert [button.label for button in lobby.buttons] == ["Call me"]


async def test_one_lapse_of_the_opponent_does_not_void_a_stallers_loss(make_game):
    game = await make_game(["9B KL KH", "8H 10H"])
    await game.stage.advance(60.1)
    await others_move(game)

    await game.stage.advance(30 + 60 + 15 + 1)

    assert (game.match.ending, game.state.places) == (EndReason.WALKOVER, (2, 1))
