"""Tries in a real group what Telegram's documentation leaves open about ephemeral messages."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from telegram import Bot, ChatMember
from telegram.error import (
    BadRequest,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from tgbot.delivery.edit_trial import EditTrial
from tgbot.delivery.failures import seconds_to_wait
from tgbot.doctor.finding import Finding, well
from tgbot.doctor.probes import probe
from tgbot.doctor.waiting_updates import InconclusiveError, wait_for_update
from tgbot.runtime.clock import Clock

_TAP_SECONDS = 60
_EDITS_PER_PUBLIC_EDIT = 5
_AGE_SECONDS = 90
_LONGEST_PAUSE_SECONDS = 65
_REFUSALS = (BadRequest, EndPointNotFound, Forbidden, InvalidToken)


@dataclass(frozen=True)
class Advice:
    setting: Literal["counted", "free", "off"]
    reason: str


class Trial:
    """Takes up to three minutes and two taps, and deletes its messages."""

    def __init__(
        self,
        bot: Bot,
        chat_id: int,
        clock: Clock,
        narrate: Callable[[str], object],
        note: Callable[[Finding], object],
    ) -> None:
        self._bot = bot
        self._chat_id = chat_id
        self._clock = clock
        self._narrate = narrate
        self._note = note
        self._public_ids: list[int] = []
        self._ephemeral: dict[str, int] = {}

    async def run(self) -> Advice:
        try:
            return await self._advise()
        except InvalidToken:
            raise InconclusiveError("Telegram no longer knows the token.") from None
        except TelegramError as error:
            raise InconclusiveError(f"Telegram says: {error}") from None
        finally:
            await self._tidy_up()

    async def _advise(self) -> Advice:
        member = await self._bot.get_chat_member(self._chat_id, self._bot.id)
        if member.status == ChatMember.ADMINISTRATOR:
            self._note(well("The bot is an admin there. Other groups may allow it less."))
        data, keys = _button("Start the trial")
        sent = await self._call("sendMessage", text="A trial of ephemeral messages.", **keys)
        self._public_ids.append(sent["message_id"])
        self._narrate(f'Tap "Start the trial" in the group within {_TAP_SECONDS} s.')
        if (tap := await self._tap_on(data)) is None:
            raise InconclusiveError("no tap arrived.")
        self._note(well("A tap on a button arrives."))
        look_up = self._bot.get_chat_member(self._chat_id, tap["from"]["id"])
        self._note(await probe("Looking a member up", look_up))
        try:
            return await self._try_for(tap)
        except _REFUSALS as error:
            return Advice("off", f"Telegram refused an ephemeral send or edit ({_short(error)}).")

    async def _try_for(self, tap: Any) -> Advice:
        viewer = {"receiver_user_id": tap["from"]["id"]}
        sent = await self._call(
            "sendMessage",
            text="Only you should see this.",
            ephemeral_message_parameters=viewer | {"callback_query_id": tap["id"]},
        )
        sent_at = self._clock.seconds()
        await self._answer(tap)
        if sent.get("ephemeral_message_id") is None:
            self._public_ids.append(sent["message_id"])
            return Advice("off", "The server showed an ephemeral message to everyone.")
        self._ephemeral = viewer | {"ephemeral_message_id": sent["ephemeral_message_id"]}
        data, keys = _button("I can see this")
        await self._edit("Only you should see this.", **keys)
        self._narrate(f'Tap "I can see this" within {_TAP_SECONDS} s, if you can.')
        if (tap := await self._tap_on(data)) is None:
            return Advice("off", "The ephemeral message did not reach your app.")
        await self._answer(tap)
        self._note(well("An ephemeral message is shown, can be edited, and its button works."))
        self._note(well(f"A tap on it names {_origin(tap)}."))
        self._narrate("No more taps are needed.")
        self._narrate("Editing it faster than a group's allowance, for up to three minutes.")
        try:
            is_slow, pause = await self._are_edits_slow(), 0.0
        except RetryAfter as error:
            is_slow, pause = False, seconds_to_wait(error) + 1  # it may be a second too short
        if pause > _LONGEST_PAUSE_SECONDS:
            return Advice("counted", f"Quick edits earned a pause of {pause:.0f} s.")
        await self._clock.sleep(max(pause, sent_at + _AGE_SECONDS - self._clock.seconds()))
        await self._edit("The trial is over.")
        self._note(well(f"It can still be edited after {self._clock.seconds() - sent_at:.0f} s."))
        if pause or is_slow:
            fate = "are held back" if is_slow else "earn a 429"
            return Advice("counted", f"Ephemeral messages work, but quick edits {fate}.")
        return Advice("free", "Ephemeral messages work, and left the group's allowance alone.")

    async def _are_edits_slow(self) -> bool:
        trial = EditTrial(self._edit_both, self._clock)
        while not trial.is_over:
            await self._clock.sleep(trial.seconds_to_next)
            await trial.step()
        return trial.is_held_back

    async def _edit_both(self, number: int, total: int) -> None:
        text = f"Edit {number} of {total}"
        await self._edit(text)
        if number % _EDITS_PER_PUBLIC_EDIT == 0:
            # They might be let through themselves and still use up what the board needs.
            await self._call("editMessageText", message_id=self._public_ids[0], text=text)

    async def _tap_on(self, data: str) -> Any:
        def is_it(update: Any) -> bool:
            return bool(update.get("callback_query", {}).get("data") == data)

        update = await wait_for_update(self._bot, self._clock, is_it, _TAP_SECONDS)
        return update and update["callback_query"]

    async def _answer(self, tap: Any) -> None:
        with suppress(TelegramError):
            await self._bot.answer_callback_query(tap["id"])

    async def _edit(self, text: str, **keys: object) -> None:
        await self._call("editEphemeralMessageText", text=text, **self._ephemeral, **keys)

    async def _tidy_up(self) -> None:
        for message_id in self._public_ids:
            with suppress(TelegramError):
                await self._call("deleteMessage", message_id=message_id)
        if self._ephemeral:
            with suppress(TelegramError):
                await self._call("deleteEphemeralMessage", **self._ephemeral)

    async def _call(self, method: str, **parameters: object) -> Any:
        return await self._bot.do_api_request(method, {"chat_id": self._chat_id, **parameters})


def _button(label: str) -> tuple[str, dict[str, object]]:
    """Its data is new each time, because the taps of an earlier trial may still be waiting."""
    data = f"trial {secrets.token_hex(8)}"
    return data, {"reply_markup": {"inline_keyboard": [[{"text": label, "callback_data": data}]]}}


def _origin(tap: Any) -> str:
    """Telegram does not say which of these a tap on an ephemeral message carries."""
    message = tap.get("message", {})
    fields = [name for name in ("chat", "receiver_user", "ephemeral_message_id") if name in message]
    return ", ".join(fields) or "no message"


def _short(error: TelegramError) -> str:
    return error.message if isinstance(error, BadRequest | Forbidden) else "no such method"
