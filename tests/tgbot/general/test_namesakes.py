import re

from sqlmodel import select

from ladder.players import Player
from tests.harness import play


async def ending_of_a_game(stage, winner, loser, group):
    await play.deal(stage, [winner, loser], group)
    await play.play_out(stage, [winner, loser], group)
    return stage.find(winner, group, "Rematch").text


def ratings_in(text):
    return dict(re.findall(r"(Anna(?: \d)?) ·(?: \d+ cards? ·)? (\d{4})", text))


async def test_namesakes_keep_their_labels_in_every_list_and_across_a_restart(stage):
    first, second, third = users = [stage.telegram.add_user("Anna") for _ in range(3)]
    group = stage.group(users)
    for user in users:
        await stage.say(user, group, "/help")
    await stage.restart()

    ending = ratings_in(await ending_of_a_game(stage, third, second, group))

    assert set(ending) == {"Anna 2", "Anna 3"}
    assert ratings_in((await stage.say(first, group, "/top")).text) == ending
    assert "1. Anna 3 · host" in (await play.open_table(stage, [third], group)).text


async def test_whoever_takes_a_name_gets_the_number_and_loses_it_with_the_name(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    lobby = await play.open_table(stage, users, group)

    stage.telegram.rename(bela, "An\u200bna")
    await stage.press(bela, lobby, "Join")
    assert "1. Anna · host\n2. Anna 2" in stage.find(anna, group, "Join").text

    stage.telegram.rename(bela, "Béla")
    await stage.press(bela, lobby, "Join")
    assert "2. Béla" in stage.find(anna, group, "Join").text.splitlines()


async def test_a_number_stays_in_the_group_that_needs_it(stage):
    first, second = (stage.telegram.add_user("Anna") for _ in range(2))
    (bela,) = stage.people(1)
    shared, other = stage.group([first, second, bela]), stage.group([second, bela], "Work")
    await stage.say(first, shared, "/help")

    for group, label in ((shared, "Anna 2"), (other, "Anna")):
        assert set(ratings_in(await ending_of_a_game(stage, second, bela, group))) == {label}
        for command in ("/top", "/top season", "/me", "/history"):
            reply = await stage.say(second, group, command)
            assert set(re.findall(r"Anna(?: \d\b)?", reply.text)) == {label}, command
        await play.open_table(stage, [bela, second], group)
        assert (await stage.say(second, group, "/leave")).text == f"{label} has left the table."

    assert {each.name for each in stage.read(lambda s: s.exec(select(Player)).all())} == {
        "Anna",
        "Cili",
    }
