"""Every kind of game in a page, from its way in to the game after it."""

import pytest

from ladder.matches.models import Kind
from ladder.offers import views as offers
from tests.harness import play
from tests.harness.company import sit_aside, tap
from tests.harness.table_socket import text_of
from tests.ladder.ratings.league import credit_moves
from tests.tgbot.invitations.test_any_chat import invite, join
from tests.tgbot.invitations.test_links import link_of
from tests.tgbot.moderation.admins import kick
from tests.tgbot.offers.test_duels import challenge
from tests.tgbot.ranked.test_queueing import enqueue, start_duel
from tests.tgbot.tournaments.evening import enter
from tgbot.delivery.buttons import encode
from tgbot.live.between.escort import READING_SECONDS
from tgbot.offers.actions import Accept


@pytest.fixture
def stage(live_stage):
    return live_stage


async def finish(stage, user, *pages):
    """The first seat plays its last card, in its page."""
    seats = len(play.match_of(stage, user).seats)
    match_id = await play.arrange(stage, user, ["9H", "10L KL", "10A KA"][:seats], "8H")
    await stage.write(credit_moves, match_id)
    for page in pages:
        if await page.match_id() == match_id and page.view["status"] == "Your turn":
            await page.ask("pick", card="9H", nth=1)
    await stage.settle()
    for page in pages:
        assert (await page.heartbeat())["panel"]["kind"] == "ending"
    return match_id


async def are_at_their_table(stage, users, pages, kind):
    match = play.match_of(stage, users[0])
    assert match.kind is kind
    return [await page.match_id() for page in pages] == [match.id] * len(pages)


async def test_home_deals_a_newcomer_the_lesson_at_one_tap_and_then_lists_it(stage, open_socket):
    [anna] = stage.people(1, language_code="pl")
    page = await open_socket(anna)
    [levels] = [each["buttons"] for each in await page.entries() if "🤖" in each["title"]]
    for _ in ("tap", "double tap"):
        assert "text" not in await page.ask("practise", level=levels[0]["send"]["level"])
    match = play.match_of(stage, anna)
    assert (match.id, match.is_lesson, match.rules.name) == (1, True, "polish")
    assert await page.match_id() == match.id
    assert page.view["own"]["lesson"]

    await page.ask("go", start="home")
    await stage.idle()
    own, *others = await page.entries()
    assert "🤖" not in str(others)
    await page.tap(own["buttons"][0]["label"])
    assert await page.match_id() == match.id


async def test_practice_and_solo_lead_on_to_their_next_games(stage, open_socket):
    [anna] = stage.people(1, started=True)
    page = await open_socket(anna)
    await page.tap("medium")
    await finish(stage, anna, page)
    await page.tap("Rematch")
    assert await are_at_their_table(stage, [anna], [page], Kind.PRACTICE)
    await finish(stage, anna, page)
    await page.ask("go", start="home")
    assert (await page.lists()).count("Place 1 of 2") == 2

    for label in ("Solo ladder", "Next solo game"):
        sheet = (await page.tap(label))["sheet"]
        assert "Leaving is a loss" in text_of(sheet["text"])
        await page.tap(sheet["buttons"][0]["label"], sheet)
        assert await are_at_their_table(stage, [anna], [page], Kind.SOLO)
        await finish(stage, anna, page)


async def test_a_ranked_match_is_found_played_and_played_again(stage, open_socket):
    anna, bela = users = stage.people(2, started=True)
    first, second = pages = [await open_socket(user) for user in users]
    await first.tap("Find a match")
    assert "I am looking for an opponent" in await first.lists()
    await first.tap("Leave the queue")
    assert "looking" not in await first.lists()
    for label in ("Find a match", "Ready"):
        for page in pages:
            await page.tap(label)
    assert await are_at_their_table(stage, users, pages, Kind.RANKED)
    await finish(stage, anna, *pages)

    await first.tap("Rematch")
    assert "as soon as everyone has agreed" in await first.lists()
    assert "Ready to play: Anna" in await second.lists()
    await second.tap("Accept")
    assert await are_at_their_table(stage, users, pages, Kind.RANKED)
    await finish(stage, anna, *pages)
    await second.tap("Rematch")
    await first.tap("Decline")
    assert await first.entries() == await second.entries() == []
    await second.tap("Another match")
    assert "I am looking for an opponent" in await second.lists()
    assert play.match_of(stage, bela) is None


