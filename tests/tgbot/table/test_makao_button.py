import pytest

from tests.harness import play


@pytest.fixture
async def game(make_game):
    return await make_game(["9B KL", "9H 10B KH", "9A 10A KA"])


async def test_pressed_before_the_play_it_goes_with_it(game):
    anna, bela, _ = game.users

    press = await game.tap(anna, "Makaó!", "▸ 🔔 IX")
    await game.stage.advance(5)

    assert press.text.startswith("You played 🔔 IX · Makaó!\n")
    assert "Anna · 1 card · Makaó!" in game.board.text
    await game.tap(bela, "Makaó!")
    assert game.hand(anna) == "KL"


async def test_an_exposed_player_has_three_seconds_and_is_then_caught(game):
    anna, _, cili = game.users
    await game.tap(anna, "▸ 🔔 IX")

    await game.stage.advance(2)
    assert (await game.tap(cili, "Makaó!")).text.startswith("Anna has a moment left to call")
    await game.stage.advance(1.1)

    assert (await game.tap(cili, "Makaó!")).text == "You caught Anna!"
    assert len(game.state.hands[0]) == 6


async def test_a_late_call_is_in_time_and_does_not_outdate_the_movers_panel(game):
    anna, bela, _ = game.users
    await game.tap(anna, "▸ 🔔 IX")
    card = game.panel(bela).button("▸ ❤️ IX")
    await game.stage.advance(8)

    assert (await game.tap(anna, "Makaó!")).text == "Makaó! You are safe."
    assert (await game.tap(bela, card)).text.startswith("You played ❤️ IX\n")


async def test_a_computer_leaves_time_to_call_and_then_catches(stage):
    (anna,) = stage.people(1)
    await stage.say(anna, anna.private, "/play medium")
    match_id = await play.arrange(stage, anna, ["9B KL", "8H 10H"], "8B", "9L 10L OL AL UL 7L")
    await stage.press(anna, play.panel_of(stage, anna), "▸ 🔔 IX")

    await stage.advance(5)
    assert play.game_of(stage, match_id).turn == 1
    await stage.advance(2)

    assert "🤖 Computer caught Anna" in play.panel_of(stage, anna).text


async def test_an_announced_call_outlives_a_restart(game):
    anna = game.users[0]
    await game.tap(anna, "Makaó!")

    await game.stage.restart()

    assert (await game.tap(anna, "🔔 IX")).text.startswith("You played 🔔 IX · Makaó!\n")


async def test_one_tap_catches_a_rival_and_announces_ones_own_call(make_game):
    game = await make_game(["9B KL", "9H 10B"])
    anna, bela = game.users
    await game.tap(anna, "🔔 IX")
    await game.stage.advance(4)

    assert (await game.tap(bela, "Makaó!")).text.startswith("You caught Anna!\nMakaó goes with")
    assert (await game.tap(bela, "🔔 X")).text.startswith("You played 🔔 X · Makaó!\n")


async def test_a_resting_button_still_announces(make_game):
    game = await make_game(["9B KL KH", "9H 10B"])
    anna, bela = game.users
    assert (await game.tap(bela, "Makaó!")).text == "Nothing to call and nobody to catch."
    await game.tap(anna, "🔔 IX")

    assert (await game.tap(bela, "Makaó!", "🔔 X")).text.startswith("You played 🔔 X · Makaó!\n")
