"""The chat rests for whoever is at the live table, and takes over when they go."""

from random import Random

from core import choices
from core.moves import DRAW
from ladder.matches.models import Pace
from tests.harness import play
from tgbot.matches.attention import Attention
from tgbot.matches.submissions import ForTurn, Make


class Page:
    """In a cluster it is at a worker that does not have the group."""

    @classmethod
    async def open(cls, game, user):
        app = min(game.stage.apps, key=lambda app: app.services.share.has(game.group.id))
        page = cls(await app.matches.follow(game.id), game.match.seats[game.users.index(user)])
        await game.stage.settle()
        return page

    def __init__(self, running, seat):
        self.running, self.player_id = running, seat.person.id
        self.attention = Attention(running, self.player_id)
        self.attention.renew()
        running.subscribe(self.player_id, self._show)

    def _show(self, view):
        self.view = view
        self.attention.was_shown(view.match.prompt)

    async def make(self, move):
        await self.running.submit(self.player_id, Make(ForTurn(self.view.turn), move))


async def attend_for(stage, pages, seconds):
    for _ in range(seconds // 5):
        for page in pages:
            page.attention.renew()
        await stage.advance(5)


def last_panel(game, user):
    return [message for message in game.stage.seen(user, game.group) if message.receiver][-1]


async def test_while_all_attend_the_chat_says_where_the_game_is_and_makes_no_call(game):
    pages, rng = [await Page.open(game, user) for user in game.users], Random(0)
    assert "played at the live table" in game.board.text
    assert "You are at the live table" in last_panel(game, game.users[0]).text
    calls = len(game.stage.telegram.calls)

    for _ in range(4):
        page = next(each for each in pages if each.view.holding.view.on_turn)
        await page.make(choices.random_move(page.view.holding.view, rng))
        await attend_for(game.stage, pages, 10)

    assert {call.method for call in game.stage.telegram.calls[calls:]} <= {"getMe", "getUpdates"}


async def test_a_page_that_is_hidden_hands_the_turn_back_and_gains_no_time(game):
    anna = game.users[0]
    page, board = await Page.open(game, anna), game.board
    await attend_for(game.stage, [page], 30)
    assert game.board is board

    page.attention.end()
    await game.stage.advance(3)

    assert board.deleted
    assert f"tg://user?id={anna.id}" in game.board.html
    assert 25 < game.seconds_left < 28
    assert (await game.tap(anna, "▸ 🔔 IX")).text.startswith("You played")


async def test_a_heartbeat_that_stops_is_noticed_and_the_next_turn_makes_a_sound(game):
    anna, bela, _ = game.users
    await Page.open(game, bela)
    await game.stage.advance(33 if len(game.stage.apps) > 1 else 13)
    board = game.board

    await game.tap(anna, "▸ 🔔 IX")

    assert board.deleted
    assert play.is_on_turn(game.panel(bela))


async def test_whoever_taps_in_the_chat_gets_both_front_ends(game):
    anna, bela, _ = game.users
    page = await Page.open(game, anna)

    await game.stage.press(anna, last_panel(game, anna), "Show my cards here")
    assert play.is_on_turn(game.panel(anna))
    await page.make(DRAW)
    await game.stage.settle()

    assert play.is_on_turn(game.panel(bela))
    assert not play.is_on_turn(game.panel(anna))


async def test_a_turn_that_was_sent_down_a_dead_connection_costs_no_time(game):
    anna, bela, _ = game.users
    await Page.open(game, bela)
    await game.tap(anna, "▸ 🔔 IX")

    await game.stage.until(lambda: "live table" not in last_panel(game, bela).text)

    assert play.is_on_turn(game.panel(bela))
    assert game.seconds_left > 58


async def test_a_page_that_keeps_silent_on_purpose_cannot_hold_the_turn_for_ever(game):
    anna, bela, _ = game.users
    page = await Page.open(game, bela)

    def come_back_unheard(view):
        if view.match.mover.number == 1 and not view.match.clock.is_running:
            page.attention.renew(is_heard=False)

    page.running.subscribe(page.player_id, come_back_unheard)
    await game.tap(anna, "▸ 🔔 IX")
    await game.stage.until(lambda: game.match.seats[1].timeouts, seconds=230)

    assert game.match.seats[1].pace is Pace.WARNED


async def test_a_turn_that_the_page_has_received_keeps_its_clock_when_it_falls_silent(game):
    anna, bela, _ = game.users
    page = await Page.open(game, bela)
    await game.tap(anna, "▸ 🔔 IX")
    page.attention.renew()

    await game.stage.advance(13)

    assert game.seconds_left < 48


async def test_a_player_who_misses_turns_at_a_visible_page_is_called_in_the_chat(game):
    anna, bela, cili = game.users
    page = await Page.open(game, anna)
    await attend_for(game.stage, [page], 65)
    for other in (bela, cili):
        await game.tap(other, "Draw")
        if play.is_on_turn(game.panel(other)):
            await game.tap(other, "Pass")
    board = game.board

    await attend_for(game.stage, [page], 20)

    assert board.deleted
    assert f"tg://user?id={anna.id}" in game.board.html
    assert play.is_on_turn(game.panel(anna))


async def test_coming_and_going_soon_costs_the_group_no_more_edits(game):
    page, calls = await Page.open(game, game.users[2]), game.stage.telegram.calls
    before = len(calls)
    for _ in range(10):
        page.attention.end()
        await game.stage.advance(3)
        page.attention.renew()
        await game.stage.settle()

    assert sum(call.method == "editEphemeralMessageText" for call in calls[before:]) == 5


async def test_after_a_restart_a_pages_clock_waits_until_some_front_end_shows_the_turn(game):
    anna, bela, _ = game.users
    page = await Page.open(game, bela)
    await game.tap(anna, "▸ 🔔 IX")
    await attend_for(game.stage, [page], 20)
    game.stage.telegram.faults.flood(game.group, 100)

    await game.stage.restart(down_for=2)
    await game.stage.advance(120)

    assert [seat.timeouts for seat in game.match.seats] == [0, 0, 0]
    assert play.is_on_turn(game.panel(bela))
