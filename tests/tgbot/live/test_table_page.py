"""The live table in Chromium, at the size of a phone."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from core.variants import VARIANTS
from tests.harness import live, play
from tests.harness.table_page import play_out

pytestmark = live.needs_chromium

# Under ten taps each, with a dialog, a draw and an attack among them.
SHORT_DEALS = {
    "hungarian": (("OH 7H 9L", "UA 9A 7A"), "UB", "OB 7B KL 8B OL 9B"),
    "standard": (("8D 7D 6S", "AH 2C AC"), "KD", "8C 3D 4S JH 5D 2S"),
    "romanian": (("QD AH 4H", "QH 5S 3H"), "7H", "7C AC 2S AS 8S 10S"),
    "romanian2": (("10S 6S 3S", "AC 9H QD"), "7S", "9D 10D 5H AS AH 2S"),
    "telaviv": (("7C QH JC", "AS 8S 2S"), "AH", "10H QD AC 2D 5C KD"),
    "polish": (("8H 2S 9C", "KH 10H 8S"), "5H", "QS AD AS 6S KS QD"),
    "plawno": (("5D 10H KH", "4D 7D 6D"), "JH", "4C QS 3D 5S 9D KC"),
}


class Line:
    """The way between a page and the bot, which can lose messages in either direction."""

    def __init__(self):
        self.moves = []
        self.loses_moves = self.loses_answers = False
        self.move_sent, self.answer_lost = asyncio.Event(), asyncio.Event()

    async def attach(self, page):
        await page.route_web_socket("**/socket", self._connect)

    async def cut(self):
        self.loses_moves = self.loses_answers = False
        await self._page.close()

    def _connect(self, page):
        self._page, bot = page, page.connect_to_server()

        def from_page(text):
            if is_move := "turn" in json.loads(text):
                self.moves.append(text)
                self.move_sent.set()
            if not (is_move and self.loses_moves):
                bot.send(text)

        def from_bot(text):
            if not self.loses_answers:
                page.send(text)
            elif json.loads(text)["type"] == "done":
                self.answer_lost.set()

        page.on_message(from_page)
        bot.on_message(from_bot)


async def test_a_whole_game_of_each_variant_is_played_by_taps(deal, open_table):
    tables = []
    for name in VARIANTS:
        one_hand = {"series_to": 0} if name == "telaviv" else None
        game = await deal(*SHORT_DEALS[name], variant=name, options=one_hand)
        for table, user in zip(tables, game.users, strict=False):
            await table.visit(game.stage, user, game.id)
        tables = tables or [await open_table(user, game.id) for user in game.users]
        assert await play_out(game.stage, tables) >= 5
        winner = next(seat.person.name for seat in game.match.seats if seat.place == 1)
        for table in tables:
            await table.says(f"{winner} wins!")
            await expect(table.button("Rematch")).to_be_visible()


async def test_a_page_and_buttons_play_at_one_table(deal, open_table):
    game = await deal(*SHORT_DEALS["hungarian"])
    anna, bela = game.users
    table = await open_table(anna, game.id, reduced_motion="no-preference")
    await play_out(game.stage, [table], [bela], game.group)
    await table.says("wins!")
    assert all(seat.moves >= 1 for seat in game.match.seats)
    assert await game.stage.until(lambda: game.stage.find(bela, game.group, "Rematch"))


async def test_a_player_changes_over_in_mid_turn_both_ways(deal, open_table):
    game = await deal(("OB OL 9L", "9H 10B 7H"))
    anna, stage = game.users[0], game.stage
    await stage.press(anna, game.panel(anna), "▸ 🔔 Felső")
    table = await open_table(anna, game.id)
    await expect(table.card("Bells Felső")).to_have_attribute("aria-pressed", "true")
    await table.tap(table.dialog.get_by_role("button", name="Hearts"))
    assert game.state.pending.suit == "H"

    await play.arrange(stage, anna, ["OB OL 9L", "9H 10B 7H"], "8B", "8L 9A")
    await expect(table.fitting).to_have_count(1)
    await table.tap(table.card("Bells Felső"))
    await table.page.close()
    await stage.advance(13)
    await stage.press(anna, stage.find(anna, game.group, "→ 🍃"), "→ 🍃")
    assert game.state.pending.suit == "L"


@pytest.mark.parametrize("lost", ["moves", "answers"])
@pytest.mark.parametrize("trouble", ["a dropped socket", "a restart"])
async def test_a_move_is_made_once(deal, open_table, lost, trouble):
    game = await deal(("KB AL 9L", "9H 10B 7H"), "8B", "10L 10H 9A KA")
    line, stage, bela = Line(), game.stage, game.users[1]
    table = await open_table(game.users[0], game.id, prepare=line.attach)
    await expect(table.status).to_have_text("Your turn")
    setattr(line, f"loses_{lost}", True)
    await table.button("Draw").click()
    await line.move_sent.wait()
    if lost == "answers":
        await asyncio.wait_for(line.answer_lost.wait(), 20)
        await stage.settle()
        await stage.press(bela, game.panel(bela), "Draw")
        assert game.state.turn == 0  # so a second draw would be legal
    if trouble == "a restart":
        await stage.kill()
        line.loses_moves = line.loses_answers = False
        await table.says("No connection")
        await stage.start()
    else:
        await line.cut()

    await table.page.locator("[aria-busy]").wait_for(state="detached")
    await expect(table.hand).to_have_count(4)
    assert len(line.moves) == 2
    assert len(game.state.hands[0]) == 4
    await expect(table.page.get_by_role("alert")).to_have_count(0)


async def test_a_hidden_page_hands_the_turn_back_to_the_chat(deal, open_table):
    game = await deal(("9B 10B KL", "9H 10H 7H"))
    (anna, bela), stage = game.users, game.stage
    table = await open_table(bela, game.id)
    await table.tap(table.button("Rules"))
    await table.button("Back").click()
    await stage.press(anna, game.panel(anna), "🔔 IX")
    await expect(table.status).to_have_text("Your turn")
    await stage.advance(3)
    assert not play.is_on_turn(game.panel(bela))

    await live.tell_page(table.page, "visibility_changed", is_visible=False)
    await table.tap(table.button("Rules"))  # whose answer follows the bot's hearing of that
    await stage.advance(3)
    assert play.is_on_turn(game.panel(bela))


async def test_a_set_with_a_joker_is_played_by_keyboard_and_resigning_asks(deal, open_table):
    game = await deal(("5H 5D XR 9C 9D", "7C 8D 6S"), "5S", "6C 6D", variant="plawno")
    table = await open_table(game.users[0], game.id)
    await table.card("♥️ 5").focus()
    for key in ("Enter", "ArrowRight", "Enter"):
        await table.page.keyboard.press(key)
    await table.says("Picked ♥️ 5, ♦️ 5")
    await table.tap(table.card("🃏"))
    await table.tap(table.dialog.get_by_role("button", name="♣️ 5"))
    if await table.button("Play").count():
        await table.tap(table.button("Play"))
    assert [card.code for card in game.state.pile[1:]] == ["5H", "5D", "XR=5C"]

    await table.tap(table.button("Resign"))
    await expect(table.dialog).to_contain_text("Resign?")
    await table.tap(table.page.get_by_role("button", name="Resign"))
    await table.says("Béla wins!")


async def test_every_one_of_sixty_cards_can_be_tapped_on_the_smallest_phone(deal, open_table):
    pack = [rank + suit for suit in "SHDC" for rank in "2 3 5 6 7 8 9 10 Q K".split()]  # noqa: SIM905
    hands = " ".join(pack + pack[:20]), "AS AH"
    game = await deal(hands, "4C", "JS", variant="polish", options={"packs": 2})
    table = await open_table(game.users[0], game.id, viewport={"width": 320, "height": 568})
    await expect(table.hand).to_have_count(60)
    covered = await table.hand.evaluate_all(
        """cards => cards.filter(card => {
            card.scrollIntoView({block: "center"});
            const {x, y, width, height} = card.getBoundingClientRect();
            const found = document.elementFromPoint(x + width / 2, y + height / 2);
            return width < 30 || !card.contains(found);
        }).map(card => card.ariaLabel)"""
    )
    assert covered == []
    await expect(table.button("Draw")).to_be_in_viewport(ratio=1)


async def test_reactions_can_be_hidden_and_a_name_stays_text(deal, open_table):
    game = await deal(*SHORT_DEALS["hungarian"])
    game.users[0].first_name = "<img src=x>"
    anna, bela = [await open_table(user, game.id) for user in game.users]
    await bela.says("Waiting for <img src=x>")

    async def react(table, name):
        await table.button("Reactions").click()
        await table.tap(table.button(name))

    await react(anna, "Wow")
    await expect(bela.page.locator(".bubble")).to_have_text("😮")
    await anna.button("Reactions").click()
    await anna.button("Hide reactions").click()
    await anna.page.keyboard.press("Escape")
    await react(bela, "Ha ha")
    await game.stage.settle()
    await anna.tap(anna.button("Rules"))
    assert "😂" not in await anna.page.locator(".bubble").all_inner_texts()


async def test_a_first_visit_with_the_whole_pack_is_under_400_kb(deal, open_table):
    game = await deal(*SHORT_DEALS["plawno"], variant="plawno")
    table = await open_table(game.users[0], game.id)
    loaded = "performance.getEntries().filter(entry => entry.transferSize)"
    async with asyncio.timeout(60):
        while not await table.page.evaluate(f"{loaded}.some(e => e.name.endsWith('XB.webp'))"):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    size = await table.page.evaluate(f"{loaded}.reduce((sum, e) => sum + e.transferSize, 0)")
    telegrams_script = 30_000
    assert size + telegrams_script < 400_000


async def test_a_double_tap_does_not_reach_what_the_first_tap_has_brought(deal, open_table):
    game = await deal(("9H KL", "9A 10B"), stock="9B 8L 9L", options={"play_after_draw": True})
    table = await open_table(game.users[0], game.id)
    mouse = table.page.mouse

    async def tap_twice(name, brings):
        await table.button(name).hover()
        for count in (1, 2):
            await mouse.down(click_count=count)
            await mouse.up(click_count=count)
            await table.page.locator("[aria-busy]").wait_for(state="detached")
            assert await brings.is_visible()

    await tap_twice("Draw", table.button("Pass"))
    await tap_twice("Rules", table.dialog)


async def test_an_adjourned_game_can_be_read_whole_on_a_short_screen(deal, open_table):
    game = await deal()
    await game.stage.restart(down_for=3600)
    table = await open_table(game.users[0], game.id, viewport={"width": 320, "height": 480})
    await expect(table.button("I’m back")).to_be_in_viewport(ratio=1)
    await expect(table.page.get_by_text("No clock runs")).to_be_in_viewport(ratio=1)


async def test_one_tap_plays_a_card_and_asks_for_a_suit(deal, open_table):
    game = await deal()
    table = await open_table(game.users[0], game.id)

    await table.tap(table.button("🔔 Felső → ❤️"))

    assert game.hand(game.users[0]) == "9B KL 7B"
    assert game.state.turn == 1
    await table.says("Asked for ❤️")
    await expect(table.button("🔔 Felső → ❤️")).to_have_count(0)


async def test_one_tap_asks_for_a_rank_that_the_player_holds(deal, open_table):
    game = await deal(("UB 9L 9A KL OL AL", "9H 10B KH 7H"), stock="8L 10L")
    table = await open_table(game.users[0], game.id)
    await expect(table.page.get_by_role("button", name="Alsó →")).to_have_count(4)
    await expect(table.button("🔔 Alsó → VII")).to_have_count(0)

    await table.tap(table.button("🔔 Alsó → IX"))

    assert game.hand(game.users[0]) == "9L 9A KL OL AL"
    await table.says("Asked for IX")


async def test_a_staller_is_warned_and_everyone_sees_the_short_clock(deal, open_table):
    hands = ["9B OB KL OL", "9H 10B KH 7H"]
    game = await deal(hands, stock="9L 10L")
    anna, bela = [await open_table(user, game.id) for user in game.users]

    for turns, told in ((3, "More slow turns cut your clock to 15 s."), (2, "is cut to 15 s")):
        for _ in range(turns):
            await game.stage.advance(55)
            await anna.tap(anna.button("Draw"))
            await play.arrange(game.stage, anna.user, hands, "8B", "9L 10L")
            await expect(anna.status).to_have_text("Your turn")
        await anna.says(told)

    await bela.says("⏱ short clock")
    await anna.page.set_viewport_size({"width": 320, "height": 568})
