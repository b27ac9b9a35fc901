"""`/privacy` and `/forget`."""

from ladder import owners, privacy, remnants
from ladder.privacy import Refusal
from ladder.storage.files import COPY_LIFE
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, lines, paragraphs
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.runtime.erasure import Forgotten
from tgbot.standings.actions import Forget, ForgetPresser

_LINK = "forget"
_REFUSALS = {
    Refusal.SEATED: phrase(
        "You have a seat at a table. Send /forget again when that game is over."
    ),
    Refusal.IN_LOBBY: phrase("You have a seat in a lobby. Send /leave, then /forget again."),
    Refusal.QUEUED: phrase("You are in the ranked queue. Leave it, then send /forget again."),
    Refusal.IN_TOURNAMENT: phrase("You are in a tournament. Send /forget again when it is over."),
    Refusal.IN_LEAGUE: phrase(
        "You are in a league. Withdraw from it in /table, then send /forget."
    ),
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
        routes.private_button(Forget, self._answer)
        routes.private_button(ForgetPresser, self._answer)
        routes.refusals(_REFUSALS)
        self._services.timekeeper.on_deadline(remnants.DEADLINES, self._erase_remnant)

    async def _erase_remnant(self, player_id: int) -> None:
        await self._services.store.write(privacy.erase_remnant, player_id)

    async def _privacy(self, command: Command) -> None:
        forget = self._services.links.command("forget", in_group=command.group is not None)
        is_sqlite = self._services.settings.database_url.startswith("sqlite")
        command.reply(_what_is_stored(forget, command.language, notes_forgotten=is_sqlite))

    async def _ask(self, command: Command) -> None:
        say = command.language.say
        if command.group or command.person is None:
            link = self._services.links.private_chat(_LINK, "me")
            button = Button(say("Open the private chat"), link)
            command.reply(Screen(say("Let’s do that in private."), [[button]]))
            return
        await self._services.store.write(privacy.require_free, command.person.id)
        is_owner = await self._services.store.read(owners.has_claimed, command.person.id)
        command.reply(_question(command.person.id, command.language, is_owner=is_owner))

    async def _answer(self, press: Press, action: Forget | ForgetPresser) -> None:
        press.edit(Screen(await self._outcome(press, action)))

    async def _outcome(self, press: Press, action: Forget | ForgetPresser) -> str:
        say, store, player_id = press.language.say, self._services.store, press.person.id
        if isinstance(action, Forget) and action.player != player_id:
            # They were forgotten since the question, so this very press may have stored them anew.
            if not await store.write(privacy.forget_if_unused, player_id):
                return say(
                    "That data is erased already, and you have started as a new player since. "
                    "/forget erases that one too."
                )
        elif action.confirmed:
            await store.write(privacy.forget, player_id)
        elif isinstance(action, Forget):
            return say("Nothing was erased.")
        else:
            return say("This tap erased nothing. /forget asks again.")
        await store.events.publish_and_wait(Forgotten(player_id, press.person.telegram_id))
        return say(
            "Done: I no longer have your name or id. If you write to me or press one of my "
            "buttons, you start as a new player."
        )


def _what_is_stored(forget: str, language: Language, *, notes_forgotten: bool) -> str:
    say = language.say
    stored = (
        say("Your Telegram id, name, username and language, once you use me or are challenged."),
        say("Your games: the moves, places and ratings, and the group they were played in."),
        say("Your settings, queue choices and cooldowns, and the tournaments you entered."),
        say(
            "Which tournaments I sign you up for every time, and whether I tell you of public ones."
        ),
        say("Your points in each group’s seasons."),
        say("Your moves in the daily puzzles. Your groups can see that you solved one."),
        say("The groups in which you have used me, and when you last did."),
        say("The groups that an admin removed you from, to keep you off their lists."),
        say(
            "What a group’s admins did about you, or you did as one. A bar outlives /forget, "
            "with a keyed hash of your id, until it ends."
        ),
        say(
            "The lobbies that you want to be called to or wait for, and your challenge links "
            "and rematch offers."
        ),
        say("The id of an invitation that you tap in another chat."),
        say("That you are an owner of this bot, if you have claimed it."),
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
        say("A group’s admins can see and export the results of the games played in it."),
        say("{command} erases your name and id.", command=forget),
        say(
            "My backups, and the copy that I make before an upgrade, keep them for up to {n} days: "
            "longer only while I am switched off or cannot make a new backup. Whoever runs this "
            "bot may have copies too.",
            n=COPY_LIFE.days,
        ),
        *([_what_a_restore_needs(language)] if notes_forgotten else []),
        _what_outlives(language),
    )


def _what_a_restore_needs(language: Language) -> str:
    return language.say(
        "So that restoring a backup does not bring you back, I note your player number and, for "
        "{days} days, a keyed hash of your id.",
        days=remnants.KEPT_FOR.days,
    )


def _what_outlives(language: Language) -> str:
    return language.say(
        "So that being forgotten resets no limit, I keep a keyed hash of your id for {days} days "
        "afterwards. If you return, it ties you to your earlier games, puzzles and cooldowns, "
        "only to apply the limits.",
        days=remnants.KEPT_FOR.days,
    )


def _question(player_id: int, language: Language, *, is_owner: bool) -> Screen:
    say = language.say
    text = paragraphs(
        bold(say("Erase your name and id?")),
        say("You lose your ratings, history and titles for good. This cannot be undone."),
        say("You leave the running seasons, with all your points."),
        say("Your sign-ups for tournaments and your open challenges go too."),
        say("You stop being an owner of this bot, until you claim it again.") if is_owner else "",
        say(
            "Your opponents keep their games, against “{name}”. Messages that were already sent "
            "stay in their chats.",
            name=language.name(None),
        ),
        _what_outlives(language),
    )
    buttons = [
        Button(say("Keep my data"), Forget(player_id, confirmed=False)),
        Button(say("Forget me"), Forget(player_id, confirmed=True), "danger"),
    ]
    return Screen(text, [buttons])
