import asyncio

from tests.harness.process import eventually


async def test_no_poll_is_spent_on_an_update_that_is_still_being_handled(stage, monkeypatch):
    monkeypatch.setattr("tgbot.delivery.polling._REPEAT_SECONDS", 30)
    [anna] = stage.people(1, started=True)
    await stage.say(anna, anna.private, "/help")
    route = stage.app.routes.commands["help"]
    stage.app.routes.command("help", lambda _: asyncio.sleep(0.2), route.summary, route.menu)
    stage.telegram.calls.clear()

    stage.telegram.say(anna, anna.private, "/help")
    await eventually(lambda: not stage.telegram.updates.pending)

    assert [call.method for call in stage.telegram.calls].count("getUpdates") == 1
