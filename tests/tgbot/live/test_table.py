"""What a page is sent and may ask, on its socket."""

import re
from random import Random

import aiohttp
import pytest

from core import choices, history, player_view
from core.cards import FRENCH, HUNGARIAN
from tests import databases
from tests.harness import play
from tests.harness.table_socket import text_of
from tgbot.language import speak
from tgbot.live import limits, public_table
from tgbot.live.art import art_folder
from tgbot.live.motion import events_since
from tgbot.live.parts import rich


async def test_one_pick_plays_a_card_and_each_page_gets_one_view_of_it(deal, open_socket):
    game = await deal()
    anna, bela, cili = [await open_socket(user, game.id) for user in game.users]
    assert (anna.view["status"], bela.view["status"]) == ("Your turn", "Waiting for Anna")
    assert anna.view["own"]["fitting"] == ["9B", "OB", "7B"]
    assert "fitting" not in bela.view["own"]

    assert await anna.ask("pick", card="9B", nth=1) == {"type": "done", "n": 1}

    await game.stage.settle()
    for table in (bela, cili):
        before = table.view["n"]
        view = await table.heartbeat()
        assert view["table"]["game"]["pile"] == ["8B", "9B"]
        assert view["table"]["game"]["clock"]["since"]
        if table is cili and databases.IS_CLUSTER:  # her worker hears of the clock's start apart
            continue
        assert view["n"] == before + 1
        assert view["table"]["game"]["events"] == [
            {"kind": "play", "seat": 0, "count": 1, "call": False}
        ]


@pytest.mark.skipif(databases.IS_CLUSTER, reason="each worker builds it for its own pages")
async def test_the_public_part_is_built_once_for_a_change(deal, open_socket, monkeypatch):
    game = await deal()
    anna, *_ = [await open_socket(user, game.id) for user in game.users]
    built, build = [], public_table.public_table
    monkeypatch.setattr(public_table, "public_table", lambda *a: built.append(a) or build(*a))
    await anna.ask("pick", card="9B", nth=1)
    assert len(built) == 1


async def test_a_card_that_does_not_fit_says_why_in_the_players_language(deal, open_socket):
    game = await deal()
    game.users[0].language_code = "hu"
    anna = await open_socket(game.users[0], game.id)
    answer = await anna.ask("pick", card="KL", nth=1)
    assert answer["text"] == speak("hu").say("You need {cards}.", cards="🔔 vagy VIII")
    assert anna.received("words")[0]["labels"]["hand"] == speak("hu").say("Your hand")


async def test_a_repeated_late_four_is_not_played_twice(deal, open_socket):
    hands = ("4S 9C 9D", "7C 8D 6S", "4H 4H 8C 10C")
    game = await deal(hands, "5S", "6C 6D 6H", variant="plawno", options={"packs": 2})
    anna, bela, cili = [await open_socket(user, game.id) for user in game.users]
    await anna.ask("move", move="play 4S")
    for table in (bela, cili):
        await table.ask("move", move="pass")
    own = (await cili.heartbeat())["own"]
    assert own["fitting"] == ["4H"]
    await cili.ask("move", move="play 4H")
    for table in (anna, bela):
        await table.ask("move", move="pass")

    assert (await cili.ask("pick", card="4H", nth=1, turn=own["turn"]))["outdated"]
    assert len(game.state.hands[2]) == 3
    assert "picked" not in cili.view["own"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("dance", {}),
        ("pick", {"card": 7, "nth": 1}),
        ("pick", {"card": "ZZ", "nth": 1}),
        ("pick", {"card": "9B", "nth": 1, "match": 99}),
        ("move", {"move": "resign"}),
        ("move", {"move": "play KH"}),
        ("move", {"move": "fly"}),
        ("hint", {}),
        ("react", {"reaction": 5}),
        ("press", {"data": "1|zz"}),
    ],
)
async def test_a_bad_request_is_told_so_and_changes_nothing(deal, open_socket, kind, fields):
    game = await deal()
    anna, before = await open_socket(game.users[0], game.id), game.state.hands
    assert (await anna.ask(kind, **fields))["text"]
    assert game.state.hands == before
    assert (await anna.heartbeat())["status"] == "Your turn"


