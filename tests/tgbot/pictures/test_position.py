from core import player_view, read_record, replay
from core.cards import parse_cards
from tests.tgbot.pictures.looking import box_of, changed_box, opened
from tgbot.language import speak
from tgbot.pictures.art.colours import GOLD
from tgbot.wording.position import position_picture


def picture(*, open_cards=True, marked="", **changes):
    record = {
        "variant": "plawno",
        "options": {"open_cards": open_cards},
        "hands": ["5S 9H XR", "6C 7D"],
        "pile": "9S",
        "stock": "8S 8H",
    }
    view = player_view(replay(read_record(record | changes)).game, 0)
    return position_picture(view, speak("en"), rival=(1, "Béla"), marked=parse_cards(marked))


def test_open_cards_show_the_rival_above_the_stock_in_its_order():
    usual = picture().draw()
    rival = changed_box(usual, picture(hands=["5S 9H XR", "6C 10D"]).draw())
    stock = changed_box(usual, picture(stock="8H 8S").draw())

    assert rival[3] < stock[1]


def test_closed_cards_show_nothing_of_the_rival_or_the_stock():
    other = picture(open_cards=False, hands=["5S 9H XR", "KH AD"], stock="2S")

    assert other == picture(open_cards=False)
    assert other.draw() == picture(open_cards=False).draw()


def test_a_marked_card_is_framed():
    hands = ["5S 9H", "6C 7D"]
    plain, marked = picture(hands=hands), picture(hands=hands, marked="9H")

    assert plain.key != marked.key
    left, _, right, _ = box_of(GOLD, opened(marked.draw()))
    assert 170 < left < right < 350


def test_a_big_hand_wraps_and_a_named_joker_is_drawn():
    many = " ".join(rank + suit for rank in "56789" for suit in "SHDC")
    big = picture(hands=[f"{many} XR", "6C 7D"], moves=["0 play XR=2S"])

    width, height = opened(big.draw()).size
    assert width == 840
    assert height > opened(picture().draw()).height
