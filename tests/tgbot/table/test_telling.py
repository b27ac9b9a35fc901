"""The screens say what a player needs to know before they tap."""

from tests.harness import play


async def test_every_won_turn_is_marked_and_warns_that_an_attack_comes_back(make_game):
    game = await make_game(["4S 4C 9C 2C 8D", "5H 6H 7H"], "9S", "6C 6D", variant="plawno")
    anna, bela = game.users
    await game.tap(anna, "♠️ 4", "♣️ 4")
    await game.tap(bela, "Pass")
    assert "2 won turns left: whoever attacks in them draws" in game.board.text

    await game.tap(anna, "♣️ 9")

    assert "1 won turn left: whoever attacks in it draws" in game.board.text
    assert "If you attack now, you draw the cards yourself." in game.panel(anna).text


async def test_a_war_says_which_answer_cancels_it(make_game):
    game = await make_game(["2S 9D 8C", "5H 6H"], "9S", "6C 6D", variant="plawno")

    await game.tap(game.users[0], "♠️ 2")

    assert "War! Draw 2, add to it with " in game.board.text
    assert ", or cancel it with Q♥️" in game.board.text


async def test_a_last_card_that_fits_but_is_barred_gets_the_real_reason(make_game):
    game = await make_game(["2S", "5H 6H"], "7S", "6C 6D", variant="standard")

    assert "a 2 or 3 cannot be your last card" in game.panel(game.users[0]).text


async def test_a_picked_ace_names_only_the_ways_on_that_have_a_button(make_game):
    game = await make_game(["AS AH 9D", "5H 6H"], "7S", "6C 6D", variant="standard", private=True)

    press = await game.tap(game.users[0], "♠️ A")

    assert press.text == "Picked ♠️ A. Now add a lit card or choose what to ask for."


async def test_a_player_who_timed_out_is_told_so_in_the_group(game):
    anna, bela, cili = game.users
    while not game.match.seats[0].departure:
        if mover := play.mover(game.stage, [bela, cili], game.group):
            await game.tap(mover, "Draw")
        else:
            await game.stage.advance(10)

    assert "💤 Anna · timed out" in game.board.text
    (panel,) = [message for message in game.stage.seen(anna, game.group) if message.receiver]
    assert panel.text == "You ran out of time too often and lost your seat."


async def test_no_hand_is_promised_before_the_deal(stage):
    anna, bela = stage.people(2)
    lobby = await play.open_table(stage, [anna], stage.group([anna, bela]))

    assert (await stage.press(bela, lobby, "Join")).text == "You have a seat."


async def test_a_hand_follows_a_board_that_has_come_down_past_the_chat(game):
    """Situation 28."""
    stage, (anna, bela, _) = game.stage, game.users
    for _ in range(15):
        await stage.say(bela, game.group, "chat")
    await stage.advance(21)
    assert "Anna, tap My hand" in game.board.text

    await game.tap(anna, "🔔 IX")

    assert stage.telegram.messages(anna, game.group)[-2:] == [game.board, game.panel(anna)]


async def test_in_a_basic_group_the_bots_other_chats_do_not_move_a_hand(make_game):
    game = await make_game(kind="group")
    stage, anna = game.stage, game.users[0]
    panel = game.panel(anna)
    for stranger in stage.people(4, started=True):
        await stage.say(stranger, stranger.private, "/help")
    await stage.advance(21)
    assert "Anna, tap My hand" in game.board.text

    await game.tap(anna, "Draw")

    assert game.panel(anna) is panel


async def test_on_a_slow_clock_the_next_player_is_mentioned_at_once(make_game):
    game = await make_game(turn_seconds=600)
    anna, bela, _ = game.users
    before = game.board

    await game.tap(anna, "🔔 IX")

    assert game.board.id > before.id
    assert f"tg://user?id={bela.id}" in game.board.html


async def test_a_deleted_private_panel_is_sent_again_with_its_picture(make_game):
    """Situation 19."""
    game = await make_game(private=True)
    anna, bela, _ = game.users
    game.stage.telegram.delete(game.panel(bela))

    await game.tap(anna, "🔔 IX")

    assert any("MESSAGE_ID_INVALID" in call.error for call in game.stage.telegram.calls)
    assert play.is_on_turn(game.panel(bela))
    assert game.panel(bela).photo
    assert game.match.seats[1].person.reachable
