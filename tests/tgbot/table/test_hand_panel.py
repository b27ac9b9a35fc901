"""The table where ephemeral calls count: the board owns the turn, and the panel only the hand."""

from functools import partial
from itertools import cycle

import pytest

from core.variants import VARIANTS
from ladder import players
from tests.harness import play
from tests.harness.clock import START
from tests.harness.sight import cards_on, names_as_mover, shows_hand_alone
from tgbot.sandbox import Quirks


@pytest.fixture
def make_game(make_game):
    return partial(make_game, ephemeral="counted")


def labels(buttons):
    return [button.label for button in buttons]


async def until_named(game, user):
    await game.stage.until(lambda: names_as_mover(game.board, user), step=0.25)


async def test_the_panel_repeats_nothing_and_changes_only_with_the_hand(game):
    anna, bela, cili = game.users
    edits = game.panel(bela).edits, game.panel(cili).edits
    assert [labels(row) for row in game.panel(bela).rows] == [
        ["❤️ VII", "❤️ IX", "❤️ K", "🔔 X"],
        ["Draw", "Pass", "Makaó!", "🏳 Resign"],
    ]
    assert (await game.tap(anna, "🍃 K")).text == "You need 🔔 or VIII."
    assert (await game.tap(bela, "Draw")).text == "Waiting for Anna"

    assert (await game.tap(anna, "🔔 IX")).text == (
        "You played 🔔 IX\nYou hold 🍃 K, 🔔 VII, 🔔 Felső\nNext: Béla"
    )

    assert names_as_mover(game.board, bela)
    assert "Play 🔔 or IX" in game.board.text
    assert "Stock: 10 cards" in game.board.text
    assert "🔒" not in game.board.text
    assert (game.panel(bela).edits, game.panel(cili).edits) == edits
    assert labels(cards_on(game.panel(anna))) == ["🍃 K", "🔔 VII", "🔔 Felső"]
    assert not set(labels(game.board.buttons)) & set(labels(game.panel(bela).buttons))


@pytest.mark.parametrize("variant", VARIANTS)
async def test_every_variant_is_played_by_the_board_and_the_toasts(make_stage, variant):
    stage = await make_stage(ephemeral="counted")
    users = stage.people(2)
    group = stage.group(users)
    await play.deal(stage, users, group, variant)
    match = play.match_of(stage, users[0])
    assert all(shows_hand_alone(play.panel_of(stage, user, group)) for user in users)

    def has_gone_far():
        now = play.match_of(stage, users[0])
        return now is None or now.turn > 12

    await play.play_out(stage, users, group, until=has_gone_far)

    assert (stage.clock.now() - START).total_seconds() < match.turn_seconds  # no timeout


async def test_a_request_takes_one_tap_unless_two_cards_could_make_it(make_game):
    game = await make_game(["OB 9H KL", "OL OH 10A"])
    anna, bela = game.users

    assert "You played 🔔 Felső → ❤️" in (await game.tap(anna, "Felső→❤️")).text
    assert "First tap the card" in (await game.tap(bela, "Felső→🌰")).text
    assert "choose what to ask for" in (await game.tap(bela, "🍃 Felső")).text
    await game.tap(bela, "Felső→🌰")

    assert game.hand(bela) == "OH 10A"
    assert "Asked for 🌰" in game.board.text


async def test_a_run_is_built_by_toasts_at_no_edit(make_game):
    game = await make_game(["5S 6S 7S 9H KD", "9D 7H"], "9S", variant="standard", stock="")
    anna = game.users[0]
    edits = game.panel(anna).edits

    assert (await game.tap(anna, "♠️ 6", "Back")).text == "Nothing is picked now."
    press = await game.tap(anna, "♠️ 5", "♠️ 5", "♠️ 6")
    assert press.text == "Picked ♠️ 5, ♠️ 6. Now add ♠️ 7 or tap Play."
    assert game.panel(anna).edits == edits
    await game.tap(anna, "Play")

    assert game.hand(anna) == "7S 9H KD"


async def test_of_two_equal_cards_the_toast_points_to_the_other_button(make_game):
    game = await make_game(["5S 5S KD", "9D 7H"], "9S", variant="polish", stock="")
    anna = game.users[0]
    first, second, _ = cards_on(game.panel(anna))

    assert "Now add the other ♠️ 5 or" in (await game.tap(anna, first, first)).text
    await game.tap(anna, second)

    assert game.hand(anna) == "KD"


