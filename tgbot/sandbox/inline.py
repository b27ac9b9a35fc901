"""The Bot API's methods of inline mode."""

from dataclasses import replace

from tgbot.sandbox.content import read_keyboard, read_text
from tgbot.sandbox.errors import bad_request, not_found
from tgbot.sandbox.model import Article
from tgbot.sandbox.params import Params
from tgbot.sandbox.world import World

MAX_RESULTS = 50
MAX_ID_BYTES = 64
CACHE_SECONDS = 300


def set_my_settings(world: World, params: Params) -> bool:
    if not world.quirks.has_settings:
        raise not_found()
    if "supports_inline_queries" in params:
        world.inline_mode = params.flag("supports_inline_queries")
    return True


def answer_inline_query(world: World, params: Params) -> bool:
    query, now = world.queries.get(params.text("inline_query_id")), world.now()
    if (
        query is None
        or query.results is not None
        or now - query.asked_at > world.quirks.answer_seconds
    ):
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    results = [
        _article(world, params.nested(r, "InlineQueryResult")) for r in params.array("results")
    ]
    if len(results) > MAX_RESULTS:
        raise bad_request("RESULTS_TOO_MUCH")
    if len({result.id for result in results}) < len(results):
        raise bad_request("RESULT_ID_DUPLICATE")
    query.results, query.is_personal = results, params.flag("is_personal")
    query.cached_until = now + params.integer("cache_time", CACHE_SECONDS)
    for watcher in world.on_results:
        watcher(query)
    return True


def _article(world: World, fields: Params) -> Article:
    if fields.text("type") != "article":
        raise bad_request("can't parse inline query result: the sandbox knows only articles")
    if not 0 < len(fields.text("id").encode()) <= MAX_ID_BYTES:
        raise bad_request("RESULT_ID_INVALID")
    if not fields.text("title"):
        raise bad_request("ARTICLE_TITLE_EMPTY")
    message = fields.object("input_message_content")
    content = read_text(world, Params(message.values | {"text": message.text("message_text")}))
    content = replace(content, rows=read_keyboard(fields))
    if any(button.web_app for button in content.buttons):
        raise bad_request("BUTTON_TYPE_INVALID")
    return Article(fields.text("id"), fields.text("title"), fields.text("description"), content)
