"""Stepping through a finished match, and who may."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.review import hands
from tests import databases
from tests.harness import play
from tests.harness.company import tap
from tests.harness.table_socket import text_of
from tests.tgbot.offers.test_duels import challenge
from tests.tgbot.review.test_reviews import dealt
from tgbot.matches.search_pool import SearchPool, Worker
from tgbot.review import reviewer
from tgbot.routing.table_links import Target


@pytest.fixture
def stage(live_stage, monkeypatch):
    monkeypatch.setattr(Worker, "start", lambda _: ThreadPoolExecutor(1))
    return live_stage


def link(stage, match_id):
    return stage.app.services.table_links.parameter(match_id, Target.REPLAY)


async def short_game(stage, open_socket):
    """Anna and Béla make two moves each in their group, and Béla resigns."""
    users = stage.people(3)
    group = stage.group(users)
    await play.deal(stage, users[:2], group)
    match_id = play.match_of(stage, users[0]).id
    for _ in range(4):
        await play.tap_once(stage, users[:2], group)
    page = await open_socket(users[1], match_id)
    await page.ask("resign")
    await stage.settle()
    return match_id, users, group, page


async def test_each_step_has_every_hand_and_replays_nothing(stage, open_socket, monkeypatch):
    match_id, _, _, page = await short_game(stage, open_socket)
    await page.tap("Replay")
    monkeypatch.delattr(hands, "steps")
    view = await page.heartbeat()
    assert [len(seat["open"]) for seat in view["table"]["seats"]] == [5, 5]
    assert not any("out" in seat for seat in view["table"]["seats"])
    assert view["own"]["hand"] == view["table"]["seats"][1]["open"]

    moves, end = view["replay"]["moves"], play.game_of(stage, match_id).state
    await page.ask("step", deal=9, step=moves - 1)
    assert page.view["status"] == f"Move {moves - 1} of {moves}"
    assert sorted(page.view["table"]["seats"][0]["open"]) == sorted(c.code for c in end.hands[0])
    await page.ask("step", deal=0, step=999)
    assert page.view["table"]["game"]["story"] == "Béla left the game"
    assert "no longer works" in (await page.ask("step", deal="x"))["text"]


async def test_it_is_for_those_who_could_get_the_record(stage, open_socket):
    match_id, (anna, _, cili), group, _ = await short_game(stage, open_socket)
    [outsider] = stage.people(1)
    member = await open_socket(cili, start=link(stage, match_id))
    assert member.view["table"]["seats"][0]["open"]
    assert "review" not in member.view["replay"]
    stranger = await open_socket(outsider)
    assert "for the members" in (await stranger.ask("replay", match=match_id))["text"]

    await stage.say(anna, anna.private, "/play")
    practice = play.match_of(stage, anna).id
    annas = await open_socket(anna, practice)
    assert "finished game" in (await annas.ask("replay"))["text"]
    await annas.ask("resign")
    watcher = await open_socket(outsider, practice)
    assert await watcher.labels() == []
    assert "finished game" in (await watcher.ask("go", start=link(stage, practice)))["text"]
    stage.telegram.leave(anna, group)
    await stage.settle()
    annas = await open_socket(anna)
    for each in (practice, match_id):
        assert "text" not in await annas.ask("go", start=link(stage, each))


async def test_the_replay_does_not_wait_for_the_review(stage, open_socket, monkeypatch):
    _, _, _, page = await short_game(stage, open_socket)
    may_search, judge = asyncio.Event(), SearchPool.judge

    async def held(pool, turns):
        await may_search.wait()
        return await judge(pool, turns)

    monkeypatch.setattr(SearchPool, "judge", held)
    await page.ask("replay")
    await page.client.send({"type": "step", "deal": 0, "step": 1})
    await page.client.receive("done")
    assert "Going through" in text_of(page.view["replay"]["review"]["text"])
    may_search.set()
    await stage.idle()
    replay = (await page.heartbeat())["replay"]
    assert (replay["step"], replay["review"]["curve"][-1][1]) == (1, 0)


async def test_a_moment_shows_the_better_card_in_the_position_before_it(stage, open_socket):
    table = await dealt(stage)
    await table.play(anna_only_draws=True)
    page = await open_socket(table.anna, start=link(stage, table.id))
    step, name = (await page.heartbeat())["replay"]["review"]["moments"][0]
    await page.ask("step", deal=0, step=step)
    review, view = page.view["replay"]["review"], page.view
    assert (name, view["table"]["game"]["mover"]) == (f"Move {step + 1}", view["seat"])
    assert "Better:" in text_of(review["text"])
    assert set() < set(review["better"]) <= set(view["own"]["hand"])


async def test_a_review_that_finds_no_room_is_tried_again(stage, open_socket, monkeypatch):
    _, _, _, page = await short_game(stage, open_socket)
    monkeypatch.setattr(reviewer, "MOST_AT_ONCE", 0)
    await page.tap("Replay")
    assert "many games" in text_of(page.view["replay"]["review"]["text"])
    monkeypatch.setattr(reviewer, "MOST_AT_ONCE", 1)
    await page.heartbeat()
    await stage.idle()
    assert (await page.heartbeat())["replay"]["review"]["curve"]


async def test_the_chats_review_leads_to_it_and_is_not_made_twice(stage, open_socket, monkeypatch):
    _, (anna, _, _), group, _ = await short_game(stage, open_socket)
    await tap(stage, anna, group, "Review")
    address = stage.last(anna, anna.private).button("Replay").web_app
    if not databases.IS_CLUSTER:  # where the page may be at another worker
        monkeypatch.delattr(SearchPool, "judge")
    page = await open_socket(anna, start=address.split("=")[1])
    assert (await page.heartbeat())["replay"]["review"]["curve"]


async def test_a_best_of_three_has_each_of_its_games(stage, open_socket):
    anna, bela = users = stage.people(2)
    await challenge(stage, anna, bela, group := stage.group(users), "3")
    await tap(stage, bela, group, "Accept")
    for user in users:
        await play.open_hand(stage, user, group)
    await play.play_out(
        stage, users, group, until=lambda: play.match_of(stage, anna).game_number > 1
    )
    page = await open_socket(anna, play.match_of(stage, anna).id)
    await page.ask("resign")
    await page.ask("replay")
    assert page.view["replay"]["deals"] == ["Game 1", "Game 2"]
    await page.ask("step", deal=0, step=999)
    assert sorted(bool(seat["open"]) for seat in page.view["table"]["seats"]) == [False, True]
    await page.ask("step", deal=1, step=0)
    assert [len(seat["open"]) for seat in page.view["table"]["seats"]] == [5, 5]
    await page.ask("go", start="home")


async def test_a_series_has_each_of_its_hands(stage, open_socket):
    anna, _ = users = stage.people(2)
    await play.deal(stage, users, group := stage.group(users), "telaviv")
    await play.play_out(stage, users, group, until=lambda: play.match_of(stage, anna).game.scores)
    page = await open_socket(anna, play.match_of(stage, anna).id)
    await page.ask("resign")
    await page.ask("replay")
    assert page.view["replay"]["deals"] == ["Hand 1", "Hand 2"]
    await page.ask("step", deal=1, step=0)
    assert all("point" in seat["note"] for seat in page.view["table"]["seats"])
    await page.ask("go", start="home")
