"""A player's games other than the one on their page, followed for the moment their turn comes."""

from collections.abc import Callable, Sequence
from functools import partial

from ladder.engagements import AtTable
from tgbot.matches.projections import Projection
from tgbot.matches.running_match import RunningMatch, Subscription
from tgbot.matches.running_matches import RunningMatches


class OwnTables:
    def __init__(
        self, matches: RunningMatches, player_id: int, on_change: Callable[[], None]
    ) -> None:
        self._matches = matches
        self._player_id = player_id
        self._on_change = on_change
        self._followed: dict[int, tuple[RunningMatch, Subscription]] = {}
        self._turns: dict[int, int | None] = {}
        """The number of the player's turn at each table, or None while it is another's."""
        self._new_turns: set[int] = set()
        self._is_closed = False

    async def follow(self, tables: Sequence[AtTable], *, heeds_turns: bool) -> None:
        """Without `heeds_turns`, a turn that has begun is not new: the player has left it."""
        for match_id in self._followed.keys() - {table.id for table in tables}:
            self._drop(match_id)
        for table in tables:
            if table.id not in self._followed and not self._is_closed:
                running = await self._matches.follow(table.id)
                listener = partial(self._note, is_timed=table.is_timed)
                self._followed[table.id] = running, running.subscribe(None, listener)
                if not heeds_turns:
                    self._new_turns.discard(table.id)
        if self._is_closed:
            self.close()

    @property
    def turns_due(self) -> set[int]:
        return {match_id for match_id, turn in self._turns.items() if turn is not None}

    def take_new_turns(self) -> set[int]:
        """The timed tables at which a turn of theirs has begun since the last call."""
        taken, self._new_turns = self._new_turns, set()
        return taken

    def close(self) -> None:
        self._is_closed = True
        for match_id in list(self._followed):
            self._drop(match_id)

    def _drop(self, match_id: int) -> None:
        self._matches.unsubscribe(*self._followed.pop(match_id))
        self._turns.pop(match_id, None)

    def _note(self, projection: Projection, *, is_timed: bool) -> None:
        match = projection.match
        is_theirs = match.mover and match.mover is match.seat_of(self._player_id)
        turn = match.turn if is_theirs and match.is_still_in(self._player_id) else None
        if turn != self._turns.get(match.id):
            self._turns[match.id] = turn
            if is_timed and turn is not None:
                self._new_turns.add(match.id)
            self._on_change()
