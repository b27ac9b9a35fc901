import pytest

SAVES = {"first_card_saves": True}
ATTACKED = ("7B 9L KL", "9H 10B", "9A 10A")
SAVED = "You drew ❤️ VII, which saves you. Play it, or pass and take 1 more."


@pytest.mark.parametrize(("ephemeral", "button"), [("free", "❤️ VII"), ("counted", "❤️ VII")])
async def test_x1_the_saving_card_is_played_on_either_panel(make_game, ephemeral, button):
    game = await make_game(ATTACKED, stock="7H 8L", options=SAVES, ephemeral=ephemeral)
    anna, bela, _ = game.users
    await game.tap(anna, "VII")

    assert (await game.tap(bela, "Take 2" if ephemeral == "free" else "Draw")).text == SAVED
    await game.tap(bela, button)

    assert "Béla was saved by the first card: ❤️ VII" in game.board.text
    assert "Draw 4" in game.board.text


async def test_x1_nothing_tells_the_others_that_a_saving_card_was_kept(make_game):
    game = await make_game(ATTACKED, stock="8L 7H", options=SAVES)
    anna, bela, _ = game.users
    seen = []
    for stock, taps in (("8L 7H", ["Take 2"]), ("7H 8L", ["Take 2", "Pass (+1)"])):
        await game.arrange(list(ATTACKED), "8B", stock)
        await game.tap(anna, "VII")
        before, edits = game.match, game.board.edits
        await game.tap(bela, *taps)
        after = game.match
        moves = after.seats[1].moves - before.seats[1].moves
        seen.append((after.game, after.turn - before.turn, moves, game.board.edits - edits))
    assert seen[0] == seen[1]
    assert "Béla took 2 cards" in game.board.text


async def test_x2_x6_the_story_says_what_a_card_did(make_game):
    options = {"kings_block": True, "reverse_card": "9"}
    hands = ("KH 5S 6S", "KC 5H 6H", "9C 5D 6D")
    game = await make_game(hands, "8H", "7S", variant="polish", options=options)
    for user, card in zip(game.users, ("♥️ K", "♣️ K", "♣️ 9"), strict=True):
        await game.tap(user, card)

    assert "Béla played ♣️ K and stopped the attack" in game.board.text
    assert "Cili played ♣️ 9 and reversed the direction" in game.board.text


@pytest.mark.parametrize("ephemeral", ["free", "counted"])
async def test_x3_no_panel_offers_a_pair(make_game, ephemeral):
    hands = ("8L 8H KL", "9H 10B")
    game = await make_game(hands, options={"multi": "no_pairs"}, ephemeral=ephemeral)
    anna = game.users[0]
    await game.tap(anna, "🍃 VIII")
    assert game.hand(anna) == "8H KL"

    await game.arrange(["8L 8H 8A KL KH", "9H 10B"], "8B")
    press = await game.tap(anna, "🍃 VIII", "❤️ VIII")
    assert "tap Play" not in press.text
    await game.tap(anna, "🌰 VIII")
    assert game.hand(anna) == "KL KH"
