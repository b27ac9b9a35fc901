"""A tournament evening as its players live it: by the buttons on their screens."""

from datetime import datetime

from tests.harness.play import match_of, panel_of
from tests.ladder.ratings.league import credit_moves


async def tap(stage, user, chat, *labels):
    """Tap each label in turn, on the newest message that has it. Returns the last press."""
    for label in labels:
        message = await stage.until(lambda label=label: stage.find(user, chat, label), seconds=15)
        press = await stage.press(user, message, label)
    return press


async def organise(stage, admin, chat, line):
    await stage.say(admin, chat, f"/tournament {line}")
    if stage.find(admin, chat, "Budapest"):
        await tap(stage, admin, chat, "Budapest")
    await tap(stage, admin, chat, "Save")


async def wait_for(stage, utc):
    await stage.advance((datetime.fromisoformat(utc + "Z") - stage.clock.now()).total_seconds())


async def enter(stage, user, group, label):
    """Tap the announcement, and follow wherever that leads."""
    press = await tap(stage, user, group, label)
    if press.url:
        await stage.follow(user, press.url)


async def resign(stage, *users):
    for user in users:
        for _ in ("asked", "confirmed"):
            await stage.press(user, panel_of(stage, user), "Resign")


async def concede(stage, *users):
    """Resign a game that has gone on long enough to count."""
    for user in users:
        await stage.write(credit_moves, match_of(stage, user).id)
        await resign(stage, user)


async def let_the_first_win(stage, users):
    """Ends a round: at each table the players resign, those later in `users` first."""
    for user in reversed(users):
        if match_of(stage, user) and panel_of(stage, user):
            await concede(stage, user)


def texts(stage, user, chat=None):
    return "\n".join(message.text for message in stage.seen(user, chat or user.private))


async def compose(stage, admin, group):
    await stage.say(admin, group, "/tournaments")
    await tap(stage, admin, group, "Matches between groups")
    await enter(stage, admin, group, "Challenge a group")
    await tap(stage, admin, admin.private, "Budapest")


async def link_for(stage, admin, *choices):
    await tap(stage, admin, admin.private, *choices, "Make the link")
    made = await stage.until(lambda: stage.find(admin, admin.private, "Send the link"))
    return next(word for word in made.text.split() if "startgroup" in word)
