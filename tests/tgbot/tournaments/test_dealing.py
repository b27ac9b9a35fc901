from benchmarks.friday import START_AT, Evening

HANDS_A_SECOND = 2


async def test_tables_where_nobody_moves_do_not_hold_up_the_deal_of_others(make_stage, monkeypatch):
    monkeypatch.setattr("tgbot.delivery.outbox._BROADCASTS_PER_SECOND", HANDS_A_SECOND)
    stage = await make_stage(paced=True)
    evening, head_start = Evening(stage), stage.clock.seconds()
    evening.crowd.is_playing = False
    await evening.set_up(4)
    await stage.advance(head_start + START_AT - stage.clock.seconds())

    await stage.until(lambda: len(evening.dealt_at) == len(evening.entrants))

    # Beside the hands, each group gets its standings.
    longest_wait = max(evening.dealt_at.values()) - head_start
    assert longest_wait <= (len(evening.entrants) + 4) / HANDS_A_SECOND
