from random import Random

import pytest

from core import make_rules
from core.cards import format_cards
from core.choices import endings, next_cards
from core.computer.plays import MAX_BRANCHES, lines
from core.variants import VARIANTS
from tests.core.computer.positions import position, random_positions, view_on_turn


def lines_of(view):
    public = view.public
    return lines(public.table, public.top, public.pending, view.hand, view.drawn)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_line_is_legal_and_every_playable_card_starts_one(variant):
    views = [view_on_turn(game) for game in random_positions(variant, games=4)]
    assert sum(bool(next_cards(view)) for view in views) >= 20
    for view in views:
        found = lines_of(view)
        assert all(endings(view, cards) for cards, _ in found)
        assert {cards[0].held for cards, _ in found} == set(next_cards(view))


def test_a_set_is_listed_once_with_each_card_on_top():
    view = view_on_turn(position("hungarian", ["9L 9H 9B KA", "8B"], "10L"))
    assert {format_cards(cards) for cards, _ in lines_of(view)} == {"9L", "9L 9H 9B", "9L 9B 9H"}


@pytest.mark.parametrize("variant", ["standard", "plawno"])
def test_a_hand_of_sixty_cards_gives_a_short_list_with_a_long_play(variant):
    pack = make_rules(variant, {"packs": 2}).table(2).pack
    hand = format_cards(Random(3).sample(pack, 60))
    found = lines_of(view_on_turn(position(variant, [hand, "8D"], "9S", packs=2)))
    assert len(found) <= MAX_BRANCHES + 2 * 60
    assert max(len(cards) for cards, _ in found) >= 5
