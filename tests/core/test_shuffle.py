"""The hashes are a public promise: a record must replay the same for ever."""

import hashlib

from core import commitment, make_rules, new_game
from core.cards import HUNGARIAN, format_cards
from core.shuffle import shuffled


def test_the_commitment_is_the_documented_hash():
    assert commitment("00ff") == "88e58971bb6b71536397d990204afa2598ee1b504dda61f8b991c82b1f6f25cf"


def test_a_known_seed_gives_the_known_deal():
    state = new_game(make_rules("hungarian"), 2, "00ff").state
    assert list(map(format_cards, (*state.hands, state.pile, state.stock))) == [
        "UH UL UB AA AB",
        "UA OL 9L 8B 7H",
        "KH",
        "7B 9A AL 9H 9B 8A 7L KL OH 10L 10H 8H 7A 8L 10B OA AH OB KB 10A KA",
    ]


def test_a_shuffle_is_the_documented_sort():
    stream = hashlib.shake_256(b"makao/shuffle/2/3/00ff").digest(8 * 32)
    numbers = {card: stream[8 * n : 8 * n + 8] for n, card in enumerate(HUNGARIAN.cards)}
    assert list(shuffled(HUNGARIAN.cards, "00ff", 2, 3)) == sorted(numbers, key=numbers.get)
