"""What the chat side keeps in memory of an open table. A restart may lose all of it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ladder.matches.models import Refusal, Status
from ladder.matches.views import MatchView, SeatView
from ladder.players import PlayerInfo
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address
from tgbot.matches.projections import Holding, Projection
from tgbot.matches.running_match import RunningMatch, Subscription
from tgbot.table.screens.lobby import Page
from tgbot.table.showing.in_group import address_in_group

BOARD_KEYS = "board/"
_AWAY = timedelta(minutes=2)


@dataclass
class Visitor:
    """The state of one person's panel at this table."""

    seen_at: datetime
    is_resigning: bool = False
    unfolded_hand: int | None = None
    """The version of the hand for which they tapped More."""
    is_opening_hand: bool = False
    uses_both: bool = False
    """They have tapped in the chat, or not kept to their page, so the chat does not rest."""
    has_left_live_table: bool = False
    """They may be anywhere by now, so their next turn makes a sound."""
    hand_opened_at: datetime | None = None
    lines_above_board: int = 0
    """The messages between their panel in the group and the board, at most."""


@dataclass
class Asked:
    """How far the screens have got with asking the player to move."""

    prompt: int
    is_on_board: bool = False
    is_on_panel: bool = False
    was_turn_on_board: bool = False
    """The board has named this turn already, for an earlier prompt."""
    has_sounded: bool = False
    mentions_mover: bool = False

    @property
    def is_turn_on_board(self) -> bool:
        return self.is_on_board or self.was_turn_on_board

    def again(self, prompt: int, *, is_same_turn: bool) -> "Asked":
        return Asked(prompt, was_turn_on_board=is_same_turn and self.is_turn_on_board)


@dataclass
class ChatTable:
    running: RunningMatch
    public: Projection
    opened_at: datetime
    asked: Asked
    subscriptions: dict[int | None, Subscription] = field(default_factory=dict)
    """By player id. The public's subscription is under None."""
    seats: dict[int, Projection] = field(default_factory=dict)
    visitors: dict[int, Visitor] = field(default_factory=dict)
    """By player id."""
    board_id: int | None = None
    rested_at: datetime | None = None
    """When the board last told of a game that all play at the live table."""
    page: Page = Page.SEATS
    options_page: int = 0
    lacks_ephemeral: bool = False
    """The server posted a greeting for everyone to see."""
    needs_presses: bool = False
    """A panel that no press asked for was refused."""
    explains_until_turn: int = 0
    """The panels have just stopped naming the turn, and the board says why."""

    @property
    def match(self) -> MatchView:
        return self.public.match

    @property
    def board_address(self) -> Address | None:
        return address_of_board(self.match)

    def visitor(self, person: PlayerInfo) -> Visitor:
        return self.visitors.setdefault(person.id, Visitor(self.opened_at))

    def seat(self, person: PlayerInfo) -> SeatView:
        if seat := self.match.seat_of(person.id):
            return seat
        raise RefusedError(Refusal.NOT_SEATED)

    def holding(self, person: PlayerInfo) -> Holding:
        """The hand of someone who is still playing. Anyone else is refused."""
        seat = self.seat(person)
        holding = self.seats[seat.number].holding
        if self.match.status is Status.LOBBY or holding is None:
            raise RefusedError(Refusal.NOT_DEALT)
        if not self.match.is_playing(seat):
            raise RefusedError(Refusal.ALREADY_OUT)
        return holding

    def is_mover(self, seat: SeatView) -> bool:
        return self.match.mover is not None and self.match.mover.number == seat.number

    def rests_for(self, person: PlayerInfo | None) -> bool:
        """Their screens in the chat are left alone while they are at the live table."""
        if person is None or self.match.game is None or person.id not in self.running.attendance:
            return False
        return not self.visitor(person).uses_both

    @property
    def rests(self) -> bool:
        match = self.match
        playing = [seat for seat in match.seats if match.is_playing(seat)]
        return bool(playing) and all(self.rests_for(seat.person) for seat in playing)

    def is_away(self, person: PlayerInfo, now: datetime) -> bool:
        return now - self.visitor(person).seen_at > _AWAY

    def deadline(self, now: datetime) -> datetime | None:
        """The turn's end as a screen drawn `now` must name it, since it may start the clock."""
        match, clock = self.match, self.match.clock
        if clock is None or match.mover is None or match.mover.level or match.adjourned_until:
            return None
        return clock.started(now).ends_at


def address_of_board(match: MatchView) -> Address | None:
    return address_in_group(match) if match.has_board or match.game is None else None


def board_key(match_id: int) -> str:
    return f"{BOARD_KEYS}{match_id}"


def group_panel_key(match_id: int, player_id: int) -> str:
    return f"hand/{match_id}/{player_id}"


def private_panel_key(match_id: int, player_id: int) -> str:
    return f"panel/{match_id}/{player_id}"
