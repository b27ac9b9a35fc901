"""Shows a match's ending everywhere, and only then notes that it is no longer owed."""

import logging
from collections.abc import Sequence
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from ladder import play
from ladder.ratings.changes import RatingChange, changes_of
from tgbot.delivery.outbox import Address, Rank
from tgbot.language import speak
from tgbot.services import Services
from tgbot.table.ending import ending
from tgbot.table.live_table import LiveTable, board_key, group_panel_key, private_panel_key

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5


class Closing:
    def __init__(self, services: Services, table: LiveTable) -> None:
        self._services = services
        self._table = table
        self._owed: set[str] = set()

    def begin(self) -> None:
        self._services.tasks.spawn(self._run())

    async def _run(self) -> None:
        match, services = self._table.match, self._services
        try:
            changes = await services.club.read(changes_of, match.id) if match.rated else []
        except SQLAlchemyError as error:
            log.warning("The ending of match %s has to wait: %s", match.id, error)
            services.clock.call_later(_RETRY_SECONDS, self.begin)
            return
        if (group := self._table.group) and match.venue:
            self._show(board_key(match.id), group, changes, match.venue.language)
        for seat in match.seats:
            if person := seat.person:
                services.live.remove(group_panel_key(match.id, person.id))
                key = private_panel_key(match.id, person.id)
                if person.telegram_id and (key in services.live or self._table.is_always_private):
                    self._show(key, Address(person.telegram_id), changes, person.language)
        self._settle(None)

    def _show(self, key: str, to: Address, changes: Sequence[RatingChange], language: str) -> None:
        match = self._table.match
        self._owed.add(key)
        self._services.live.show(
            key,
            to,
            partial(ending, match, changes, speak(language), in_private=to.chat_id > 0),
            rank=Rank.MESSAGE,
            broadcast=True,
            again=match.game is not None,  # a result should make a sound; a closed lobby need not
            last=True,
            on_shown=partial(self._settle, key),
            on_refused=partial(self._settle, key),
        )

    def _settle(self, key: str | None) -> None:
        self._owed -= {key}
        if not self._owed:
            services = self._services
            services.tasks.spawn(services.club.write(play.ending_shown, self._table.match.id))
