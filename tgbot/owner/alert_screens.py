"""What an owner is told of a trouble, and what to do about it."""

from ladder.notices import Notice
from ladder.troubles import Cause
from tgbot.delivery.screens import Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, code, lines, shorten

_DETAIL_LENGTH = 300
HEADLINES = {
    Cause.BACKUP: phrase("The backup has failed"),
    Cause.DAMAGE: phrase("A row of the database is damaged"),
    Cause.DISK: phrase("The disk is nearly full"),
    Cause.FLOODS: phrase("Telegram keeps telling me to slow down"),
}
_ADVICE = {
    Cause.BACKUP: phrase(
        "{detail}\nCheck that the backups’ folder has room and can be written to. I will try "
        "again, and tell you when it works."
    ),
    Cause.DAMAGE: phrase(
        "{detail}\nIt harms only its own table, notice or group. On the server, {doctor} lists "
        "all such rows. /stop at a damaged table clears it."
    ),
    Cause.DISK: phrase(
        "Free space: {detail}. Make room on the disk that holds the database. When it is full, "
        "no move can be saved."
    ),
    Cause.FLOODS: phrase(
        "Many of my messages got error 429. None is lost, but they come late. Check that no "
        "other program uses my token. If it goes on, lower {setting}."
    ),
}
_RECOVERIES = {
    Cause.BACKUP: phrase("The backup works again."),
    Cause.DISK: phrase("The disk has enough room again."),
}


def alert(cause: Cause, detail: str, language: Language) -> Screen:
    advice = language.say(
        _ADVICE[cause],
        detail=code(shorten(detail, _DETAIL_LENGTH)),
        doctor=code("makao doctor"),
        setting=code("MAKAO_GROUP_CALLS_PER_MINUTE"),
    )
    return Screen(lines(bold("⚠️ " + language.say(HEADLINES[cause])), advice))


def begun(notice: Notice, language: Language) -> Screen:
    return alert(Cause(notice.facts["cause"]), notice.facts["detail"], language)


def over(notice: Notice, language: Language) -> Screen:
    return Screen("✅ " + language.say(_RECOVERIES[Cause(notice.facts["cause"])]), is_silent=True)
