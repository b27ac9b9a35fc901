from sqlmodel import select

from ladder.remnants import Remnant
from tests.harness.play import deal, match_of
from tests.ladder.ratings.league import credit_moves
from tests.ladder.test_privacy import everything_stored


async def test_forget_waits_for_the_game_asks_and_then_leaves_no_trace(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    await deal(stage, users, group, private=True)
    assert "/forget erases" in (await stage.say(bela, bela.private, "/privacy")).text
    assert "You have a seat" in (await stage.say(bela, bela.private, "/forget")).text
    await stage.write(credit_moves, match_of(stage, bela).id)
    await stage.press(bela, await stage.say(bela, group, "/stop"), "Resign")
    assert match_of(stage, bela) is None

    pointer = await stage.say(bela, group, "/forget")
    await stage.press(bela, await stage.follow(bela, pointer.buttons[0].url), "Keep my data")
    assert str(bela.id) in stage.read(everything_stored)
    question = await stage.say(bela, bela.private, "/forget")
    confirm = question.button("Forget me")
    for _ in ("a tap", "that arrives twice"):
        await stage.press(bela, question, confirm)

    assert question.text.startswith("Done")
    assert str(bela.id) not in stage.read(everything_stored)
    assert bela.name not in stage.read(everything_stored)
    history = await stage.say(anna, group, "/history")
    assert "1520 (+20)\nAgainst: Former player" in history.text
    assert "No rated games yet" in (await stage.say(bela, bela.private, "/me")).text


async def test_a_confirmation_kept_for_later_is_no_way_out_of_a_game(stage):
    _, bela = users = stage.people(2)
    question = await stage.say(bela, bela.private, "/forget")
    await deal(stage, users, stage.group(users))
    assert "You have a seat" in (await stage.press(bela, question, "Forget me")).text


async def test_an_older_question_neither_denies_the_erasing_nor_stores_the_name_again(stage):
    (anna,) = stage.people(1)
    first = await stage.say(anna, anna.private, "/forget")
    await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
    await stage.press(anna, first, "Keep my data")
    assert first.text.startswith("Done")
    assert anna.name not in stage.read(everything_stored)


async def test_an_older_question_does_not_erase_the_player_that_one_has_become_since(stage):
    (anna,) = stage.people(1)
    first = await stage.say(anna, anna.private, "/forget")
    await stage.press(anna, await stage.say(anna, anna.private, "/forget"), "Forget me")
    await stage.say(anna, anna.private, "/ranked")
    await stage.press(anna, first, "Forget me")
    assert "erased already" in first.text
    assert anna.name in stage.read(everything_stored)


async def test_the_button_as_first_released_still_erases(stage):
    (anna,) = stage.people(1)
    question = await stage.say(anna, anna.private, "/forget")
    await stage.answered(stage.telegram.send_data(anna, question, "1|sf|1"))
    assert anna.name not in stage.read(everything_stored)


async def test_the_hash_that_outlives_a_forgetting_is_announced_and_erased_after_30_days(stage):
    (anna,) = stage.people(1, started=True)
    await stage.say(anna, anna.private, "/ranked")
    for command in ("/privacy", "/forget"):
        told = await stage.say(anna, anna.private, command)
        assert "a keyed hash of your id for 30 days" in told.text
    await stage.press(anna, told, "Forget me")
    for days, kept in ((29, 1), (1, 0)):
        await stage.restart(down_for=days * 86400)
        await stage.advance(10)
        assert len(stage.read(lambda session: session.exec(select(Remnant)).all())) == kept
