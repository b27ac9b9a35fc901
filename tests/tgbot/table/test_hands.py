"""Where a panel lives, whichever way Telegram's ephemeral messages turn out to behave."""

import re

import pytest

from tests.harness import play
from tgbot.sandbox import Quirks


def public_card_buttons(group):
    return [
        b for content in group.shown for b in content.buttons if re.match("[▸🍃❤🌰🔔]", b.label)
    ]


@pytest.mark.parametrize(
    "details",
    [
        {"quirks": Quirks(ephemeral="ignored")},
        {"quirks": Quirks(ephemeral="refused")},
        {"quirks": Quirks(ephemeral_edit_seconds=0)},
        {"ephemeral": "off"},
    ],
    ids=["ignored", "refused", "edits refused", "off"],
)
async def test_without_ephemeral_messages_play_goes_on_in_private(make_game, details):
    """Situation 21."""
    game = await make_game(**details)

    await game.tap(game.users[0], "▸ 🔔 IX")
    await game.tap(game.users[1], "▸ ❤️ IX")

    assert all(game.panel(user).chat is user.private for user in game.users)
    assert [m for m in game.stage.seen(game.users[0], game.group) if not m.receiver] == [game.board]
    assert not public_card_buttons(game.group)
    assert "Béla played ❤️ IX" in game.board.text


async def test_when_edits_start_to_fail_the_panel_moves_or_can_be_opened_again(game):
    """Situation 21."""
    anna, bela, cili = game.users
    stage = game.stage
    await stage.say(bela, bela.private, "/start")
    await stage.advance(10)
    stage.telegram.quirks.ephemeral_edit_seconds = 5

    await game.tap(anna, "▸ 🔔 IX")
    await stage.press(bela, stage.last(bela, bela.private), "▸ ❤️ IX")
    await play.open_hand(stage, cili, game.group)

    assert (await game.tap(cili, "▸ 🌰 IX")).text.startswith("You played 🌰 IX")
    assert not public_card_buttons(game.group)


async def test_cards_never_travel_in_a_call_that_could_post_them(game):
    sends = [c for c in game.stage.telegram.calls if c.method.startswith("send")]

    assert sum("ephemeral_message_parameters" in call.params for call in sends) == 3
    assert not any("'callback_data': '1|p" in str(call.params) for call in sends)
    assert any("'callback_data': '1|p" in str(call.params) for call in game.stage.telegram.calls)


async def test_my_hand_brings_back_a_panel_that_vanished(game):
    anna = game.users[0]
    game.stage.telegram.delete(game.panel(anna))

    press = await play.open_hand(game.stage, anna, game.group)

    assert "If you cannot see it, play in private" in press.text
    assert play.lit(game.panel(anna))


@pytest.mark.parametrize("lacks", ["message", "chat"])
async def test_a_press_need_not_say_where_it_was_made(game, lacks):
    game.stage.telegram.quirks.ephemeral_press_lacks = lacks

    assert (await game.tap(game.users[0], "▸ 🔔 IX")).text.startswith("You played 🔔 IX")


async def test_play_in_private_is_remembered_and_easy_to_undo(make_game):
    game = await make_game(["9B", "8H 10H"])
    stage, (anna, bela) = game.stage, game.users
    await stage.follow(anna, game.board.button("Play in private").url)
    assert not any(message.receiver for message in stage.seen(anna, game.group))
    assert "Card night" in game.panel(anna).text
    await game.tap(anna, "▸ 🔔 IX")

    await play.deal(stage, [bela, anna], game.group)
    assert game.panel(anna).chat is anna.private
    await game.tap(anna, "Play in the group")
    await play.open_hand(stage, anna, game.group)

    assert game.panel(anna).receiver is anna
    assert not stage.find(anna, anna.private, "Resign")


async def test_a_hand_that_cannot_be_opened_in_ten_seconds_opens_in_private(game):
    game.stage.telegram.faults.flood(game.group, 40)

    press = await play.open_hand(game.stage, game.users[0], game.group)

    assert press.answered_at - press.pressed_at == pytest.approx(10, abs=0.1)
    assert play.lit(game.stage.last(game.users[0], game.users[0].private))


async def test_someone_without_a_seat_sees_no_hand(game):
    (dani,) = game.stage.people(1)
    game.stage.telegram.join(dani, game.group)

    press = await game.stage.press(dani, game.board, "My hand")
    reply = await game.stage.follow(dani, game.board.button("Play in private").url)

    assert press.text == reply.text == "You have no seat at this table."


async def test_tapping_my_hand_on_and_on_does_not_starve_the_player_to_move(make_game):
    game = await make_game(["9B KL KH", "9H 10H"], paced=True)
    anna, bela = game.users
    await game.tap(anna, "🔔 IX")

    for second in range(25):
        game.stage.telegram.press(anna, game.board, "My hand")
        await game.stage.advance(1)
        assert second < 10 or play.is_on_turn(game.panel(bela))


async def test_one_press_that_comes_too_late_moves_no_other_panel(game):
    stage, (anna, bela, cili) = game.stage, game.users
    await stage.say(bela, bela.private, "/start")
    await stage.kill()
    stage.telegram.press(cili, game.board, "My hand")

    await stage.restart(down_for=20)
    await game.tap(anna, "▸ 🔔 IX")

    assert game.panel(bela).receiver is bela
