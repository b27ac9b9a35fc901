import re

import pytest

from core.options import OPTIONS
from core.rules import make_rules
from core.variants import VARIANTS
from tgbot.delivery.buttons import encode
from tgbot.rules.packing import pack, unpack
from tgbot.table.playing.rules_pages import TurnRulesPage

ROOM_FOR_MORE_OPTIONS = 8

# For each digit of the first release's form: the option, and what 0, 1, 2 and 3 stand for.
MULTI = "multi single triples sets"
STACKING = "stacking free colour match rank"
DRAWN, ON = "play_after_draw true false", "play_on true false"
LAP, JOKERS, QUEENS = "request_lap true false", "jokers true false", "queens plain wild both"
COMMON = ["packs auto 1 2", "catch_penalty 5 1 0", "open_cards true false"]
DIGITS = {
    "hungarian": [MULTI, DRAWN, ON],
    "standard": [MULTI + " runs", STACKING, DRAWN, ON, LAP, JOKERS],
    "romanian": [MULTI, STACKING, DRAWN, ON, JOKERS, "sevens_own_suit true false"],
    "romanian2": [MULTI, STACKING, DRAWN, ON, "wild_eights true false"],
    "telaviv": [MULTI, STACKING, DRAWN, "series_to 0 500"],
    "polish": [MULTI + " runs", STACKING, DRAWN, ON, LAP, QUEENS],
    "plawno": [MULTI, STACKING, DRAWN, ON, LAP, JOKERS, QUEENS],
}
RELEASED_CODES = """
m1=single m3=triples ms=sets mr=runs multi; sf=free sc=colour sm=match sr=rank stacking;
dy=True dn=False play_after_draw; oy=True on=False play_on; ly=True ln=False request_lap;
jy=True jn=False jokers; qp=plain qw=wild qb=both queens; vy=True vn=False sevens_own_suit;
ey=True en=False wild_eights; t0=0 t5=500 series_to; pa=auto p1=1 p2=2 packs;
c5=5 c1=1 c0=0 catch_penalty; fy=True fn=False open_cards; mn=no_pairs multi;
ay=True an=False first_card_saves; ky=True kn=False kings_block; wy=True wn=False wild_overs;
x4=4 x7=7 xA=A xn=none stop_card; i4=4 i7=7 iA=A in=none skip_card;
u4=4 u7=7 uA=A un=none suit_card;
rn=none r4=4 r5=5 r6=6 r7=7 r8=8 r9=9 r1=10 rJ=J rQ=Q rK=K rA=A reverse_card;
ha=auto h4=4 h5=5 h6=6 h7=7 hand_size
"""


@pytest.mark.parametrize("variant", DIGITS)
def test_the_released_form_keeps_its_meaning_and_packs_to_the_same_rules(variant):
    places = [place.split() for place in (*DIGITS[variant], *COMMON)]
    names = [name for name, *_ in places]
    first_values = {name: first for name, first, *_ in places}
    for index, (_, *values) in enumerate(places):
        for digit, value in enumerate(values):
            digits = f"{'0' * index}{digit}".ljust(len(places), "0")
            rules = make_rules(variant, first_values | {names[index]: value})
            assert unpack(f"{variant}_{digits}") is rules
            assert unpack(pack(rules)) is rules


def test_codes_never_change():
    for row in RELEASED_CODES.split(";"):
        *settings, name = row.split()
        option = OPTIONS[name]
        assert set(settings) <= {f"{option.code}{c}={value}" for value, c in option.values.items()}
    assert pack(make_rules("hungarian")) == "hungarian_m3dnonpac5fnanwnrnha"
    assert unpack("hungarian_m3dnonpac5fn") is make_rules("hungarian")


def test_every_option_and_value_has_a_code_of_its_own_that_a_link_may_hold():
    codes = [o.code + code for o in OPTIONS.values() for code in o.values.values()]
    assert len({option.code for option in OPTIONS.values()}) == len(OPTIONS)
    assert len(set(codes)) == len(codes)
    assert [code for code in codes if not re.fullmatch("[a-zA-Z][a-zA-Z0-9]", code)] == []


def test_an_option_that_came_after_a_link_takes_its_default():
    assert unpack("polish_p2") is make_rules("polish", {"packs": 2})


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_link_and_a_button_have_room_for_more_options(variant):
    packed = pack(make_rules(variant)) + "zz" * ROOM_FOR_MORE_OPTIONS
    assert len(f"rules-{packed}") <= 64
    assert len(encode(TurnRulesPage(packed, True, "hu"))) <= 64


@pytest.mark.parametrize(
    "packed", ["", "uno_000", "polish_9", "polish_²", "polish_m", "polish_zz", "hungarian_jy"]
)
def test_anything_else_names_no_rules(packed):
    assert unpack(packed) is None
