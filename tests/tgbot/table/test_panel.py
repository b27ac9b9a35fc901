import pytest

from core.cards import FRENCH
from tests.harness import play
from tests.harness.play import lit
from tgbot.language.text import length

EVERY_FRENCH_CARD = " ".join(map(str, FRENCH.cards))


def labels(buttons):
    return [button.label for button in buttons]


async def test_one_tap_plays_a_card_and_posts_nothing(game):
    anna, bela, _ = game.users
    messages = set(game.group.messages)
    assert labels(lit(game.panel(anna))) == ["▸ 🔔 VII", "▸ 🔔 IX", "▸ 🔔 Felső"]

    press = await game.tap(anna, "▸ 🔔 IX")

    assert press.text == "You played 🔔 IX\nYou hold 🍃 K, 🔔 VII, 🔔 Felső"
    assert "Anna played 🔔 IX" in game.board.text
    assert "Your turn" in game.panel(bela).text
    assert set(game.group.messages) == messages


async def test_a_refused_tap_says_what_is_needed(game):
    anna, bela, _ = game.users

    assert (await game.tap(anna, "🍃 K")).text == "You need 🔔 or VIII."
    assert (await game.tap(bela, "🔔 X")).text == "Waiting for Anna"
    await game.tap(anna, "▸ 🔔 VII")

    assert "Draw 2 or answer with VII" in game.board.text
    assert (await game.tap(bela, "🔔 X")).text == "You need VII, or take 2."
    assert (await game.tap(bela, "Take 2")).text.startswith("You drew 🍃 VIII, 🍃 IX\n")


async def test_in_a_group_a_request_takes_one_tap(game):
    await game.tap(game.users[0], "More", "🔔 Felső → ❤️")

    assert "Asked for ❤️ Hearts: play ❤️ or Felső" in game.board.text


async def test_nothing_is_played_until_the_move_is_whole_and_back_undoes_a_step(make_game):
    game = await make_game(private=True)
    anna = game.users[0]

    await game.tap(anna, "▸ 🔔 Felső")
    assert "✓ 🔔 Felső" in labels(game.panel(anna).buttons)
    await game.tap(anna, "Back")
    assert game.hand(anna) == "9B OB KL 7B"
    await game.tap(anna, "▸ 🔔 Felső", "→ 🌰")

    assert "Anna played 🔔 Felső → 🌰" in game.board.text


async def test_a_triple_is_built_card_by_card_and_a_pair_cannot_be_played(make_game):
    game = await make_game(["9B 9L 9H KL KA", "8H 10H"])
    anna = game.users[0]

    await game.tap(anna, "▸ 🔔 IX", "▸ 🍃 IX")
    assert "Play" not in labels(game.panel(anna).buttons)
    await game.tap(anna, "▸ ❤️ IX")

    assert game.hand(anna) == "KL KA"


async def test_the_makk_also_asks_or_attacks(make_game):
    game = await make_game(["UA 9H 10L", "8H 10H"], "8A", private=True)

    await game.tap(game.users[0], "▸ 🌰 Alsó")
    assert {"→ IX", "Play"} < set(labels(game.panel(game.users[0]).buttons))
    await game.tap(game.users[0], "Attack for 3")

    assert "Draw 3 or answer with VII🌰" in game.board.text


async def test_a_run_lights_only_the_cards_that_can_follow(make_game):
    game = await make_game(["5S 6S 6H 8S KD QC", "9H 7H"], "9S", "", variant="standard")
    anna = game.users[0]

    await game.tap(anna, "▸ ♠️ 5")
    assert labels(lit(game.panel(anna))) == ["▸ ♠️ 6"]
    assert "A run goes on" in (await game.tap(anna, "♠️ 8")).text
    await game.tap(anna, "▸ ♠️ 6", "Play")

    assert game.hand(anna) == "6H 8S KD QC"


