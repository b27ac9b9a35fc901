"""A player's presses and links: signing up, Ready, withdrawing, looking at the standings."""

from ladder import withdrawals
from ladder.players import PlayerInfo
from ladder.ranked import clashes
from ladder.refusal import RefusedError
from ladder.tournaments import entries, views
from ladder.tournaments.models import Phase, Refusal
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Screen
from tgbot.language.text import join, plain
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.tournaments import actions
from tgbot.tournaments.actions import READY_LINK, SERIES_LINK, SHOW_LINK
from tgbot.tournaments.announcement import confirm_clash
from tgbot.tournaments.permits import admitted
from tgbot.tournaments.standings import confirm_withdrawal
from tgbot.tournaments.waiting import Waiting
from tgbot.wording.whereabouts import SIGNED_UP_FOR_LEAGUE


class Entering:
    def __init__(self, services: Services, waiting: Waiting) -> None:
        self._waiting = waiting
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.button(actions.SignUp, self._sign_up)
        routes.button(actions.SignUpForNext, self._sign_up)
        routes.button(actions.Ready, self._ready)
        routes.button(actions.ReadyAnyway, self._ready)
        routes.button(actions.Withdraw, self._withdraw)
        routes.button(actions.ShowTournament, self._show)
        routes.link(SHOW_LINK, self._follow_show_link)
        routes.link(SERIES_LINK, self._follow_series_link)
        routes.link(READY_LINK, self._follow_ready_link)

    async def _sign_up(self, press: Press, action: actions.SignUp | actions.SignUpForNext) -> None:
        tournament = await admitted(self._services, action.tournament, press.person, press.to)
        if tournament.phase in (Phase.CHECK_IN, Phase.RUNNING):
            await self._ready(press, actions.Ready(tournament.id))
            return
        await self._store.write(entries.sign_up, tournament.id, press.person.id)
        in_place = isinstance(action, actions.SignUp)
        await self._show(press, actions.ShowTournament(tournament.id, in_place))

    async def _ready(self, press: Press, action: actions.Ready | actions.ReadyAnyway) -> None:
        tournament = await admitted(self._services, action.tournament, press.person, press.to)
        say = press.language.say
        may_come_in = (
            tournament.phase.is_coming or tournament.admits_late or len(tournament.rounds) == 1
        )
        if not press.person.reachable and may_come_in:
            # Nobody is paired before the bot can write to them, so the link does the rest.
            if tournament.phase.is_coming:
                await self._store.write(entries.sign_up, tournament.id, press.person.id)
            press.answer(url=self._services.links.private_chat(READY_LINK, tournament.id))
            return
        if isinstance(action, actions.ReadyAnyway):
            await self._store.write(entries.confirm, tournament.id, press.person.id)
        elif why := await self._store.write(
            clashes.confirm_if_free, tournament.id, press.person.id
        ):
            if press.is_in_private:
                self._ask(press, tournament, confirm_clash(tournament, why, press.language))
            else:
                press.answer(url=self._services.links.private_chat(READY_LINK, tournament.id))
            return
        if press.is_in_private:
            await self._show(press, actions.ShowTournament(tournament.id, in_place=True))
        elif tournament.plan.league:
            press.answer(say(SIGNED_UP_FOR_LEAGUE))
        else:
            press.answer(say("You are in. Your cards will come in your private chat with me."))

    async def _withdraw(self, press: Press, action: actions.Withdraw) -> None:
        tournament = await self._store.read(views.tournament, action.tournament)
        if action.sure:
            await self._store.write(withdrawals.withdraw, tournament.id, press.person.id)
        elif not await self._store.write(
            withdrawals.withdraw_if_free, tournament.id, press.person.id
        ):
            self._ask(press, tournament, confirm_withdrawal(tournament, press.language))
            return
        say, is_regular = press.language.say, press.person.id in tournament.regulars
        goes_on = say("I will still sign you up for the next one.") if is_regular else None
        press.answer(plain(join(" ", [say("You have left this tournament."), goes_on])))
        if press.is_in_private:
            await self._waiting.show(tournament.id, press.person, press.post)

    async def _show(self, press: Press, action: actions.ShowTournament) -> None:
        tournament = await admitted(self._services, action.tournament, press.person, press.to)
        if press.is_in_private:
            post = press.post if action.in_place else None
            await self._waiting.show(tournament.id, press.person, post)
        else:
            press.answer(url=self._services.links.private_chat(SHOW_LINK, tournament.id))

    def _ask(self, press: Press, tournament: TournamentView, question: Screen) -> None:
        """A player's own screens belong in the private chat, so from a group that is opened."""
        if press.is_in_private:
            self._waiting.ask(tournament.id, press.person.id, press.post, question)
        else:
            press.answer(url=self._services.links.private_chat(SHOW_LINK, tournament.id))

    async def _follow_show_link(self, command: Command, value: str) -> None:
        tournament, person = await self._linked(command, value)
        await self._waiting.show(tournament.id, person, None)

    async def _follow_series_link(self, command: Command, value: str) -> None:
        series_id, person = _linked_id(command, value)
        tournament = await self._store.read(views.current_of_series, series_id, person.id)
        await self._follow_show_link(command, str(tournament.id))

    async def _follow_ready_link(self, command: Command, value: str) -> None:
        tournament, person = await self._linked(command, value)
        if tournament.phase not in (Phase.CHECK_IN, Phase.RUNNING):
            await self._store.write(entries.sign_up, tournament.id, person.id)
        elif why := await self._store.write(clashes.confirm_if_free, tournament.id, person.id):
            command.reply(confirm_clash(tournament, why, command.language))
            return
        await self._waiting.show(tournament.id, person, None)

    async def _linked(self, command: Command, value: str) -> tuple[TournamentView, PlayerInfo]:
        tournament_id, person = _linked_id(command, value)
        return await admitted(self._services, tournament_id, person, command.to), person


def _linked_id(command: Command, value: str) -> tuple[int, PlayerInfo]:
    if not number_in(value) or command.person is None or command.group:
        raise RefusedError(Refusal.GONE)
    return number_in(value), command.person
