"""The way of an inline query to a feature, and of its results back."""

from tgbot.delivery.screens import Button, ChooseChat, InlineResult, Screen
from tgbot.routing.inline_queries import QUERIES_PER_MINUTE


async def echo(query):
    screen = Screen(query.text, [[Button("Again", ChooseChat("echo more"))]])
    return [InlineResult(query.name, query.language.code, screen)]


def listen(stage):
    for app in stage.apps:
        app.routes.inline(echo, "echo")


async def test_a_query_reaches_the_handler_of_its_first_word(stage):
    listen(stage)
    anna, bela = stage.people(2, language_code="hu")
    pair = stage.telegram.add_pair(anna, bela)
    (result,) = (await stage.query(anna, pair, "echo <b>hi")).results
    assert (result.title, result.description, result.content.text) == ("Anna", "hu", "<b>hi")
    assert result.content.buttons[0].query == "echo more"
    assert (await stage.query(bela, pair, "echo <b>hi")).results[0].title == "Béla"


async def test_a_result_that_is_sent_to_the_bot_itself_gets_no_reply(stage):
    listen(stage)
    (anna,) = stage.people(1, started=True)
    await stage.send_inline(anna, anna.private, "echo hi")
    assert not stage.seen(anna, anna.private)


async def test_queries_past_the_limit_go_unanswered_for_the_minute(stage):
    listen(stage)
    (anna,) = stage.people(1)
    for number in range(QUERIES_PER_MINUTE):
        last = await stage.query(anna, anna.private, f"echo {number}")
    assert last.results
    assert (await stage.query(anna, anna.private, "echo more")).results is None
    await stage.advance(60)
    assert (await stage.query(anna, anna.private, "echo more")).results


async def test_the_bot_turns_inline_mode_on_and_runs_on_a_server_that_does_not_let_it(stage):
    stage.telegram.inline_mode = stage.telegram.quirks.has_settings = False
    await stage.restart()
    assert not stage.app.services.links.has_inline_mode
    stage.telegram.quirks.has_settings = True
    await stage.restart()
    assert stage.telegram.inline_mode
    assert stage.app.services.links.has_inline_mode