async def test_a_watcher_has_no_hand_no_move_and_no_reaction(deal, open_socket):
    game = await deal()
    [dani] = game.stage.people(1)
    game.stage.telegram.join(dani, game.group)
    watcher = await open_socket(dani, game.id)
    assert not {"own", "seat"} & set(watcher.view)
    for kind, fields in ("move", {"move": "draw", "turn": 1}), ("react", {"reaction": 0}):
        assert (await watcher.ask(kind, **fields))["text"] == "You have no seat at this table."


async def test_reactions_reach_the_table_at_every_worker_and_are_limited(deal, open_socket):
    game = await deal()
    anna, *others = [await open_socket(user, game.id) for user in game.users * 2]
    await anna.ask("react", reaction=0)
    await game.stage.settle()
    assert "Too quick" in (await others[2].ask("react", reaction=1))["text"]
    await game.stage.advance(3)
    await anna.ask("react", reaction=4)
    await game.stage.settle()
    for table in others:
        await table.heartbeat()
        assert [(r["seat"], r["sign"]) for r in table.received("reaction")] == [
            (0, "👍"),
            (0, "🤝"),
        ]


async def test_a_lobby_is_joined_filled_left_and_started(live_stage, open_socket):
    users = live_stage.people(3)
    await play.open_table(live_stage, users[:1], live_stage.group(users))
    match_id = play.match_of(live_stage, users[0]).id
    anna, bela, cili = [await open_socket(user, match_id) for user in users]
    assert await bela.labels() == ["Join"]
    assert "It takes two" in (await anna.press("Start"))["text"]
    await bela.press("Join")
    await cili.press("Join")
    await cili.press("Leave")
    await anna.press("Add computer")
    await live_stage.settle()
    assert (await bela.press("Start"))["text"] == "Only the host can do that."
    await anna.press("Start")
    await live_stage.settle()

    view = await bela.heartbeat()
    assert [seat["name"] for seat in view["table"]["seats"]] == ["Anna", "Béla", "🤖 Computer"]
    assert len(view["own"]["hand"]) == 5
    assert view["table"]["game"]["events"] == [{"kind": "deal"}]


async def test_the_host_chooses_the_variant_the_clock_and_house_rules(live_stage, open_socket):
    users = live_stage.people(2)
    await play.open_table(live_stage, users, live_stage.group(users))
    match_id = play.match_of(live_stage, users[0]).id
    anna, bela = [await open_socket(user, match_id) for user in users]
    for label in ("Rules", "Polish", "30 s", "House rules", "Powers"):
        assert "text" not in await anna.press(label)
    jokers = next(each for each in anna.view["panel"]["buttons"] if "Jokers" in each["label"])
    assert "Only the host" in (await bela.ask("press", data=jokers["send"]["data"]))["text"]
    for label in ("Jokers", "Done"):
        await anna.press(label)

    assert "Jokers" in text_of((await bela.heartbeat())["panel"]["text"])
    await anna.press("Start")
    match = play.match_of(live_stage, users[0])
    assert (match.rules.name, match.turn_seconds) == ("polish", 30)
    assert list(match.rules.house_rules) == ["jokers"]


async def test_the_ending_has_ratings_and_rematch_leads_to_the_next_lobby(deal, open_socket):
    game = await deal(("9B", "9H 10B"))
    anna, bela = [await open_socket(user, game.id) for user in game.users]
    await anna.ask("pick", card="9B", nth=1)
    await game.stage.settle()
    ending = (await bela.heartbeat())["panel"]
    assert ending["title"] == "🏆 Anna wins!"
    assert ending["places"][1] == {
        "name": "🥈 Béla",
        "facts": ["2 cards", "1480 (−20)"],
        "own": True,
    }

    for table in (anna, bela):
        await table.press("Rematch")
    following = play.match_of(game.stage, game.users[0])
    assert len(following.seats) == 2
    assert anna.view["table"]["id"] == bela.view["table"]["id"] == following.id != game.id
    assert bela.view["start"] == game.stage.app.services.table_links.parameter(following.id)


