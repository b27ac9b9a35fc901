import pytest
from telegram.error import RetryAfter

pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


async def test_a_group_gets_twenty_sends_and_edits_in_any_minute(bot, telegram, group, anna, clock):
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
