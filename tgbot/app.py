"""All the wiring, and the order in which the bot starts and stops."""

import asyncio
import logging
import re
from contextlib import suppress
from typing import Protocol

from telegram import Bot, Update
from telegram.error import InvalidToken, TelegramError
from telegram.ext import Application

from ladder import shards
from ladder.matches.models import DEADLINES
from ladder.storage.database import Database
from tgbot.calls.feature import Calls
from tgbot.cluster.duties import Duties
from tgbot.cluster.lease import Lease
from tgbot.cluster.member import Member
from tgbot.cluster.relay import Announcer, Relay
from tgbot.delivery import inline_mode
from tgbot.delivery.ephemeral import EphemeralCost
from tgbot.delivery.failures import backoff
from tgbot.delivery.intake import Intake
from tgbot.delivery.live import LiveScreens
from tgbot.delivery.messenger import Messenger
from tgbot.delivery.notices import NoticeSender
from tgbot.delivery.ordering import InOrderPerUser
from tgbot.delivery.outbox import Outbox
from tgbot.delivery.photos import Photos
from tgbot.delivery.polling import Poller
from tgbot.delivery.reach import Reach
from tgbot.delivery.replies import Replies
from tgbot.delivery.tidying import Tidying
from tgbot.delivery.transport import AiohttpRequest, Permission
from tgbot.delivery.webhook import Webhook
from tgbot.general.basics import Basics
from tgbot.general.claiming import Claiming
from tgbot.general.group_settings import GroupSettings
from tgbot.general.membership import Membership
from tgbot.invitations.feature import Invitations
from tgbot.live.entrances import Entrances
from tgbot.live.site import Site
from tgbot.live.venue import Venue
from tgbot.matches.deadlines import MatchDeadlines
from tgbot.matches.running_matches import RunningMatches
from tgbot.matches.search_pool import SearchPool
from tgbot.moderation.feature import Moderation
from tgbot.moderation.results import GroupResults
from tgbot.offers.feature import Offers
from tgbot.owner.alerts import Alerts
from tgbot.owner.census import Census
from tgbot.owner.deal_watch import DealWatch
from tgbot.owner.menus import OwnerMenus
from tgbot.owner.stats import OwnerStats
from tgbot.puzzle.feature import Puzzles
from tgbot.ranked.lobby_warnings import LobbyWarnings
from tgbot.ranked.queueing import Queueing
from tgbot.review.feature import Reviews
from tgbot.review.reviewer import Reviewer
from tgbot.routing.access import Access
from tgbot.routing.links import Links
from tgbot.routing.people import People
from tgbot.routing.router import Router
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.routing.table_links import TableLinks
from tgbot.runtime.alarm import Alarm, SchedulerAlarm
from tgbot.runtime.backups import Backups
from tgbot.runtime.clock import Clock
from tgbot.runtime.erasure import Erasure
from tgbot.runtime.events import Events
from tgbot.runtime.outages import Outages
from tgbot.runtime.settings import Settings, SetupError
from tgbot.runtime.share import ShardsGained, Share
from tgbot.runtime.store import Store
from tgbot.runtime.tasks import Tasks
from tgbot.runtime.timekeeper import Timekeeper
from tgbot.seasons.feature import Seasons
from tgbot.sharing.feature import Sharing
from tgbot.standings.commands import Standings
from tgbot.standings.privacy import Privacy
from tgbot.table.feature import TableFeature
from tgbot.tournaments.feature import Tournaments

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 8
_TRIES_AT_START = 5


class Feature(Protocol):
    def register(self, routes: Routes) -> None: ...