async def test_a_drawn_card_is_played_from_the_panel_that_does_not_show_it_yet(make_game):
    game = await make_game(["9H 5D", "8H 6H"], "7S", "10S 6C", variant="standard")
    anna = game.users[0]
    draw, play_it = (game.panel(anna).button(label) for label in ("Draw", "Play"))

    for _ in range(2):
        assert (await game.tap(anna, draw)).text == "You drew ♠️ 10. Play it or pass."

    assert "You played ♠️ 10" in (await game.tap(anna, play_it)).text
    assert game.hand(anna) == "9H 5D"


async def test_a_joker_is_named_on_the_panel(make_game):
    game = await make_game(["XR 9D 8C", "5H 6H"], "7H", "6C 6D", variant="plawno")
    anna = game.users[0]

    await game.tap(anna, "🃏 🔴")
    assert "Which card does the Joker stand for?" in game.panel(anna).text
    await game.tap(anna, "♥️ K")

    assert "On the pile: 🃏=♥️ K" in game.board.text
    assert labels(cards_on(game.panel(anna))) == ["♦️ 9", "♣️ 8"]


async def test_a_late_four_is_played_out_of_turn_and_once(make_game):
    game = await make_game(["4S 9D 9C", "4H 5H 6H"], "9S", "6C", variant="plawno")
    anna, bela = game.users
    await game.tap(anna, "♠️ 4")
    await game.tap(bela, "Pass")
    four = game.panel(bela).button("♥️ 4")

    assert "You played ♥️ 4" in (await game.tap(bela, four)).text
    assert "already gone" in (await game.tap(bela, four)).text
    assert "Deception, worth 2 turns" in game.board.text


@pytest.mark.parametrize(("label", "cards_left"), [("♠️ 5", 2), ("Draw", 4)])
async def test_a_tap_repeated_a_lap_later_makes_no_second_move(make_game, label, cards_left):
    game = await make_game(["5S 5S KD", "9D 7H 8D"], "9S", "6D 8H 10D", variant="romanian")
    anna, bela = game.users
    button = game.panel(anna).button(label)
    await game.tap(anna, button)
    await game.tap(bela, "Draw")
    assert names_as_mover(game.board, anna)

    assert "You hold" in (await game.tap(anna, button)).text
    assert len(game.state.hands[0]) == cards_left


async def test_a_tap_before_the_board_shows_the_turn_is_refused(make_game):
    game = await make_game(paced=True)
    anna, bela, _ = game.users
    game.stage.telegram.faults.flood(game.group, seconds=8)
    await game.tap(anna, "🔔 IX")

    assert (await game.tap(bela, "Draw")).text.startswith("One moment")
    await until_named(game, bela)
    assert (await game.tap(bela, "Draw")).text.startswith("You drew")


@pytest.mark.parametrize("label", ["Draw", "❤️ IX"])
async def test_an_early_tap_that_comes_again_after_a_restart_makes_no_move(make_game, label):
    game = await make_game(paced=True)
    anna, bela, _ = game.users
    game.stage.telegram.faults.flood(game.group, seconds=30)
    assert (await game.tap(bela, label)).text == "Waiting for Anna"
    await game.tap(anna, "🔔 IX")
    game.stage.telegram.faults.flood(game.group, seconds=30)
    await game.stage.restart()

    assert (await game.tap(bela, label)).text.startswith("One moment")
    assert game.hand(bela) == "9H 10B KH 7H"


async def test_a_board_that_is_ahead_of_the_hand_takes_a_card_but_no_draw(make_game):
    """Situation 26."""
    hands = ["8H 8L 9B 10B KB 9H 10H KH", "8A 8B 9L 10L KL 9A 10A KA"]
    cards = ["❤️ VIII", "🌰 VIII", "🍃 VIII", "🔔 VIII", "🔔 IX", "🍃 IX", "❤️ IX", "🌰 IX"]
    game = await make_game(hands, stock="OL", paced=True)
    anna, _ = game.users
    for user, card in zip(cycle(game.users), cards):
        await until_named(game, user)
        assert "You played" in (await game.tap(user, card)).text
        await game.stage.until(lambda user=user: not names_as_mover(game.board, user), step=0.25)
    assert "❤️ IX" in labels(game.panel(anna).buttons)

    assert "already gone" in (await game.tap(anna, "❤️ IX")).text
    assert "being redrawn" in (await game.tap(anna, "Draw")).text
    assert (await game.tap(anna, "🔔 X")).text == "You need 🌰 or IX."


