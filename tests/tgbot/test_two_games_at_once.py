"""Nobody is dealt two timed games at once unwarned."""

from ladder import players
from ladder.matches import queries
from tests.harness.play import deal
from tests.tgbot.tournaments.evening import enter, organise, tap, texts, wait_for

WARNING = "Already in another timed game or a tournament: Anna."


def tables(stage, user):
    return stage.read(lambda s: len(queries.tables_of(s, players.find(s, user.id).id)))


async def test_ready_for_a_second_tournament_is_asked_about_first(stage):
    anna, bela, cili, dani, emil = users = stage.people(5, started=True)
    first, second = stage.group(users, "First"), stage.group(users, "Second")
    for group in (first, second):
        await organise(stage, anna, group, "swiss today 19:05")
    for user, group in [(anna, first), (bela, first), (anna, second)]:
        await enter(stage, user, group, "Ready")
    assert "already playing in another tournament" in texts(stage, anna)
    await stage.restart()
    await tap(stage, anna, anna.private, "Play in both")
    for user in (emil, cili, bela):
        await enter(stage, user, second, "Ready")
    await tap(stage, bela, bela.private, "Not now")
    await wait_for(stage, "2027-03-01 18:05:02")
    assert [tables(stage, user) for user in (anna, bela)] == [2, 1]
    await enter(stage, bela, second, "Join the next round")
    assert stage.find(bela, bela.private, "Play in both")
    await enter(stage, dani, second, "Join the next round")
    assert not stage.find(dani, dani.private, "Play in both")


async def test_a_lobby_warns_for_as_long_as_someone_in_it_is_in_another_game(stage):
    anna, bela, cili = stage.people(3, started=True)
    here, there = stage.group([cili, anna]), stage.group([bela, anna])
    await stage.say(cili, here, "/play")
    await tap(stage, anna, here, "Join")
    await stage.advance(1)
    assert "Already" not in texts(stage, anna, here)
    await deal(stage, [bela, anna], there)
    await stage.advance(2)
    await stage.restart()
    assert texts(stage, anna, here).count(WARNING) == 1
    await tap(stage, anna, here, "Leave")
    await stage.advance(1)
    assert WARNING not in texts(stage, anna, here)


async def test_a_lobby_warns_of_a_tournament_that_is_about_to_start(stage):
    anna, bela = users = stage.people(2, started=True)
    group = stage.group(users)
    await organise(stage, anna, group, "swiss today 19:05")
    await enter(stage, anna, group, "Ready")
    await stage.say(anna, group, "/play")
    await tap(stage, bela, group, "Join")
    await stage.advance(2)
    assert WARNING in texts(stage, anna, group)
    await tap(stage, anna, group, "Start")
    await stage.advance(2)
    assert WARNING not in texts(stage, anna, group)
