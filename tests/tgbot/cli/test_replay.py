import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from core import commitment, export_record
from core.moves import Reason
from tests.core.positions import played_out
from tgbot.cli.narration import REASONS
from tgbot.cli.replay import replay

POSITION = {
    "variant": "standard",
    "hands": ["2S 9H 5C", "3D KH 6D", "8C 8D"],
    "pile": "9S",
    "stock": "5H 6H 7H",
    "moves": ["0 play 2S", "1 draw"],
}
LINE = json.dumps(POSITION)
INDENTED = json.dumps(POSITION, indent=2)
RESULT = {
    "refused": None,
    "reason": None,
    "over": False,
    "turn": 2,
    "penalty": 0,
    "top": "2S",
    "hands": ["9H 5C", "3D KH 6D 5H 6H", "8C 8D"],
    "stock_size": 1,
    "places": [None, None, None],
}
EXPORTED = export_record(*played_out("hungarian", 2, "00ff"), ["Anna", "Béla"])
SHOWN = commitment("00ff")[:16]

app = typer.Typer()
app.command()(replay)


def run(content, *flags):
    return CliRunner().invoke(app, ["-", *flags], input=content)


def results(content, *flags):
    ran = run(content, "--json", *flags)
    return ran.exit_code, [json.loads(line) for line in ran.stdout.splitlines()]


@pytest.mark.parametrize(
    "saved",
    [
        LINE.encode(),
        LINE.encode("utf-8-sig"),
        INDENTED.encode("utf-16"),
        INDENTED.replace("\n", "\r\n").encode(),
        f"\n\n{LINE.lower().replace(' ', '   ')}\n\n".encode(),
    ],
    ids=["plain", "byte-order mark", "UTF-16", "CRLF", "lower case and spaces"],
)
def test_a_file_reads_the_same_however_an_editor_saved_it(saved, tmp_path):
    (file := tmp_path / "game.json").write_bytes(saved)
    ran = CliRunner().invoke(app, [str(file), "--json"])
    assert (ran.exit_code, json.loads(ran.stdout)) == (0, RESULT)


def test_a_legacy_code_page_is_named_as_the_cause_and_garbles_no_name():
    saved = INDENTED.replace("{", '{\n"note": "Pławno",').encode("cp1250")
    error = "line 2: not UTF-8 or UTF-16; save the file as UTF-8"
    assert results(saved) == (2, [{"error": error}])


