import json
import re
from pathlib import Path

import pytest

import core
from core.moves import RESIGN
from core.record import RecordError, export_record, outcome, read_record, replay, result
from core.rules import REVISION
from tests.core.positions import played_out

STORED = (Path(__file__).parent / "data" / "records-format-1.jsonl").read_text(encoding="utf-8")
MANUAL = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
RECORDS = [json.loads(line) for line in STORED.splitlines()]
POSITION = {"variant": "polish", "hands": ["9H 5C", "8C 8D"], "pile": "9S"}
SEEDED = {"variant": "polish", "seed": "ab", "seats": 2}


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("data", RECORDS, ids=lambda data: data["variant"])
def test_a_stored_record_of_format_1_replays_to_its_outcome(data):
    replayed = replay(read_record(data))
    assert (replayed.refused, replayed.game.over) == (None, True)
    assert outcome(replayed.game) == data["outcome"]


@pytest.mark.parametrize(("revision", "is_charged"), [(1, True), (2, False), (None, False)])
def test_t5_a_conceded_series_replays_and_exports_under_its_own_revision(revision, is_charged):
    game, moves = played_out("telaviv", 2, "1", stop=lambda game: game.scores)
    data = json.loads(export_record(game, [*moves, (1, RESIGN)])) | {"rules_revision": revision}
    ended = replay(read_record(data)).game
    assert (ended.places, ended.totals != game.totals) == ((1, 2), is_charged)
    assert json.loads(export_record(ended, []))["rules_revision"] == (revision or REVISION)


def test_an_export_is_one_line_whatever_the_names_hold():
    names = ['"Bé\nla"', "a\u2028b\x85\ud800"]
    text = export_record(*played_out("hungarian", 2, "1"), names)
    assert len(text.splitlines()) == 1
    assert read_record(json.loads(text.encode())).players == tuple(names)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "must be a JSON object"),
        ({}, "variant: missing"),
        (POSITION | {"variant": "uno"}, "variant: unknown variant 'uno'"),
        (POSITION | {"options": {"wild_overs": True}}, "options: polish does not offer"),
        (POSITION | {"options": []}, "options: must be an object"),
        (POSITION | {"hands": ["9H"]}, "hands: these rules seat 2 to 10 players, not 1"),
        (POSITION | {"hands": ["9H", " "]}, "hands[1]: must not be empty"),
        (POSITION | {"hands": ["9H", ["8C"]]}, "hands[1]: must be text"),
        (POSITION | {"hands": ["1H", "8C"]}, "hands[0]: unknown card '1H'"),
        (POSITION | {"stock": "UA"}, "stock: polish has no card UA"),
        (POSITION | {"variant": "plawno", "stock": "XR=2S"}, "stock: a Joker has a name only"),
        (POSITION | {"pile": ""}, "pile: must not be empty"),
        (POSITION | {"moves": "0 draw"}, "moves: must be a list"),
        (SEEDED | {"format": 2}, "format: this version reads format 1, not 2"),
        (SEEDED | {"seed": "xyz"}, "seed: must be"),
        (SEEDED | {"seats": 11}, "seats: these rules seat"),
        (SEEDED | {"players": ["Anna"]}, "players: must be 2 names"),
    ],
)
def test_an_unreadable_record_names_the_place_and_the_cause(data, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        read_record(data)


@pytest.mark.parametrize("move", ["draw", "0", "-1 draw", "² draw", "1 play ZZ", 7, None, ["1"]])
def test_a_malformed_move_is_refused_and_the_position_before_it_is_described(move):
    found = result(replay(read_record(POSITION | {"moves": ["0 play 9H", move, "1 draw"]})))
    assert (found["refused"], found["reason"], found["top"]) == (1, "malformed", "9H")


def test_a_seat_that_does_not_exist_is_refused():
    assert result(replay(read_record(POSITION | {"moves": ["2 resign"]})))["refused"] == 0


def test_a_set_position_ignores_the_keys_of_an_exported_game():
    extras = {"seed": 1, "format": "mine", "players": 2, "outcome": "won"}
    assert read_record(POSITION | extras) == read_record(POSITION)


def test_the_manuals_records_give_what_it_says():
    position, expected, exported = map(json.loads, examples("json"))
    assert result(replay(read_record(position))) == expected
    assert outcome(replay(read_record(exported)).game) == exported["outcome"]


def test_the_manuals_python_example_runs_and_every_public_name_is_documented():
    (example,) = examples("python")
    names = {}
    exec(example, names)
    assert names["game"].over
    section = MANUAL.split("## From Python")[1]
    assert [name for name in core.__all__ if f"`{name}" not in section] == []
