import asyncio
import re
import secrets
from dataclasses import dataclass

import pytest

from core import choices, player_view
from core.computer import medium
from core.moves import DRAW, PASS
from ladder import play as matches
from ladder.matches import queries
from tests.harness import play
from tests.harness.stage import has_button
from tgbot.delivery.buttons import encode
from tgbot.language import speak
from tgbot.language.cards import card_list
from tgbot.matches.search_pool import SearchPool
from tgbot.review import reviewer
from tgbot.review.actions import MOMENT, MOVES, ShowReview
from tgbot.table.buttons.review import OpenReview

NOT_YOURS = "A review is for those who played the game, once it is over."


@dataclass
class Table:
    stage: object
    anna: object
    bela: object
    group: object
    id: int

    @property
    def game(self):
        return play.game_of(self.stage, self.id)

    @property
    def ending(self):
        return self.stage.find(self.anna, self.group, "Record")

    async def play(self, until=None, *, anna_only_draws=False):
        while not (self.game.over or (until and until())):
            match = self.stage.read(queries.view, self.id)
            view = player_view(self.game, match.mover.number)
            move = medium.choose(view)
            if anna_only_draws and match.mover.person.name == "Anna":
                move = PASS if choices.can_pass(view) else DRAW
            turn = match.turn + bool(view.drawn)
            await self.stage.write(matches.move, self.id, match.mover.person.id, turn, move)

    def seat(self, user):
        seats = self.stage.read(queries.view, self.id).seats
        return next(seat for seat in seats if seat.person.telegram_id == user.id)

    async def resign(self, user):
        await self.stage.write(matches.leave, self.id, self.seat(user).person.id)

    def link(self):
        return self.stage.app.services.links.private_chat("review", self.id)

    async def review(self, user):
        return await self.stage.follow(user, self.link())


@pytest.fixture(autouse=True)
def _short_games(monkeypatch):
    """Judging is dear, so these deals are ones that end soon."""
    seeds = iter((17, 5, 43))
    monkeypatch.setattr(secrets, "token_hex", lambda _: f"{next(seeds):064x}")


async def dealt(stage, variant="hungarian"):
    anna, bela = stage.people(2, started=True)
    group = stage.group([anna, bela])
    await play.deal(stage, [anna, bela], group, variant)
    return Table(stage, anna, bela, group, play.match_of(stage, anna).id)


@pytest.fixture
async def thrown_away(stage):
    """Anna never played a card."""
    table = await dealt(stage)
    await table.play(anna_only_draws=True)
    return table


@pytest.fixture
def gate(monkeypatch):
    """Judging waits until it is set."""
    opened, judge = asyncio.Event(), SearchPool.judge

    async def judge_later(pool, turns):
        await opened.wait()
        return await judge(pool, turns)

    monkeypatch.setattr(SearchPool, "judge", judge_later)
    return opened


async def soon(condition):
    """While a review waits at the gate, the stage cannot settle."""
    async with asyncio.timeout(20):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return found


async def test_from_a_groups_ending_a_player_reads_their_review_in_private(thrown_away):
    stage, anna, game = thrown_away.stage, thrown_away.anna, thrown_away.game
    said_in_group = len(thrown_away.group.shown)

    press = await stage.press(anna, thrown_away.ending, "Review")
    review = await stage.follow(anna, press.url)

    left = card_list(
        game.rules.deck.sort(max(game.state.hands, key=len)), game.rules.deck, speak("en")
    )
    assert f"Cards left\nAnna: {left}" in review.content.text
    assert "Place 2 of 2" in review.text
    assert "lost to the cards" not in review.text
    assert re.search(r"🔁 On \d+ turns a card fitted and you played none", review.text)
    assert 1 <= len(review.rows[0]) <= 3
    overview, chart, moment = review.text, review.photo.data, review.rows[0][0].label

    await stage.press(anna, review, review.rows[0][0])
    assert review.text.startswith(f"❓ {moment}\n")
    assert re.search(
        r"Your move: (draw a card|take \d+ cards|pass)\n💡 Better: .+\n\n\w.+\.", review.text
    )
    better, own = map(int, re.search(r"winning: (\d+)% instead of (\d+)%", review.text).groups())
    assert better > own
    assert review.photo.data != chart

    await stage.restart()
    await stage.press(anna, review, "Overview")
    assert (review.text, review.photo.data) == (overview, chart)
    assert stage.seen(anna, anna.private) == [review]
    assert len(thrown_away.group.shown) == said_in_group


