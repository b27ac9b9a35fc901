"""Keeps each offer's messages in step with it, and starts a party's time when theirs arrives."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from ladder import posts
from ladder.offers import lifecycle, views
from ladder.offers.models import Outcome, Purpose
from ladder.offers.views import OfferView, PartyView
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import speak
from tgbot.offers.challenge_screen import challenge_screen
from tgbot.offers.private_screens import proposal
from tgbot.offers.ready_screen import ready_screen
from tgbot.routing.services import Services

QUEUE_KEY = "queue/"
"""A table on offer takes over the message of the place in the queue."""
_KEY = "offered/"


class OfferMessages:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._live = services.live
        self._services.events.on(OfferView, self._show)

    async def redraw(self) -> None:
        """Those who have not been called yet are, and so are those who risk a cooldown."""
        on_screen = await self._store.read(posts.ids_after, _KEY)
        for view in await self._store.read(views.to_redraw, on_screen):
            is_costly = view.purpose is Purpose.QUEUE
            called = (p for p in view.parties if p.awaits_call or (is_costly and p.time_to_answer))
            self._show(replace(view, called=frozenset(party.person.id for party in called)))

    def _show(self, view: OfferView) -> None:
        if view.waits_for or (view.purpose is Purpose.QUEUE and view.outcome):
            return
        if group := view.group:
            if group.chat_id:
                draw = partial(challenge_screen, view, speak(group.language))
                to = Address(group.chat_id, view.thread_id)
                self._post(view, f"{_KEY}{view.id}", to, view.parties, draw)
            return
        for party in view.parties:
            person, key, screen = party.person, f"{_KEY}{view.id}/{party.person.id}", proposal
            if view.purpose is Purpose.QUEUE:
                key, screen = f"{QUEUE_KEY}{person.id}", ready_screen
            if view.outcome in (Outcome.ACCEPTED, Outcome.MET) or person.telegram_id is None:
                self._live.remove(key)
            else:
                draw = partial(screen, view, party, speak(person.language))
                self._post(view, key, Address(person.telegram_id), [party], draw)

    def _post(
        self,
        view: OfferView,
        key: str,
        to: Address,
        readers: Sequence[PartyView],
        draw: Callable[[datetime], Screen],
    ) -> None:
        if view.outcome and key not in self._live:
            return

        def start_clocks() -> None:
            if waiting := [party.person.id for party in readers if party.awaits_call]:
                self._store.write_later(lifecycle.was_shown, view.id, waiting)

        is_from_queue = view.purpose is Purpose.QUEUE
        self._live.show(
            key,
            to,
            lambda: draw(self._services.clock.now()),
            priority=Priority.PROMPT if is_from_queue else Priority.MESSAGE,
            broadcast=is_from_queue,
            again=any(party.person.id in view.called for party in readers),
            last=view.outcome is not None,
            on_shown=start_clocks,
            on_refused=start_clocks,
        )