async def test_a_press_that_arrives_twice_picks_one_of_two_equal_cards(make_game):
    game = await make_game(["5S 5S KD QC", "9H 7H"], "9S", "", variant="polish")
    anna = game.users[0]
    panel = game.panel(anna)
    button = panel.button("▸ ♠️ 5 ×2")

    for _ in range(2):
        await game.stage.press(anna, panel, button)
    await game.tap(anna, "Play")

    assert game.hand(anna) == "5S KD QC"


async def test_a_joker_is_named_from_the_cards_that_would_fit(make_game):
    game = await make_game(["XR 9D 8C", "5H 6H"], "7H", "6C 6D", variant="plawno")
    anna = game.users[0]

    await game.tap(anna, "▸ 🃏 🔴")
    assert "♣️ 5" not in labels(game.panel(anna).buttons)
    await game.tap(anna, "♥️ K")

    assert "On the pile: 🃏=♥️ K\n⚠️ War! Draw 5, add to it with 2, 3" in game.board.text


async def test_after_a_five_comes_a_second_card_or_a_pass(make_game):
    game = await make_game(["5S 8S 9D 9C", "6H 7D"], "7S", "6C", variant="telaviv")
    anna = game.users[0]

    await game.tap(anna, "▸ ♠️ 5")
    assert "One more card" in game.board.text
    assert "Pass" in labels(game.panel(anna).buttons)
    await game.tap(anna, "▸ ♠️ 8")

    assert game.state.turn == 1


async def test_the_late_four_is_lit_out_of_turn(make_game):
    game = await make_game(["4S 9D 9C", "4H 5H 6H"], "9S", "6C", variant="plawno")
    anna, bela = game.users
    await game.tap(anna, "▸ ♠️ 4")
    await game.tap(bela, "Pass")

    assert "late 4" in game.board.text
    await game.tap(bela, "▸ ♥️ 4")

    assert "Deception, worth 2 turns" in game.board.text


async def test_a_late_four_is_taken_from_a_panel_that_has_not_caught_up(make_game):
    game = await make_game(["4S 9D 9C", "4H 5H 6H", "4D 7C 8C"], "9S", "6C", variant="plawno")
    anna, bela, cili = game.users
    await game.tap(anna, "▸ ♠️ 4")
    four = game.panel(bela).button("▸ ♥️ 4")
    await game.tap(bela, "Pass")
    await game.tap(cili, "Pass")

    assert "You played" in (await game.tap(bela, four)).text
    assert "moved on" in (await game.tap(bela, four)).text
    assert game.hand(bela) == "5H 6H"


async def test_taps_that_go_on_with_a_run_lost_to_a_restart_play_nothing(make_game):
    game = await make_game(["5S 6S 7S 9H", "2C 9D"], "9S", "3C", variant="standard")
    anna = game.users[0]
    await game.tap(anna, "♠️ 5", "♠️ 6")
    buttons = [game.panel(anna).button(label) for label in ("Back", "♠️ 7", "Play")]

    await game.stage.restart()

    for button in buttons:
        assert "Pick your cards again" in (await game.tap(anna, button)).text
    assert game.hand(anna) == "5S 6S 7S 9H"


async def test_a_card_may_be_tapped_straight_after_back(make_game):
    game = await make_game(["5S 6S 9H 2D", "2C 9D"], "9S", "3C", variant="standard")
    anna = game.users[0]
    await game.tap(anna, "♠️ 5")

    await game.tap(anna, "Back", game.panel(anna).button("♥️ 9"))

    assert game.hand(anna) == "5S 6S 2D"


async def test_the_score_sheet_follows_a_hand_of_a_series(stage):
    users = stage.people(2)
    group = stage.group(users)
    await play.deal(stage, users, group, "telaviv")
    match_id = play.match_of(stage, users[0]).id

    await play.play_out(stage, users, group, until=lambda: play.game_of(stage, match_id).scores)

    (points,) = play.game_of(stage, match_id).scores
    sheet = f"Score after hand 1\nAnna: +{points[0]} = {points[0]}\nBéla: +{points[1]}"
    assert sheet in stage.find(users[0], group, "My hand").text
    assert (
        "once someone has 500 points, the fewest win" in stage.find(users[0], group, "My hand").text
    )