class App:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock | None = None,
        alarm: Alarm | None = None,
    ) -> None:
        clock, alarm = clock or Clock(), alarm or SchedulerAlarm()
        share, lease = Share(), Lease()
        self.bot = bot = make_bot(settings, lease.wait)
        self.routes = routes = Routes()
        tasks, events = Tasks(), Events()
        outages = Outages(share, clock, events)
        self.announcer = Announcer(share, events) if settings.cluster else None
        store = Store(database, events, share, outages, clock, tasks, self.announcer)
        self._erasure = Erasure(database.file, store, clock, tasks) if database.file else None
        self._backups = Backups(database, settings, events, clock, tasks) if database.file else None
        self._photos = Photos(store, clock)
        outbox, messenger = (
            Outbox(settings, EphemeralCost(settings, store, clock), events, clock, tasks),
            Messenger(bot, self._photos, store, clock, tasks),
        )
        notice_sender = NoticeSender(outbox, messenger, store, share, routes.notices)
        timekeeper = Timekeeper(store, share, outages, clock, alarm, tasks)
        tidying = Tidying(messenger, store, timekeeper, clock)
        self.services = services = Services(
            settings=settings,
            clock=clock,
            tasks=tasks,
            events=events,
            outages=outages,
            timekeeper=timekeeper,
            store=store,
            share=share,
            people=People(store),
            access=Access(bot, settings, store, tasks),
            links=Links(bot),
            table_links=TableLinks(bot, settings, store),
            outbox=outbox,
            live=LiveScreens(outbox, messenger, tidying, store, share),
            replies=Replies(outbox, messenger, tidying),
        )
        self._search_pool = SearchPool()
        self.matches = matches = RunningMatches(store, share, clock, tasks, self._search_pool)
        events.on(ShardsGained, lambda gained: notice_sender.load(gained.shards))
        deadlines = MatchDeadlines(store, self._search_pool, Reach(outbox, messenger).silent_for)
        services.timekeeper.on_deadline(DEADLINES, deadlines.wake)
        self._table_feature = TableFeature(services, matches)
        self.tables = self._table_feature.tables
        self._reviewer = reviewer = Reviewer(store, self._search_pool)
        self.site = (
            Site(Venue(services, matches, reviewer, routes)) if settings.public_url else None
        )
        self._alerts = Alerts(services, database.file)
        self.census = Census(services)
        for feature in self._features():
            feature.register(routes)
        router = Router(bot, routes, services)
        builder = Application.builder().bot(bot).updater(None).job_queue(None)
        self._application = builder.concurrent_updates(InOrderPerUser(router.turn_away)).build()
        router.attach(self._application)
        self.intake = Intake(bot, self._process, outbox, store, outages, clock, tasks)
        self.receiver: Poller | Webhook = (
            Webhook(bot, settings, self.intake, outages, clock)
            if settings.webhook_url
            else Poller(bot, self.intake, outages, clock)
        )
        self._receiving: asyncio.Task[None] | None = None
        self._has_started = False
        self._duties = Duties(services, self.intake, self._receive)
        self.member = (
            Member(services, self._duties, Relay(database, store, share, matches), lease)
            if settings.cluster
            else None
        )

    def _features(self) -> list[Feature]:
        """In the order of the command menu."""
        services = self.services
        invitations = Invitations(services, self._table_feature.admission)
        owner_menus = OwnerMenus(services, self.bot)
        return [
            self._table_feature,
            Queueing(services),
            Offers(services, invitations.linking.make_link),
            invitations,
            LobbyWarnings(services),
            Puzzles(services, self._search_pool),
            Standings(services),
            Seasons(services),
            Sharing(services),
            Reviews(services, self._reviewer),
            Calls(services),
            Tournaments(services),
            GroupSettings(services),
            Moderation(services),
            GroupResults(services),
            self._alerts,
            OwnerStats(services, self.census, owner_menus),
            owner_menus,
            DealWatch(services),
            Privacy(services),
            Membership(services, self.bot),
            Claiming(services),
            Basics(services, self.bot),
            Entrances(services, self.bot),
        ]

    @property
    def is_receiving(self) -> bool:
        """A worker that does not lead gets its updates from the others."""
        return self._has_started and not (self._receiving and self._receiving.done())

    async def start(self) -> None:
        services = self.services
        await self._log_in()
        await inline_mode.turn_on(self.bot)
        if self._erasure:
            self._erasure.start()
        if self.member:
            await self.member.listen()
        for part in (services.access, self._photos, services.outbox.ephemeral):
            await part.load()
        await services.table_links.load()
        if isinstance(self.receiver, Webhook):
            is_shared = services.settings.has_one_port
            await self.receiver.open(self.site.routes if self.site and is_shared else ())
        if self.member:
            await self.member.join()
        else:
            await self._duties.take_over(shards.ALL, with_lead=True)
        if self.site:
            await self.site.open()
        services.timekeeper.start()
        if self._backups:
            self._backups.start()
        self._has_started = True
        log.info("Running as @%s", self.bot.username)

    async def stop(self, drain_seconds: float = _DRAIN_SECONDS) -> None:
        """Finish the updates in hand. Screens that still wait are drawn by whoever comes next."""
        services = self.services
        services.timekeeper.stop()
        if self._backups:
            self._backups.stop()
        if self.site:
            await self.site.close()
        if self.member and drain_seconds and self._has_started:
            await self.member.leave(self._stop_receiving)
        else:
            await self._stop_receiving(confirm=bool(drain_seconds))
        self._has_started = False
        if drain_seconds:
            with suppress(TimeoutError):
                await asyncio.wait_for(services.tasks.idle(), drain_seconds)
        if self.member:
            await self.member.close()
        services.outbox.close()
        await services.tasks.cancel()
        self._search_pool.close()
        await services.store.close()
        await self._application.shutdown()
        await self.bot.shutdown()

    def _receive(self) -> None:
        self._receiving = asyncio.create_task(self.receiver.run())

    async def _stop_receiving(self, *, confirm: bool = True) -> None:
        if self._receiving:
            self._receiving.cancel()
            await asyncio.wait([self._receiving])
        if confirm or isinstance(self.receiver, Webhook):
            await self.receiver.close()

    async def _process(self, update: Update) -> None:
        application = self._application
        await application.update_processor.process_update(
            update, application.process_update(update)
        )

    async def _log_in(self) -> None:
        for attempt in range(1, _TRIES_AT_START + 1):
            try:
                await self._application.initialize()
                return
            except TelegramError as error:
                if isinstance(error, InvalidToken) or attempt == _TRIES_AT_START:
                    raise SetupError(login_problem(error)) from None
                await asyncio.sleep(backoff(attempt))


def login_problem(error: TelegramError) -> str:
    if isinstance(error, InvalidToken):  # its message quotes the token
        if "not found" in str(error.__cause__).lower():
            return "MAKAO_API_URL or MAKAO_TOKEN is wrong: the server has no such address."
        return "MAKAO_TOKEN is wrong: Telegram does not know it."
    # A proxy's error page may quote the address, and the token in it.
    shown = re.sub(r"bot\d+(:|%3A)[\w-]+", "bot<token>", error.message).partition("\n")[0][:80]
    return f"The server at MAKAO_API_URL does not answer: {shown}"


def make_bot(settings: Settings, permission: Permission | None = None) -> Bot:
    request = AiohttpRequest(permission)
    return Bot(
        settings.require_token(),
        base_url=f"{settings.api_url}/bot",
        request=request,
        get_updates_request=request,
    )