async def test_move_by_move_lists_every_move_once_and_marks_the_mistakes(thrown_away):
    stage, anna = thrown_away.stage, thrown_away.anna
    review = await thrown_away.review(anna)
    mistakes = int(re.search(r"(\d+) clear mistake", review.text)[1])

    await stage.press(anna, review, "Move by move")
    told = review.text
    while has_button(review, "Later"):
        await stage.press(anna, review, "Later")
        told += "\n" + review.text

    record = stage.read(queries.record, thrown_away.id, ["", ""])
    moves = len(re.findall(r'"[01] \w+', record))
    assert re.findall(r"^(\d+)\. ", told, re.MULTILINE) == [str(n + 1) for n in range(moves)]
    assert told.count("❓ Better") == mistakes
    assert re.search(r"Anna drew (🍃|❤️|🌰|🔔)", told)


async def test_history_has_a_review_for_each_game(thrown_away):
    stage, bela = thrown_away.stage, thrown_away.bela
    history = await stage.say(bela, bela.private, "/history")

    await stage.press(bela, history, f"Review #{thrown_away.id}")

    assert "🏆 You won." in stage.last(bela, bela.private).text
    assert "Your games" in history.text


async def test_nobody_gets_a_review_early_and_no_stranger_gets_one_at_all(stage):
    table = await dealt(stage)
    anna, (cili,) = table.anna, stage.people(1, started=True)
    stage.telegram.join(cili, table.group)
    early = await table.review(anna)
    assert early.text == NOT_YOURS
    for action in (OpenReview(table.id), ShowReview(table.id, 0, MOVES), OpenReview(999)):
        press = await stage.answered(stage.telegram.send_data(anna, early, encode(action)))
        assert press.text == NOT_YOURS

    await table.resign(anna)

    press = await stage.press(cili, table.ending, "Review")
    assert (press.text, bool(press.url)) == (NOT_YOURS, False)
    assert (await table.review(cili)).text == NOT_YOURS
    assert (await stage.say(anna, anna.private, "/start review-" + "9" * 30)).text == NOT_YOURS
    review = await table.review(anna)
    assert "You left this game." in review.text
    for odd in (ShowReview(table.id, 7, MOMENT, 5), ShowReview(table.id, -9, "?", -1)):
        await stage.answered(stage.telegram.send_data(anna, review, encode(odd)))
        assert "You left this game." in review.text


async def test_progress_shows_at_once_and_a_restart_finishes_the_review(
    thrown_away, gate, monkeypatch
):
    stage, anna, bela = thrown_away.stage, thrown_away.anna, thrown_away.bela
    monkeypatch.setattr(reviewer, "MOST_AT_ONCE", 1)
    stage.telegram.follow(anna, thrown_away.link())
    review = await soon(lambda: stage.last(anna, anna.private))
    assert re.search(r"Going through your moves…\n▱{10} 0/\d+", review.text)

    stage.telegram.follow(anna, thrown_away.link())  # a double tap adds no message
    another = stage.telegram.send_data(anna, review, encode(OpenReview(thrown_away.id + 1)))
    assert "One review at a time" in await soon(lambda: another.text)
    stage.telegram.follow(bela, thrown_away.link())
    assert "reviewing many games" in (await soon(lambda: stage.last(bela, bela.private))).text

    await stage.kill()
    gate.set()
    await stage.start()

    assert "clear mistake" in review.text
    assert stage.seen(anna, anna.private) == [review]


async def test_a_review_that_fails_says_so_and_can_be_tried_again(thrown_away, monkeypatch):
    stage, anna = thrown_away.stage, thrown_away.anna
    with monkeypatch.context() as patch:
        patch.setattr(SearchPool, "judge", lambda *_: 1 / 0)
        review = await thrown_away.review(anna)
    assert "I could not finish" in review.text
    assert "ZeroDivisionError" in stage.errors.lines.pop()

    await stage.press(anna, review, "Try again")

    assert "clear mistake" in review.text


