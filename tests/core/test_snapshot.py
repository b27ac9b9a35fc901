from dataclasses import fields
from pathlib import Path

import pytest

from core import Game, make_rules, snapshot
from core.cards import parse_card, parse_cards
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


def test_a_snapshot_of_the_first_release_keeps_its_rules_revision():
    assert snapshot.load(snapshot.dump(snapshot.load(MID_SERIES))).state.revision == 1


def test_copying_dumping_and_loading_keep_every_field():
    """No value is its field's default or another field's, so none can be dropped or swapped."""
    values = {
        "table": make_rules("plawno", {"packs": 2}).table(3),
        "hands": (parse_cards("2S 3S"), parse_cards("XR"), ()),
        "pile": parse_cards("9S XB=KH"),
        "stock": parse_cards("5D 6D"),
        "places": (None, None, 3),
        "misses": (0, 2, 0),
        "turn": 1,
        "direction": -1,
        "pending": Attack(5),
        "extra_turns": 3,
        "drawn": parse_card("XR"),
        "secret_draw": parse_cards("7C"),
        "exposed": frozenset({0}),
        "called": frozenset({1}),
        "resigned": frozenset({2}),
        "turn_moves": 40,
        "idle_moves": 4,
        "seed": "abc",
        "hand_number": 5,
        "reshuffles": 6,
        "log": "r;",
        "revision": 70,
    }
    state = State(**values)
    game = Game(state, series_to=500, opener=2, scores=((10, 20, 30),), time_capped=True)

    assert set(values) == {f.name for f in fields(State)}
    assert [f.name for f in fields(State) if getattr(state, f.name) == f.default] == []
    assert [
        name for name, usual in Game._field_defaults.items() if getattr(game, name) == usual
    ] == []
    assert state.copy() == state
    assert snapshot.load(snapshot.dump(game)) == game
