"""From `/history`, a group's admins look through its results, strike some, and export them."""

import asyncio
from collections.abc import Collection
from enum import Enum, auto

from ladder import groups
from ladder.groups import GroupInfo
from ladder.moderation import exports, forecasts, recounts, results, strikes
from ladder.moderation.forecasts import Forecast
from ladder.moderation.strikes import Refusal
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.screens import File, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import lines
from tgbot.moderation import result_screens as screens
from tgbot.moderation.result_actions import ExportGroup, OpenResults, ShowGames, ShowRoster, Strike
from tgbot.routing.interactions import Command, Press
from tgbot.routing.limits import RateLimit
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services

_LINK = "results"
FORECASTS_PER_MINUTE = 20
"""Each replays the group's ladder. A strike takes two: one to ask, and one to be sure."""
_LOOKUPS_AT_A_TIME = 8


class Denial(Enum):
    NO_ADMIN = auto()
    TOO_OFTEN = auto()


_DENIALS = {
    Denial.NO_ADMIN: phrase("This is for the group’s admins."),
    Denial.TOO_OFTEN: phrase("That is a lot of work at once. Try again in a minute."),
}
_REFUSALS = {
    Refusal.NOT_HERE: phrase("That is no finished game of this group."),
    Refusal.ALREADY_STRUCK: phrase("That is struck already."),
    Refusal.TOURNAMENT_UNDER_WAY: phrase("Wait until that tournament is over."),
    Refusal.RECOUNTING: phrase("I am still recounting after the last strike. Try again shortly."),
}
_CONFLICTS_OF_INTEREST = {
    Refusal.OWN_DEFEAT: phrase("You lost that game, so you cannot strike it."),
    Refusal.OWN_TOURNAMENT: phrase(
        "You lost a game in that tournament, so you cannot strike any of it. Ask an admin who "
        "did not play."
    ),
    Refusal.OWN_LEAGUE: phrase(
        "You play in that league, so you cannot strike its games. Ask an admin who does not."
    ),
    Refusal.ADMINS_DEFEAT: phrase("An admin lost there, and admins cannot strike for each other."),
    Refusal.OWN_GAIN: phrase("That would lift you past another player, so you cannot strike it."),
    Refusal.OWN_RIVAL: phrase(
        "That takes points from a close rival of yours this season. Ask another admin."
    ),
    Refusal.ADMINS_GAIN: phrase(
        "That would lift an admin into or within the top three, and admins cannot strike for "
        "each other."
    ),
}
_SHEETS = {
    "results": (exports.results, phrase("Results: a row for each player of each game")),
    "ratings": (exports.ratings, phrase("Ratings")),
    "seasons": (exports.seasons, phrase("Season points")),
}


