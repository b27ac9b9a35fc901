import json
from pathlib import Path

import pytest

from core.record import read_record, replay, result

FILES = [Path(__file__).parent / "data" / name for name in ("rules.jsonl", "house-rules.jsonl")]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


def comparable(key, value):
    return [sorted(hand.split()) for hand in value] if key == "hands" else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['clause']} {case['name']}")
def test_the_sample_position_replays_as_expected(case):
    found = result(replay(read_record(case)))
    assert {key: comparable(key, found[key]) for key in case["expect"]} == {
        key: comparable(key, value) for key, value in case["expect"].items()
    }
