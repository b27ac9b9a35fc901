import pytest

from core.computer import Level
from core.rules import make_rules
from ladder import groups
from ladder.matches import lobby
from ladder.matches.models import Kind, Status
from tests.harness import play


@pytest.mark.parametrize("command", ["/stop", "/leave"])
async def test_a_rated_seat_is_asked_first_and_told_the_cost(game, command):
    stage, (_, bela, cili) = game.stage, game.users

    question = await stage.say(bela, game.group, command)

    assert question.text.startswith("Béla: Resign? You take the last free place")
    assert "your rating can fall" in question.text
    for label in ("Resign", "Keep playing"):
        assert "someone else" in (await stage.press(cili, question, label)).text
    assert game.state.places == (None, None, None)
    assert (await stage.press(bela, question, "Resign")).text == "You have resigned."
    assert game.state.places == (None, 3, None)
    assert question.deleted


@pytest.mark.parametrize(("first", "place"), [("Resign", 3), ("Keep playing", None)])
async def test_only_the_first_answer_counts(game, first, place):
    stage, bela = game.stage, game.users[1]
    question = await stage.say(bela, game.group, "/stop")
    resign = question.button("Resign").data
    await stage.press(bela, question, first)

    late = await stage.answered(stage.telegram.send_data(bela, game.board, resign))

    assert late.text == "This question is no longer open."
    assert question.deleted
    assert game.state.places == (None, place, None)


async def test_a_question_outlives_a_restart_but_not_its_game(game):
    stage, (anna, bela, cili) = game.stage, game.users
    questions = {user: await stage.say(user, game.group, "/leave") for user in game.users}
    await stage.restart()

    await stage.press(bela, questions[bela], "Resign")
    assert not questions[anna].deleted
    await stage.press(cili, questions[cili], "Resign")

    assert questions[anna].deleted
    assert "Anna wins!" in stage.last(anna, game.group).text


async def test_leaving_a_lobby_gets_a_reply_and_takes_away_its_private_question(stage):
    _, bela = users = stage.people(2)
    group = stage.group(users)
    await play.open_table(stage, users, group)
    question = await stage.say(bela, bela.private, "/leave")

    assert (await stage.say(bela, group, "/leave")).text == "Béla has left the table."
    assert question.deleted


async def test_an_anonymous_admin_voids_a_rated_game_only_without_a_seat(game):
    """Situation 6."""
    stage, anna = game.stage, game.users[0]
    admin, bystander = stage.people(2)
    game.group.statuses[admin.id] = "administrator"
    stage.telegram.join(bystander, game.group)
    for user in (anna, admin):
        stage.telegram.make_anonymous(user, game.group)

    question = await stage.say(anna, game.group, "/stop", disguise="anonymous admin")

    assert "you cannot void it" in (await stage.press(anna, question, "Stop the game")).text
    assert "Only an admin" in (await stage.press(bystander, question, "Stop the game")).text
    assert game.match.status is Status.PLAYING
    await stage.press(admin, question, "Stop the game")
    assert game.match.status is Status.VOID
    assert question.deleted


async def test_a_practice_game_is_replaced_only_after_a_question(stage):
    (anna,) = stage.people(1)
    await stage.say(anna, anna.private, "/play hard")
    first = play.match_of(stage, anna).id

    await stage.press(anna, await stage.say(anna, anna.private, "/play easy"), "Keep playing")
    assert play.match_of(stage, anna).id == first
    question = await stage.say(anna, anna.private, "/play polish easy")
    assert "for a new one (Polish, easy)?" in question.text
    await stage.press(anna, question, "New game")

    match = play.match_of(stage, anna)
    assert (match.rules.name, match.seats[1].level) == ("polish", Level.EASY)
    assert stage.read(play.queries.view, first).status is Status.VOID


async def test_table_and_stop_know_a_tournaments_final(stage):
    admin, *finalists = users = stage.people(3, started=True)
    group = stage.group(users)
    for user in finalists:
        await stage.say(user, group, "/help")
    setup = lobby.Setup(
        kind=Kind.TOURNAMENT,
        rules=make_rules("polish"),
        turn_seconds=60,
        rated=True,
        group_id=stage.read(groups.info_at, group.id).id,
        has_board=True,
    )
    ids = [stage.read(lambda session, u=u: play.players.find(session, u.id).id) for u in finalists]
    await stage.write(lobby.deal_at_once, setup, ids)
    board = stage.find(admin, group, "My hand")

    assert (await stage.say(admin, group, "/table")).text == board.text
    assert board.deleted
    for disguise in (None, "anonymous admin"):
        reply = await stage.say(admin, group, "/stop", disguise=disguise)
        assert reply.text == "This game is part of a tournament, so it cannot be stopped."
    await stage.say(admin, group, "/play")
    assert "Resign?" in (await stage.say(finalists[0], group, "/stop")).text
    assert "lobby is closed" not in stage.find(admin, group, "Join").text
