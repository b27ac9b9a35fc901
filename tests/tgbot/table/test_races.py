from random import Random

import pytest

from ladder.play import call_or_catch, move
from ladder.timeouts import wake
from tests.harness import play
from tests.harness.held_writes import HeldWrites


async def test_a_button_of_an_earlier_game_gets_a_toast(make_game):
    """Situation 10."""
    game = await make_game(["9B", "8H 10H"])
    stage, anna = game.stage, game.users[0]
    old_panel, old_buttons = game.panel(anna), game.panel(anna).buttons + game.board.buttons
    await game.tap(anna, "▸ 🔔 IX")
    await play.deal(stage, game.users, game.group)
    before = play.match_of(stage, anna)

    for button in filter(lambda button: button.data, old_buttons):
        assert (await stage.press(anna, old_panel, button)).text == "This game is over."

    assert play.match_of(stage, anna) == before


async def test_a_tap_that_arrives_twice_is_one_move(make_game):
    """Situation 11."""
    game = await make_game(["5S 9D 9C", "6H 7D"], "7S", "6C 6D 8S", variant="telaviv")
    telegram, anna = game.stage.telegram, game.users[0]
    await game.tap(anna, "▸ ♠️ 5")
    turn = game.match.turn

    presses = [telegram.press(anna, game.panel(anna), "Pass") for _ in range(2)]
    telegram.updates.repeat(presses[0].update)
    await game.stage.settle()

    assert game.match.turn == turn + 1
    assert [press.text.partition("\n")[0] for press in presses] == [
        "You passed.",
        "The game has moved on.",
    ]


@pytest.mark.parametrize("order", [(2, 3), (3, 2)])
async def test_of_two_who_catch_at_once_the_first_does(make_game, monkeypatch, order):
    """Situation 11."""
    game = await make_game(["9B KL", "8H 10H", "8A 10A", "8L 10L"])
    await game.tap(game.users[0], "▸ 🔔 IX")
    await game.stage.advance(4)
    held, presses = HeldWrites(game.stage, monkeypatch, call_or_catch), []

    for user in (game.users[seat] for seat in order):
        presses.append(game.stage.telegram.press(user, game.panel(user), "Makaó!"))
        await held.arrival()
    await held.let_through(0, 1)

    assert [press.text for press in presses] == [
        "You caught Anna!",
        "Nothing to call and nobody to catch.",
    ]
    assert len(game.state.hands[0]) == 6


@pytest.mark.parametrize(
    ("order", "toast", "hand", "timeouts"),
    [((0, 1), "You played", "OB KL 7B", 0), ((1, 0), "moved on", "9B OB KL 7B 8L", 1)],
    ids=["the tap first", "the timeout first"],
)
async def test_a_tap_that_races_the_timeout_makes_one_move_of_the_two(
    game, monkeypatch, order, toast, hand, timeouts
):
    """Situation 11."""
    stage, anna = game.stage, game.users[0]
    await stage.advance(59)
    turn, held = game.match.turn, HeldWrites(stage, monkeypatch, move, wake)

    press = stage.telegram.press(anna, game.panel(anna), "▸ 🔔 IX")
    await held.arrival()
    past_the_deadline = stage.clock.seconds() + 2
    while stage.clock.step(past_the_deadline):
        pass
    await held.arrival()
    await held.let_through(*order)

    assert toast in press.text
    assert (game.hand(anna), game.match.turn) == (hand, turn + 1)
    assert [seat.timeouts for seat in game.match.seats] == [timeouts, 0, 0]


@pytest.mark.parametrize(("order", "cards"), [((0, 1), 1), ((1, 0), 6)], ids=["call", "catch"])
async def test_of_a_late_call_and_a_catch_the_first_counts(make_game, monkeypatch, order, cards):
    game = await make_game(["9B KL", "8H 10H", "8A 10A"])
    await game.tap(game.users[0], "▸ 🔔 IX")
    await game.stage.advance(4)
    held, presses = HeldWrites(game.stage, monkeypatch, call_or_catch), []

    for user in game.users[::2]:
        presses.append(game.stage.telegram.press(user, game.panel(user), "Makaó!"))
        await held.arrival()
    await held.let_through(*order)

    assert len(game.state.hands[0]) == cards
    assert (presses[1].text == "You caught Anna!") is (cards == 6)
    assert all(press.answered_at for press in presses)


async def test_a_press_cannot_play_from_another_seat(game):
    """Situation 22."""
    anna, bela, _ = game.users
    before = game.match

    for button in game.panel(anna).buttons:
        if button.data and "Resign" not in button.label:
            press = game.stage.telegram.send_data(bela, game.board, button.data)
            assert (await game.stage.answered(press)).text

    assert game.match == before


async def test_twelve_who_tap_as_fast_as_they_can_cause_no_429(make_stage):
    """Situation 12."""
    stage, rng = await make_stage(paced=True), Random(1)
    users = stage.people(12)
    group = stage.group(users)
    await play.deal(stage, users, group)
    first_turn = play.match_of(stage, users[0]).turn

    presses = []
    for _ in range(70):
        for user in users:
            panel = play.panel_of(stage, user, group)
            if play.is_on_turn(panel):
                toast = next((each.text for each in reversed(presses) if each.user is user), "")
                presses.append(stage.telegram.press(user, panel, play.next_tap(panel, rng, toast)))
            elif rng.random() < 0.3:
                presses.append(stage.telegram.press(user, panel, panel.buttons[0]))
        await stage.advance(1)
    await stage.advance(14)

    match, board = play.match_of(stage, users[0]), stage.find(users[0], group, "My hand")
    assert match.turn > first_turn + 10
    assert stage.telegram.floods_caused == 0
    assert all(press.answered_at for press in presses)
    assert f"▶️ {match.mover.person.name} · {match.game.counts[match.game.turn]} card" in board.text