async def test_the_host_gets_a_hand_while_computers_take_their_turns(make_stage, monkeypatch):
    monkeypatch.setattr("core.game.first_seat", lambda seed, seats: 1)
    stage = await make_stage(paced=True)
    (anna,) = stage.people(1)
    group = stage.group([anna])
    lobby = await play.open_table(stage, [anna], group)
    for seats in range(2, 9):
        await stage.press(anna, lobby, "Add computer")
        await stage.until(lambda seats=seats: f"Players: {seats} of" in lobby.text)

    await stage.press(anna, lobby, "Start")
    await stage.until(lambda: play.panel_of(stage, anna, group), seconds=13)

    assert not names_as_mover(lobby, anna)
    assert stage.telegram.floods_caused == 0


async def test_the_mover_gets_their_cards_before_a_host_who_only_dealt(make_stage, monkeypatch):
    monkeypatch.setattr("core.game.first_seat", lambda seed, seats: 1)
    stage = await make_stage(paced=True)
    anna, bela, *_ = users = stage.people(4)
    group = stage.group(users)
    lobby = await play.open_table(stage, users, group)
    await stage.until(lambda: not stage.count("outbox"))

    stage.telegram.press(anna, lobby, "Start")
    await stage.until(lambda: play.panel_of(stage, bela, group), step=0.25)

    assert not play.panel_of(stage, anna, group)
    await stage.until(lambda: play.panel_of(stage, anna, group), seconds=5)


async def test_a_big_table_lists_who_comes_next_in_a_few_lines(make_game):
    game = await make_game(["9B KL", "9H", "9A 10A", "9L", "10L", "10H KH", "AH"])
    game.stage.telegram.rename(game.users[0], "<b>Ann")
    await game.tap(game.users[0], "Makaó!", "🔔 IX")
    await game.tap(game.users[3], "Resign", "Resign")

    seats = game.board.text.split("\n\n")[1].split("\n")
    assert seats[0].startswith("▶️ Béla · 1 card")
    assert seats[1:] == [
        "Then Cili (2), Emil (1), Flóra (2), Gabi (1), <b>Ann (1, Makaó!)",
        "🏳 Dani · left the game",
    ]


async def test_a_panel_that_the_first_release_drew_still_plays_and_is_then_replaced(make_game):
    """Situation 27."""
    game = await make_game(["9B OB KL", "9H 10B KH"], ephemeral="free")
    anna, bela = game.users
    await game.stage.restart(ephemeral="counted")

    async def tap(user, code, turn, *rest):
        data = "|".join(map(str, [1, code, game.id, turn, *rest]))
        press = game.stage.telegram.send_data(user, game.panel(user), data)
        return (await game.stage.answered(press)).text

    turn = game.match.turn
    assert await tap(bela, "d", 0) == "Waiting for Anna"
    assert "You played 🔔 IX" in await tap(anna, "p", turn, "9B", 1, 0)
    assert "moved on" in await tap(anna, "p", turn, "OB", 1, 0)
    assert "You drew" in await tap(bela, "d", turn + 1)
    assert "You played 🔔 Felső → 🍃" in await tap(anna, "pa", turn + 2, "OB", "L")
    assert all(shows_hand_alone(game.panel(user)) for user in game.users)


def size(panel):
    return len(panel.rows), len(panel.buttons)


