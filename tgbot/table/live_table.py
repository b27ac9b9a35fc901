"""What the bot keeps in memory of an open table: the last committed state, and what may be lost."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from core.views import PlayerView
from ladder.matches.models import Refusal, Status
from ladder.matches.views import MatchUpdate, MatchView, SeatView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address
from tgbot.table.drafts import Draft
from tgbot.table.lobby import Page

_AWAY = timedelta(minutes=2)


class TurnKey(NamedTuple):
    started_at: datetime | None
    turn: int


@dataclass
class LiveTable:
    update: MatchUpdate
    opened_at: datetime
    page: Page = Page.SEATS
    misleading: set[int] = field(default_factory=set)
    """The seats whose panels still show a turn or cards that they no longer have."""
    shown_at: datetime | None = None
    """When Telegram accepted the first screen of this turn."""
    calls_mover: bool = False
    lacks_ephemeral: bool = False
    """The server posted a greeting for everyone to see."""
    # The rest is by player id.
    drafts: dict[int, Draft] = field(default_factory=dict)
    armed: set[int] = field(default_factory=set)
    resigning: set[int] = field(default_factory=set)
    hand_opened_at: dict[int, datetime] = field(default_factory=dict)
    rests_until: dict[int, datetime] = field(default_factory=dict)
    seen_at: dict[int, datetime] = field(default_factory=dict)

    @property
    def match(self) -> MatchView:
        return self.update.match

    @property
    def board_address(self) -> Address | None:
        return address_of_board(self.match)

    @property
    def turn_key(self) -> TurnKey:
        """The same for as long as one clock runs, which a draw that keeps the turn does not end."""
        has_drawn = any(hand.drawn for hand in self.update.hands)
        return TurnKey(self.match.turn_started_at, self.match.turn - has_drawn)

    def advance(self, update: MatchUpdate) -> None:
        before, key = self.update, self.turn_key
        self.update = update
        if update.match.turn != before.match.turn:
            self.drafts.clear()
        if self.turn_key != key:
            self.shown_at, self.calls_mover = None, False
        if self.turn_key.turn != key.turn:
            self.armed.clear()
            if before.match.mover:
                self.misleading.add(before.match.mover.number)
        held = {hand.seat: hand.hand for hand in before.hands}
        self.misleading |= {hand.seat for hand in update.hands if hand.hand != held.get(hand.seat)}

    def seat(self, person: PlayerInfo) -> SeatView:
        if seat := self.match.seat_of(person.id):
            return seat
        raise RefusedError(Refusal.NOT_SEATED)

    def hand(self, person: PlayerInfo) -> PlayerView:
        """The view of someone who is still playing."""
        seat = self.seat(person)
        if self.match.status is Status.LOBBY:
            raise RefusedError(Refusal.NOT_DEALT)
        if not self.match.is_playing(seat):
            raise RefusedError(Refusal.ALREADY_OUT)
        return self.update.hands[seat.number]

    def is_away(self, seat: SeatView, now: datetime) -> bool:
        person = seat.person
        return person is not None and now - self.seen_at.get(person.id, self.opened_at) > _AWAY

    def deadline(self, now: datetime) -> datetime | None:
        """The clock runs from the first screen of the turn, which may be one drawn `now`."""
        if self.match.mover is None or self.match.mover.level:
            return None
        return (self.shown_at or now) + timedelta(seconds=self.match.clock_seconds)


def address_of_board(match: MatchView) -> Address | None:
    if match.has_board and match.group and match.group.chat_id:
        return Address(match.group.chat_id, match.thread_id)
    return None


def board_key(match_id: int) -> str:
    return f"board/{match_id}"


def group_panel_key(match_id: int, player_id: int) -> str:
    return f"hand/{match_id}/{player_id}"


def private_panel_key(match_id: int, player_id: int) -> str:
    return f"panel/{match_id}/{player_id}"
