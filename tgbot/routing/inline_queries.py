"""Answers what is typed after the bot's name. A query comes with each keystroke."""

from telegram import Update

from tgbot.language import speak
from tgbot.routing.interactions import InlineQuery
from tgbot.routing.limits import RateLimit
from tgbot.routing.people import storable
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services

QUERIES_PER_MINUTE = 120


class InlineQueries:
    def __init__(self, routes: Routes, services: Services) -> None:
        self._routes = routes
        self._services = services
        self._limit = RateLimit(QUERIES_PER_MINUTE, services.clock)

    async def answer(self, update: Update, _context: object) -> None:
        asked = update.inline_query
        if asked is None or self._limit.excess(asked.from_user.id):
            return
        user, text = asked.from_user, storable(asked.query).strip()
        kind, _, rest = text.partition(" ")
        if kind not in self._routes.inline_queries:
            kind, rest = "", text
        person = await self._services.people.recognise(user)
        language = speak(person.language if person else user.language_code)
        name = storable(user.full_name)
        query = InlineQuery(rest.strip(), user.id, name, person, language, asked.chat_type)
        handlers = self._routes.inline_queries.get(kind, [])
        results = [result for handler in handlers for result in await handler(query)]
        self._services.replies.offer_results(asked.id, results)
