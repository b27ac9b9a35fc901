"""`/health` and `/metrics`. They tell nothing about any one user or chat."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Self

from aiohttp import web
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, select

from ladder import deal_stop
from ladder.activity import Figures
from ladder.due import Heartbeat
from ladder.roster import Badge, Worker
from tgbot.app import App
from tgbot.delivery.intake import PressHandled
from tgbot.delivery.listening import endpoint_of, listen
from tgbot.runtime.settings import DEFAULT_METRICS_LISTEN, SetupError
from tgbot.runtime.share import Share
from tgbot.runtime.timekeeper import DeadlineMet

log = logging.getLogger(__name__)

_DATABASE_PATIENCE_SECONDS = 3
_SCRAPE_PATIENCE_SECONDS = 1
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 15, 60)


class Monitor:
    def __init__(self, app: App) -> None:
        self._app = app
        self._runner: web.AppRunner | None = None
        self._obstacle: SetupError | None = None

    @property
    def url(self) -> str | None:
        return f"http://{endpoint_of(self._runner)}" if self._runner else None

    async def __aenter__(self) -> Self:
        chosen = self._app.services.settings.metrics_listen
        if chosen != "off":
            try:
                at = chosen or DEFAULT_METRICS_LISTEN
                self._runner = await listen(_site(self._app), at, "MAKAO_METRICS_LISTEN")
            except SetupError as error:
                if chosen:
                    raise
                self._obstacle = error  # a port that nobody asked for must not stop a bot
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._runner:
            await self._runner.cleanup()

    def announce(self) -> None:
        if self._obstacle:
            log.warning("Running without health and metrics. %s", self._obstacle)
        elif self.url:
            log.info("Serving /health and /metrics at %s", self.url)


def _site(app: App) -> web.Application:
    async def health(_request: web.Request) -> web.Response:
        checks = {"database": await _database_answers(app), "telegram": _hears_telegram(app)}
        cluster = (
            {"workers": _workers(app.member.workers, app.services.share)} if app.member else {}
        )
        return web.json_response(checks | cluster, status=200 if all(checks.values()) else 503)

    stored = _StoredFigures(app)
    exposition = make_aiohttp_handler(_registry(app, stored))

    async def metrics(request: web.Request) -> web.StreamResponse:
        await stored.refresh()
        response: web.StreamResponse = await exposition(request)
        return response

    site = web.Application()
    site.router.add_get("/health", health)
    site.router.add_get("/metrics", metrics)
    return site


def _workers(workers: list[Worker], share: Share) -> list[dict[str, object]]:
    return [
        {
            "name": worker.name,
            "is_this": worker.id == share.worker,
            "leads": worker.has(Badge.LEADER),
            "answers": worker.answers,
            "shards": sorted(worker.shards),
        }
        for worker in workers
    ]


def _hears_telegram(app: App) -> bool:
    return app.is_receiving and not app.services.outages.is_cut_off


async def _database_answers(app: App) -> bool:
    """Asked through the queue that presses wait in, so a jam shows too."""

    def ask(session: Session) -> None:
        session.exec(select(Heartbeat)).first()

    try:
        await asyncio.wait_for(app.services.store.read(ask), _DATABASE_PATIENCE_SECONDS)
    except (TimeoutError, SQLAlchemyError):
        return False
    return True


def _registry(app: App, stored: Collector) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Readings(app))
    registry.register(stored)

    def histogram(name: str, meaning: str) -> Histogram:
        return Histogram(name, meaning, buckets=_BUCKETS, registry=registry)

    presses = histogram("makao_press_seconds", "From a press's arrival until it is handled.")
    timers = histogram("makao_timer_lateness_seconds", "From a deadline until it is taken up.")
    app.services.events.on(PressHandled, lambda press: presses.observe(press.seconds))
    app.services.events.on(DeadlineMet, lambda met: timers.observe(met.seconds_late))
    return registry


class _Readings(Collector):
    """What the bot's parts count anyway, read when somebody asks."""

    def __init__(self, app: App) -> None:
        self._app = app

    def collect(self) -> Iterator[Metric]:
        app, outbox = self._app, self._app.services.outbox
        gauge, counter = GaugeMetricFamily, CounterMetricFamily
        yield gauge("makao_tables", "Open lobbies and games.", app.matches.count_own())
        yield gauge("makao_outbox_depth", "Messages that wait for an allowance.", len(outbox))
        yield gauge("makao_updates_waiting", "Updates received and not handled.", len(app.intake))
        yield gauge("makao_telegram_up", "1 while updates get through.", _hears_telegram(app))
        sockets = len(app.site.sockets) if app.site else 0
        yield gauge("makao_live_sockets", "Pages that are open at the live table.", sockets)
        share, workers = app.services.share, len(app.member.workers) if app.member else 1
        yield gauge("makao_shards", "Of the 64, those whose chats this has.", len(share.shards))
        yield gauge("makao_leader", "1 in the worker that leads.", share.leads)
        yield gauge("makao_workers", "Those that share the database.", workers)
        relayed = app.announcer.sent if app.announcer else 0
        yield counter("makao_relayed", "Commits that other workers were told of.", relayed)
        damaged = len(app.services.store.unreadable)
        yield gauge("makao_unreadable_rows", "Rows set aside since the start.", damaged)
        yield counter("makao_moves", "Turn moves by anyone.", app.matches.moves_made)
        yield counter("makao_flood_waits", "Sends and edits that got a 429.", outbox.floods)


class _StoredFigures(Collector):
    """The same in every worker. If the database is slow to answer, the last ones stand."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._totals: Figures | None = None
        self._are_deals_stopped = False

    async def refresh(self) -> None:
        with suppress(TimeoutError, SQLAlchemyError):
            async with asyncio.timeout(_SCRAPE_PATIENCE_SECONDS):
                stop = await self._app.services.store.read(deal_stop.current)
                self._are_deals_stopped = stop is not None
                self._totals = await self._app.census.totals() or self._totals

    def collect(self) -> Iterator[Metric]:
        gauge, is_stopped = GaugeMetricFamily, self._are_deals_stopped
        yield gauge("makao_deals_stopped", "1 while the owner has stopped new games.", is_stopped)
        if totals := self._totals:
            yield gauge("makao_players", "People who have finished a game.", totals.players)
            yield gauge("makao_groups", "Groups that have finished a game.", totals.groups)
            yield CounterMetricFamily("makao_games", "Finished games, ever.", totals.games)
