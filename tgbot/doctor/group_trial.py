"""The whole trial in a test group: making sure that no bot runs, finding the group, and trying."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from tgbot.app import login_problem, make_bot
from tgbot.doctor.finding import ill, well
from tgbot.doctor.probes import probe_board
from tgbot.doctor.report import TrialReport
from tgbot.doctor.trial import Trial
from tgbot.doctor.waiting_updates import InconclusiveError, wait_for_update, wait_until_unattended
from tgbot.process.storage import BotRunningError, NoDatabaseError, existing_database, without_bot
from tgbot.routing.links import Links
from tgbot.runtime.clock import Clock

_LINK_SECONDS = 300
Narrate = Callable[[str], object]


async def try_in_group(
    report: TrialReport, chat_id: int | None, clock: Clock, narrate: Narrate
) -> None:
    """Without a `chat_id`, the operator picks the group by a link."""
    bot, note = make_bot(report.settings), report.findings.append
    try:
        with ExitStack() as stack:
            _keep_bot_stopped(report, stack)
            await bot.initialize()
            if (await bot.get_webhook_info()).url:
                raise InconclusiveError(
                    "it must receive your taps itself, so delete the webhook first. "
                    "A start without MAKAO_WEBHOOK_URL does that."
                )
            if chat_id is None:
                chat = await _chosen_group(bot, clock, narrate)
                kind = "forum" if chat.get("is_forum") else chat["type"]
                note(well(f"The link adds the bot to a {kind}, and its command arrives."))
                chat_id = chat["id"]
            report.findings += await probe_board(bot, chat_id, clock)
            report.advice = advice = await Trial(bot, chat_id, clock, narrate, note).run()
            verdict = ill if advice.setting == "off" else well
            note(verdict(f"{advice.reason} That suits MAKAO_EPHEMERAL={advice.setting}."))
    except InconclusiveError as error:
        note(ill(f"The trial gave no result: {error}"))
    except InvalidToken as error:
        note(ill(login_problem(error)))
    except TelegramError as error:
        note(ill(f"The trial gave no result. Telegram says: {error}"))
    finally:
        await bot.shutdown()


def _keep_bot_stopped(report: TrialReport, stack: ExitStack) -> None:
    """Holds the database's lock, so that no bot starts in the middle of the trial either."""
    with suppress(NoDatabaseError):
        database = stack.enter_context(existing_database(report.settings, read_only=True))
        try:
            stack.enter_context(without_bot(database))
        except BotRunningError:
            raise InconclusiveError(
                "it must receive your taps itself, so stop the bot first."
            ) from None


async def _chosen_group(bot: Bot, clock: Clock, narrate: Narrate) -> Any:
    """The link's word is new each time, so that no other group can be taken for the test group."""
    word = f"trial-{secrets.token_hex(8)}"

    def is_from_link(update: Any) -> bool:
        message = update.get("message", {})
        return str(message.get("text")).endswith(word) and message["chat"]["type"] != "private"

    narrate("Make a group in Telegram, with nobody else in it. Open this link and pick the group:")
    narrate(Links(bot).add_to_group(word))
    narrate(f"Waiting for up to {_LINK_SECONDS // 60} minutes. Ctrl-C skips the trial.")
    deadline = clock.seconds() + _LINK_SECONDS
    if await wait_until_unattended(bot, clock, _LINK_SECONDS) and (
        update := await wait_for_update(bot, clock, is_from_link, deadline - clock.seconds())
    ):
        return update["message"]["chat"]
    raise InconclusiveError(
        "no group was picked. If the bot has answered in one, it is running somewhere else: "
        "stop it there first."
    )
