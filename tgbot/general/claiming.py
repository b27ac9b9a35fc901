"""The link from `makao setup`, by which an owner claims the bot."""

from dataclasses import replace

from ladder import owners
from tgbot.general.screens import private_welcome
from tgbot.language import phrase
from tgbot.language.text import bold, lines, paragraphs
from tgbot.routing.interactions import Command
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services

CLAIM_LINK = "owner"
_REFUSALS = {
    owners.Refusal.NO_SUCH_CLAIM: phrase(
        "That link has been used, has expired or is incomplete. Whoever runs this bot gets a new "
        "one from the command “makao setup”."
    ),
    owners.Refusal.OWNS_ALREADY: phrase("You are an owner of this bot already."),
}


class Claiming:
    def __init__(self, services: Services) -> None:
        self._services = services

    def register(self, routes: Routes) -> None:
        routes.link(CLAIM_LINK, self._claim)
        routes.refusals(_REFUSALS)

    async def _claim(self, command: Command, secret: str) -> None:
        if command.person is None:
            return
        services, say = self._services, command.language.say
        await services.store.write(owners.claim, command.person.id, secret, command.message.date)
        news = lines(
            bold("🔑 " + say("You are now an owner of this bot.")),
            say("/stats shows how much is played, and can stop new games before maintenance."),
            say("If something goes wrong, such as a backup, I tell you here."),
            say("In this chat, /tournament sets up a public tournament."),
        )
        welcome = private_welcome(command.language, services.links)
        command.reply(replace(welcome, text=paragraphs(news, welcome.text)))
