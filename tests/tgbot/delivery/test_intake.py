"""No update is lost between Telegram and its answer."""

import asyncio

from ladder import inbox, shards
from tests.harness import play
from tests.harness.process import eventually
from tgbot.delivery.messenger import Messenger


def kept(stage):
    return stage.read(inbox.waiting, shards.ALL)


async def test_an_update_that_is_handled_at_once_is_never_stored(stage, monkeypatch):
    monkeypatch.setattr("tgbot.delivery.intake._STORE_AFTER_SECONDS", 30)
    monkeypatch.delattr(inbox, "keep")
    [anna] = stage.people(1, started=True)

    assert "/play" in (await stage.say(anna, anna.private, "/help")).text


async def test_a_command_in_hand_at_a_kill_is_handled_after_the_start(stage):
    [anna] = stage.people(1, started=True)
    route = stage.app.routes.commands["help"]
    stage.app.routes.command("help", lambda _: asyncio.Event().wait(), route.summary, route.menu)
    stage.telegram.say(anna, anna.private, "/help")
    await eventually(lambda: not stage.telegram.updates.pending)

    await stage.restart()

    assert len(stage.seen(anna, anna.private)) == 1
    assert not kept(stage)


async def test_a_reply_that_waits_for_the_allowance_outlives_a_kill(make_stage):
    stage = await make_stage(paced=True)
    [anna] = stage.people(1)
    group = stage.group([anna])
    await stage.advance(60)
    for variant in ("polish", "standard", "romanian", "hungarian", "telaviv", "plawno", "x"):
        await stage.say(anna, group, f"/rules {variant}")
    sent = len(group.shown)
    owed = len(kept(stage))
    assert owed

    await stage.restart()
    await stage.advance(60)

    assert len(group.shown) == sent + owed
    assert not kept(stage)


async def test_a_message_that_was_replaced_just_before_a_kill_is_deleted(stage, monkeypatch):
    users = stage.people(2)
    group = stage.group(users)
    old = await play.deal(stage, users, group)
    with monkeypatch.context() as patch:
        patch.setattr(Messenger, "delete", lambda *_, **__: None)
        await stage.say(users[0], group, "/table")
    assert not old.deleted

    await stage.restart()

    assert old.deleted
    assert stage.find(users[0], group, "My hand")