async def test_a_match_that_is_found_shows_over_a_practice_game(stage, open_socket):
    anna, bela = stage.people(2, started=True)
    page = await open_socket(anna)
    await page.tap("Find a match")
    await page.tap("medium")
    assert await page.entries() == []
    await enqueue(stage, bela)
    assert "Ready stops your practice game" in await page.lists()
    await page.tap("Ready")
    await tap(stage, bela, bela.private, "Ready")
    assert await are_at_their_table(stage, [anna], [page], Kind.RANKED)


@pytest.mark.parametrize("is_visible", [True, False])
async def test_a_visible_page_starts_an_offers_countdown(
    stage, open_socket, monkeypatch, is_visible
):
    anna, bela = stage.people(2, started=True)
    page = await open_socket(anna)
    await page.heartbeat(visible=is_visible)
    monkeypatch.setattr("tgbot.offers.messages.OfferMessages._post", lambda *_: None)
    for user in (anna, bela):
        await enqueue(stage, user)
    await stage.advance(1)
    parties = stage.read(offers.one, 1).parties
    assert [party.awaits_call for party in parties] == [not is_visible, True]


async def test_a_page_that_has_fallen_silent_starts_no_countdown(stage, open_socket, monkeypatch):
    anna, bela = stage.people(2, started=True)
    await open_socket(anna)
    await stage.advance(15)
    monkeypatch.setattr("tgbot.offers.messages.OfferMessages._post", lambda *_: None)
    for user in (anna, bela):
        await enqueue(stage, user)
    await stage.advance(1)
    assert all(party.awaits_call for party in stage.read(offers.one, 1).parties)


async def test_a_challenge_is_answered_in_the_page_and_by_nobody_else(stage, open_socket):
    anna, bela, cili = everyone = stage.people(3)
    group = stage.group(everyone)
    first, second, third = [await open_socket(user) for user in everyone]
    await challenge(stage, anna, bela, group)
    assert "Only the challenged" in (await third.ask("press", data=encode(Accept(1, 1))))["text"]
    assert [each["label"] for each in (await first.entries())[0]["buttons"]] == ["Take it back"]
    await second.tap("Accept")
    for _ in ("duel", "rematch"):
        assert await are_at_their_table(stage, [anna], [first, second], Kind.CHALLENGE)
        await finish(stage, anna, first, second)
        await first.tap("Rematch")
        await second.tap("Rematch")
    assert await third.match_id() is play.match_of(stage, cili) is None


async def test_a_friend_who_takes_a_link_brings_its_maker_to_the_table(stage, open_socket):
    anna, bela = stage.people(2)
    link = await link_of(stage, anna)
    page = await open_socket(anna)
    await stage.press(bela, await stage.follow(bela, link), "Accept")
    assert await are_at_their_table(stage, [anna], [page], Kind.FRIENDLY)


async def test_an_invitation_is_joined_played_and_played_again_in_pages(stage, open_socket):
    anna, bela = users = stage.people(2, started=True)
    message = await invite(stage, users)
    await join(stage, message, anna)
    assert "startapp" in message.button("Open the table").url
    pages = [await open_socket(user, play.match_of(stage, anna).id) for user in users]
    await pages[1].tap("Join")
    assert "2. Béla" in message.text
    await pages[0].tap("Start")
    await finish(stage, anna, *pages)
    assert "Anna wins!" in message.text
    for page in pages:
        await page.tap("Rematch")
    assert await are_at_their_table(stage, [bela], pages, Kind.FRIENDLY)
    assert "Players: 2 of" in message.text


async def test_a_barred_member_cannot_join_an_invitation_in_a_page(stage, open_socket):
    anna, pest = users = stage.people(2, started=True)
    group = stage.group(users)
    await stage.say(pest, group, "/help")
    await kick(stage, anna, group, pest, "Bar for good")
    await join(stage, await stage.send_inline(anna, group), anna)
    page = await open_socket(pest, play.match_of(stage, anna).id)
    assert "barred" in (await page.tap("Join"))["text"]


