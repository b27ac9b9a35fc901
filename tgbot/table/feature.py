"""Tables as one feature of the bot."""

from ladder import endings
from ladder.shards import Shards
from tgbot.matches.running_matches import RunningMatches
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import ShardsGained
from tgbot.table.joining.admission import Admission
from tgbot.table.joining.group_play import GroupPlay
from tgbot.table.joining.hosting import Hosting
from tgbot.table.joining.rematching import Rematching
from tgbot.table.joining.seating import Seating
from tgbot.table.leaving.asking import Asking
from tgbot.table.leaving.commands import TableCommands
from tgbot.table.leaving.damaged import DamagedTables
from tgbot.table.leaving.departures import Departures
from tgbot.table.playing.lessons import Lessons
from tgbot.table.playing.panel_opener import PanelOpener
from tgbot.table.playing.rules_pages import RulesPages
from tgbot.table.playing.turns import Turns
from tgbot.table.showing.closing import Closing
from tgbot.table.showing.idle_trial import IdleTrials
from tgbot.table.showing.side_tables import Aside
from tgbot.table.showing.tables import Tables


class TableFeature:
    def __init__(self, services: Services, matches: RunningMatches) -> None:
        self._services = services
        self.tables = Tables(services, matches)
        self._opener = PanelOpener(services, self.tables, matches)
        self.admission = Admission(services, self.tables, self._opener)
        IdleTrials(services)
        DamagedTables(services)

    def register(self, routes: Routes) -> None:
        services, tables = self._services, self.tables
        opener, asking = self._opener, Asking(services)
        admission, aside = self.admission, Aside(services)
        group_play = GroupPlay(services, tables, admission, aside)
        rematching = Rematching(services, admission, aside)
        for part in (
            Seating(services, tables, opener, asking, admission, group_play, rematching),
            TableCommands(services, tables, asking, aside),
            Hosting(services),
            Departures(services),
            group_play,
            rematching,
            aside,
            asking,
            RulesPages(services, tables),
            Lessons(services, tables),
            opener,
            Turns(services, tables, opener),
        ):
            part.register(routes)
        services.events.on(ShardsGained, lambda gained: self._close_what_is_owed(gained.shards))

    async def _close_what_is_owed(self, shards: Shards) -> None:
        for ended in await self._services.store.read(endings.endings_owed):
            Closing(self._services, ended).show(shards)
