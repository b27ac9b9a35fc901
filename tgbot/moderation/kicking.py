"""`/kick`, and the buttons that take a member from a table or bar them."""

from enum import Enum

from telegram import User

from ladder import bars, groups, players
from ladder.groups import GroupInfo
from ladder.matches.views import MatchView
from ladder.moderation import acts, barring, kicks, members
from ladder.moderation.barring import Term
from ladder.moderation.members import Member
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.screens import Screen
from tgbot.language import phrase, speak
from tgbot.moderation import member_actions as actions
from tgbot.moderation.member_screens import (
    PAGE_SIZE,
    TOURNAMENT_GAME,
    acts_screen,
    bars_screen,
    member_screen,
)
from tgbot.routing.interactions import Command, Press
from tgbot.routing.mentions import named_in, unknown_username
from tgbot.routing.people import is_person
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services


class Denial(Enum):
    NOT_IN_A_GROUP = phrase("This command belongs in a group.")
    MAY_NOT_KICK = phrase("Only an admin can do that, or a host in their lobby before the deal.")
    ADMINS_ONLY = phrase("Only a group’s admins can do that.")
    NO_SUCH_MEMBER = phrase("That player is not in this group.")
    IS_AN_ADMIN = phrase("An admin cannot be barred.")


_REFUSALS: dict[Enum, str] = {
    kicks.Refusal.ONESELF: phrase("That is you. To give up your own seat, send /leave."),
    kicks.Refusal.NOT_AT_THE_TABLE: phrase("That player is no longer at this table."),
    kicks.Refusal.TOURNAMENT_GAME: TOURNAMENT_GAME,
    barring.Refusal.NOT_BARRED: phrase("That player is not barred."),
    bars.Refusal.BARRED_UNTIL: phrase("You are barred from this group’s tables until {time}."),
    bars.Refusal.BARRED_FOR_GOOD: phrase(
        "You are barred from this group’s tables. One of its admins can lift that."
    ),
    bars.Refusal.OPPONENT_BARRED: phrase("That player is barred from this group’s tables."),
}
# The page number comes from a button, and times the page size it must fit a 32-bit offset.
_LAST_PAGE = 100_000


