from dataclasses import fields
from pathlib import Path

import pytest

from core import snapshot
from core.history import Played, Resigned
from core.pending import Attack, LateFour
from core.state import State
from core.views import public_view
from tests.core.positions import after, hand, played_out

STORED = Path(__file__).parent / "data" / "snapshots-format-1.jsonl"
MID_DRAW, MID_SERIES = STORED.read_text(encoding="utf-8").splitlines()


def test_a_stored_secret_draw_of_format_1_stays_secret_and_plays_on():
    game = snapshot.load(MID_DRAW)
    view = public_view(game)
    assert (view.counts, view.pending, view.exposed) == ((1, 2, 2, 0), LateFour(2), {0})
    assert view.history[0] == Resigned(3)
    game = after(game, "0 play 6D call")
    assert (hand(game, 0), game.turn, game.state.extra_turns) == ("9D", 0, 1)


def test_a_stored_series_of_format_1_keeps_its_scores_and_history():
    view = public_view(snapshot.load(MID_SERIES))
    assert (view.hand_number, view.totals, view.pending) == (2, (10, 0, 215), Attack(3))
    assert isinstance(view.history[-1], Played)
    assert str(view.history[-1].play) == "play 3S"


def test_a_snapshot_stays_small_however_long_the_hand_runs():
    game, moves = played_out("romanian", 10, "1")
    assert len(moves) > 300
    assert len(snapshot.dump(game)) < 3500
    assert len(public_view(game).history) >= 100


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", MID_DRAW.replace('"format":1', '"format":2'), MID_DRAW[:-9]]
)
def test_anything_else_is_refused(text):
    with pytest.raises(snapshot.SnapshotError):
        snapshot.load(text)


def test_a_copy_of_a_state_has_every_field():
    state = State(*range(len(fields(State))))
    assert state.copy() == state