async def test_a_rematch_gets_another_table_when_others_have_taken_the_groups(deal, open_socket):
    game = await deal(("9B", "9H 10B"))
    stage, (cili,) = game.stage, game.stage.people(1)
    tables = [await open_socket(user, game.id) for user in game.users]
    await tables[0].ask("pick", card="9B", nth=1)
    stage.telegram.join(cili, game.group)
    await stage.say(cili, game.group, "/play")

    for user, table in zip(game.users, tables, strict=True):
        await stage.say(user, user.private, "/start")
        await table.press("Rematch")
    following = play.match_of(stage, game.users[0])
    assert following.is_aside
    assert [table.view["table"]["id"] for table in tables] == [following.id] * 2


async def test_the_ending_says_why_a_game_did_not_count(deal, open_socket):
    game = await deal(("9B KL", "9H 10B"))
    anna, bela = [await open_socket(user, game.id) for user in game.users]
    await anna.ask("pick", card="9B", nth=1)
    await bela.ask("resign")
    await game.stage.settle()
    for table in (anna, await open_socket(game.users[0], game.id)):
        view = await table.heartbeat()
        assert re.search("Béla (never|left).* (is rated|no rating)", text_of(view["panel"]["text"]))
        assert "own" not in view


async def test_a_duel_gets_its_rematch_when_both_have_asked(live_stage, open_socket):
    users = live_stage.people(2, started=True)
    group = live_stage.group(users)
    greeting = live_stage.telegram.say(users[1], group, "Hello")
    offer = await live_stage.say(users[0], group, "/challenge", reply_to=greeting)
    await live_stage.press(users[1], offer, "Accept")
    duel_id = play.match_of(live_stage, users[0]).id
    anna, bela = [await open_socket(user, duel_id) for user in users]
    await bela.ask("resign")
    await live_stage.settle()

    assert (await anna.press("Rematch"))["text"] == "Your challenge is in the group."
    await bela.press("Rematch")
    assert bela.view["table"]["id"] == play.match_of(live_stage, users[0]).id != duel_id


async def test_an_adjourned_game_goes_on_when_all_are_back(deal, open_socket):
    game = await deal(("9B KL", "9H 10B"))
    await game.stage.restart(down_for=900)
    anna, bela = [await open_socket(user, game.id) for user in game.users]
    assert anna.view["status"] == ""
    await anna.press("I’m back")
    assert await anna.labels() == []
    assert "Waiting for: Béla" in text_of(anna.view["panel"]["text"])
    await bela.press("I’m back")
    await game.stage.settle()
    assert (await anna.heartbeat())["status"] == "Your turn"


async def test_a_lesson_has_its_lines_and_hints_and_can_be_skipped(live_stage, open_socket):
    [user] = live_stage.people(1, started=True)
    await live_stage.say(user, user.private, "/play")
    lesson_id = play.match_of(live_stage, user).id
    anna = await open_socket(user, lesson_id)
    lesson = anna.view["own"]["lesson"]
    assert "Your first game" in text_of(lesson["text"])
    assert "Tap a raised card" in text_of(lesson["text"])
    hint = await anna.ask("hint")
    assert "I would play" in hint["text"]
    assert hint["cards"][0] in anna.view["own"]["fitting"]

    await anna.ask("press", data=lesson["buttons"][0]["send"]["data"])
    assert anna.view["table"]["id"] != lesson_id
    await anna.ask("resign")
    await live_stage.settle()
    await anna.press("Rematch")
    assert anna.view["own"]["hand"]