async def test_a_drawn_card_that_does_not_fit_ends_the_turn(make_game):
    game = await make_game(["9H 5D", "8H 6H"], "7S", "10D 6C", variant="standard")

    press = await game.tap(game.users[0], "Draw")

    assert press.text.startswith("You drew ♦️ 10\n")
    assert game.state.turn == 1


async def test_others_see_nothing_of_a_draw_until_the_turn_ends(make_game):
    game = await make_game(["9H 5D", "8H 6H"], "7S", "10S 6C", variant="standard")
    anna, bela = game.users
    await game.stage.advance(5)
    edits = game.board.edits, game.panel(bela).edits

    await game.tap(anna, "Draw")
    await game.stage.advance(5)

    assert labels(lit(game.panel(anna))) == ["▸ ♠️ 10"]
    assert (game.board.edits, game.panel(bela).edits) == edits
    await game.tap(anna, "Pass")
    assert "Anna drew a card" in game.board.text


async def test_every_card_of_a_huge_hand_can_be_reached(make_game):
    """Situation 20."""
    hand = f"{EVERY_FRENCH_CARD} {EVERY_FRENCH_CARD} XR XB"
    game = await make_game([hand, "8H 6H"], "XB", "", variant="standard")
    panel = game.panel(game.users[0])

    assert len(lit(panel)) == 54
    assert len(panel.buttons) <= 100
    assert max(map(len, panel.rows)) <= 8
    await game.tap(game.users[0], "▸ ♣️ 9 ×2", "Play")
    assert len(game.state.hands[0]) == 105


async def test_open_cards_at_twelve_fit_with_the_longest_names(make_game):
    hands = ["UL OL UH OH UA"] * 12
    game = await make_game(hands, "8L", "OB UB 8B", options={"open_cards": True})
    for user in game.users:
        game.stage.telegram.rename(user, "W" * 64)
        await game.tap(user, "Makaó!")

    assert game.board.text.count("🍃 Alsó, 🍃 Felső, ❤️ Alsó, ❤️ Felső, 🌰 Alsó") == 12
    assert "Stock, top first: 🔔 Felső, 🔔 Alsó, 🔔 VIII" in game.board.text
    assert "house rules" in game.board.text
    assert game.board.photo is None
    assert all(length(game.panel(user).text) < 1024 for user in game.users)


@pytest.mark.parametrize(
    ("hand", "hint"),
    [
        ("9B", "💡 I would play 🔔 IX\nIt empties your hand, so you go out at once."),
        ("KL KH", "💡 I would draw.\nYou have no card to play here."),
    ],
)
async def test_a_hint_in_practice_names_a_move_and_its_reason(stage, hand, hint):
    (anna,) = stage.people(1)
    await stage.say(anna, anna.private, "/play hard")
    await play.arrange(stage, anna, [hand, "8H 10H"], "8B", "9L 10L")

    press = await stage.press(anna, play.panel_of(stage, anna), "Hint")

    assert press.text == hint


async def test_a_forged_hint_is_refused_in_a_group_game(game):
    anna = game.users[0]
    data = f"1|i|{game.id}|{game.match.turn}"

    press = await game.stage.answered(game.stage.telegram.send_data(anna, game.board, data))

    assert press.text == "Hints are for practice games only."


async def test_there_is_no_hint_off_turn_even_with_a_late_four_to_play(stage):
    (anna,) = stage.people(1)
    await stage.say(anna, anna.private, "/play medium plawno")
    await play.arrange(stage, anna, ["9S 4H 5C", "4S 8D 10H"], "8S", "6C 7C")
    panel = play.panel_of(stage, anna)
    await stage.press(anna, panel, "♠️ 9")
    await stage.until(lambda: play.is_on_turn(panel))
    await stage.press(anna, panel, "Pass")
    assert lit(panel)

    press = await stage.press(anna, panel, "Hint")

    assert press.text == "Waiting for 🤖 Computer"