@pytest.mark.parametrize("mode", ["counted", "free"])
@pytest.mark.parametrize("variant", VARIANTS)
async def test_five_cards_take_four_rows_and_sixteen_buttons_at_most(make_game, variant, mode):
    hands = ["UA OA 9L 10H KB", "UA UL OA OL 7H", "UA 7L 8H 9B 10A", "OA 7L 8H 9B"]
    pile, rival = "KA", "AH AB"
    if variant != "hungarian":
        hands = ["JS AS 5H 6D 10C", "JS JH AS AH 7S", "JS AS KS 7S", "AS 7H 8D 9C QS"]
        pile, rival = "9S", "2H 3H"
    game = await make_game([hands[0], rival], pile, "", variant=variant, ephemeral=mode)
    anna = game.users[0]

    for hand in hands:
        for card in range(len(hand.split())):
            await game.arrange([hand, rival], pile)
            sizes = [size(game.panel(anna))]
            await game.tap(anna, cards_on(game.panel(anna))[card])
            sizes.append(size(game.panel(anna)))
            assert all(rows <= 4 and buttons <= 16 for rows, buttons in sizes), (hand, sizes)


async def test_the_likely_requests_are_offered_and_the_rest_are_behind_more(make_game):
    game = await make_game(["UB OB 9H KH 9L", "10A 7A"])
    anna = game.users[0]
    folded = [labels(row) for row in game.panel(anna).rows]
    assert folded[2:] == [
        ["Alsó→IX", "Alsó→Felső", "Felső→🍃", "Felső→❤️"],
        ["Draw", "Pass", "Makaó!", "🏳 Resign"],
    ]

    await game.tap(anna, "More", "Back")
    assert [labels(row) for row in game.panel(anna).rows] == folded
    assert "You played 🔔 Felső → 🌰" in (await game.tap(anna, "More", "Felső→🌰")).text
    assert "More" in labels(game.panel(anna).buttons)


async def test_a_toast_says_what_is_left_and_warns_at_two_cards_and_one(make_game):
    game = await make_game(["9B 10B KB 9H", "9A 10A KA"], stock="8L 7L OL")
    anna, bela = game.users
    toasts = []
    for card in ("🔔 IX", "🔔 X", "🔔 K"):
        toasts.append((await game.tap(anna, card)).text.split("\n")[1])
        await game.tap(bela, "Draw")

    assert toasts == [
        "You hold ❤️ IX, 🔔 X, 🔔 K",
        "Two cards left: ❤️ IX, 🔔 K. Tap Makaó! with your next play.",
        "⚠️ One card left: ❤️ IX. Tap Makaó! now.",
    ]


@pytest.mark.parametrize(("between_taps", "first_seat"), [(1, 0), (1, 3), (3, 1), (6, 0)])
async def test_four_hands_come_within_eight_seconds_of_a_quick_deal(
    make_stage, monkeypatch, between_taps, first_seat
):
    monkeypatch.setattr("core.game.first_seat", lambda seed, seats: first_seat)
    stage = await make_stage(paced=True, quirks=Quirks(ephemeral_counted=True, bursts_capped=True))
    users = stage.people(4)
    group = stage.group(users)
    await stage.advance(120)
    await stage.say(users[0], group, "/play")
    lobby = await stage.until(lambda: stage.find(users[0], group, "Join"))
    for user, label in [*((user, "Join") for user in users[1:]), (users[0], "Start")]:
        await stage.advance(between_taps)
        stage.telegram.press(user, lobby, label)
        await stage.idle()
    dealt_at = stage.clock.seconds()

    await stage.until(lambda: all(play.panel_of(stage, user, group) for user in users), step=0.25)

    assert stage.clock.seconds() - dealt_at <= 8
    await play.play_out(stage, users, group, until=lambda: stage.clock.seconds() > dealt_at + 70)
    assert stage.telegram.floods_caused == 0


async def test_a_hand_names_its_cards_as_the_board_does(make_game):
    game = await make_game(["QS JH 5D", "9D 7H"], "9S", "", variant="polish")
    anna = game.users[0]
    await game.stage.write(players.update, game.match.seats[0].person.id, language="pl")
    await game.stage.advance(1)
    (panel,) = [message for message in game.stage.seen(anna, game.group) if message.receiver]

    assert labels(cards_on(panel)) == ["♠️ Q", "♥️ J", "♦️ 5"]
    press = await game.stage.press(anna, panel, "♠️ Q")
    assert "You played" not in press.text
    assert "♠️\N{NO-BREAK SPACE}Q" in press.toast
    assert "♠️\N{NO-BREAK SPACE}Q" in game.board.html