async def test_a_side_table_is_followed_and_played_again(stage, deal, open_socket):
    game = await deal()
    users = stage.people(2, started=True)
    for user in users:
        stage.telegram.join(user, game.group)
    pages = [await open_socket(user) for user in users]
    await sit_aside(stage, users, game.group)
    assert await are_at_their_table(stage, users, pages, Kind.GROUP)
    await finish(stage, users[0], *pages)
    await pages[0].tap("Rematch")
    assert await pages[1].lists() == f"⚔️ Rematch\n{users[0].name}"
    await pages[1].tap("Rematch")
    assert await are_at_their_table(stage, users, pages, Kind.GROUP)
    assert play.match_of(stage, users[0]).is_aside


async def test_the_chat_takes_up_a_match_that_pages_followed_first(stage, deal):
    """In a cluster, the second seat's private chat is at a worker that has had only watchers."""
    game = await deal()
    users = stage.people(2, started=True)
    for user in users:
        stage.telegram.join(user, game.group)
    await stage.say(users[0], game.group, "/play")
    await tap(stage, users[0], game.group, "Another table")
    lobby, match_id = stage.find(users[0], game.group, "Join"), play.match_of(stage, users[0]).id
    for app in stage.apps:
        (await app.matches.follow(match_id)).subscribe(None, lambda _: None)
    await tap(stage, users[1], game.group, "Join")
    await stage.press(users[0], lobby, "Start")
    assert all(play.panel_of(stage, user) for user in users)


async def test_a_member_watches_from_home_and_is_taken_to_the_seat_they_were_promised(
    stage, deal, open_socket
):
    game = await deal()
    dani, outsider = stage.people(2)
    for user in (dani, outsider):
        stage.telegram.join(user, game.group)
        await stage.say(user, game.group, "/table")
    stage.telegram.leave(outsider, game.group)
    await stage.settle()
    await stage.settle()
    assert "Anna" not in await (await open_socket(outsider)).lists()
    page = await open_socket(dani)
    await page.tap("Watch")
    assert (await page.match_id(), "own" in page.view) == (game.id, False)

    await page.tap("Deal me in next")
    assert "You get a seat when the game" in await page.lists()
    await play.arrange(stage, game.users[0], ["9H", "10L KL", "10A KA"], "8H")
    await play.play_out(stage, game.users, game.group, until=lambda: game.match.is_over)
    assert await page.match_id() == game.id
    await stage.advance(READING_SECONDS)
    assert await page.match_id() == play.match_of(stage, dani).id != game.id


async def begin(stage, open_socket, count, words):
    users = stage.people(count, started=True)
    group = stage.group(users)
    await stage.say(users[0], group, f"/tournament now {words}")
    for user in users:
        await enter(stage, user, group, "Ready")
    pages = [await open_socket(user) for user in users]
    assert "You are ready" in await pages[0].lists()
    await stage.advance(181)
    return users, group, pages


async def test_an_arena_deals_on_and_takes_a_pause(stage, open_socket):
    users, _, pages = await begin(stage, open_socket, 2, "arena 20")
    first, second = pages
    assert await are_at_their_table(stage, users, pages, Kind.TOURNAMENT)
    ended = await finish(stage, users[0], *pages)
    await second.tap("Pause")
    assert "You are paused" in await second.lists()
    await stage.advance(15)
    assert await first.match_id() == ended
    await second.tap("Come back")
    await stage.until(lambda: play.match_of(stage, users[0]))
    assert await are_at_their_table(stage, users, pages, Kind.TOURNAMENT)


async def test_rounds_follow_each_other_and_the_standings_lead_to_the_tables(stage, open_socket):
    users, group, pages = await begin(stage, open_socket, 4, "round robin")
    tables = [await page.match_id() for page in pages]
    early, late = (
        [p for p, t in zip(pages, tables, strict=True) if t == n] for n in sorted({*tables})
    )
    await finish(stage, users[pages.index(early[0])], *early)
    await stage.advance(2)
    assert "I deal again when every table has finished" in await early[0].lists()
    await early[0].tap("Standings")
    assert "Round 1 of 3" in await early[0].lists()
    await early[0].tap("Watch")
    assert (await early[0].match_id(), "own" in early[0].view) == (max(tables), False)

    member, outsider = stage.people(2)
    stage.telegram.join(member, group)
    start = stage.find(member, group, "Watch the tables").button("Watch").url.split("=")[1]
    watcher = await open_socket(member, start=start)
    assert "for the members" in (await (await open_socket(outsider)).ask("go", start=start))["text"]

    await finish(stage, users[pages.index(late[0])], *late)
    assert (await early[0].heartbeat())["panel"]["kind"] == "ending"
    await stage.until(lambda: all(play.match_of(stage, user) for user in users))
    await stage.advance(2)
    assert [await page.match_id() for page in pages] == [play.match_of(stage, u).id for u in users]
    assert "Round 2 of 3" in await watcher.lists()
    assert sum("Watch" in str(each["buttons"]) for each in await watcher.entries()) == 2


