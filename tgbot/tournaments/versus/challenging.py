"""Making and accepting a challenge. It is made in private, so that only the admin has its link."""

from enum import Enum

from sqlmodel import Session

from ladder import groups
from ladder.groups import Group, GroupInfo
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from ladder.tournaments import group_challenges as challenges
from ladder.tournaments.arena.versus import running, views
from ladder.tournaments.arena.versus.models import Refusal
from ladder.tournaments.models import Refusal as TournamentRefusal
from ladder.tournaments.plan import USUAL_MINUTES
from ladder.tournaments.schedule.zones import find_zone
from tgbot.delivery.jobs import Priority
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase, speak
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.tournaments.permits import require_organiser
from tgbot.tournaments.refusals import Denial
from tgbot.tournaments.versus import actions
from tgbot.tournaments.versus import challenge_screens as screens
from tgbot.tournaments.versus.actions import Compose, Page
from tgbot.tournaments.versus.scoreboard import result_notice

_REFUSALS: dict[Enum, str] = {
    Refusal.CHALLENGE_CLOSED: phrase("This challenge has expired, or was accepted or taken back."),
    Refusal.OWN_CHALLENGE: phrase("This is your own group’s challenge. Send it to another group."),
    Refusal.TOO_MANY_MATCHES: phrase(
        "This group already has as many matches ahead as it can ({n}). /tournaments shows them."
    ),
    Refusal.ON_OTHER_SIDE: phrase(
        "You are on the other group’s side. To change sides, withdraw there first."
    ),
    Refusal.PLAYED_FOR_OTHER_SIDE: phrase(
        "You have played for the other group in this match, so you cannot change sides."
    ),
}


class Challenging:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(actions.ShowRivals, self._show_rivals)
        routes.button(actions.BeginChallenge, self._lead_to_private_chat)
        routes.link(actions.SET_UP_LINK, self._begin)
        routes.private_button(Compose, self._compose)
        routes.private_button(actions.ChooseZone, self._choose_zone)
        routes.private_button(actions.WithdrawChallenge, self._withdraw)
        routes.group_links[actions.CHALLENGE_LINK] = self._show_challenge
        routes.button(actions.AcceptChallenge, self._accept)
        routes.refusals(_REFUSALS)
        routes.notice(running.OVER, result_notice, Priority.MESSAGE)

    async def _show_rivals(self, press: Press, _action: actions.ShowRivals) -> None:
        group = await self._group_at(press)
        met = await self._store.read(views.rivals_of, group.id)
        press.edit(screens.rivals(met, speak(group.language)))

    async def _lead_to_private_chat(self, press: Press, _action: actions.BeginChallenge) -> None:
        group = await self._group_at(press)
        await require_organiser(self._services.access, group, press.person)
        place = f"{group.id}_{(press.to and press.to.thread_id) or 0}"
        press.answer(url=self._services.links.private_chat(actions.SET_UP_LINK, place))

    async def _begin(self, command: Command, place: str) -> None:
        group_id, _, thread = place.partition("_")
        group = await self._organised(number_in(group_id), command.person)
        usual = _usual(group, number_in(thread))
        command.reply(await self._page(usual, group, command.language))

    async def _compose(self, press: Press, chosen: Compose) -> None:
        group, terms = await self._organised(chosen.group, press.person), screens.terms_of(chosen)
        if not terms.is_on_offer or chosen.thread < 0:
            raise RefusedError(TournamentRefusal.NOT_ON_OFFER)
        if chosen.page == Page.LINK:
            made = await self._store.write(challenges.make, group.id, chosen.thread or None, terms)
            press.edit(screens.made(made, group, self._services.links, press.language))
        else:
            press.edit(await self._page(chosen, group, press.language))

    async def _choose_zone(self, press: Press, action: actions.ChooseZone) -> None:
        group = await self._organised(action.group, press.person)
        if group.time_zone is None and (zone := find_zone(action.zone)):
            group = await self._store.write(groups.update, group.id, time_zone=zone.key)
        press.edit(await self._page(_usual(group, action.thread), group, press.language))

    async def _withdraw(self, press: Press, action: actions.WithdrawChallenge) -> None:
        group = await self._organised(action.group, press.person)
        await self._store.write(challenges.withdraw, group.id, action.token)
        press.edit(Screen(press.language.say("The challenge is taken back, and its link is dead.")))

    async def _show_challenge(self, command: Command, token: str) -> None:
        assert command.group
        group, now = command.group, self._services.clock.now()
        challenge = await self._store.read(challenges.offered_to, token, group.id, now)
        command.reply(screens.invitation(challenge, group, command.language))

    async def _accept(self, press: Press, action: actions.AcceptChallenge) -> None:
        group = await self._group_at(press)
        await require_organiser(self._services.access, group, press.person)
        thread_id = press.to.thread_id if press.to else None
        challenge = await self._store.write(challenges.accept, action.token, group.id, thread_id)
        press.edit(screens.accepted(challenge, speak(group.language)))

    async def _page(self, chosen: Compose, group: GroupInfo, language: Language) -> Screen:
        if group.time_zone is None:
            return screens.zones(group, chosen.thread, language)
        now = self._services.clock.now()
        earlier = await self._store.read(challenges.open_of, group.id, now)
        return screens.composing(chosen, group, now, language, replaces=earlier is not None)

    async def _group_at(self, press: Press) -> GroupInfo:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        if group is None:
            raise RefusedError(TournamentRefusal.NOT_ON_OFFER)
        return group

    async def _organised(self, group_id: int, person: PlayerInfo | None) -> GroupInfo:
        """A group that is not there gets the same answer as somebody else's."""
        group, access = await self._store.read(_with_bot, group_id), self._services.access
        if group is None or not access.serves(group.chat_id or 0):
            raise RefusedError(Denial.ADMINS_ONLY)
        await require_organiser(access, group, person)
        return group


def _usual(group: GroupInfo, thread: int) -> Compose:
    return Compose(group.id, thread, Page.TERMS, group.rules.name, USUAL_MINUTES, start=0)


def _with_bot(session: Session, group_id: int) -> GroupInfo | None:
    group = session.get(Group, group_id)
    return group.info() if group and group.has_bot else None
