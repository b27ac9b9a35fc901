import json
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import select

from core import make_rules, read_record, replay
from core.moves import DRAW, IllegalMove, parse_move
from ladder import outages, play, players, timeouts
from ladder.matches import lobby, queries
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Cause, EndReason, Kind, LoggedMove, Status
from ladder.matches.timing import Shown
from ladder.ratings import results
from ladder.refusal import RefusedError


class Duel:
    def __init__(self, database, **setup):
        self._database, self.now = database, datetime(2027, 3, 1, tzinfo=UTC)
        self.players = [self.write(players.meet, players.Profile(n, "Name")).id for n in (1, 2)]
        details = {"kind": Kind.RANKED, "turn_seconds": 60, "rated": True} | setup
        setup = lobby.Setup(rules=make_rules("hungarian"), **details)
        self.id = self.write(lobby.deal_at_once, setup, self.players).id
        self.show_turn()

    def write(self, work, *args):
        with self._database.write(lambda: self.now) as tx:
            return work(tx, *args)

    def read(self, work, *args):
        with self._database.read() as session:
            return work(session, *args)

    @property
    def match(self):
        return self.read(queries.view, self.id)

    def move(self, move):
        match = self.match
        self.write(play.move, self.id, match.mover.person.id, match.turn, move)
        self.show_turn()

    def show_turn(self):
        self.write(timeouts.start_clock, self.id, Shown(self.match.prompt, self.now, in_chat=True))

    def win_game(self, seat):
        def arrange(tx):
            loaded = LoadedMatch.load(tx.session, self.id)
            position = {"variant": "hungarian", "hands": ["9B", "10B"], "pile": "8B", "stock": "7L"}
            loaded.replace_game(read_record(position).start)
            loaded.save(tx)

        self.write(arrange)
        if seat == 1:
            self.move(DRAW)
        self.move(parse_move("play 10B" if seat else "play 9B"))

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        self.write(timeouts.wake, self.id)


def test_a_refused_move_stores_nothing(database):
    duel = Duel(database)
    before = duel.match

    with pytest.raises(IllegalMove):
        duel.move(parse_move("pass"))
    with pytest.raises(RefusedError):
        duel.write(play.move, duel.id, before.mover.person.id, before.turn + 1, DRAW)

    assert duel.match == before


def test_the_last_move_is_not_stored_without_its_result(database, monkeypatch):
    duel = Duel(database)
    monkeypatch.setattr(results, "record", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        duel.write(play.leave, duel.id, duel.players[0])

    assert duel.match.status is Status.PLAYING
    assert duel.read(lambda session: session.exec(select(LoggedMove)).all()) == []


@pytest.mark.parametrize(("winners", "places"), [((0, 0), [1, 2]), ((0, 1, 1), [2, 1])])
def test_a_best_of_three_ends_as_soon_as_it_is_decided(database, winners, places):
    duel = Duel(database, best_of=3)

    for seat in winners:
        assert duel.match.status is Status.PLAYING
        duel.win_game(seat)

    assert [seat.place for seat in duel.match.seats] == places
    assert len(duel.read(queries.record, duel.id, ["A", "B"]).splitlines()) == len(winners)


def test_resigning_one_game_concedes_the_best_of_n(database):
    duel = Duel(database, best_of=5)
    duel.win_game(0)

    duel.write(play.leave, duel.id, duel.players[0])

    assert [seat.place for seat in duel.match.seats] == [2, 1]


def test_the_seed_stays_secret_until_the_whole_match_is_over(database):
    duel = Duel(database, best_of=3)
    duel.win_game(0)

    with pytest.raises(RefusedError):
        duel.read(queries.record, duel.id, ["A", "B"])


def test_a_capped_game_hurries_then_goes_to_the_fewest_cards_and_its_record_says_so(database):
    duel = Duel(database, cap_seconds=100)
    drawer = duel.match.game.turn
    duel.now += timedelta(seconds=55)
    duel.move(DRAW)
    assert duel.match.clock.length == timedelta(seconds=10)

    duel.wait(45)

    match = duel.match
    assert (match.ending, match.seats[drawer].place) == (EndReason.TIME_CAP, 2)
    record = read_record(json.loads(duel.read(queries.record, duel.id, ["A", "B"])))
    assert replay(record).game.places == match.game.places
    causes = duel.read(lambda session: session.exec(select(LoggedMove.cause)).all())
    assert causes == [Cause.PLAYER, Cause.TIME_CAP]


def test_downtime_extends_the_cap(database):
    duel = Duel(database, cap_seconds=600)
    cap = duel.match.cap_at
    duel.now += timedelta(minutes=9)

    duel.write(outages.make_up_for, outages.Outage(timedelta(minutes=9)))
    duel.wait(1)

    assert (duel.match.status, duel.match.cap_at) == (Status.PLAYING, cap + timedelta(minutes=9))
