"""`/challenge`, and the buttons under a challenge."""

import re
from dataclasses import replace
from functools import partial

from telegram import User

from core.rules import make_rules
from ladder import players
from ladder.groups import GroupInfo
from ladder.players import PlayerInfo
from ladder.ranked import challenges
from ladder.ranked.challenges import LENGTHS, ChallengeView, Terms
from ladder.ranked.models import CHALLENGES
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import phrase, speak
from tgbot.language.variants import find_variant
from tgbot.ranked import actions, screen_keys
from tgbot.ranked.challenge_screen import challenge_screen
from tgbot.routing.interactions import Command, Press
from tgbot.routing.mentions import named_in, unknown_username
from tgbot.routing.people import is_person
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services

_KEY = "challenge/"
# A number of its own, or after "bo": not the 2 of "romanian2" or "Romanian 2".
_LENGTH = re.compile(r"(?:\bbest\s+of\s+|\bbo|\b)([135])\b", re.IGNORECASE)


class Challenging:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._answer_time = services.answer_time(CHALLENGES, challenges.give_back)

    def register(self, routes: Routes) -> None:
        routes.command("challenge", self._challenge, phrase("Offer a rated duel"), Menu.GROUP)
        routes.button(actions.SetLength, self._set_length)
        routes.button(actions.AcceptChallenge, self._accept)
        routes.button(actions.DeclineChallenge, self._decline)
        self._services.timekeeper.on_deadline(CHALLENGES, self._expire)
        self._services.timekeeper.on_resume.append(challenges.resume)
        routes.on_start.append(self._redraw)
        self._store.watch(ChallengeView, self._show)

    async def _challenge(self, command: Command) -> None:
        say, group = command.language.say, command.group
        if group is None:
            command.reply(say("Challenges are made in groups. Here, /ranked finds an opponent."))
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
            await self._store.write(challenges.issue, command.person.id, opponent.id, terms)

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

    async def _set_length(self, press: Press, action: actions.SetLength) -> None:
        await self._store.write(
            challenges.set_length, action.challenge, press.person.id, action.best_of
        )

    async def _accept(self, press: Press, action: actions.AcceptChallenge) -> None:
        view = await self._store.read(challenges.open_one, action.challenge)
        if not await self._services.access.is_member(view.group, view.challenger, if_unknown=True):
            # They would lose a rated duel at a table that they cannot see.
            await self._store.write(challenges.decline, view.id, view.challenger.id)
            press.answer(press.language.say("The challenger has left the group."))
            return
        turn_seconds = self._services.settings.turn_seconds
        await self._store.write(
            challenges.accept, action.challenge, press.person.id, action.best_of, turn_seconds
        )

    async def _decline(self, press: Press, action: actions.DeclineChallenge) -> None:
        await self._store.write(challenges.decline, action.challenge, press.person.id)

    async def _expire(self, challenge_id: int) -> None:
        await self._store.write(challenges.expire, challenge_id)

    async def _redraw(self) -> None:
        on_screen = await screen_keys.ids_on_screen(self._store, _KEY)
        for view in await self._store.read(challenges.to_redraw, on_screen):
            self._show(view)

    def _show(self, view: ChallengeView) -> None:
        if view.group.chat_id is None:
            return
        key, live = f"{_KEY}{view.id}", self._services.live
        if view.answer is None and live.post(key) is None:
            self._answer_time.sent(view.id, view.id)
        arrived = partial(self._answer_time.arrived, view.id)
        live.show(
            key,
            Address(view.group.chat_id, view.thread_id),
            partial(self._draw, view),
            priority=Priority.MESSAGE,
            last=view.answer is not None,
            on_shown=arrived,
            on_refused=arrived,
        )

    def _draw(self, view: ChallengeView) -> Screen:
        expires_at = view.expires_at and view.expires_at + self._answer_time.delay_of(view.id)
        return challenge_screen(replace(view, expires_at=expires_at), speak(view.group.language))


def _terms(words: str, group: GroupInfo, thread_id: int | None) -> Terms | None:
    length = _LENGTH.search(words)
    typed = _LENGTH.sub(" ", words, count=1).strip()
    variant = find_variant(typed) if typed else group.rules.name
    if variant is None:
        return None
    return Terms(
        group_id=group.id,
        thread_id=thread_id,
        rules=group.rules if variant == group.rules.name else make_rules(variant),
        best_of=int(length[1]) if length else LENGTHS[0],
    )
