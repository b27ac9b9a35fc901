"""The owner stops new deals, and that costs no player anything."""

from datetime import timedelta

import pytest
from sqlmodel import select

from ladder.matches import lobby
from ladder.matches.models import Status
from ladder.tournaments import views
from ladder.tournaments.models import Phase, Regular, Series
from tests import databases
from tests.harness import live, play
from tests.tgbot.owner.ownership import make_owner
from tests.tgbot.tournaments.evening import enter, let_the_first_win, organise, resign, tap, texts
from tgbot.delivery.buttons import encode
from tgbot.table.buttons.actions import Start

LINE = "Back at <b>21:00</b> & {soon}"
TOLD = f"New games are stopped for maintenance. {LINE}"
QUIET = "No quick game is under way"
HOUR = 3600


async def stop(stage, owner, line=LINE):
    await stage.say(owner, owner.private, "/stats")
    await tap(stage, owner, owner.private, "Stop new games")
    return await stage.say(owner, owner.private, line)


async def resume(stage, owner):
    await tap(stage, owner, owner.private, "Resume games")


def cup(stage):
    return stage.read(views.tournament, 1)


@pytest.fixture
def users(stage, owner):
    return stage.people(4, started=True)


@pytest.fixture
def group(stage, users):
    return stage.group(users)


async def begin_tournament(stage, users, group, line):
    await stage.say(users[0], group, f"/tournament now {line}")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(185)
    assert all(play.match_of(stage, user) for user in users)


async def test_whoever_tries_is_shown_the_line_until_the_owner_resumes(stage, owner, users, group):
    anna, bela, *_ = users
    await stop(stage, owner)
    await stage.restart()

    for chat, command in [(group, "/play"), (anna.private, "/play"), (group, "/tournament now")]:
        assert (await stage.say(anna, chat, command)).text == TOLD
    challenge = await stage.say(anna, group, f"/challenge {bela.name}", mention=[bela])
    assert challenge.text == TOLD
    await stage.say(bela, bela.private, "/ranked")
    assert (await tap(stage, bela, bela.private, "Find a match")).text == TOLD
    assert (await tap(stage, bela, bela.private, "solo ladder", "easy")).text == TOLD
    assert not any(play.match_of(stage, user) for user in users)

    assert "still stopped" in stage.last(owner, owner.private).text
    await resume(stage, owner)
    await stage.restart(down_for=120)
    assert texts(stage, owner).count("still stopped") == 0
    await play.deal(stage, users, group)


async def test_a_lobby_keeps_its_seats_and_starts_afterwards(stage, owner, users, group):
    table = await play.open_table(stage, users, group)
    await stop(stage, owner)
    assert (await stage.press(users[0], table, "Start")).text == TOLD
    await resume(stage, owner)
    await stage.press(users[0], table, "Start")
    assert play.match_of(stage, users[3]).status is Status.PLAYING


async def test_the_live_table_shows_the_line(make_stage):
    stage = await make_stage(live=True)
    owner, users = await make_owner(stage), stage.people(2, started=True)
    await play.open_table(stage, users, stage.group(users))
    await stop(stage, owner)
    async with live.connect(stage, users[0], play.match_of(stage, users[0]).id) as page:
        await page.receive()
        await page.send({"type": "press", "n": 1, "match": 1, "data": encode(Start(1))})
        assert TOLD in str(await page.receive("done"))


async def test_the_owner_hears_once_that_the_last_quick_game_has_ended(stage, owner, users, group):
    slow = stage.people(2, started=True)
    table = await play.open_table(stage, slow, stage.group(slow))
    match = play.match_of(stage, slow[0])
    await stage.write(lobby.configure, match.id, match.host_id, turn_seconds=24 * HOUR)
    await stage.press(slow[0], table, "Start")
    await play.deal(stage, users[:2], group, private=True)
    await stage.say(users[2], group, "/play")
    await tap(stage, users[2], group, "Deal me in next")

    assert "1 quick game is under way" in (await stop(stage, owner)).text
    await stage.restart()
    assert QUIET not in texts(stage, owner)
    await resign(stage, users[0])
    assert QUIET in stage.last(owner, owner.private).text
    await stage.restart(down_for=120)

    assert texts(stage, owner).count(QUIET) == 1
    assert play.match_of(stage, users[2]).status is Status.LOBBY  # the promised seat
    assert play.match_of(stage, slow[0]).status is Status.PLAYING


async def test_a_rematch_is_refused(stage, owner, users, group):
    await play.deal(stage, users[:2], group, private=True)
    await resign(stage, users[0])
    await stop(stage, owner)
    assert (await tap(stage, users[1], group, "Rematch")).text == TOLD


async def test_a_damaged_game_is_not_waited_for(stage, owner, users, group):
    await play.deal(stage, users, group)
    await stop(stage, owner)
    databases.execute(stage.app.services.settings.database_url, "UPDATE matches SET snapshot = '{'")
    await stage.restart()
    await stage.advance(5)
    await stage.advance(5)
    assert QUIET in texts(stage, owner)
    assert all("cannot be read" in line for line in stage.errors.lines)
    stage.errors.lines.clear()


