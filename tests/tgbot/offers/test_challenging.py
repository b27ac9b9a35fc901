import pytest

from ladder import play, players
from ladder.offers import lifecycle, views
from tests.harness.play import arrange, deal, match_of, open_hand, tap_once


@pytest.fixture
def cast(stage):
    users = [stage.telegram.add_user(name, username=name) for name in ("Anna", "Bela", "Cili")]
    return *users, stage.group(users)


async def challenge(stage, challenger, opponent, group, words=""):
    hello = stage.telegram.say(opponent, group, "hello")
    return await stage.say(challenger, group, f"/challenge {words}".strip(), reply_to=hello)


async def test_a_best_of_three_is_accepted_played_and_rated_once(stage, cast):
    anna, bela, cili, group = cast
    offer = await challenge(stage, anna, bela, group)
    outdated = offer.button("Accept")
    assert "Only the challenger" in (await stage.press(bela, offer, "Best of 5")).text
    await stage.press(anna, offer, "Best of 3")
    assert "just changed" in (await stage.press(bela, offer, outdated)).text
    for user in (anna, cili):
        assert "Only the challenged" in (await stage.press(user, offer, "Accept")).text
    accept = offer.button("Accept")
    await stage.press(bela, offer, accept)
    assert "has begun" in (await stage.press(bela, offer, accept)).text
    assert (match_of(stage, anna).best_of, offer.buttons) == (3, [])

    for user in (anna, bela):
        await open_hand(stage, user, group)
    await arrange(stage, anna, ["9H", "10L KL"], "8H")
    await tap_once(stage, [anna, bela], group)
    first, second = (seat.person.name for seat in match_of(stage, anna).seats)
    board = stage.find(cili, group, "My hand")
    assert "Game 1 is over" in board.text
    assert f"Games won: {first} 1 · {second} 0" in board.text
    await arrange(stage, anna, ["9H", "10L KL"], "8H")
    await tap_once(stage, [anna, bela], group)
    top = await stage.say(cili, group, "/top")
    assert "1520? · 1 game" in top.text
    assert "1480? · 1 game" in top.text


async def test_a_challenge_can_be_declined_withdrawn_or_replaced(stage, cast):
    anna, bela, cili, group = cast
    first = await challenge(stage, anna, bela, group)
    assert "Only the challenged" in (await stage.press(cili, first, "Decline")).text
    await stage.press(bela, first, "Decline")
    await stage.advance(600)
    second = await challenge(stage, anna, bela, group)
    third = await challenge(stage, anna, cili, group)
    await stage.press(anna, third, "Decline")
    assert [offer.text.split()[-1] for offer in (first, second, third)] == [
        "declined.",
        "withdrawn.",
        "withdrawn.",
    ]


async def test_a_challenge_expires_in_a_downtime_that_nobody_would_sit_out(stage, cast):
    anna, bela, _, group = cast
    offer = await challenge(stage, anna, bela, group)
    await stage.restart(down_for=20 * 60)
    await stage.advance(1)
    assert ("expired" in offer.text, offer.buttons) == (True, [])


async def test_an_opponent_can_be_mentioned_with_a_length_and_a_variant(stage, cast):
    anna, bela, cili, group = cast
    await stage.say(bela, group, "/help")
    for words, mention, shown in [
        ("@BELA 5 romanian 2", [], "Anna – Bela\nRomanian 2 · Best of 5"),
        ("bo3 Cili", [cili], "Anna – Cili\nHungarian · Best of 3"),
    ]:
        assert shown in (await stage.say(anna, group, f"/challenge {words}", mention=mention)).text


async def test_a_challenge_that_cannot_be_made_says_why(stage, cast):
    anna, bela, _, group = cast
    usage = await stage.say(anna, group, "/challenge")
    assert "as a reply" in usage.text
    assert "Only a person" in (await stage.say(anna, group, "/challenge", reply_to=usage)).text
    assert "as a reply" in (await challenge(stage, anna, bela, group, "4")).text
    assert "yourself" in (await challenge(stage, anna, anna, group)).text
    assert "is new to me" in (await stage.say(anna, group, "/challenge @stranger")).text
    assert "in groups" in (await stage.say(anna, anna.private, "/challenge @Bela")).text
    hidden = await stage.say(anna, group, "/challenge @Bela", disguise="anonymous admin")
    assert "cannot tell who you are" in hidden.text


async def test_a_challenge_stays_open_while_the_table_is_in_use(stage, cast):
    anna, bela, cili, group = cast
    await stage.say(cili, group, "/play")
    offer = await challenge(stage, anna, bela, group)
    assert (await stage.press(bela, offer, "Accept")).text == "There is already a table here."
    await stage.say(cili, group, "/stop")
    await stage.press(bela, offer, "Accept")
    assert match_of(stage, bela).rated


async def test_a_challenger_who_has_left_the_group_is_not_dealt_in(stage, cast):
    anna, bela, _, group = cast
    offer = await challenge(stage, bela, anna, group)
    stage.telegram.leave(bela, group)
    await stage.press(anna, offer, "Accept")
    assert "withdrawn" in offer.text
    assert not match_of(stage, anna)


async def test_a_mention_that_leads_to_nobody_here_gets_its_own_reason(stage, cast):
    anna, bela, _, group = cast
    await stage.say(bela, group, "/help")
    stage.telegram.leave(bela, group)
    assert "not in this group" in (await stage.say(anna, group, "/challenge @Bela")).text
    bot = stage.telegram.bot.username
    assert "Only a person" in (await stage.say(anna, group, f"/challenge @{bot}")).text


async def test_an_answer_that_a_kill_kept_off_the_screen_is_shown_after_the_start(
    stage, cast, league
):
    anna, bela, _, group = cast
    offer = await challenge(stage, anna, bela, group)
    await stage.kill()
    (view,) = league.read(views.to_redraw, [])
    league.write(lifecycle.decline, view.id, league.read(players.known, bela.id).id)
    await stage.start()
    assert ("declined" in offer.text, offer.buttons) == (True, [])


async def test_a_duel_waits_for_a_player_who_is_in_another_timed_game(stage, cast):
    anna, bela, cili, group = cast
    offer = await challenge(stage, anna, bela, group)
    elsewhere = stage.group([anna, cili], "Elsewhere")
    await deal(stage, [anna, cili], elsewhere)
    assert "Your challenger is in another" in (await stage.press(bela, offer, "Accept")).text
    await stage.write(play.leave, match_of(stage, anna).id, stage.read(players.known, anna.id).id)
    await stage.press(bela, offer, "Accept")
    assert match_of(stage, bela).rated