class Kicking:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._access = services.access

    def register(self, routes: Routes) -> None:
        routes.command("kick", self._command, phrase("Take a player out, or bar them"), Menu.ADMINS)
        routes.button(actions.ShowMember, self._show_member)
        routes.button(actions.Kick, self._kick)
        routes.button(actions.ImposeBar, self._impose)
        routes.button(actions.LiftBar, self._lift)
        routes.button(actions.LeaveAsItIs, self._cancel)
        routes.button(actions.OpenRecord, self._open_record)
        routes.button(actions.TurnRecord, self._turn_record)
        routes.refusals(_REFUSALS | {denial: denial.value for denial in Denial})
        self._services.timekeeper.on_deadline(bars.DEADLINES, self._expire)

    async def _expire(self, bar_id: int) -> None:
        await self._store.write(barring.expire, bar_id)

    async def _command(self, command: Command) -> None:
        group, sender = command.group, command.person
        if group is None:
            raise RefusedError(Denial.NOT_IN_A_GROUP)
        is_admin = await self._access.is_from_admin(command)
        if (person := await self._named(command, is_admin=is_admin)) is None:
            return
        if sender and sender.id == person.id:
            raise RefusedError(kicks.Refusal.ONESELF)
        if not is_admin:
            await self._unseat_as_host(group, sender, person)
            return
        member = await self._member(group, person.id)
        match = member.tables[0] if len(member.tables) == 1 else None
        # An anonymous admin is asked too: unlike their command, their press says who they are.
        if sender is None or match is None or (match.game and match.rated):
            command.reply(await self._question(group, member, sender))
        else:
            await self._take_out(sender, match, person.id, is_dealt=match.game is not None)

    async def _named(self, command: Command, *, is_admin: bool) -> PlayerInfo | None:
        """If there is nobody, the command gets the reason. Only an admin's has anyone stored."""
        named, language = named_in(command)[0], command.language
        if isinstance(named, str):
            if (person := await self._store.read(players.known, named)) is None:
                command.reply(unknown_username(named, language))
            return person
        if isinstance(named, User) and is_person(named):
            if is_admin:
                return await self._services.people.meet(named)
            if person := await self._store.read(players.known, named.id):
                return person
            raise RefusedError(Denial.MAY_NOT_KICK)
        usage = language.say(
            "Send {command} as a reply to a player’s message, or with their @name. An admin can "
            "take them out of a lobby or a game, or bar them. A host can unseat them.",
            command=self._services.links.command("kick", in_group=True),
        )
        command.reply(Screen(usage, [[actions.record_button(language)]] if is_admin else ()))
        return None

    async def _unseat_as_host(
        self, group: GroupInfo, host: PlayerInfo | None, person: PlayerInfo
    ) -> None:
        for match in await self._store.read(members.tables_of, group.id, person.id):
            if host and match.game is None and match.host_id == host.id:
                await self._store.write(kicks.unseat, match.id, host.id, person.id)
                return
        raise RefusedError(Denial.MAY_NOT_KICK)

    async def _take_out(
        self, admin: PlayerInfo, match: MatchView, player_id: int, *, is_dealt: bool
    ) -> None:
        if is_dealt:
            admins = await self._access.admins_playing([match])
            await self._store.write(kicks.kick, match.id, admin.id, player_id, admins)
        else:
            await self._store.write(kicks.unseat, match.id, admin.id, player_id, is_admin=True)

    async def _question(self, group: GroupInfo, member: Member, admin: PlayerInfo | None) -> Screen:
        who, now = (member.person.id, admin.id if admin else None), self._services.clock.now()
        is_rival = await self._store.read(members.is_rival, group.id, *who, now)
        return member_screen(member, speak(group.language), is_rival=is_rival)

    async def _show_member(self, press: Press, action: actions.ShowMember) -> None:
        group = await self._group_run_by(press)
        member = await self._member(group, action.player)
        press.reply(await self._question(group, member, press.person))

    async def _kick(self, press: Press, action: actions.Kick) -> None:
        group = await self._group_run_by(press)
        tables = await self._store.read(members.tables_of, group.id, action.player)
        if not (match := next((each for each in tables if each.id == action.match), None)):
            raise RefusedError(kicks.Refusal.NOT_AT_THE_TABLE)
        await self._take_out(press.person, match, action.player, is_dealt=action.is_dealt)
        _close(press, group, phrase("Done."))

    async def _impose(self, press: Press, action: actions.ImposeBar) -> None:
        group = await self._group_run_by(press)
        member = await self._member(group, action.player)
        if await self._access.is_admin(group, member.person):
            raise RefusedError(Denial.IS_AN_ADMIN)
        if press.to and action.term in tuple(Term):
            where = group.id, press.to.thread_id
            who = press.person.id, action.player
            admins = await self._access.admins_playing(member.tables)
            await self._store.write(barring.impose, *where, *who, Term(action.term), admins)
            _close(press, group, phrase("Done."))

    async def _lift(self, press: Press, action: actions.LiftBar) -> None:
        group = await self._group_run_by(press)
        thread_id = press.to.thread_id if press.to else None
        await self._store.write(barring.lift, group.id, thread_id, press.person.id, action.player)
        _close(press, group, phrase("Done."))

    async def _cancel(self, press: Press, _action: actions.LeaveAsItIs) -> None:
        _close(press, await self._group_run_by(press), phrase("Nothing has changed."))

    async def _open_record(self, press: Press, _action: actions.OpenRecord) -> None:
        press.reply(await self._record(press, actions.TurnRecord(of_bars=True, page=0)))

    async def _turn_record(self, press: Press, action: actions.TurnRecord) -> None:
        press.edit(await self._record(press, action))

    async def _record(self, press: Press, wanted: actions.TurnRecord) -> Screen:
        group = await self._group_run_by(press)
        page, language = min(max(wanted.page, 0), _LAST_PAGE), speak(group.language)
        which = group.id, page * PAGE_SIZE, PAGE_SIZE + 1
        if wanted.of_bars:
            return bars_screen(await self._store.read(barring.in_force, *which), page, language)
        return acts_screen(await self._store.read(acts.latest, *which), page, group, language)

    async def _group_run_by(self, press: Press) -> GroupInfo:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        if not group or not await self._access.is_admin(group, press.person):
            raise RefusedError(Denial.ADMINS_ONLY)
        return group

    async def _member(self, group: GroupInfo, player_id: int) -> Member:
        """A made-up id must not tell an admin the name of a stranger to their group."""
        member = await self._store.read(members.look_up, group.id, player_id)
        if member and (member.is_known_here or await self._access.is_member(group, member.person)):
            return member
        raise RefusedError(Denial.NO_SUCH_MEMBER)


def _close(press: Press, group: GroupInfo, message: str) -> None:
    press.edit(Screen(speak(group.language).say(message)))
