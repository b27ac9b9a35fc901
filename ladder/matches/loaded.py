"""One match, loaded for the length of a transaction."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import accumulate, pairwise, starmap
from typing import Any

from sqlalchemy import bindparam, insert
from sqlmodel import Session, col, select

from core import snapshot
from core.computer import Level
from core.game import Game, apply, counted_moves, new_game
from core.moves import Move, Play, TurnMove
from core.rules import Rules, make_rules
from core.shuffle import commitment
from core.variants import VARIANTS
from core.views import player_views, public_view
from ladder import movements
from ladder.clocks.countdown import Countdown
from ladder.groups import DEFAULT_VARIANT, Group, GroupInfo, stored_rules
from ladder.matches import coaching, gatherings, stalling, timing
from ladder.matches.models import (
    Cause,
    EndReason,
    Kind,
    LoggedMove,
    Match,
    Pace,
    Refusal,
    Seat,
    Status,
)
from ladder.matches.timing import Shown
from ladder.matches.views import FriendlyTableChanged, MatchUpdate, MatchView, SeatView, most_seats
from ladder.players import Player, PlayerInfo
from ladder.refusal import RefusedError
from ladder.storage.database import DeadlineSet, NeedsExclusiveLockError, Transaction
from ladder.storage.plain import PlainRows
from ladder.storage.prepared import Prepared
from ladder.unreadable import reading

_MATCHES, _SEATS = PlainRows(Match), PlainRows(Seat)
_GROUPS, _PLAYERS = PlainRows(Group, "info"), gatherings.PLAYERS
_PARTS: tuple[PlainRows[Any], ...] = (_MATCHES, _GROUPS, _SEATS, _PLAYERS)
_BOUNDS = pairwise(accumulate((len(part.columns) for part in _PARTS), initial=0))
_MATCH_AT, _GROUP_AT, _SEAT_AT, _PLAYER_AT = starmap(slice, _BOUNDS)
_LOAD = Prepared(
    select(Match, Group, Seat, Player)
    .select_from(Match)
    .outerjoin(Group, col(Group.id) == Match.group_id)
    .outerjoin(Seat, col(Seat.match_id) == Match.id)
    .outerjoin(Player, col(Player.id) == Seat.player_id)
    .where(Match.id == bindparam("match_id"))
    .order_by(col(Seat.number))
    .with_only_columns(*(column for part in _PARTS for column in part.columns))
)
_LOG, _ADD_SEAT = Prepared(insert(LoggedMove).inline()), Prepared(insert(Seat).inline())
_NEWEST_SEAT = Prepared(
    select(*_SEATS.columns)
    .where(Seat.match_id == bindparam("match_id"))
    .order_by(col(Seat.id).desc())
    .limit(1)
)


# Keyed by the row's values, so never stale. Views that share these also compare faster.
@lru_cache(maxsize=2048)
def _group(values: tuple[Any, ...]) -> GroupInfo | None:
    group = _GROUPS.make(values)
    return group.info() if group else None


@lru_cache(maxsize=8192)
def _person(values: tuple[Any, ...], group_id: int | None) -> PlayerInfo | None:
    player = _PLAYERS.make(values)
    return player.info(group_id) if player else None


@dataclass
class LoadedMatch:
    match: Match
    group: GroupInfo | None
    seats: list[Seat]
    people: dict[int, PlayerInfo]
    _game: Game | None
    _log: list[dict[str, object]] = field(default_factory=list)
    invited: tuple[PlayerInfo, ...] = ()
    is_damaged: bool = False
    """Loaded without its game, only to be closed. Its rules may be unreadable too."""
    shown: Shown | None = None
    """The start of this turn, which is stored only if the turn lasts."""
    _attendance: set[tuple[Any, ...]] = field(default_factory=set)
    """As it was last stored."""

    @classmethod
    def load(cls, session: Session, match_id: int, *, with_game: bool = True) -> "LoadedMatch":
        """The rows are plain copies, so a change to them is stored only by `save`."""
        with reading("matches", match_id):
            found = _LOAD.run(session, match_id=match_id)
            if not found:
                raise RefusedError(Refusal.NO_SUCH_MATCH)
            match = _MATCHES.make(found[0][_MATCH_AT])
            assert match
            people = [_person(row[_PLAYER_AT], match.group_id) for row in found]
            is_lobby = match.status is Status.LOBBY
            if is_lobby and with_game:
                stored_rules(match.variant, match.options)  # so that damage is named by its row
            loaded = cls(
                match,
                _group(found[0][_GROUP_AT]),
                [seat for row in found if (seat := _SEATS.make(row[_SEAT_AT]))],
                {person.id: person for person in people if person},
                snapshot.load(match.snapshot) if match.snapshot and with_game else None,
                invited=gatherings.invited(session, match.id, match.group_id) if is_lobby else (),
                is_damaged=not with_game,
            )
        loaded._attendance = loaded._take_attendance()
        return loaded

    @property
    def game(self) -> Game:
        if self._game is None:
            raise RefusedError(Refusal.NOT_DEALT)
        return self._game

    @property
    def rules(self) -> Rules:
        if self._game:
            return self._game.rules
        variant = self.match.variant
        if self.is_damaged:
            return make_rules(variant if variant in VARIANTS else DEFAULT_VARIANT)
        return stored_rules(variant, self.match.options)

    @property
    def mover(self) -> Seat:
        if self.game.turn is None:
            raise RefusedError(Refusal.MATCH_OVER)
        return self.seats[self.game.turn]

    @property
    def people_still_in(self) -> list[Seat]:
        places = self.game.places
        return [seat for seat in self.seats if not seat.level and places[seat.number] is None]

    def require(self, status: Status) -> "LoadedMatch":
        if self.match.status is not status:
            reasons = {Status.LOBBY: Refusal.NOT_DEALT, Status.PLAYING: Refusal.ALREADY_DEALT}
            raise RefusedError(reasons.get(self.match.status, Refusal.MATCH_OVER))
        return self

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((s for s in self.seats if player_id and s.player_id == player_id), None)

    def playing_seat(self, player_id: int) -> Seat:
        """The seat of a person who is still in the game."""
        seat = self.require(Status.PLAYING).seat_of(player_id)
        if seat is None:
            raise RefusedError(Refusal.NOT_SEATED)
        if not any(other is seat for other in self.people_still_in):
            raise RefusedError(Refusal.ALREADY_OUT)
        return seat

    def add_seat(self, tx: Transaction, player_id: int | None, level: Level | None) -> Seat:
        number = len(self.seats)
        if number >= most_seats(self.match.kind, self.rules):
            raise RefusedError(Refusal.TABLE_FULL)
        session, match_id = tx.session, self.match.id
        _ADD_SEAT.run(session, match_id=match_id, number=number, player_id=player_id, level=level)
        seat = _SEATS.make(_NEWEST_SEAT.run(session, match_id=match_id)[0])
        assert seat
        self.seats.append(seat)
        return seat

    def remove_seat(self, tx: Transaction, seat: Seat) -> None:
        tx.session.delete(tx.session.get_one(Seat, seat.id))
        self.seats = [other for other in self.seats if other is not seat]
        for number, other in enumerate(self.seats):
            other.number = number

    def deal(self, now: datetime, seed: str | None = None) -> None:
        self._game = new_game(self.rules, len(self.seats), seed or secrets.token_hex(32))
        self.match.status = Status.PLAYING
        self.match.turn += 1
        if self.match.cap_seconds:
            self.match.cap = Countdown.waiting(timedelta(seconds=self.match.cap_seconds), now)
        self._note_exposure(now)
        self.start_turn(now)

    def apply(self, seat: Seat, move: Move, cause: Cause, now: datetime) -> None:
        """Make a move and log it. Raises `IllegalMove` before anything has changed."""
        before = self.game
        self._game = after = apply(before, seat.number, move)
        self.log(cause, now, seat, move)
        moved_on = (
            isinstance(move, TurnMove)
            or after.turn != before.turn
            or after.state.hand_number != before.state.hand_number
        )
        self._note_exposure(now)
        if moved_on:
            self.match.turn += counted_moves(before, move, after)
            # A draw that keeps the turn keeps its clock: a new one would tell the others.
            if not after.over and after.state.drawn is None:
                if seat.number == before.turn and isinstance(move, TurnMove):
                    self._charge_turn(seat, move, now)
                self.start_turn(now)

    def replace_game(self, game: Game) -> None:
        self._game = game

    def log(
        self, cause: Cause, now: datetime, seat: Seat | None = None, move: Move | None = None
    ) -> None:
        self.match.logged_moves += 1
        self._log.append(
            {
                "match_id": self.match.id,
                "number": self.match.logged_moves,
                "game_number": self.match.game_number,
                "seat": seat.number if seat else None,
                "move": str(move) if move else None,
                "cause": cause,
                "at": now,
            }
        )

    def start_turn(self, now: datetime) -> None:
        if self.shown:  # so that the time cap is charged with the turn that ends
            timing.start(self.match, self.mover, self.shown, now)
        timing.begin_turn(self.match, self.mover, now)
        for seat in self.seats:
            if seat.announced:
                seat.announced = False

    def close(self, status: Status, ending: EndReason, now: datetime) -> None:
        match = self.match
        match.status, match.ending, match.ended_at, match.ending_owed = status, ending, now, True
        match.topic = match.clock = match.nudge = match.cap = match.adjournment = None
        for seat in self.seats:
            seat.live = False

    def save(self, tx: Transaction, *, is_broadcast: bool = False) -> MatchUpdate:
        match = self.match
        if match.ended_at and not tx.is_exclusive:
            raise NeedsExclusiveLockError  # a result reaches ratings, the queue and tournaments
        if match.status is Status.LOBBY:
            match.clock = timing.lobby_clock(match, tx.now)
        elif match.status is Status.PLAYING and self.mover.level:
            timing.pace_computer(match, self.seats, self.game)
        match.version += 1
        if self._game:
            match.snapshot = snapshot.dump(self._game)
            coaching.follow(self.seats, self._game, match.turn)
        _LOG.run_many(tx.session, self._log)
        self._log = []
        self._save_rows(tx)
        update = self.update(is_broadcast=is_broadcast)
        tx.changed(update)
        before, self._attendance = self._attendance, self._take_attendance()
        movements.announce(tx, (player_id for player_id, *_ in before ^ self._attendance))
        if match.kind is Kind.FRIENDLY and (self._game is None or before != self._attendance):
            tx.changed(FriendlyTableChanged(match.id))
        return update

    def update(self, *, is_broadcast: bool = False) -> MatchUpdate:
        game = self._game
        hands = player_views(game) if game else ()
        announced = frozenset(seat.number for seat in self.seats if seat.announced)
        coached = {s.number: told for s in self.seats if (told := coaching.read(s.coaching))}
        match = self.match
        return MatchUpdate(
            self.view(),
            hands,
            announced,
            match.version,
            match.needs_chat,
            match.is_followed_anywhere,
            is_broadcast,
            coached,
        )

    def view(self) -> MatchView:
        match, game = self.match, self._game
        return MatchView(
            id=match.id,
            kind=match.kind,
            status=match.status,
            ending=match.ending,
            group=self.group,
            thread_id=match.thread_id,
            has_board=match.has_board,
            host_id=match.host_id,
            rules=self.rules,
            rated=match.rated,
            turn_seconds=match.turn_seconds,
            best_of=match.best_of,
            game_number=match.game_number,
            seats=tuple(map(self._seat_view, self.seats)),
            game=public_view(game) if game else None,
            commitment=commitment(game.seed) if game else None,
            turn=match.turn - bool(game and game.state.drawn),
            prompt=match.prompt,
            nudges=match.nudges,
            clock=match.clock,
            cap=match.cap,
            adjourned_until=match.adjournment.ends_at if match.adjournment else None,
            invited=() if game else self.invited,
            is_lesson=any(coaching.is_lesson(seat.coaching) for seat in self.seats),
            is_locked=match.is_locked,
            unseated=tuple(map(int, match.unseated.split())),
        )

    def _take_attendance(self) -> set[tuple[Any, ...]]:
        """For each seat, its player and all that their whereabouts depend on."""
        match, game = self.match, self._game
        table = match.status, match.variant, match.turn_seconds
        return {
            (seat.player_id, table, seat.departure, game and game.places[seat.number])
            for seat in self.seats
        }

    def _save_rows(self, tx: Transaction) -> None:
        match = self.match
        match.wake_at = Match.first_wake((match.clock, match.nudge, match.cap, match.adjournment))
        _MATCHES.save(tx.session, match)
        for seat in self.seats:
            _SEATS.save(tx.session, seat)
        if match.wake_at:
            tx.changed(DeadlineSet(match.wake_at))

    def _seat_view(self, seat: Seat) -> SeatView:
        person = self.people[seat.player_id] if seat.player_id else None
        return SeatView(
            seat.number,
            person,
            seat.level,
            seat.departure,
            seat.moves,
            seat.timeouts,
            seat.wins,
            seat.place,
            seat.rating,
            seat.in_private,
            seat.is_away,
            kicked_by=seat.kicked_by,
            pace=seat.pace,
        )

    def _charge_turn(self, seat: Seat, move: TurnMove, now: datetime) -> None:
        if not seat.level and stalling.applies(self.match, self.seats):
            used = timing.time_used(self.match, self.shown, now)
            stalling.charge_turn(self.match, seat, used, played_a_card=isinstance(move, Play))
        else:  # it may have applied until a computer took over a seat
            seat.pace, seat.overtime = Pace.FINE, 0

    def _note_exposure(self, now: datetime) -> None:
        for seat in self.seats:
            exposed = seat.number in self.game.state.exposed
            if exposed != (seat.exposed_at is not None):
                seat.exposed_at = now if exposed else None
