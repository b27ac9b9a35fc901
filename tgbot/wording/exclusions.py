"""Why a result, or a part of it, did not count."""

from collections.abc import Iterable, Sequence

from ladder.ratings.exclusions import Exclusion, Reason
from ladder.ratings.meetings import MEETINGS_A_DAY
from tgbot.language import Language, phrase
from tgbot.language.text import lines

_SENTENCES = {
    Reason.HOUSE_RULES: phrase("Not rated: a global ladder takes no games under house rules."),
    Reason.BANNED: phrase("{name} is banned from the ladders, so no result against them is rated."),
    Reason.NO_SHOW: phrase("{name} never made a move, so no result against them is rated."),
    Reason.EXPELLED: phrase(
        "{name} was removed from the group, so no result against them is rated."
    ),
    Reason.EARLY_EXIT: phrase(
        "{name} left before their third move, so finishing ahead of them earns no rating."
    ),
    Reason.LEFT_UNPLAYED: phrase(
        "{name} left without playing a card, so finishing ahead of them earns no rating."
    ),
    Reason.NO_CARD: phrase("{name} played no card, and so gains nothing from this game."),
    Reason.KICKED_EARLY: phrase(
        "{name} was taken out before their third move, so the game is not rated for them, and "
        "nobody gains from them."
    ),
    Reason.OWN_KICK: phrase(
        "{name} is an admin, and gains nothing from a player who was taken out."
    ),
}
_IN_SHORT = {
    Reason.HOUSE_RULES: phrase("house rules"),
    Reason.BANNED: phrase("a player was banned"),
    Reason.NO_SHOW: phrase("a player never moved"),
    Reason.EXPELLED: phrase("a player was removed from the group"),
    Reason.DAILY_LIMIT: phrase("too many games together in one day"),
    Reason.EARLY_EXIT: phrase("an opponent left early"),
    Reason.FORFEIT_LIMIT: phrase("too many games given up in one day"),
    Reason.LEFT_UNPLAYED: phrase("an opponent left without playing a card"),
    Reason.NO_CARD: phrase("no card played"),
    Reason.KICKED_EARLY: phrase("a player was taken out early"),
    Reason.OWN_KICK: phrase("an opponent was taken out"),
}


def why_not_counted(
    exclusions: Iterable[Exclusion], names: Sequence[str], language: Language
) -> str | None:
    """A line for each reason. `names` are by seat."""
    return lines(*(_sentence(each, names, language) for each in exclusions)) or None


def what_did_not_count(
    reasons: Sequence[Reason], language: Language, *, in_part: bool
) -> str | None:
    """One short line without names, for a list of games."""
    if not reasons:
        return None
    why = ", ".join(language.say(_IN_SHORT[reason]) for reason in reasons)
    if in_part:
        return language.say("Partly rated: {reasons}", reasons=why)
    return language.say("Not rated: {reasons}", reasons=why)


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
    if exclusion.reason is Reason.FORFEIT_LIMIT:
        return language.say(
            "{one} – {other} earns nothing: between the same two, only {games} games a day count "
            "that end by resigning or timing out. Games played out always count.",
            games=MEETINGS_A_DAY,
            one=named[0],
            other=named[1],
        )
    return language.say(_SENTENCES[exclusion.reason], name=named[0] if named else "")