def test_a_console_that_lacks_a_letter_does_not_stop_a_replay(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    record = json.dumps(json.loads(EXPORTED) | {"players": ["Łucja", "Béla"]})
    command = [sys.executable, "-m", "tgbot.cli", "replay", "-"]
    ran = subprocess.run(command, input=record, capture_output=True, encoding="cp1252", check=True)
    assert "?ucja" in ran.stdout
    assert "Béla" in ran.stdout


@pytest.mark.parametrize("record", [LINE, INDENTED, f"\ufeff{LINE}", f"  {LINE}"])
def test_several_records_give_one_result_each(record):
    assert results(f"{record}\r\n\r\n{record}\n".encode()) == (0, [RESULT, RESULT])


@pytest.mark.parametrize(
    "broken", [LINE[:-20], "nonsense", "[1]", '"text"', "[" * 5000, LINE.replace("9S", "1S")]
)
def test_a_broken_line_gets_one_error_and_the_others_are_still_read(broken):
    status, (first, error, last) = results(f"{LINE}\n{broken}\n{LINE}\n")
    assert (status, first, last) == (2, RESULT, RESULT)
    assert "line 2" in error["error"]


@pytest.mark.parametrize(
    "saved",
    [json.dumps([POSITION] * 2, indent=2), f"```json\n{LINE}\n{INDENTED}\n```\n"],
    ids=["a list", "a Markdown fence"],
)
def test_records_are_found_inside_what_tools_wrap_them_in(saved):
    assert results(saved) == (0, [RESULT, RESULT])


def test_a_broken_indented_record_gets_one_line_with_the_place_and_the_cause():
    ran = run(INDENTED.replace('"9S",', '"9S"'))
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert ran.stderr == "standard input: line 9, column 3: not JSON (Expecting ',' delimiter)\n"


@pytest.mark.parametrize(
    ("content", "cause"), [(" \n", "empty"), (LINE + " " * 5_000_000, "5 MB")], ids=["empty", "big"]
)
def test_an_empty_or_oversized_file_is_refused(content, cause):
    status, (error,) = results(content)
    assert status == 2
    assert cause in error["error"]


def test_a_missing_file_is_named(tmp_path):
    ran = CliRunner().invoke(app, [str(tmp_path / "gone.json")])
    assert ran.exit_code == 2
    assert "gone.json: cannot be opened" in ran.stderr


def test_a_person_reads_each_move_with_what_came_of_it_and_why_one_is_refused():
    ran = run(json.dumps(POSITION | {"moves": [*POSITION["moves"], "2 play 8C"]}))
    lines = [" ".join(line.split()) for line in ran.stdout.splitlines()]
    assert ran.exit_code == 0
    assert lines[6:9] == [
        "0 Seat 0 play 2S Seat 1 faces an attack of 2",
        "1 Seat 1 draw Seat 1 draws 5H 6H",
        f'Move 2, "2 play 8C", is refused: {REASONS[Reason.NO_MATCH]}.',
    ]


def test_every_reason_has_words():
    assert set(REASONS) == set(Reason)


def test_a_series_is_told_hand_by_hand_with_its_totals():
    game, moves = played_out("telaviv", 2, "cd")
    told = run(export_record(game, moves, ["Anna", "Béla"])).stdout
    assert f"Hand {len(game.scores)}\n" in told
    assert "Totals: Anna {}, Béla {}\nPlaces: 1. ".format(*game.totals) in told


def test_names_cannot_steer_the_terminal():
    told = run(export_record(*played_out("hungarian", 2, "1"), ["\x1b[2Ja\nb", ""])).stdout
    assert "  [2Ja b: " in told
    assert "  Seat 1: " in told


def test_a_seed_is_checked_against_the_hash_shown_at_the_deal():
    ran = run(EXPORTED, "--commitment", SHOWN.upper())
    assert (ran.exit_code, "It matches the hash shown" in ran.stdout) == (0, True)
    ran = run(EXPORTED, "--commitment", "0" * 16)
    assert (ran.exit_code, "does NOT match the hash shown" in ran.stdout) == (1, True)


def test_a_seed_swapped_together_with_its_hash_is_found_out():
    forged = export_record(*played_out("hungarian", 2, "01"))
    status, found = results(f"{EXPORTED}\n{forged}", "--commitment", SHOWN, "--commitment", SHOWN)
    assert (status, [result["seed_matches"] for result in found]) == (1, [True, False])


def test_a_hash_is_matched_to_whichever_record_has_it():
    seeds = ["01", "02", "03"]
    match = "\n".join(export_record(*played_out("hungarian", 2, seed)) for seed in seeds)
    first, _, last = (f"--commitment=🔒 {commitment(seed)[:16]}" for seed in seeds)
    for flags, checked in [([last], 1), ([last, first], 2)]:
        ran = run(match, *flags)
        assert (ran.exit_code, ran.stdout.count("It matches"), "NOT" in ran.stdout) == (
            0,
            checked,
            False,
        )
    status, found = results(match, last, f"--commitment={SHOWN}")
    assert (status, [result["seed_matches"] for result in found]) == (1, [False, False, True])


def test_a_hash_that_may_be_an_unreadable_records_blames_no_other():
    ran = run(f"{EXPORTED}\nnonsense", "--commitment", "0" * 16)
    assert (ran.exit_code, "NOT" in ran.stdout) == (2, False)


def test_a_record_that_contradicts_itself_is_reported():
    data = json.loads(EXPORTED) | {"commitment": "0" * 64, "outcome": {"places": [2, 1]}}
    status, (found,) = results(json.dumps(data))
    assert (status, found["seed_matches"], found["outcome_matches"]) == (0, False, False)


@pytest.mark.parametrize("hashes", [["abc"], [SHOWN, SHOWN]])
def test_a_hash_that_cannot_be_checked_is_an_error(hashes):
    assert run(EXPORTED, *(f"--commitment={digits}" for digits in hashes)).exit_code == 2


def test_replaying_loads_neither_telegram_nor_the_database():
    check = "import sys, tgbot.cli.replay; print({'telegram', 'sqlmodel'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
