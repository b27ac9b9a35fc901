"""`/challenge`, and the buttons under a challenge."""

import re
from dataclasses import replace
from functools import partial

from telegram import User

from core.rules import make_rules
from ladder import players
from ladder.groups import GroupInfo
from ladder.matches import queries, usual
from ladder.matches.models import Refusal as MatchRefusal
from ladder.players import PlayerInfo
from ladder.ranked import challenges
from ladder.ranked.challenges import LENGTHS, ChallengeView, Terms
from ladder.ranked.models import CHALLENGES
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import phrase, speak
from tgbot.language.variants import find_variant
from tgbot.ranked import actions, screen_keys
from tgbot.ranked.challenge_screen import challenge_screen
from tgbot.ranked.proposing import Proposing
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.mentions import named_in, unknown_username
from tgbot.routing.people import is_person
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.table.joining_actions import RematchDuel

_KEY = "challenge/"
_LINK = "duel"
# A number of its own, or after "bo": not the 2 of "romanian2" or "Romanian 2".
_LENGTH = re.compile(r"(?:\bbest\s+of\s+|\bbo|\b)([135])\b", re.IGNORECASE)


class Challenging:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._proposing = Proposing(services)
        self._answer_time = services.answer_time(CHALLENGES, challenges.give_back)

    def register(self, routes: Routes) -> None:
        routes.command("challenge", self._challenge, phrase("Offer a duel"), Menu.EVERYWHERE)
        self._proposing.register(routes)
        routes.button(actions.SetLength, self._set_length)
        routes.button(actions.AcceptChallenge, self._accept)
        routes.button(actions.AcceptAside, self._accept_aside)
        routes.link(_LINK, self._follow_link)
        routes.button(RematchDuel, self._rematch)
        routes.button(actions.DeclineChallenge, self._decline)
        self._services.timekeeper.on_deadline(CHALLENGES, self._expire)
        self._services.timekeeper.on_resume.append(challenges.resume)
        routes.on_start.append(self._redraw)
        self._store.watch(ChallengeView, self._show)

    async def _challenge(self, command: Command) -> None:
        say, group = command.language.say, command.group
        if group is None:
            await self._make_link(command)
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

    async def _make_link(self, command: Command) -> None:
        player_id = command.person.id if command.person else None
        own = await self._store.read(usual.variant_of, player_id)
        variant, best_of = _read(command.text, own)
        if variant and command.person:
            await self._proposing.make_link(command, command.person, variant, best_of)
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
        elif await self._is_member(group, person):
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
        await self._deal(press, press.person, view, action.best_of, aside=False)

    async def _accept_aside(self, press: Press, action: actions.AcceptAside) -> None:
        view = await self._store.read(challenges.open_one, action.challenge)
        await self._deal(press, press.person, view, action.best_of, aside=True)

    async def _follow_link(self, command: Command, value: str) -> None:
        challenge_id, _, best_of = value.partition("-")
        view = await self._store.read(challenges.open_one, number_in(challenge_id))
        if command.person:
            await self._deal(command, command.person, view, number_in(best_of), aside=True)

    async def _rematch(self, press: Press, action: RematchDuel) -> None:
        """The first to tap it challenges, and the second accepts."""
        old = await self._store.read(queries.view, action.match)
        if old.group is None or not old.seat_of(press.person.id):
            raise RefusedError(MatchRefusal.NOT_SEATED)
        for person in (seat.person for seat in old.seats if seat.person):
            if not (person.telegram_id and await self._is_member(old.group, person)):
                press.answer(press.language.say("That player is not in this group."))
                return
        view = await self._store.write(challenges.rematch, old.id, press.person.id)
        if view.challenger.id == press.person.id and not view.awaits_challenger:
            press.answer(press.language.say("Your challenge is in the group."))
        else:
            aside = old.is_aside or view.awaits_challenger
            await self._deal(press, press.person, view, view.best_of, aside=aside)

    async def _deal(
        self,
        asker: Press | Command,
        person: PlayerInfo,
        view: ChallengeView,
        best_of: int,
        *,
        aside: bool,
    ) -> None:
        say, services = asker.language.say, self._services
        answer = asker.answer if isinstance(asker, Press) else asker.reply
        if not await self._is_member(view.group, view.challenger):
            # They would lose a rated duel at a table that they cannot see.
            await self._store.write(challenges.decline, view.id, view.challenger.id)
            answer(say("The challenger has left the group."))
            return
        is_awaited = view.awaits_challenger and person.id == view.challenger.id
        may_answer = is_awaited or person.id == view.opponent.id
        if aside and may_answer and isinstance(asker, Press) and not person.reachable:
            asker.answer(url=services.links.private_chat(_LINK, f"{view.id}-{best_of}"))
            return
        turn_seconds = services.settings.turn_seconds
        try:
            await self._store.write(
                challenges.accept, view.id, person.id, best_of, turn_seconds, aside=aside
            )
        except RefusedError as refusal:
            if refusal.reason is MatchRefusal.TABLE_IN_USE:
                await self._store.write(challenges.show_again, view.id)
            raise
        if aside and not view.challenger.reachable:
            answer(say("I deal as soon as your challenger opens our private chat."))
        elif aside and isinstance(asker, Press):
            answer(say("You have a seat. Your cards will come in our private chat."))

    async def _is_member(self, group: GroupInfo, person: PlayerInfo) -> bool:
        return await self._services.access.is_member(group, person, if_unknown=True)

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
            self._answer_time.sent(view.id, view.id, view.group.chat_id)
        arrived = partial(self._answer_time.arrived, view.id)
        live.show(
            key,
            Address(view.group.chat_id, view.thread_id),
            partial(self._draw, view),
            priority=Priority.MESSAGE,
            again=view.calls_challenger,
            last=view.answer is not None,
            on_shown=arrived,
            on_refused=arrived,
        )

    def _draw(self, view: ChallengeView) -> Screen:
        expires_at = view.expires_at and view.expires_at + self._answer_time.delay_of(view.id)
        return challenge_screen(replace(view, expires_at=expires_at), speak(view.group.language))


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
