from tgbot.delivery.outbox import Outbox
from tgbot.tournaments.dealer import Dealer


async def test_a_backlog_that_never_clears_slows_the_deals_but_does_not_stop_them(
    stage, monkeypatch
):
    dealt = []

    async def deal(tournament_id):
        dealt.append(tournament_id)

    monkeypatch.setattr(Outbox, "is_backlogged", True)
    dealer = Dealer(stage.app.services, deal)
    for tournament_id in range(5):
        dealer.line_up(tournament_id)

    await stage.advance(1.5)
    assert dealt == [0, 1]
    await stage.advance(3)
    assert dealt == [0, 1, 2, 3, 4]
