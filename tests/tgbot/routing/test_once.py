"""Any command, handled twice, has the effect of once."""

import pytest
from sqlmodel import select

from ladder import receipts
from ladder.receipts import Receipt
from ladder.schema import METADATA
from ladder.tournaments import drafts
from tests.harness import play
from tgbot.routing.routes import Menu

# A start, or any answer, rewrites these by itself.
NOT_FROM_COMMANDS = {
    "heartbeat",
    "inbox",
    "passing_posts",
    "posts",
    "receipts",
    "spending",
    "uploads",
}


def stored(stage):
    tables = [each for each in METADATA.sorted_tables if each.name not in NOT_FROM_COMMANDS]
    return stage.read(
        lambda session: {t.name: session.connection().execute(t.select()).all() for t in tables}
    )


@pytest.fixture
def updates(stage, monkeypatch):
    """All that Telegram has offered the bot."""
    offered, offer = [], stage.telegram.updates.offer

    def note(*args):
        offered.append(offer(*args))
        return offered[-1]

    monkeypatch.setattr(stage.telegram.updates, "offer", note)
    return offered


@pytest.fixture
def killed_before_answering(monkeypatch):
    monkeypatch.setattr(receipts, "note_answered", lambda *_: None)


async def deliver_again(stage, update):
    stage.telegram.updates.repeat(update)
    await stage.settle()


@pytest.mark.usefixtures("killed_before_answering")
@pytest.mark.parametrize("place", ["group", "private"])
@pytest.mark.parametrize("has_table", [False, True])
async def test_no_command_changes_anything_when_it_comes_again(stage, updates, place, has_table):
    """By then there is another table, or none any more, for it to hit by mistake."""
    sent = {}
    for name in stage.app.routes.commands:
        [user] = stage.people(1, started=True)
        chat = stage.group([user]) if place == "group" else user.private
        await stage.say(user, chat, "/play" if has_table else "/help")
        await stage.say(user, chat, f"/{name}")
        sent[name] = updates[-1]
        await stage.say(user, chat, "/stop" if name == "play" else "/play")
    await stage.restart()
    before = stored(stage)

    for name, update in sent.items():
        calls = len(stage.telegram.calls)
        await deliver_again(stage, update)
        assert stored(stage) == before, name
        assert any(call.chat_id for call in stage.telegram.calls[calls:]), f"{name} is not answered"


async def test_a_command_that_was_answered_is_not_answered_again(stage, updates):
    [anna] = stage.people(1, started=True)
    for text in ("/help", "/play"):
        await stage.say(anna, anna.private, text)
    await stage.restart()
    before = stage.seen(anna, anna.private)

    for update in updates[-2:]:
        await deliver_again(stage, update)

    assert stage.seen(anna, anna.private) == before


async def test_the_receipt_is_stored_with_the_change_itself(stage):
    [anna] = stage.people(1, started=True)
    route, found = stage.app.routes.commands["play"], []

    async def play_and_look(command):
        await route.handler(command)
        found.extend(stage.read(lambda session: session.exec(select(Receipt.progress)).all()))

    stage.app.routes.command("play", play_and_look, "", Menu.NONE)
    await stage.say(anna, anna.private, "/play")

    assert found == [receipts.Progress.APPLIED]


async def test_a_tournament_line_that_fails_halfway_leaves_the_earlier_draft(stage, monkeypatch):
    [anna] = stage.people(1, started=True)
    group = stage.group([anna])
    await stage.say(anna, group, "/tournament swiss every Friday 20:00 Budapest")
    before = stored(stage)
    monkeypatch.setattr(drafts, "update", lambda *_, **__: 1 / 0)

    await stage.say(anna, group, "/tournament arena every Monday 19:00")

    assert stored(stage) == before
    assert "ZeroDivisionError" in stage.errors.lines.pop()


@pytest.mark.usefixtures("killed_before_answering")
async def test_a_repeat_does_not_bring_a_forgotten_player_back(stage, updates):
    [anna] = stage.people(1, started=True)
    question = await stage.say(anna, anna.private, "/forget")
    update = updates[-1]
    await stage.press(anna, question, "Forget me")
    await stage.restart()

    await deliver_again(stage, update)

    assert stage.read(play.players.find, anna.id) is None


async def test_receipts_are_dropped_when_no_repeat_can_come(stage):
    [anna] = stage.people(1, started=True)
    await stage.say(anna, anna.private, "/help")
    await stage.restart(down_for=4 * 86400)
    await stage.say(anna, anna.private, "/help")

    assert len(stage.read(lambda session: session.exec(select(Receipt)).all())) == 1


async def test_an_unknown_command_is_answered_in_a_group_only_if_it_names_the_bot(stage):
    [anna] = stage.people(1)
    group, name = stage.group([anna]), stage.telegram.bot.username
    before = stage.seen(anna, group)
    for text in ("/deal", "/deal@other_bot", f"try /deal@{name}"):
        await stage.say(anna, group, text)
    assert stage.seen(anna, group) == before

    reply = await stage.say(anna, group, f"/deal@{name.upper()} now")

    assert reply.text == f"I do not know that command. /help@{name} shows what I can do."