async def test_offers_and_the_queue_close_with_no_cooldown(stage, owner, users, group):
    anna, bela, cili, dani = users
    for user in (anna, bela):
        await stage.say(user, user.private, "/ranked")
        await tap(stage, user, user.private, "Find a match")
    await tap(stage, anna, anna.private, "Ready")
    challenge = await stage.say(cili, group, f"/challenge {dani.name}", mention=[dani])

    await stop(stage, owner)
    await stage.advance(400)
    assert "stopped for maintenance" in challenge.text
    assert all(TOLD in texts(stage, user) for user in (anna, bela))
    assert not stage.find(bela, bela.private, "Ready")

    await resume(stage, owner)
    for label in ("Find a match", "Ready"):
        for user in (anna, bela):
            await tap(stage, user, user.private, label)
    assert play.match_of(stage, bela).status is Status.PLAYING


async def test_a_tournament_of_one_sitting_is_played_out_and_waited_for(stage, owner, users, group):
    await begin_tournament(stage, users, group, "duels")
    assert "1 tournament is being played to its end" in (await stop(stage, owner)).text
    await let_the_first_win(stage, users)
    await stage.restart()
    await stage.until(lambda: any(play.match_of(stage, user) for user in users))

    finalists = [user for user in users if play.match_of(stage, user)]
    assert play.match_of(stage, finalists[0]).adjourned_until is None
    assert QUIET not in texts(stage, owner)
    assert not any("maintenance" in texts(stage, user) for user in users)
    await let_the_first_win(stage, finalists)
    await stage.until(lambda: QUIET in texts(stage, owner), seconds=10)

    assert cup(stage).phase is Phase.FINISHED
    assert texts(stage, owner).count(QUIET) == 1


async def test_a_last_round_is_played_out_and_crowned(stage, owner, users, group):
    await begin_tournament(stage, users[:2], group, "duels")
    await stop(stage, owner)
    await let_the_first_win(stage, users[:2])
    await stage.advance(5)
    assert cup(stage).phase is Phase.FINISHED


async def test_an_arena_keeps_its_time_and_its_points(stage, owner, users, group):
    await begin_tournament(stage, users[:2], group, "arena 20")
    await stop(stage, owner)
    left = cup(stage).arena.ends_at - stage.clock.now()
    await let_the_first_win(stage, users[:2])
    await stage.advance(HOUR)
    await stage.restart(down_for=HOUR)
    assert "I deal again" not in texts(stage, users[0])
    assert not play.match_of(stage, users[0])

    await resume(stage, owner)
    assert abs(cup(stage).arena.ends_at - stage.clock.now() - left) < timedelta(seconds=3)
    assert sum(score.points for score in cup(stage).arena.scores.values()) > 0
    for user in users[:2]:
        await tap(stage, user, user.private, "Come back")
    await stage.until(lambda: play.match_of(stage, users[0]))


@pytest.mark.parametrize("stops_after", [0, 55 * 60], ids=["announced", "in its check-in"])
async def test_a_scheduled_tournament_starts_later(stage, owner, users, group, stops_after):
    await organise(stage, users[0], group, "swiss every monday 20:00")
    for user in users:
        await enter(stage, user, group, "Sign up")
    await stage.advance(stops_after)
    await stop(stage, owner)
    await stage.restart(down_for=3 * HOUR)
    assert (cup(stage).phase, cup(stage).is_held) == (Phase.ANNOUNCED, True)

    await resume(stage, owner)
    await stage.advance(65)
    for user in users:
        await tap(stage, user, user.private, "Ready")
    await stage.advance(600)
    assert all(play.match_of(stage, user) for user in users)


async def test_missing_a_postponed_start_is_held_against_nobody(stage, owner, users, group):
    await organise(stage, users[0], group, "swiss every monday 20:00")
    await enter(stage, users[1], group, "Every time")
    await stop(stage, owner)
    await stage.advance(8 * HOUR)
    await resume(stage, owner)
    await stage.advance(900)

    assert cup(stage).phase is Phase.TOO_FEW
    for count in (Regular.absences, Series.too_few_in_a_row):
        assert stage.read(lambda session, count=count: session.exec(select(count)).one()) == 0


async def test_only_an_answer_to_the_question_stops_anything(stage, owner, users, group):
    assert "too long" in (await stop(stage, owner, "x" * 121)).text
    await tap(stage, owner, owner.private, "Back")
    assert "did not understand" in (await stage.say(owner, owner.private, "hello")).text
    await tap(stage, owner, owner.private, "Stop new games")
    await stage.advance(301)
    assert "did not understand" in (await stage.say(owner, owner.private, "hello")).text
    await play.open_table(stage, users, group)


async def test_the_line_can_be_left_out_and_changed(stage, owner, users, group):
    await stage.say(owner, owner.private, "/stats")
    await tap(stage, owner, owner.private, "Stop new games", "Stop without a line")
    assert (await stage.say(users[0], group, "/play")).text.endswith("for maintenance.")
    await tap(stage, owner, owner.private, "Change the line")
    await stage.say(owner, owner.private, LINE)
    assert (await stage.say(users[1], group, "/play")).text == TOLD
    assert texts(stage, owner).count(QUIET) == 1
