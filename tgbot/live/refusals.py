"""Why a page is turned away."""

from enum import Enum

from tgbot.language import Language, phrase


class Refusal(Enum):
    NOT_SIGNED = phrase("Open the table from the bot's chat in Telegram.")
    STALE = phrase("This page has been open for too long. Close it, and open the table again.")
    NO_SUCH_TABLE = phrase("This link leads to no table.")
    MEMBERS_ONLY = phrase(
        "This table is for the members of its group. If you are one, send /table there, and "
        "then open it again."
    )
    TOO_MANY_WATCHERS = phrase("Too many people are watching this table. Try again later.")
    OPENED_ELSEWHERE = phrase("You have opened the table in too many places, so it closed here.")
    FORGOTTEN = phrase("Your data is erased, so the table has closed.")
    BUSY = phrase("The live table is full for now. The buttons in the chat still work.")
    TOO_FAST = phrase("That was too much at once. Wait a moment.")
    UNREADABLE = phrase("The page sent something that the bot cannot read.")

    def message(self, language: Language) -> dict[str, object]:
        may_retry = self in (Refusal.BUSY, Refusal.TOO_FAST)
        return {"type": "refused", "text": language.say(self.value), "retry": may_retry}


class TurnedAwayError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal
