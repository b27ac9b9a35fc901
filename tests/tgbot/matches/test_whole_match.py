from datetime import timedelta

import pytest

from core import make_rules
from core.cards import format_cards, parse_cards
from core.history import Caught
from core.moves import DRAW, IllegalMove, Play
from ladder.matches.models import EndReason, Refusal, Status
from ladder.play import Shouted
from ladder.refusal import RefusedError
from tests.harness.clock import START
from tgbot.matches.submissions import Snag

ANNA, BELA, COMPUTER = range(3)


async def test_a_match_with_a_catch_a_timeout_and_a_computer_needs_no_chat(front):
    anna, bela = await front.people(2)
    match_id = await front.deal(make_rules("hungarian"), [anna, bela], 1)
    hands, stock = ["9B KL", "8H 10H", "10B 10L"], "8A 9A KA 8L 9L KH 9H"
    await front.arrange(match_id, hands=hands, pile="8B", stock=stock)

    def public():
        return front.latest(match_id).match

    def hand(seat):
        return format_cards(front.latest(match_id, seat).holding.view.hand)

    # Anna forgets to call, has her moment to make up for it, and is caught.
    with pytest.raises(IllegalMove):
        await front.tap(match_id, ANNA).pick("KL")
    first_tap = front.tap(match_id, ANNA)
    assert (await first_tap.pick("9B")).move == Play(parse_cards("9B"))
    with pytest.raises(RefusedError) as repeated:
        await first_tap.make(DRAW)
    assert repeated.value.reason is Snag.OLD_TURN
    assert await front.tap(match_id, BELA).makao() == Shouted(spared=ANNA, announced=True)
    await front.wait(3)
    assert (await front.tap(match_id, BELA).makao()).caught == ANNA
    assert isinstance(public().game.history[-1], Caught)
    assert hand(ANNA) == "KL 8A 9A KA 8L 9L"

    # Béla is nudged, and then the table draws for him.
    await front.wait(56.9)
    assert [(at - START) // timedelta(seconds=1) for _, at in front.nudges] == [20]
    assert public().mover.number == BELA
    await front.wait(0.2)
    assert (hand(BELA), public().seats[BELA].timeouts) == ("8H 10H KH", 1)

    # The computer takes its moment, and calls.
    assert public().mover.number == COMPUTER
    await front.wait(1.5)
    assert (str(public().game.top), public().game.called) == ("10B", {COMPUTER})

    await front.tap(match_id, ANNA).make(DRAW)
    await front.tap(match_id, BELA).pick("10H")
    await front.wait(2)

    assert (public().status, public().ending) == (Status.FINISHED, EndReason.PLAYED_OUT)
    assert [seat.place for seat in public().seats] == [3, 2, 1]
    assert all(front.latest(match_id, seat).match == public() for seat in (ANNA, BELA))
    assert len(front.matches) == 0
    with pytest.raises(RefusedError) as late:
        await front.tap(match_id, ANNA).make(DRAW)
    assert late.value.reason is Refusal.MATCH_OVER