async def test_the_call_is_prompted_and_a_forgotten_one_is_caught(deal, open_socket):
    game = await deal(("9B KL", "9H 10B 7H"))
    anna, bela = [await open_socket(user, game.id) for user in game.users]
    assert anna.view["own"]["makao"] == "due"
    await anna.ask("pick", card="9B", nth=1)
    await game.stage.advance(4)

    assert (await bela.ask("makao"))["text"] == "You caught Anna!"
    [caught] = (await anna.heartbeat())["table"]["game"]["events"]
    assert (caught["kind"], caught["count"]) == ("caught", len(anna.view["own"]["hand"]) - 1)


async def test_the_next_hand_of_a_series_is_dealt_with_the_score(live_stage, open_socket):
    users, rng = live_stage.people(2), Random(0)
    await play.deal(live_stage, users, live_stage.group(users), "telaviv")
    match_id = play.match_of(live_stage, users[0]).id
    tables = [await open_socket(user, match_id) for user in users]
    while (game := play.game_of(live_stage, match_id)).state.hand_number == 1:
        move = choices.random_move(player_view(game, game.turn), rng)
        assert "text" not in await tables[game.turn].ask("move", move=str(move))

    await tables[0].heartbeat()
    games = (view["table"]["game"] for view in tables[0].received("view"))
    [dealt] = [each for each in games if each.get("news")]
    assert dealt["events"][-1] == {"kind": "deal"}
    assert "Score after hand 1" in text_of(dealt["news"])
    assert "hand 2" in text_of(dealt["progress"])


def test_a_log_that_has_been_shortened_still_gives_only_what_is_new():
    old = "".join(history.entry(history.Skipped, 1, turns) for turns in range(300))
    new = history.shorten(old + history.entry(history.Called, 2))
    assert events_since(old, new) == (history.Called(2),)


def test_a_name_that_looks_like_markup_stays_text():
    assert rich("<b>Anna</b> &amp;") == [["", "<b>Anna</b> &amp;"]]


async def test_a_card_is_served_for_good_and_an_unknown_one_is_not_found(live_stage):
    french, hungarian = (art_folder(deck, speak("pl")) for deck in (FRENCH, HUNGARIAN))
    async with aiohttp.ClientSession(live_stage.public_url) as session:
        for name in (f"{french}XR", f"{french}rank%3DD", f"{hungarian}UL", f"{hungarian}A"):
            async with session.get(f"{name}.webp") as found:
                assert (await found.read())[8:12] == b"WEBP"
                assert "immutable" in found.headers["Cache-Control"]
        for name in (f"{hungarian}XR", f"{french}draw%3D9999"):
            async with session.get(f"{name}.webp") as missing:
                assert missing.status == 404


async def test_no_rematch_is_opened_in_a_group_that_is_no_longer_served(deal, open_socket):
    game = await deal(("9B", "9H 10B"))
    await game.stage.restart(allowed_chats={game.group.id - 1})
    anna = await open_socket(game.users[0], game.id)
    await anna.ask("pick", card="9B", nth=1)
    assert "does not serve" in (await anna.press("Rematch"))["text"]


async def test_a_lobby_cannot_be_joined_and_left_without_end(live_stage, open_socket, monkeypatch):
    monkeypatch.setattr(limits, "ERRANDS_PER_MINUTE", 2)
    await live_stage.restart()
    users = live_stage.people(2)
    await play.open_table(live_stage, users[:1], live_stage.group(users))
    bela = await open_socket(users[1], play.match_of(live_stage, users[0]).id)
    await bela.press("Join")
    await bela.press("Leave")
    assert "too much at once" in (await bela.press("Join"))["text"]
    await live_stage.advance(60)
    assert "text" not in await bela.press("Join")


async def test_a_resting_panel_in_the_group_leads_back_to_the_table(deal, open_socket):
    game = await deal()
    await open_socket(game.users[0], game.id)
    await game.stage.settle()
    panel = game.stage.find(game.users[0], game.group, "Show my cards here")
    assert f"startapp=m{game.id}_" in panel.button("Open the table").url
