"""A reply means the message that it quotes, and nothing else."""

import pytest

from tests import databases
from tests.harness.company import sit_aside, win_a_game
from tests.harness.play import deal, match_of

NOT_A_TABLE = "That message is not an open table"


@pytest.fixture
async def club(stage):
    """Anna and Béla play at the group's table, Cili and Dani at another; Emil is the admin."""
    users = stage.people(5, started=True)
    group = stage.group(users, admins=users[-1:])
    for user in users:
        await stage.say(user, user.private, "/help")
    board = await deal(stage, users[:2], group)
    await sit_aside(stage, users[2:4], group)
    return *users, group, board


async def test_a_reply_to_a_game_that_has_just_ended_reaches_no_other(stage, club):
    anna, bela, cili, _, admin, group, board = club
    await win_a_game(stage, [anna, bela], group)
    chatter = stage.telegram.say(anna, group, "Good game")

    for quoted in (board, stage.find(admin, group, "Rematch"), chatter):
        for user, command in ((admin, "/stop"), (cili, "/stop"), (cili, "/leave")):
            assert NOT_A_TABLE in (await stage.say(user, group, command, reply_to=quoted)).text

    assert match_of(stage, cili)


async def test_a_bare_stop_names_the_rated_game_that_is_left_before_it_voids_it(stage, club):
    anna, bela, cili, _, admin, group, _ = club
    await win_a_game(stage, [anna, bela], group)

    question = await stage.say(admin, group, "/stop")
    await stage.press(admin, question, "Keep playing")

    assert "Cili – Dani" in question.text
    assert match_of(stage, cili)


async def test_a_board_that_was_posted_anew_is_still_its_table(stage, club):
    *_, admin, group, board = club
    await stage.say(admin, group, "/table")
    assert board.deleted

    assert "Anna – Béla" in (await stage.say(admin, group, "/stop", reply_to=board)).text


async def test_in_private_a_reply_to_an_old_ending_spares_the_new_game(stage):
    [anna] = stage.people(1, started=True)
    await stage.say(anna, anna.private, "/play easy")
    ending = await stage.say(anna, anna.private, "/stop")
    panel = await stage.say(anna, anna.private, "/play easy")

    assert NOT_A_TABLE in (await stage.say(anna, anna.private, "/stop", reply_to=ending)).text
    assert match_of(stage, anna)
    await stage.say(anna, anna.private, "/stop", reply_to=panel)
    assert match_of(stage, anna) is None


async def test_a_damaged_table_does_not_take_a_stop_that_was_meant_for_another(stage, club):
    anna, *_, admin, group, board = club
    url = stage.app.services.settings.database_url
    databases.execute(url, "UPDATE matches SET snapshot = '{' WHERE id = 2")

    assert "Anna – Béla" in (await stage.say(admin, group, "/stop", reply_to=board)).text
    assert "Resign?" in (await stage.say(anna, group, "/stop")).text

    assert databases.execute(url, "SELECT status FROM matches") == [("playing",)] * 2
    stage.errors.lines.clear()
