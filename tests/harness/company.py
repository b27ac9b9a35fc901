"""Short ways to a table, and to the end of its game."""

from tests.harness.play import arrange, match_of, mover, panel_of, tap_once


async def tap(stage, user, chat, label):
    """On the newest message that has it. A link in the answer is followed."""
    press = await stage.press(user, stage.find(user, chat, label), label)
    if press.url:
        await stage.follow(user, press.url)
    return press


async def win_a_game(stage, users, group=None):
    """The first seat of a Hungarian table of two plays its last card."""
    await arrange(stage, users[0], ["9H", "10L KL"], "8H")
    winner = mover(stage, users, group)
    await tap_once(stage, users, group)
    return winner


async def sit_aside(stage, users, group):
    """A game at another table. Returns the message that was its lobby."""
    await stage.say(users[0], group, "/play")
    await tap(stage, users[0], group, "Another table")
    lobby = stage.find(users[0], group, "Join")
    for user in users[1:]:
        await tap(stage, user, group, "Join")
    await stage.press(users[0], lobby, "Start")
    await stage.until(lambda: all(panel_of(stage, user) for user in users))
    return lobby


def seated_with(stage, user):
    match = match_of(stage, user)
    return sorted(seat.person.name for seat in match.seats if seat.person) if match else []


def mentions(message, user):
    return f"tg://user?id={user.id}" in message.html
