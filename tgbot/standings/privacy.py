"""`/privacy` and `/forget`."""

from ladder import privacy
from ladder.privacy import Refusal
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, lines, paragraphs
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.standings.actions import Forget

_LINK = "forget"
_REFUSALS = {
    Refusal.SEATED: phrase(
        "You have a seat at a table. Send /forget again when that game is over."
    ),
    Refusal.QUEUED: phrase("You are in the ranked queue. Leave it, then send /forget again."),
    Refusal.IN_TOURNAMENT: phrase("You are in a tournament. Send /forget again when it is over."),
    Refusal.COOLING_DOWN: phrase("Your queue cooldown has {n} min to go. Send /forget after that."),
    Refusal.BANNED: phrase(
        "A ban needs your id, so I cannot forget you while it lasts. Ask whoever runs this bot."
    ),
}


class Privacy:
    def __init__(self, services: Services) -> None:
        self._services = services

    def register(self, routes: Routes) -> None:
        routes.command("privacy", self._privacy, phrase("What I store about you"), Menu.PRIVATE)
        routes.command("forget", self._ask, phrase("Erase your name and id"), Menu.PRIVATE)
        routes.link(_LINK, lambda command, _: self._ask(command))
        routes.button(Forget, self._forget)
        routes.refusals(_REFUSALS)

    async def _privacy(self, command: Command) -> None:
        forget = self._services.links.command("forget", in_group=command.group is not None)
        command.reply(_what_is_stored(forget, command.language))

    async def _ask(self, command: Command) -> None:
        say = command.language.say
        if command.group or command.person is None:
            link = self._services.links.private_chat(_LINK, "me")
            button = Button(say("Open the private chat"), link)
            command.reply(Screen(say("Let’s do that in private."), [[button]]))
            return
        await self._services.store.write(privacy.require_free, command.person.id)
        command.reply(_question(command.language))

    async def _forget(self, press: Press, action: Forget) -> None:
        say = press.language.say
        if not press.is_in_private:
            press.answer(say("Let’s do that in private."))
        elif action.confirmed:
            await self._services.store.write(privacy.forget, press.person.id)
            farewell = say(
                "Done: I no longer have your name or id. If you write to me or press one of my "
                "buttons, you start as a new player."
            )
            press.edit(Screen(farewell))
        else:
            press.edit(Screen(say("Nothing was erased.")))


def _what_is_stored(forget: str, language: Language) -> str:
    say = language.say
    stored = (
        say("Your Telegram id, name, username and language, once you use me or are challenged."),
        say("Your games: the moves, places and ratings, and the group they were played in."),
        say("Your settings, queue choices and cooldowns, and the tournaments you entered."),
        say("For a group: its id, title and settings."),
    )
    return paragraphs(
        bold(say("What I store")),
        lines(*(f"• {item}" for item in stored)),
        say("I keep no chat messages and never see your phone number."),
        say(
            "Your name is shown to your opponents, in game records, and on the ladders you play "
            "on. Anyone can see the global ladders. Whoever runs this bot can see all that "
            "is stored."
        ),
        say("{command} erases your name and id.", command=forget),
    )


def _question(language: Language) -> Screen:
    say = language.say
    text = paragraphs(
        bold(say("Erase your name and id?")),
        say("You lose your ratings, history and titles for good. This cannot be undone."),
        say(
            "Your opponents keep their games, against “{name}”. Messages that were already sent "
            "stay in their chats.",
            name=language.name(None),
        ),
    )
    buttons = [
        Button(say("Keep my data"), Forget(confirmed=False)),
        Button(say("Forget me"), Forget(confirmed=True), "danger"),
    ]
    return Screen(text, [buttons])
