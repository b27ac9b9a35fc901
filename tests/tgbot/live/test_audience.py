"""Who may see a match."""

import re
from urllib.parse import unquote

import pytest

from ladder.matches.models import Kind, Match
from tests import databases
from tests.harness.live import connect, refusal, start_parameter
from tests.harness.play import deal, match_of
from tests.harness.process import eventually
from tgbot.live import limits


@pytest.fixture
async def stage(make_stage):
    return await make_stage(live=True)


async def practice(stage, user):
    await stage.say(user, user.private, "/play")
    return match_of(stage, user).id


async def may_go_to(stage, user, start):
    """From a page that is at home."""
    async with connect(stage, user) as page:
        await page.send({"type": "go", "start": start})
        return "text" not in await page.receive("done")


async def test_a_groups_table_is_for_its_members_even_if_the_link_gets_out(stage):
    anna, bela, cili, outsider = stage.people(4)
    await deal(stage, [anna, bela], stage.group([anna, bela, cili]))
    match_id = match_of(stage, anna).id
    for member in (bela, cili):
        assert await refusal(stage, member, match_id) is None
        assert await may_go_to(stage, member, start_parameter(stage, match_id))
    assert "for the members" in await refusal(stage, outsider, match_id)
    assert not await may_go_to(stage, outsider, start_parameter(stage, match_id))


@pytest.mark.parametrize("is_seated", [False, True])
async def test_whoever_is_removed_from_the_group_watches_no_longer(stage, is_seated):
    admin, bela, cili, dani = users = stage.people(4)
    await deal(stage, [bela, cili, dani][: 2 + is_seated], group := stage.group(users))
    match_id = match_of(stage, bela).id
    async with connect(stage, dani, match_id) as page:
        await page.receive("view")
        stage.telegram.ban(dani, group, by=admin)
        await stage.settle()
        assert await page.receive("the end of the socket") is None
    assert "for the members" in await refusal(stage, dani, match_id, again=True)


async def test_where_members_are_hidden_the_refusal_says_how_to_get_in(stage):
    anna, bela, cili = users = stage.people(3)
    stage.telegram.hide_members(group := stage.group(users))
    await deal(stage, [anna, bela], group)
    match_id = match_of(stage, anna).id
    assert "send /table there" in await refusal(stage, cili, match_id)
    await stage.say(cili, group, "/table")
    assert await refusal(stage, cili, match_id) is None


async def test_a_group_that_is_no_longer_served_lets_only_the_players_finish(stage):
    anna, bela, cili = users = stage.people(3)
    await deal(stage, [anna, bela], group := stage.group(users))
    await stage.restart(allowed_chats={group.id - 1})
    assert "no table" in await refusal(stage, cili, match_of(stage, anna).id)
    assert await refusal(stage, anna, match_of(stage, anna).id) is None


async def test_a_private_table_is_for_its_players_and_whoever_has_its_link(stage):
    anna, friend = stage.people(2)
    match_id = await practice(stage, anna)
    assert await refusal(stage, friend, match_id) is None
    for guess in (str(match_id), f"m{match_id}_0", f"m{2**40}_0"):
        assert not await may_go_to(stage, friend, guess)


async def test_a_player_can_hand_out_that_link_and_a_watcher_is_not_asked_to(stage):
    anna, friend = stage.people(2)
    match_id = await practice(stage, anna)

    async def under_the_rules(user, **hello):
        async with connect(stage, user, match_id, **hello) as page:
            await page.send({"type": "open", "sheet": "rules", "match": match_id})
            return (await page.receive("done"))["sheet"]["buttons"]

    [invitation] = await under_the_rules(anna)
    start = re.search(r"startapp=(\w+)", unquote(invitation["send"]["url"]))[1]
    assert await under_the_rules(friend, start=start) == []


async def test_a_public_tournaments_table_is_for_anyone(stage):
    anna, stranger = stage.people(2)
    match_id = await practice(stage, anna)
    await stage.write(lambda tx: setattr(tx.session.get(Match, match_id), "kind", Kind.TOURNAMENT))
    assert await may_go_to(stage, stranger, start_parameter(stage, match_id))


async def test_one_link_does_not_give_away_another(stage):
    anna, bela = stage.people(2)
    annas, belas = await practice(stage, anna), await practice(stage, bela)
    own = start_parameter(stage, belas)
    for guess in (own.replace(f"m{belas}", f"m{annas}"), f"m{annas}_", own[:-1], str(annas), "é"):
        assert "no table" in await refusal(stage, bela, start=guess)


async def test_a_link_outlives_a_restart_and_a_new_token(stage):
    anna, friend = stage.people(2)
    link = start_parameter(stage, await practice(stage, anna))
    stage.telegram.token += "-renewed"
    await stage.restart()
    assert await refusal(stage, friend, start=link) is None


async def test_links_keep_the_form_that_they_have_in_peoples_chats(stage, monkeypatch):
    monkeypatch.setattr(stage.app.services.table_links, "_key", b"key")
    assert start_parameter(stage, 7) == "m7_5fbb1181441bbab5720df21b"


@pytest.mark.skipif(databases.IS_CLUSTER, reason="each worker keeps its own count")
async def test_watchers_are_limited_and_players_are_not_among_them(stage, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS_PER_MATCH", 1)
    anna, first, second = stage.people(3)
    match_id = await practice(stage, anna)
    async with connect(stage, first, match_id) as watcher:
        await watcher.receive()
        assert "Too many people" in await refusal(stage, second, match_id)
        assert await refusal(stage, anna, match_id) is None
    await eventually(lambda: not any(len(app.site.sockets) for app in stage.apps))
    assert await refusal(stage, second, match_id) is None


async def test_a_page_cannot_make_the_bot_flood_telegram_with_questions(stage):
    anna, bela, outsider = stage.people(3)
    await deal(stage, [anna, bela], stage.group([anna, bela]))
    start = start_parameter(stage, match_of(stage, anna).id)
    async with connect(stage, outsider) as page:
        await page.receive("view")
        stage.telegram.calls.clear()
        for _ in range(limits.MEMBERSHIP_CHECKS_PER_MINUTE + 5):
            await page.send({"type": "go", "start": start})
            assert "text" in await page.receive("done")
    assert len(stage.telegram.calls) == limits.MEMBERSHIP_CHECKS_PER_MINUTE