class GroupResults:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._forecasts = RateLimit(FORECASTS_PER_MINUTE, services.clock)
        self._exports = RateLimit(1, services.clock)

    def register(self, routes: Routes) -> None:
        routes.button(OpenResults, self._open)
        routes.link(_LINK, self._follow_link)
        routes.private_button(ShowRoster, self._show_roster)
        routes.private_button(ShowGames, self._show_games)
        routes.private_button(Strike, self._strike)
        routes.private_button(ExportGroup, self._export)
        routes.refusals(_DENIALS)
        self._services.timekeeper.on_deadline(recounts.DEADLINES, self._recount)

    async def _open(self, press: Press, action: OpenResults) -> None:
        group = await self._store.read(groups.info_at, press.to.chat_id) if press.to else None
        group = await self._run_by(press.person, group.id if group else 0)
        press.answer(url=self._services.links.private_chat(_LINK, f"{group.id}_{action.player}"))

    async def _follow_link(self, command: Command, value: str) -> None:
        if command.group or command.person is None:
            raise RefusedError(Denial.NO_ADMIN)
        group_id, _, player_id = value.partition("_")
        wanted = ShowGames(number_in(group_id), number_in(player_id), 0)
        command.reply(await self._games(command.person, wanted, command.language))

    async def _show_roster(self, press: Press, action: ShowRoster) -> None:
        group = await self._run_by(press.person, action.group)
        press.edit(await self._roster(group, action.page, press.language))

    async def _show_games(self, press: Press, action: ShowGames) -> None:
        press.edit(await self._games(press.person, action, press.language))

    async def _games(self, admin: PlayerInfo, wanted: ShowGames, language: Language) -> Screen:
        group = await self._run_by(admin, wanted.group)
        games = await self._store.read_when_idle(
            results.games_of, group.id, wanted.player, wanted.page
        )
        if games is None:
            return await self._roster(group, 0, language)
        return screens.games_screen(group, games, language)

    async def _roster(self, group: GroupInfo, page: int, language: Language) -> Screen:
        roster = await self._store.read(results.roster, group.id, page)
        return screens.roster_screen(group, roster, language)

    async def _strike(self, press: Press, action: Strike) -> None:
        admin, language = press.person, press.language
        group = await self._run_by(admin, action.group)
        if self._forecasts.excess(admin.id):
            raise RefusedError(Denial.TOO_OFTEN)
        try:
            found = await self._judge(group, admin, action)
            if action.confirmed:
                await self._store.write(strikes.strike, found.target, admin.id)
        except RefusedError as error:
            if not isinstance(error.reason, Refusal):
                raise
            if why := _CONFLICTS_OF_INTEREST.get(error.reason):
                match_ids = await self._store.read(
                    strikes.match_ids,
                    group.id,
                    action.match,
                    whole_tournament=action.whole_tournament,
                )
                press.edit(screens.refusal_screen(action, language.say(why), match_ids, language))
            else:
                # As an alert, since a toast is gone before such a reason has been read.
                press.answer(language.say(_REFUSALS[error.reason]), alert=True)
            return
        if action.confirmed:
            press.edit(screens.struck_screen(action, language))
            return
        named = {admin.id}.union(found.players, *(each.points.after for each in found.seasons))
        people = await self._store.read(results.people, group.id, named)
        press.edit(screens.question(action, found, people, admin.id, language))

    async def _judge(self, group: GroupInfo, admin: PlayerInfo, asked: Strike) -> Forecast:
        store, now = self._store, self._services.clock.now()
        what = await store.read_when_idle(
            strikes.target, group.id, asked.match, whole_tournament=asked.whole_tournament
        )
        admins = await self._admins_among(group, what.losers)
        found = await store.run_when_idle(forecasts.forecast(what, admin.id, admins, now))
        if await self._admins_among(group, found.climbers()):
            raise RefusedError(Refusal.ADMINS_GAIN)
        return found

    async def _admins_among(self, group: GroupInfo, player_ids: Collection[int]) -> set[int]:
        """Each is looked up, since Telegram's list of admins may leave out the anonymous ones."""
        now, turns = self._services.clock.now(), asyncio.Semaphore(_LOOKUPS_AT_A_TIME)
        recent = await self._store.read(strikes.recent_strikers, group.id, now)
        people = await self._store.read(results.people, group.id, player_ids)

        async def is_admin(person: PlayerInfo) -> bool:
            async with turns:
                return person.id in recent or await self._services.access.is_admin(group, person)

        answers = await asyncio.gather(*map(is_admin, people.values()))
        return {player_id for player_id, answer in zip(people, answers, strict=True) if answer}

    async def _export(self, press: Press, action: ExportGroup) -> None:
        group, say = await self._run_by(press.person, action.group), press.language.say
        if self._exports.excess(group.id):
            raise RefusedError(Denial.TOO_OFTEN)
        press.answer(say("I am making the files."))
        today = self._services.clock.now().date()
        for name, (make, what) in _SHEETS.items():
            sheet = await self._store.run_when_idle(make(group.id))
            cut = say(
                "It stops at {n} entries. Whoever runs this bot has the rest.", n=exports.MOST
            )
            caption = lines(screens.group_title(group), say(what), cut if sheet.is_cut else None)
            file = File(f"makao-{group.id}-{name}-{today}.csv", sheet.content)
            press.reply(Screen(caption, file=file, is_silent=True))

    async def _run_by(self, person: PlayerInfo, group_id: int) -> GroupInfo:
        """That group, if the person is one of its admins at this moment."""
        group, access = (
            await self._store.read(results.group_if_any, group_id),
            self._services.access,
        )
        is_served = group and group.has_bot and group.chat_id and access.serves(group.chat_id)
        if not (group and is_served and await access.is_admin(group, person)):
            raise RefusedError(Denial.NO_ADMIN)
        return group

    async def _recount(self, group_id: int) -> None:
        await self._store.run_when_idle(recounts.carry_out(group_id))