async def test_ready_warns_of_a_clash_and_withdrawing_asks_first(stage, deal, open_socket):
    game = await deal()
    anna, bela, _ = game.users
    users = [anna, *stage.people(3, started=True)]
    await stage.say(anna, anna.private, "/start")
    other = stage.group(users, "Club")
    await stage.say(users[1], other, "/tournament now round robin")
    for user in users[1:]:
        await enter(stage, user, other, "Ready")
    page = await open_socket(anna, game.id)
    assert "members" in (await (await open_socket(bela)).ask("ready", id=1))["text"]
    sheet = (await page.ask("ready", id=1))["sheet"]
    await page.tap("Play in both", sheet)
    await page.ask("go", start="home")
    assert "You are ready" in await page.lists()
    await stage.advance(181)
    await page.ask("go", start="home")
    sheet = (await page.tap("Withdraw"))["sheet"]
    assert "cannot come back" in text_of(sheet["text"])
    await page.tap("Withdraw", sheet)
    assert "Round robin" not in str([each for each in await page.entries() if "urgent" in each])


async def two_games(stage, deal, open_socket):
    """Anna's page is at her ranked match, and it is Béla's turn at her group's table."""
    anna, rival = stage.people(2, started=True)
    await start_duel(stage, anna, rival)
    ranked = play.match_of(stage, anna).id
    page = await open_socket(anna, ranked)
    [bela] = stage.people(1)
    group = stage.group([bela, anna])
    await play.deal(stage, [bela, anna], group)
    other = await play.arrange(stage, anna, ["9B OB KL", "9H 10B KH"], "8B", "8L 9L")
    assert await page.match_id() == ranked
    await page.ask("resign")
    await stage.idle()
    return page, ranked, other, await open_socket(bela, other)


async def test_an_ending_can_be_read_before_the_page_goes_on(stage, deal, open_socket):
    page, ranked, other, _ = await two_games(stage, deal, open_socket)
    await stage.advance(READING_SECONDS - 1)
    assert await page.match_id() == ranked
    await stage.advance(1)
    assert (await page.match_id(), page.received("news")) == (other, [])


async def test_a_turn_does_not_wait_for_an_ending_which_comes_along(stage, deal, open_socket):
    page, _, other, belas = await two_games(stage, deal, open_socket)
    await belas.ask("pick", card="9B", nth=1)
    assert await page.match_id() == other
    assert "wins!" in page.received("news")[0]["text"]


async def test_whoever_goes_home_is_fetched_back_for_their_next_turn(stage, deal, open_socket):
    game = await deal()
    annas, belas = [await open_socket(user) for user in game.users[:2]]
    assert await annas.match_id() is None
    assert "Your turn" in await annas.lists()
    await annas.tap("Open the table")
    await annas.ask("pick", card="9B", nth=1)
    assert await belas.match_id() == game.id


async def test_a_page_that_was_offline_at_the_deal_catches_up(stage, open_socket):
    users, _, pages = await begin(stage, open_socket, 2, "arena 20")
    ended = await finish(stage, users[0], *pages)
    await stage.restart()
    await stage.until(lambda: play.match_of(stage, users[0]))
    pages = [await open_socket(user, ended) for user in users]
    await stage.advance(READING_SECONDS)
    assert await are_at_their_table(stage, users, pages, Kind.TOURNAMENT)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("go", {"start": 7}),
        ("go", {"start": "t1_0"}),
        ("practise", {"level": "perfect"}),
        ("ready", {"id": 2**40}),
        ("ready", {"id": 5}),
        ("out", {"way": "sideways", "id": 1}),
        ("replay", {"match": 5}),
        ("standings", {"match": 5}),
        ("press", {"data": "1|wo|resign|1|1"}),
    ],
)
async def test_a_bad_errand_is_told_so(stage, open_socket, kind, fields):
    page = await open_socket(*stage.people(1))
    assert "went wrong" not in (await page.ask(kind, **fields))["text"]
    assert page.view["start"] == "home"
