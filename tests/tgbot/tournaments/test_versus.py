"""A match between two groups as their admins, players and onlookers live it."""

import json
from contextlib import AsyncExitStack

from ladder import groups
from tests.databases import IS_CLUSTER
from tests.harness.play import match_of, panel_of, play_out
from tests.harness.table_socket import TableSocket
from tests.tgbot.tournaments.evening import compose, enter, link_for, resign, tap, texts, wait_for
from tgbot.delivery.buttons import encode
from tgbot.routing.table_links import Target
from tgbot.tournaments.actions import CallOff, Ready, ShowTournament
from tgbot.tournaments.versus.actions import Compose, Page

HOME, AWAY = 1, 2
"""The ids of the first match's halves."""


async def begin(stage, ours, theirs, lurkers=()):
    home, away = stage.group(ours), stage.group([*theirs, *lurkers], "Next door")
    await compose(stage, ours[0], home)
    stage.telegram.follow_to_group(theirs[0], await link_for(stage, ours[0], "20 min"), away)
    await tap(stage, theirs[0], away, "Accept")
    for group, people in ((home, ours), (away, theirs)):
        for user in people:
            await enter(stage, user, group, "Ready")
    await stage.advance(605)
    return home, away


def opponent(stage, user):
    seats = match_of(stage, user).seats
    return next(seat.person.name for seat in seats if seat.person.name != user.name)


def ending(stage, user):
    return stage.find(user, user.private, "Record").text


async def test_from_the_challenge_to_the_head_to_head_across_restarts(stage):
    anna, bela = ours = stage.people(2, started=True)
    home = stage.group(ours)
    cili, dani, emil, lurker = everyone = stage.people(4, started=True)
    away = stage.group(everyone, "Next <door>", bot=None)
    assert not IS_CLUSTER or stage.owner(home) is not stage.owner(away)
    await compose(stage, anna, home)
    url = await link_for(stage, anna, "20 min", "When", "Tue 2 Mar", "19:30")
    assert "versus-" not in texts(stage, bela, home)

    await stage.restart()
    stage.telegram.follow_to_group(cili, url, away)
    assert "Only the group’s admins" in (await tap(stage, dani, away, "Accept")).text
    assert "Card night challenges your group" in texts(stage, dani, away)
    await tap(stage, cili, away, "Accept")
    await stage.advance(3)
    assert "Match against Next <door> · Hungarian" in texts(stage, bela, home)
    assert "19:30 (Budapest)" in texts(stage, bela, home)
    assert "18:30 (UTC)" in texts(stage, dani, away)
    assert "No rating, season points or titles" in texts(stage, dani, away)
    await enter(stage, emil, away, "Sign up")
    await wait_for(stage, "2027-03-02 18:21")
    assert "The larger side takes turns." in stage.last(emil, emil.private).text
    for group, people in ((home, ours), (away, [cili, dani])):
        for user in people:
            await enter(stage, user, group, "Ready")
    await wait_for(stage, "2027-03-02 18:30:05")
    await tap(stage, emil, emil.private, "Join")
    await stage.advance(3)
    assert [opponent(stage, user) for user in ours] == ["Cili", "Dani"]
    assert "Your place in your side’s line: 1." in texts(stage, emil)

    await resign(stage, cili)
    assert "Card night 1 : 0 Next <door>" in ending(stage, anna)
    await stage.restart(down_for=20)
    await stage.advance(15)
    assert opponent(stage, anna) == "Emil"
    assert "Your place in your side’s line: 1." in ending(stage, cili)
    assert "Card night 1 : 0 Next <door>" in texts(stage, bela, home)
    assert "Next <door> 0 : 1 Card night" in texts(stage, lurker, away)
    for user in (cili, dani, emil):
        assert "gives away points" in (await tap(stage, user, away, "Pause")).text
    await resign(stage, dani, emil)
    await stage.advance(5)
    assert "Next <door> is 2 players short" in texts(stage, lurker, away)

    await wait_for(stage, "2027-03-02 18:51")
    assert "Card night wins!" in stage.last(dani, dani.private).text
    assert "Card night 16 : 0 Next <door>" in stage.last(bela, home).text
    assert "against them: won 0, level 0, lost 1" in stage.last(lurker, away).text
    assert not stage.seen(lurker, lurker.private)
    await stage.say(bela, home, "/tournaments")
    await tap(stage, bela, home, "Matches between groups")
    assert "Next <door>: won 1, level 0, lost 0" in stage.last(bela, home).text
    assert "Nobody has won" in (await stage.say(bela, home, "/champions")).text


async def test_each_group_reads_its_own_language_and_calling_off_warns_of_the_defeat(stage):
    ours, theirs = stage.people(2, started=True), stage.people(2, started=True)
    home, away = await begin(stage, ours, theirs)
    await stage.write(groups.update, stage.read(groups.info_at, away.id).id, language="hu")
    await resign(stage, ours[1])
    await stage.say(ours[0], home, "/tournaments")
    await tap(stage, ours[0], home, "Call it off")
    assert "It has begun, so your group loses it." in texts(stage, ours[0], home)
    await tap(stage, ours[0], home, "Yes, call it off")
    await stage.advance(5)
    assert "Card night called the match off, which loses it." in texts(stage, ours[1], home)
    assert "Card night lefújta a mérkőzést" in texts(stage, theirs[1], away)
    assert "Next door wins!" in texts(stage, theirs[1])


