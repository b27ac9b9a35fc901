"""Whoever waits in a tournament has a message that stays true, with nobody tapping Refresh."""

from ladder import posts
from tests.harness.play import match_of, play_out
from tests.harness.stage import has_button
from tests.tgbot.tournaments.evening import concede, enter, tap, texts
from tests.tgbot.tournaments.test_arena import begin, ending, opponent


def live_waits(stage):
    return [key for key in stage.read(posts.live) if key.startswith("waiting/")]


async def test_the_ready_card_follows_the_check_in_and_tells_the_odd_player_why(stage):
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    await stage.say(anna, group, "/tournament now arena 20")
    assert "Rated" in stage.find(bela, group, "Ready").text
    await enter(stage, anna, group, "Ready")
    await stage.advance(2)
    card = stage.last(anna, anna.private)
    assert "Ready (1): Anna" in card.text
    await stage.restart()
    for user in (bela, cili):
        await enter(stage, user, group, "Ready")
    await stage.advance(2)
    assert "Ready (3): Anna, Béla, Cili" in card.text

    await stage.advance(200)

    (odd,) = stage.seen(cili, cili.private)
    assert "You are waiting for an opponent" in odd.text
    assert has_button(odd, "Pause")
    assert "Your game has been dealt" in card.text
    for mark in ("Anna ▶️", "Béla ▶️", "Cili ⏳"):
        assert mark in texts(stage, cili, group)
    await tap(stage, cili, group, "Pause")
    await stage.advance(2)
    assert "You are paused" in odd.text


async def test_an_ending_says_what_its_player_waits_for_until_time_is_up(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await begin(stage, users, group)
    await concede(stage, bela)
    await tap(stage, bela, bela.private, "Pause")
    await stage.advance(12)
    assert "Everyone else has paused" in ending(stage, anna).text
    assert "I deal again in" not in ending(stage, anna).text

    await stage.restart()
    await stage.advance(1300)

    assert "Everyone else has paused" not in texts(stage, anna)
    assert not stage.find(anna, anna.private, "Pause")
    assert not stage.find(bela, bela.private, "Come back")
    assert live_waits(stage) == []


async def test_a_pause_is_no_longer_spoken_of_once_the_player_is_back(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await begin(stage, users, group)
    await play_out(stage, [anna])
    await stage.advance(15)
    assert "I have paused you" in ending(stage, bela).text

    await tap(stage, bela, group, "come back")
    await stage.advance(2)

    assert opponent(stage, bela) == "Anna"
    assert "paused" not in texts(stage, bela)
    assert live_waits(stage) == []


async def test_two_tables_wait_for_each_other_rather_than_repeat(stage):
    users = stage.people(4, started=True)
    await begin(stage, users, stage.group(users))
    anna, _, cili, _ = users
    first = opponent(stage, anna)
    await concede(stage, anna)
    await stage.advance(70)
    assert match_of(stage, anna) is None
    assert "You are waiting for an opponent" in ending(stage, anna).text
    await concede(stage, cili)
    await stage.advance(11)
    assert opponent(stage, anna) not in (None, first)


async def test_between_rounds_the_result_counts_the_tables_and_a_question_stays(stage):
    users = stage.people(6, started=True)
    anna, group = users[0], stage.group(users)
    await stage.say(anna, group, "/tournament now swiss")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(181)
    rival = next(user for user in users if user.name == opponent(stage, anna))
    await concede(stage, anna)
    await stage.advance(2)
    result, asked = stage.last(anna, anna.private), stage.last(rival, rival.private)
    assert "2 tables still playing" in result.text
    await stage.press(rival, asked, "Withdraw")

    await concede(stage, next(user for user in users if match_of(stage, user)))
    await stage.advance(2)
    assert "1 table still playing" in result.text
    assert "If you withdraw now" in asked.text

    await concede(stage, next(user for user in users if match_of(stage, user)))
    await stage.until(lambda: match_of(stage, anna))
    await stage.advance(2)
    assert result.text.endswith("You lose this round.")
