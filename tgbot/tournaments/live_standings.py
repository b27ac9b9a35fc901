"""Keeps each tournament's announcement and standings up to date in its group."""

import logging
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from ladder.groups import GroupInfo
from ladder.tournaments import steps, views
from ladder.tournaments.notify import TournamentChanged
from ladder.tournaments.views import TournamentView
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import Language, speak
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll
from tgbot.tournaments.announcement import announcement
from tgbot.tournaments.league import standings as league
from tgbot.tournaments.screens import group_screen, with_way_to_watch

log = logging.getLogger(__name__)

# A big round's tables end in a rush, and a group could not be shown each of them anyway.
_REDRAW_SECONDS = 2.0


class LiveStandings:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._stale: dict[int, bool] = {}
        """Tournaments that have changed since they were read, and whether loudly."""
        self._throttled: set[int] = set()
        services.events.on(TournamentChanged, self._on_change)
        services.events.on(
            GroupInfo, lambda group: services.tasks.spawn(self._redraw_all(group.id))
        )

    def register(self, routes: Routes) -> None:
        self._services.events.on(RedrawAll, lambda _: self._redraw_all())

    async def _redraw_all(self, group_id: int | None = None) -> None:
        for tournament_id in await self._services.store.read(views.on_show, group_id):
            self._on_change(TournamentChanged(tournament_id, loud=False))

    def _on_change(self, change: TournamentChanged) -> None:
        self._stale[change.id] = self._stale.get(change.id, False) or change.loud
        if change.id not in self._throttled:
            self._redraw_if_stale(change.id)

    def _redraw_if_stale(self, tournament_id: int) -> None:
        self._throttled.discard(tournament_id)
        if tournament_id in self._stale:
            self._throttled.add(tournament_id)
            self._services.tasks.spawn(self._redraw(tournament_id))

    async def _redraw(self, tournament_id: int) -> None:
        loud = self._stale.pop(tournament_id)
        try:
            tournament = await self._services.store.read_when_idle(views.tournament, tournament_id)
        except SQLAlchemyError as error:
            log.warning("The screens of tournament %s have to wait: %s", tournament_id, error)
            self._on_change(TournamentChanged(tournament_id, loud))
        else:
            self._draw(tournament, loud=loud)
        finally:
            self._services.clock.call_later(
                _REDRAW_SECONDS, partial(self._redraw_if_stale, tournament_id)
            )

    def _draw(self, tournament: TournamentView, *, loud: bool) -> None:
        group, live = tournament.group, self._services.live
        announcement_key = f"tournament/{tournament.id}/announcement"
        if not tournament.on_show or group is None or group.chat_id is None:
            return
        to = Address(group.chat_id, group.topic_for(tournament.thread_id))
        language = speak(group.language)
        key = announcement_key
        if tournament.starters:
            key = f"tournament/{tournament.id}/standings"
            if announcement_key in live:
                live.show(
                    announcement_key, to, partial(announcement, tournament, language), last=True
                )
        is_over = tournament.phase.is_over
        if tournament.league_round:
            if not (is_over or league.has_opened(tournament)):
                return
            self._close_past_rounds(tournament, to, language)
            key = key if is_over else _round_key(tournament, len(tournament.rounds))
        settle = partial(self._settle, tournament)
        live.show(
            key,
            to,
            partial(self._screen, tournament, language),
            priority=Priority.MESSAGE
            if loud or tournament.owes_group_call or key not in live
            else Priority.REFRESH,
            broadcast=True,
            again=loud,
            last=is_over,
            on_shown=settle,
            on_refused=settle,
        )

    def _close_past_rounds(self, view: TournamentView, to: Address, language: Language) -> None:
        """A league has a message for each round, which in the end keeps that round's results."""
        for number in range(1, len(view.rounds) + view.phase.is_over):
            if (key := _round_key(view, number)) in self._services.live:
                draw = partial(league.past_round, view, number, language)
                self._services.live.show(key, to, draw, last=True)

    def _screen(self, tournament: TournamentView, language: Language) -> Screen:
        screen, links = group_screen(tournament, language), self._services.table_links
        return with_way_to_watch(screen, tournament, links, language, in_private=False)

    def _settle(self, shown: TournamentView) -> None:
        if shown.owes_group_call:
            self._services.store.write_later(steps.mark_group_called, shown.id)
        if shown.phase.is_over:
            self._services.store.write_later(steps.mark_final_message_sent, shown.id)


def _round_key(league: TournamentView, number: int) -> str:
    return f"tournament/{league.id}/round/{number}"