async def test_whoever_keeps_losing_is_told_that_their_games_are_friendlies(stage):
    ours, theirs = stage.people(2, started=True), stage.people(2, started=True)
    home, _ = await begin(stage, ours, theirs)
    await tap(stage, ours[1], home, "Pause")
    await resign(stage, ours[1])
    for _ in range(4):
        await stage.until(lambda: match_of(stage, ours[0]), step=5)
        winner = next(user for user in theirs if user.name == opponent(stage, ours[0]))
        await resign(stage, ours[0])
    assert "With 3 more losses than wins, you now play friendlies" in ending(stage, ours[0])
    assert "Next door 4 : 0 Card night\nYour opponent plays only friendlies" in ending(
        stage, winner
    )


async def test_both_groups_follow_a_busy_match_within_their_allowances(make_stage):
    stage = await make_stage(paced=True)
    ours, theirs = stage.people(3, started=True), stage.people(5, started=True)
    home, away = await begin(stage, ours, theirs)
    for _ in range(2):
        for user in ours:
            await stage.until(lambda user=user: panel_of(stage, user), step=2)
            await tap(stage, user, user.private, "Resign")
            await stage.advance(1.5)
            await tap(stage, user, user.private, "Resign")
        await stage.advance(12)
    assert "Card night 0 : 6 Next door" in texts(stage, ours[0], home)
    assert "Next door 6 : 0 Card night" in texts(stage, theirs[0], away)
    assert [call for call in stage.telegram.calls if call.status == 429] == []


async def test_whoever_is_in_both_groups_is_told_how_to_change_sides(stage):
    ours, theirs = stage.people(2, started=True), stage.people(2, started=True)
    (both,) = stage.people(1, started=True)
    home, away = await begin(stage, [*ours, both], theirs, [both])
    assert "withdraw there first" in (await tap(stage, both, away, "Join")).text
    await tap(stage, both, both.private, "Pause", "Withdraw")
    assert "still count for your side" in texts(stage, both)
    await tap(stage, both, both.private, "Yes, withdraw")
    assert "You are in" in (await tap(stage, both, away, "Join")).text
    await stage.advance(3)
    assert "Dani · 0–0\nEmil · 0–0" in texts(stage, ours[0], home)


async def test_made_up_buttons_and_links_reach_nothing_of_the_other_group(stage):
    ours, theirs = stage.people(2, started=True), stage.people(2, started=True)
    home, away = await begin(stage, ours, theirs)
    anna, away_id = ours[0], stage.read(groups.info_at, away.id).id
    refusals = {
        ShowTournament(AWAY): "for the members of its group",
        Ready(AWAY): "for the members of its group",
        CallOff(AWAY, sure=True): "Only the group’s admins",
        Compose(away_id, 0, Page.TERMS, "polish", 20, 0): "Only the group’s admins",
        Compose(999, 0, Page.LINK, "polish", 20, 0): "Only the group’s admins",
        Compose(3 - away_id, 0, Page.LINK, "chess", 20, 0): "not on offer",
        Compose(3 - away_id, 0, Page.LINK, "polish", 20, 999_999_999): "not on offer",
    }
    for action, words in refusals.items():
        await stage.advance(2)
        press = stage.telegram.send_data(anna, stage.last(anna, anna.private), encode(action))
        assert words in (await stage.answered(press)).text
    assert "has expired" in (await stage.say(anna, home, "/start versus-guess")).text
    assert "admins" in (await stage.say(anna, anna.private, f"/start rivals-{away_id}_0")).text


async def test_neither_group_is_sent_more_of_the_other_than_its_title_and_players(make_stage):
    stage = await make_stage(live=True)
    anna, bela = ours = stage.people(2, started=True)
    cili, dani, lurker = strangers = stage.people(3, started=True)
    for user in strangers:
        user.username = f"secret_{user.id}"
    home, away = await begin(stage, ours, [cili, dani], [lurker])
    await stage.say(lurker, away, "/play")
    link = stage.app.services.table_links.parameter
    async with AsyncExitStack() as stack:
        table = await TableSocket.open(stack, stage, anna, match_of(stage, anna).id)
        board = await TableSocket.open(stack, stage, bela, start=link(HOME, Target.TOURNAMENT))
        await board.ask("go", start=link(HOME, Target.TOURNAMENT))
        assert "Card night 0 : 0 Next door" in await board.lists()
        await table.ask("resign")
        await stage.advance(2)
        assert "Card night 0 : 1 Next door" in await board.lists()
        await table.tap("Standings")
        assert "Cili · 1–0" in await table.lists()
        await table.ask("go", start=link(AWAY, Target.TOURNAMENT))
        await table.heartbeat()
        on_sockets = table.client.texts + board.client.texts
    await play_out(
        stage, [*ours, cili, dani], until=lambda: stage.find(bela, bela.private, "Record")
    )
    await tap(stage, bela, bela.private, "Record")
    await stage.say(anna, home, "/tournaments")
    await tap(stage, anna, home, "Call it off", "Yes, call it off")
    await stage.advance(5)

    chats = {str(chat.id) for chat in (home, anna.private, bela.private)}
    calls = [call for call in stage.telegram.calls if str(call.params.get("chat_id")) in chats]
    sent = json.dumps([call.params for call in calls], default=repr, ensure_ascii=False)
    for text in (sent, "\n".join(on_sockets)):
        assert "Next door" in text
        assert "Cili" in text
        secrets = [
            lurker.name,
            "secret_",
            str(away.id),
            "tg://user",
            '"rating"',
            "Match against Card",
        ]
        for secret in (*secrets, *(str(user.id) for user in strangers)):
            assert secret not in text
    assert link(AWAY, Target.TOURNAMENT) not in sent
