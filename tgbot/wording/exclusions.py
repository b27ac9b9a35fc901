"""Why a result, or a part of it, did not count."""

from collections.abc import Iterable, Sequence

from ladder.ratings.exclusions import Exclusion, Reason
from ladder.ratings.guards import MEETINGS_A_DAY
from tgbot.language import Language, phrase
from tgbot.language.text import lines

_SENTENCES = {
    Reason.HOUSE_RULES: phrase("Not rated: a global ladder takes no games under house rules."),
    Reason.BANNED: phrase("{name} is banned from the ladders, so no result against them is rated."),
    Reason.NO_SHOW: phrase("{name} never made a move, so no result against them is rated."),
    Reason.EARLY_EXIT: phrase(
        "{name} left before their third move, so finishing ahead of them earns no rating."
    ),
}


def why_not_counted(
    exclusions: Iterable[Exclusion], names: Sequence[str], language: Language
) -> str | None:
    """A line for each reason. `names` are by seat."""
    return lines(*(_sentence(each, names, language) for each in exclusions)) or None


def _sentence(exclusion: Exclusion, names: Sequence[str], language: Language) -> str:
    named = [names[seat] for seat in exclusion.seats]
    if exclusion.reason is Reason.DAILY_LIMIT:
        return language.count(
            "{one} – {other} is not rated: the same two players get {n} rated game a day.",
            "{one} – {other} is not rated: the same two players get {n} rated games a day.",
            MEETINGS_A_DAY,
            one=named[0],
            other=named[1],
        )
    return language.say(_SENTENCES[exclusion.reason], name=named[0] if named else "")
