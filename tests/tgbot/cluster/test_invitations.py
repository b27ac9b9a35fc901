"""An invitation's message belongs to one worker, and its players' chats to any."""

import pytest

from tests.harness.company import win_a_game
from tests.tgbot.invitations.test_any_chat import begin, join
from tgbot.delivery.presses import inline_chat_id


@pytest.mark.parametrize("loses_its_worker", [False, True])
async def test_an_invitation_follows_its_table_on_two_workers(make_stage, loses_its_worker):
    stage = await make_stage()
    anna, bela = users = stage.people(2)
    assert stage.owner(anna.private) is not stage.owner(bela.private)
    message = await begin(stage, users)
    assert "The game is on" in message.text
    if loses_its_worker:
        press = await stage.press(anna, message, message.chat.shown[0].buttons[0])
        chat_id = inline_chat_id(press.update["callback_query"]["chat_instance"])
        owner = next(app for app in stage.apps if app.services.share.has(chat_id))
        await stage.remove_worker(owner, gracefully=True)
        await stage.shared_out()
        await stage.advance(10)

    await win_a_game(stage, users)
    await stage.until(lambda: "wins!" in message.text)
    await join(stage, message, bela, label="Rematch")

    await stage.until(lambda: "1. Béla" in message.text)
    assert all("not modified" in call.error for call in stage.telegram.calls if call.error)
