from contextlib import AsyncExitStack

from tests.harness.play import match_of
from tests.harness.table_socket import TableSocket
from tests.tgbot.tournaments.evening import concede, enter, organise, tap, texts, wait_for


async def begin(stage, count, system="round robin"):
    """From Monday 8 March at 18:00 in Budapest. The last member of the group only lurks."""
    *users, lurker = stage.people(count + 1)
    group = stage.group([*users, lurker])
    await wait_for(stage, "2027-03-05T12:00")
    line = f"{system}, Hungarian, one round a week from 8 March 18:00 until 28 March"
    await organise(stage, users[0], group, line)
    for user in users:
        await enter(stage, user, group, "Sign up")
    await wait_for(stage, "2027-03-08T17:01")
    return users, group, lurker


def last(stage, user, chat=None):
    return stage.last(user, chat or user.private).text


async def play(stage, winner, loser):
    await tap(stage, winner, winner.private, "Ready to play")
    await tap(stage, loser, loser.private, "Accept")
    await concede(stage, loser)


async def test_a_league_is_played_to_its_champion_across_restarts(stage):
    (anna, bela, cili, dani), group, lurker = await begin(stage, 4)
    before = len(stage.seen(lurker, group))
    assert "Your opponent is Dani" in last(stage, anna)
    assert "▫️ Anna – Dani" in last(stage, lurker, group)

    await tap(stage, anna, group, "Ready to play")
    assert "this offer counts for you" in last(stage, anna)
    await stage.restart()
    await tap(stage, dani, dani.private, "Accept")
    await concede(stage, dani)
    await tap(stage, bela, bela.private, "Ready to play")
    await stage.advance(16 * 60)
    assert "This offer counts for Béla" in last(stage, cili)
    assert "Béla ✋ – Cili" in last(stage, lurker, group)

    await wait_for(stage, "2027-03-14T11:02")
    assert "your opponent gets the point if it is not played" in last(stage, cili)
    assert "As things stand" not in texts(stage, anna) + texts(stage, bela)
    await stage.restart()
    await wait_for(stage, "2027-03-15T17:05")
    assert "You get the point for offering" in last(stage, bela)
    assert "Béla – Cili · walkover" in stage.seen(lurker, group)[-2].text
    assert texts(stage, cili).count("As things stand") == 1

    await play(stage, anna, bela)
    await play(stage, cili, dani)
    await wait_for(stage, "2027-03-22T17:05")
    await play(stage, anna, cili)
    await play(stage, bela, dani)
    await stage.advance(5)
    assert "You are the champion!" in texts(stage, anna)
    assert "1. Anna · 3\n2. Béla · 2\n3. Cili · 1\n4. Dani · 0" in last(stage, lurker, group)
    assert len(stage.seen(lurker, group)) == before + 3
    assert not stage.find(lurker, group, "Ready to play")
    assert not stage.seen(lurker, lurker.private)


async def test_an_offer_at_night_makes_no_sound_and_says_that_it_wins_nothing(stage):
    (anna, bela), _, _ = await begin(stage, 2)
    await wait_for(stage, "2027-03-09T03:00")
    await tap(stage, anna, anna.private, "Ready to play")
    assert stage.last(bela, bela.private).is_silent
    assert all("wins no unplayed fixture" in last(stage, user) for user in (anna, bela))
    old = stage.last(anna, anna.private)
    await wait_for(stage, "2027-03-15T17:01")
    assert "nobody scores" in last(stage, anna)
    assert "That round has closed" in (await stage.press(anna, old, "Ready to play")).text


async def test_a_pest_rings_three_times_in_a_round(stage):
    (anna, bela), _, _ = await begin(stage, 2)
    sounds = []
    for when in ("09T10", "09T12", "09T14", "10T15", "11T16"):
        await wait_for(stage, f"2027-03-{when}:00")
        await tap(stage, anna, anna.private, "Ready to play")
        sounds.append(not stage.last(bela, bela.private).is_silent)
        assert ("makes no sound" not in last(stage, anna)) == sounds[-1]
        await tap(stage, anna, anna.private, "Take it back")
    assert sounds == [True, True, True, False, False]


async def test_the_announcement_says_if_the_field_will_not_fill_the_dates(stage):
    users = stage.people(4)
    group = stage.group(users)
    await organise(stage, users[0], group, "one round a week from 8 March 18:00 for 5 weeks")
    for user in users:
        await enter(stage, user, group, "Sign up")
    await stage.until(lambda: "it ends after round 3" in last(stage, users[0], group))


async def test_a_lurker_cannot_offer_and_table_shows_a_players_fixture(stage):
    (anna, bela), group, lurker = await begin(stage, 2)
    await stage.say(lurker, lurker.private, "/start")
    assert "not signed up" in (await tap(stage, lurker, group, "Ready to play")).text
    for user in (anna, bela):
        assert "Your opponent is" in (await stage.say(user, user.private, "/table")).text
        await tap(stage, user, user.private, "Ready to play")
    assert match_of(stage, anna).id == match_of(stage, bela).id


async def test_a_latecomer_joins_a_swiss_for_its_next_round(stage):
    _, group, emil = await begin(stage, 4, "swiss")
    await enter(stage, emil, group, "Join the next round")
    await wait_for(stage, "2027-03-15T17:01")
    assert "Round 2 of 3" in last(stage, emil)


async def test_a_league_that_is_called_off_leaves_no_button_to_play(stage):
    (anna, bela), group, lurker = await begin(stage, 2)
    await tap(stage, bela, bela.private, "Ready to play")
    await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "Call it off", "Yes, call it off")
    await stage.advance(5)
    assert "called it off" in texts(stage, lurker, group)
    assert not stage.find(lurker, group, "Ready to play")
    assert not stage.find(anna, anna.private, "Accept")


async def test_a_fixture_is_offered_and_accepted_at_the_live_table(make_stage):
    stage = await make_stage(live=True)
    users, _, _ = await begin(stage, 2)
    async with AsyncExitStack() as stack:
        anna, bela = [await TableSocket.open(stack, stage, user) for user in users]
        assert "Your opponent is Béla" in await anna.lists()
        await anna.tap("Ready to play")
        assert "this offer counts for you" in await anna.lists()
        assert "Your opponent is" not in await anna.lists()
        assert "this offer counts for Anna" in await bela.lists()
        await bela.tap("Accept")
        assert await anna.match_id() == await bela.match_id() == match_of(stage, users[0]).id
