"""A match as frozen values. `MatchView` is what anyone may see; hands travel beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from core.computer import Level
from core.rules import Rules
from core.views import PlayerView, PublicView
from ladder.clocks.countdown import Countdown
from ladder.groups import GroupInfo
from ladder.matches.coaching import Coaching
from ladder.matches.models import Departure, EndReason, Kind, Pace, Refusal, Status
from ladder.players import PlayerInfo
from ladder.shards import Shards

FRIENDLY_SEATS = 6


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    person: PlayerInfo | None
    level: Level | None
    departure: Departure | None
    moves: int
    timeouts: int
    wins: int
    place: int | None
    """In the whole match, once it is finished."""
    rating: int | None = None
    in_private: bool = False
    is_away: bool = False
    kicked_by: int | None = None
    pace: Pace = Pace.FINE


@dataclass(frozen=True, slots=True)
class MatchView:
    id: int
    kind: Kind
    status: Status
    ending: EndReason | None
    group: GroupInfo | None
    thread_id: int | None
    has_board: bool
    host_id: int | None
    rules: Rules
    rated: bool
    """In the lobby the switch; from the deal on, whether the match counts."""
    turn_seconds: float
    best_of: int
    game_number: int
    seats: tuple[SeatView, ...]
    game: PublicView | None
    commitment: str | None
    turn: int
    """Counts turn moves and deals, but not a draw that its player may still follow up."""
    prompt: int
    """Changes when the player to move has to be shown the turn: with each, and after lost time."""
    nudges: int
    """Rises when those whom the match waits for should be called with a sound."""
    clock: Countdown | None
    """Of the lobby or the turn. A turn may have less than the table's `turn_seconds`."""
    cap: Countdown | None
    adjourned_until: datetime | None
    invited: tuple[PlayerInfo, ...] = ()
    """Those whom the lobby calls by name."""
    is_lesson: bool = False
    is_locked: bool = False
    unseated: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.VOID)

    @property
    def deadline(self) -> datetime | None:
        return self.clock.ends_at if self.clock else None

    @property
    def cap_at(self) -> datetime | None:
        return self.cap.ends_at if self.cap else None

    @property
    def is_always_private(self) -> bool:
        """Whether hands are shown in private chats only."""
        return not self.has_board or self.kind is Kind.TOURNAMENT

    @property
    def most_seats(self) -> int:
        return most_seats(self.kind, self.rules)

    @property
    def has_one_person(self) -> bool:
        return sum(seat.person is not None for seat in self.seats) == 1

    @property
    def is_aside(self) -> bool:
        """A further table of a group: its lobby and result are there, and its game is private."""
        is_groups = self.group is not None and self.kind in (Kind.GROUP, Kind.CHALLENGE)
        return is_groups and not self.has_board

    @property
    def chats(self) -> set[int]:
        """Where it may have a screen. 0 stands for a chat that is gone."""
        seats = (seat for seat in self.seats if seat.in_private or self.is_always_private)
        private = {seat.person.telegram_id or 0 for seat in seats if seat.person}
        return private | {self.group.chat_id or 0} if self.group else private

    @property
    def home_chat(self) -> int:
        return (self.group.chat_id or 0) if self.group else min(self.chats, default=0)

    @property
    def mover(self) -> SeatView | None:
        if self.status is not Status.PLAYING or self.game is None or self.game.turn is None:
            return None
        return self.seats[self.game.turn]

    @property
    def allows_takeover(self) -> bool:
        """Whether a computer may play on for someone who leaves."""
        if self.rated or self.kind not in (Kind.GROUP, Kind.FRIENDLY) or self.game is None:
            return False
        return sum(map(self.is_playing, self.seats)) > 1

    def why_no_seat(self, player_id: int | None) -> Refusal | None:
        """What keeps somebody from joining this lobby. Whom it calls by name is no newcomer."""
        if player_id in self.unseated:
            return Refusal.UNSEATED
        if self.is_locked and all(person.id != player_id for person in self.invited):
            return Refusal.LOBBY_LOCKED
        return Refusal.TABLE_FULL if len(self.seats) >= self.most_seats else None

    def in_order_of_play(self) -> list[SeatView]:
        """From the player to move on."""
        first, direction = (self.game.turn or 0, self.game.direction) if self.game else (0, 1)
        return sorted(self.seats, key=lambda s: (s.number - first) * direction % len(self.seats))

    def is_private_for(self, seat: SeatView) -> bool:
        is_reachable = seat.person is not None and seat.person.reachable
        return self.is_always_private or (seat.in_private and is_reachable)

    def is_playing(self, seat: SeatView) -> bool:
        """Whether a person has that seat and is still in."""
        return not seat.level and (self.game is None or self.game.places[seat.number] is None)

    def is_still_in(self, player_id: int) -> bool:
        seat = self.seat_of(player_id)
        return seat is not None and self.is_playing(seat)

    def seat_of(self, player_id: int) -> SeatView | None:
        return next((s for s in self.seats if s.person and s.person.id == player_id), None)


@dataclass(frozen=True, slots=True)
class MatchUpdate:
    """A match as it was committed, secrets included."""

    match: MatchView
    hands: tuple[PlayerView, ...]
    """By seat; empty before the deal."""
    announced: frozenset[int]
    """The seats whose next play carries the call."""
    version: int
    needs_chat: bool
    is_followed_anywhere: bool
    is_broadcast: bool = False
    """A timeout, a restart or a tournament's round: it may come to many chats at one moment."""
    coached: Mapping[int, Coaching] = field(default_factory=dict, hash=False)
    """By seat. What is being explained tells of that seat's hand."""


@dataclass(frozen=True, slots=True)
class MatchChanged:
    """How other workers hear of a `MatchUpdate`: by its id, and without its cards."""

    id: int
    version: int
    shards: Shards
    """Of the chats in which it may have a screen."""
    is_broadcast: bool


@dataclass(frozen=True, slots=True)
class FriendlyTableChanged:
    """In what its invitation shows, which a move does not change. Every worker hears of it."""

    match_id: int


def most_seats(kind: Kind, rules: Rules) -> int:
    return min(rules.max_players, FRIENDLY_SEATS) if kind is Kind.FRIENDLY else rules.max_players
