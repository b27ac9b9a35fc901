import pytest
from telegram.error import RetryAfter

pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


async def test_a_group_gets_twenty_sends_and_edits_in_any_minute(bot, telegram, group, anna, clock):
    telegram.quirks.bursts_capped = False
    sent = await bot.send_message(group.id, "0")
    clock.time += 20
    for number in range(1, 20):
        await bot.edit_message_text(str(number), group.id, sent.id)
    with pytest.raises(RetryAfter, match="in 40 seconds"):
        await bot.send_message(group.id, "x")
    await bot.send_message(anna.id, "another chat")

    clock.time += 40
    await bot.send_message(group.id, "x")
    with pytest.raises(RetryAfter, match="in 20 seconds"):
        await bot.send_message(group.id, "x")
    assert telegram.floods_caused == 2


async def test_a_private_chat_has_its_own_allowance(bot, telegram, anna):
    telegram.allowances.private_per_minute = 1
    await bot.send_message(anna.id, "x")
    with pytest.raises(RetryAfter):
        await bot.send_message(anna.id, "x")


async def test_only_unprompted_sends_count_as_broadcasts(bot, telegram, anna, bela, clock):
    telegram.allowances.broadcasts_per_second = 1
    cili = telegram.add_user("Cili", started=True)
    telegram.say(bela, bela.private, "/start")
    await bot.send_message(anna.id, "reminder")
    await bot.send_message(bela.id, "reply")
    with pytest.raises(RetryAfter):
        await bot.send_message(cili.id, "reminder")
    clock.time += 1
    await bot.send_message(cili.id, "reminder")


async def test_a_fixed_window_opens_again_on_the_full_minute(bot, telegram, group, clock):
    telegram.quirks.window, telegram.allowances.group_per_minute = "fixed", 2
    telegram.quirks.retry_after_short = False
    clock.time += 55
    for wait in (5, 60):
        await bot.send_message(group.id, "one")
        await bot.send_message(group.id, "two")
        with pytest.raises(RetryAfter, match=f"in {wait} seconds"):
            await bot.send_message(group.id, "three")
        clock.time += wait


async def test_a_burst_is_capped_at_five_and_deletes_are_free(bot, telegram, group, clock):
    telegram.quirks.bursts_capped = True
    for _ in range(5):
        await bot.delete_message(group.id, (await bot.send_message(group.id, "x")).id)
    with pytest.raises(RetryAfter, match="in 5 seconds"):
        await bot.send_message(group.id, "x")
    clock.time += 5
    await bot.send_message(group.id, "x")


async def test_a_wait_can_be_named_too_short(bot, telegram, group, clock):
    telegram.quirks.retry_after_short, telegram.allowances.group_per_minute = True, 1
    await bot.send_message(group.id, "x")
    clock.time += 0.5
    with pytest.raises(RetryAfter, match="in 59 seconds"):
        await bot.send_message(group.id, "x")
    clock.time += 59
    with pytest.raises(RetryAfter):
        await bot.send_message(group.id, "x")


async def test_a_short_wait_shows_as_a_slow_call(bot, telegram, group, clock):
    telegram.quirks.held_back_seconds, telegram.allowances.group_per_minute = 8, 1
    start = clock.time
    await bot.send_message(group.id, "first")
    clock.time += 51
    with pytest.raises(RetryAfter):
        await bot.send_message(group.id, "refused")
    clock.time += 1
    await bot.send_message(group.id, "held")
    assert clock.time - start == pytest.approx(60, abs=0.01)
    assert (telegram.meter.held_back, telegram.floods_caused) == (1, 1)
