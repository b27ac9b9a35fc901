"""A database with a clock of its own, and quick ways to finish real matches in it."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from sqlmodel import select

from core import make_rules
from core.computer import Level, choose_move
from core.views import player_view
from ladder import groups, notices, play, players, privacy, timeouts
from ladder.matches import lobby, queries
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, Kind, LoggedMove, Seat
from ladder.matches.timing import Shown
from ladder.ratings import ladders, stored
from ladder.ratings.changes import changes_of
from ladder.refusal import RefusedError

GLOBAL = ladders.of_variant("hungarian")
HUNGARIAN = make_rules("hungarian")


def credit_moves(tx, match_id, moves=5, only=None):
    """As if each seat had taken so many turns and played a card. The record stays as it is."""
    for seat in tx.session.exec(select(Seat).where(Seat.match_id == match_id)).all():
        if moves and only in (None, seat.player_id):
            seat.moves = moves
            line = {"number": -1 - seat.number, "game_number": 0, "seat": seat.number, "at": tx.now}
            tx.session.merge(
                LoggedMove(match_id=match_id, move="play 9H", cause=Cause.PLAYER, **line)
            )


class League:
    def __init__(self, database):
        self.database = database
        self.now = datetime(2027, 3, 1, 12, tzinfo=UTC)
        self.changes = []
        self.group = self.write(groups.meet, -100, "Friday club", "en").id
        self.ladder = ladders.of_group(self.group)
        self._people = 0

    def write(self, work, *args, **kwargs):
        with self.database.write(lambda: self.now) as tx:
            result = work(tx, *args, **kwargs)
        self.changes += tx.changes
        return result

    def read(self, work, *args, **kwargs):
        with self.database.read() as session:
            return work(session, *args, **kwargs)

    def refusal(self, work, *args, **kwargs):
        with pytest.raises(RefusedError) as refused:
            self.write(work, *args, **kwargs)
        return refused.value.reason

    def wait(self, **span):
        self.now += timedelta(**span)

    def person(self, name=None):
        self._people += 1
        number = self._people
        profile = players.Profile(7_000_000_000 + number, name or f"P{number}", f"User{number}")
        return self.write(players.meet, profile, in_private=True).id

    def forget_and_return(self, player_id):
        """Returns the id that the same person has then."""
        was = self.read(lambda session: session.get_one(players.Player, player_id).info())
        self.write(privacy.forget, player_id)
        profile = players.Profile(was.telegram_id, was.name)
        return self.write(players.meet, profile, in_private=True).id

    def people(self, count):
        return [self.person() for _ in range(count)]

    def deal(self, player_ids, kind=Kind.GROUP, **changes):
        usual = {"rules": HUNGARIAN, "turn_seconds": 60, "rated": True}
        usual["group_id"] = None if kind is Kind.RANKED else self.group
        setup = lobby.Setup(kind=kind, **usual | changes)
        return self.write(lobby.deal_at_once, setup, player_ids).id

    def finish(self, match_id, best_first, moves=5):
        """Everyone but the first resigns, the last first, after so many moves with a card."""

        def resign(tx):
            credit_moves(tx, match_id, moves)
            for player_id in reversed(best_first[1:]):
                play.leave(tx, match_id, player_id)

        self.write(resign)

    def take_turn(self, match_id, move=None):
        """Whoever is on turn makes this move, or else the one that `medium` would."""

        def take(tx):
            loaded = LoadedMatch.load(tx.session, match_id)
            seat, turn = loaded.mover, loaded.match.turn
            view = player_view(loaded.game, seat.number)
            made = move or choose_move(Level.MEDIUM, view, Random(turn))
            play.move(tx, match_id, seat.player_id, turn, made)

        self.write(take)

    def play_out(self, match_id):
        for _ in range(5000):
            if self.view(match_id).is_over:
                return match_id
            self.take_turn(match_id)
        raise AssertionError("the game did not end")

    def game(self, *best_first, moves=5, **setup):
        match_id = self.deal(best_first, **setup)
        self.finish(match_id, best_first, moves)
        return match_id

    def ranked(self, *best_first, **setup):
        return self.game(*best_first, kind=Kind.RANKED, **setup)

    def view(self, match_id):
        return self.read(queries.view, match_id)

    def show_turn(self, match_id):
        shown = Shown(self.view(match_id).prompt, self.now, in_chat=True)
        self.write(timeouts.start_clock, match_id, shown)

    def run_out_the_clock(self, match_id):
        self.show_turn(match_id)
        self.now = self.view(match_id).deadline
        self.write(timeouts.wake, match_id)

    def figures(self, ladder=None):
        return self.read(stored.load, ladder or self.ladder)

    def gains(self, match_id):
        return {c.player_id: c.after - c.before for c in self.read(changes_of, match_id)}

    def told(self, kind):
        """The ids of those who are owed a notice of this kind."""
        owed = [notice for notice in self.read(notices.owed) if notice.kind == kind]
        return [self.read(players.find, notice.chat_id).id for notice in owed]
