"""A frozen worker keeps its port, so Telegram's posts to it hang and do not fail."""

import asyncio
import socket

from tests.harness import play
from tests.harness.process import eventually
from tgbot.delivery.webhook import CHECK_SECONDS, Webhook


async def test_no_clock_runs_while_telegram_waits_for_the_answer_to_a_post(make_stage, monkeypatch):
    may_answer, receive = asyncio.Event(), Webhook._receive
    may_answer.set()

    async def receive_when_awake(webhook, request):
        await may_answer.wait()
        return await receive(webhook, request)

    monkeypatch.setattr(Webhook, "_receive", receive_when_awake)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    hook = {"webhook_url": f"http://127.0.0.1:{port}/", "webhook_listen": str(port)}
    stage = await make_stage(webhook_secret="secret", **hook)
    users = stage.people(2)
    await play.deal(stage, users, stage.group(users))
    may_answer.clear()

    async def check_until(*, cut_off):
        for _ in range(1000):
            if {app.services.outages.is_cut_off for app in stage.apps} == {cut_off}:
                return
            stage.clock.step(stage.clock.seconds() + CHECK_SECONDS / 30)
            await asyncio.sleep(0.01)
        raise AssertionError("the workers did not notice")

    stage.telegram.say(users[0], users[0].private, "/help")
    await check_until(cut_off=True)
    await eventually(lambda: stage.app.receiver.is_pausing)
    await stage.advance(100)
    may_answer.set()
    await check_until(cut_off=False)
    await stage.settle()

    match = play.match_of(stage, users[0])
    assert (match.deadline - stage.clock.now()).total_seconds() > 55
    assert [seat.timeouts for seat in match.seats] == [0, 0]
