from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.tgbot.pictures.looking import box_of, changed_box, opened
from tgbot.pictures import french, hungarian
from tgbot.pictures.art.colours import RED
from tgbot.pictures.art.suits import FRENCH_SIGNS, HUNGARIAN_SIGNS
from tgbot.pictures.board import REVISION, BoardPicture, Face, draw_board
from tgbot.pictures.canvas import painting
from tgbot.pictures.pending import (
    BarredSuit,
    Deception,
    Penalty,
    PlainRequest,
    RankRequest,
    Skip,
    SuitRequest,
)
from tgbot.pictures.shapes import Shape

CARDS = [
    *(BoardPicture("french", Face(rank, suit)) for rank in french.RANKS for suit in "SHDC"),
    *(BoardPicture("french", Face("X", colour)) for colour in "RB"),
    *(BoardPicture("hungarian", Face(rank, suit)) for rank in hungarian.RANKS for suit in "LHAB"),
]
PENDING = [
    Penalty(2),
    Penalty(70),
    Skip(2),
    Deception(2),
    SuitRequest("H"),
    SuitRequest("S"),
    BarredSuit("H"),
    RankRequest("10"),
    RankRequest("Király"),
    PlainRequest(),
]
FIVE = Face("5", "C")


def test_each_of_the_86_cards_has_a_small_picture_and_a_key_of_its_own():
    pictures = {draw_board(card) for card in CARDS}
    assert len(pictures) == len({card.key for card in CARDS}) == 86
    assert max(map(len, pictures)) < 60_000
    assert {opened(picture).size for picture in pictures} == {(1280, 480)}


def test_whatever_is_pending_shows_beside_the_card_and_looks_like_nothing_else():
    bare = draw_board(BoardPicture("french", FIVE))
    boards = [BoardPicture("french", FIVE, pending) for pending in PENDING]
    pictures = {draw_board(board) for board in boards}
    assert len(pictures) == len(set(boards)) == len({board.key for board in boards}) == len(PENDING)
    for picture in pictures:
        left, _, right, _ = changed_box(bare, picture)
        assert 800 < left < right < 1280


def test_a_disguised_joker_lies_beside_the_card_it_stands_for():
    disguised = draw_board(BoardPicture("french", Face("X", "R"), stands_for=FIVE))
    plain = draw_board(BoardPicture("french", FIVE))
    assert changed_box(plain, disguised)[2] < 500
    assert disguised != draw_board(BoardPicture("french", Face("X", "B"), stands_for=FIVE))


def test_the_sign_is_low_on_an_also_and_high_on_a_felso():
    def changed_rows(rank):
        boards = (BoardPicture("hungarian", Face(rank, suit)) for suit in "LB")
        left_edges = (opened(draw_board(board)).crop((500, 0, 556, 480)) for board in boards)
        return ImageChops.difference(*left_edges).convert("L").point(lambda v: v > 48).getbbox()

    assert changed_rows("U")[1] > 300
    assert changed_rows("O")[3] < 180


@pytest.mark.parametrize("rank", [str(number) for number in range(2, 11)])
def test_a_french_number_card_has_as_many_pips_as_it_says(rank):
    class CountingPen:
        signs = 0

        def paint(self, shapes):
            self.signs += len(shapes)

        def write(self, *args, **kwargs): ...
        def repeat_upside_down(self, box): ...

    pen = CountingPen()
    french.paint_french(pen, rank, "D")
    assert pen.signs == int(rank) + 1  # and the index


def test_only_red_suits_are_printed_in_red():
    def has_red(suit):
        image = opened(draw_board(BoardPicture("french", Face("8", suit))))
        return box_of(RED, image.crop((330, 30, 610, 450))) is not None

    assert [suit for suit in "SHDC" if has_red(suit)] == ["H", "D"]


@pytest.mark.parametrize("signs", [FRENCH_SIGNS, HUNGARIAN_SIGNS])
def test_suits_differ_by_their_silhouette_alone(signs):
    def silhouette(sign):
        image = Image.new("L", (120, 120))
        with painting(image, (0, 0, 120, 120), origin=(60, 60)) as pen:
            pen.paint(Shape(shape.points, fill="white") for shape in sign if shape.fill)
        return image

    for one, other in combinations(map(silhouette, signs.values()), 2):
        either = ImageStat.Stat(ImageChops.lighter(one, other)).sum[0]
        assert ImageStat.Stat(ImageChops.difference(one, other)).sum[0] > 0.1 * either


def test_a_queen_can_have_another_letter_in_her_corners():
    usual, polish = (draw_board(BoardPicture("french", Face("Q", "S", i))) for i in (None, "D"))
    assert changed_box(usual, polish)


def test_a_key_names_the_revision_the_card_and_what_is_pending():
    picture = BoardPicture("french", Face("X", "R"), Penalty(5), stands_for=Face("K", "H"))
    assert picture.key == f"board{REVISION}/french/XR=KH/draw=5"


def test_threads_draw_the_same_pictures_as_one_thread():
    boards = [BoardPicture("french", FIVE, pending) for pending in PENDING[:6]]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(draw_board, boards)) == [draw_board(board) for board in boards]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("swiss", FIVE), "no pack"),
        (("hungarian", FIVE), "no card 5C"),
        (("hungarian", Face("X", "B")), "no card XB"),
        (("french", Face("U", "H")), "no card UH"),
        (("french", FIVE, SuitRequest("L")), "no suit L"),
        (("french", FIVE, None, FIVE), "Only a Joker"),
        (("french", Face("X", "R"), None, Face("X", "B")), "no card XB"),
    ],
)
def test_a_picture_of_something_impossible_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        BoardPicture(*arguments)
