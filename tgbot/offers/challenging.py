"""`/challenge`: its opponent and its terms."""

import re
from collections.abc import Awaitable, Callable

from telegram import User

from core.rules import make_rules
from ladder import players
from ladder.groups import GroupInfo
from ladder.matches import usual
from ladder.offers import challenges
from ladder.offers.challenges import Terms
from ladder.offers.models import LENGTHS
from ladder.players import PlayerInfo
from tgbot.language import phrase
from tgbot.language.variants import find_variant
from tgbot.offers.actions import SetLength
from tgbot.routing.interactions import Command, Press
from tgbot.routing.mentions import named_in, unknown_username
from tgbot.routing.people import is_person
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services

# A number of its own, or after "bo": not the 2 of "romanian2" or "Romanian 2".
_LENGTH = re.compile(r"(?:\bbest\s+of\s+|\bbo|\b)([135])\b", re.IGNORECASE)
MakeLink = Callable[[Command, PlayerInfo, str, int], Awaitable[None]]
"""Answers the command with a link of that maker, variant and number of games."""


class Challenging:
    def __init__(self, services: Services, make_link: MakeLink) -> None:
        self._services = services
        self._store = services.store
        self._make_link = make_link

    def register(self, routes: Routes) -> None:
        routes.command("challenge", self._challenge, phrase("Offer a duel"), Menu.EVERYWHERE)
        routes.button(SetLength, self._set_length)

    async def _challenge(self, command: Command) -> None:
        say, group = command.language.say, command.group
        if group is None:
            await self._in_private(command)
            return
        if command.person is None:
            command.reply(say("I cannot tell who you are. Send that under your own name."))
            return
        named, words = named_in(command)
        terms = _terms(words, group, command.to.thread_id)
        if named is None or terms is None:
            usage = say(
                "Send {command} as a reply to your opponent, or mention them after it. You can add "
                "1, 3 or 5 for the number of games, and a variant.",
                command=self._services.links.command("challenge", in_group=True),
            )
            command.reply(usage)
        elif opponent := await self._opponent(command, named, group):
            both = command.person.id, opponent.id
            if not await self._store.write(challenges.issue, *both, terms):
                command.reply(say("Your challenge is still open, further up."))

    async def _in_private(self, command: Command) -> None:
        player_id = command.person.id if command.person else None
        own = await self._store.read(usual.variant_of, player_id)
        variant, best_of = _read(command.text, own)
        if variant and command.person:
            await self._make_link(command, command.person, variant, best_of)
            return
        usage = command.language.say(
            "Here, /challenge makes a link to send to a friend. You can add 1, 3 or 5 for the "
            "number of games, and a variant. Rated duels are made in groups."
        )
        command.reply(usage)

    async def _opponent(
        self, command: Command, named: User | str, group: GroupInfo
    ) -> PlayerInfo | None:
        """If there is none, the command gets the reason."""
        say, services = command.language.say, self._services
        if isinstance(named, User):
            person = await services.people.meet(named) if is_person(named) else None
        else:
            person = await self._store.read(players.known, named)
        own_name = command.message.get_bot().username.lower()
        if person is None and (isinstance(named, User) or named.lower() == own_name):
            command.reply(say("Only a person can be challenged."))
        elif person is None:
            command.reply(unknown_username(str(named), command.language))
        elif await services.access.is_member(group, person, if_unknown=True):
            return person
        else:
            command.reply(say("That player is not in this group."))
        return None

    async def _set_length(self, press: Press, action: SetLength) -> None:
        await self._store.write(
            challenges.set_length, action.offer, press.person.id, action.best_of
        )


def _read(words: str, usual_variant: str) -> tuple[str | None, int]:
    """The variant, or None for words that name none, and the number of games."""
    length = _LENGTH.search(words)
    typed = _LENGTH.sub(" ", words, count=1).strip()
    return find_variant(typed) if typed else usual_variant, int(length[1]) if length else LENGTHS[0]


def _terms(words: str, group: GroupInfo, thread_id: int | None) -> Terms | None:
    variant, best_of = _read(words, group.rules.name)
    if variant is None:
        return None
    return Terms(
        group_id=group.id,
        thread_id=thread_id,
        rules=group.rules if variant == group.rules.name else make_rules(variant),
        best_of=best_of,
    )