async def test_turns_that_the_clock_took_are_not_held_against_a_player(stage):
    table = await dealt(stage)
    await stage.until(lambda: table.ending, seconds=900, step=30)

    review = await table.review(table.anna)

    assert "You had no decision to make.\n⏱ Turns that ran out of time" in review.text
    await stage.press(table.anna, review, "Move by move")
    assert re.search(r"Anna drew .* ⏱", review.text)


async def test_someone_who_was_removed_for_timeouts_is_not_said_to_have_left(stage):
    table = await dealt(stage)
    for _ in range(3):
        await table.play(until=lambda: table.game.turn == table.seat(table.anna).number)
        await stage.until(lambda: table.game.turn != table.seat(table.anna).number, step=5)

    review = await table.review(table.anna)

    assert "You ran out of time too often" in review.text
    await stage.press(table.anna, review, "Move by move")
    assert "Anna: timed out" in review.text


async def test_a_double_tap_brings_a_finished_review_once(thrown_away):
    stage, anna = thrown_away.stage, thrown_away.anna
    for reviews in (1, 2):
        await thrown_away.review(anna)
        await thrown_away.review(anna)
        assert len(stage.seen(anna, anna.private)) == reviews
        await stage.advance(60)


async def test_turning_pages_replays_nothing_and_names_nobody_who_is_forgotten(
    thrown_away, monkeypatch
):
    stage, anna, bela = thrown_away.stage, thrown_away.anna, thrown_away.bela
    review = await thrown_away.review(anna)
    monkeypatch.delattr(reviewer, "deals_of")
    await stage.press(anna, review, "Move by move")
    assert "Béla" in review.text

    await stage.press(bela, await stage.say(bela, bela.private, "/forget"), "Forget me")
    await stage.press(anna, review, "Overview")
    await stage.press(anna, review, "Move by move")

    assert "1. " in review.text
    assert "Béla" not in review.text


async def test_a_series_is_reviewed_hand_by_hand(stage, monkeypatch):
    monkeypatch.setattr(secrets, "token_hex", lambda _: f"{1:064x}")
    table = await dealt(stage, "telaviv")
    await table.play(until=lambda: table.game.state.hand_number == 2)
    await table.resign(table.anna)
    has_won = table.game.scores[0][table.seat(table.anna).number] == 0

    review = await table.review(table.anna)
    assert "Hand 2" in review.text
    await stage.press(table.anna, review, "Earlier hand")

    assert "Hand 1" in review.text
    assert ("You won this hand." if has_won else "Place 2 of 2") in review.text
    assert [button.label for button in review.rows[-1]] == ["Later hand ▶"]


async def test_a_best_of_three_is_reviewed_game_by_game_but_only_once_it_is_over(stage):
    anna, bela = stage.people(2, started=True)
    group = stage.group([anna, bela])
    offer = await stage.say(anna, group, "/challenge Béla bo3", mention=[bela])
    await stage.press(bela, offer, "Accept")
    table = Table(stage, anna, bela, group, play.match_of(stage, anna).id)
    await table.play(until=lambda: play.match_of(stage, anna).game_number == 2)
    assert (await table.review(anna)).text == NOT_YOURS
    await table.resign(bela)

    review = await table.review(bela)
    assert "Game 2\n\nYou left this game." in review.text
    await stage.press(bela, review, "Earlier game")

    assert "Game 1" in review.text
    assert re.search(r"\d+ decision", review.text)


async def test_a_review_is_in_its_readers_language(thrown_away):
    stage, anna = thrown_away.stage, thrown_away.anna
    for code, title, advice in (
        ("hu", "Elemzés", "Jobb:"),
        ("pl", "Analiza", "Lepiej:"),
        ("ro", "Analiză", "Mai bine:"),
    ):
        anna.language_code = code
        await stage.advance(10)

        review = await thrown_away.review(anna)
        assert title in review.text
        await stage.press(anna, review, review.rows[0][0])

        assert advice in review.text
        assert not re.search(r"\b(It|your|chances)\b", review.text)
