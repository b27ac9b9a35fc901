"""What the screens of the ladders say alike."""

from collections.abc import Mapping

from ladder.ratings import ladders
from ladder.ratings.bands import IDLE_AFTER
from ladder.ratings.standings import PROVISIONAL_GAMES, Standing, Unlisted
from ladder.ratings.tally import OPPONENTS_TO_QUALIFY
from tgbot.language import Language
from tgbot.language.text import tidy
from tgbot.language.variants import variant_name
from tgbot.wording.names import COMPUTER_SIGN

Titles = Mapping[str, str | None]
"""Ladders, each with its group's title if it has one."""


def ladder_title(ladder: str, titles: Titles, language: Language) -> str:
    if variant := ladders.variant(ladder):
        name = variant_name(variant, language)
        if ladders.is_solo(ladder):
            return language.say("Solo ladder · {variant}", variant=name)
        return language.say("Global ladder · {variant}", variant=name)
    return tidy(titles.get(ladder) or "", 32) or language.say("Group ladder")


def ladder_label(ladder: str, titles: Titles, language: Language) -> str:
    if variant := ladders.variant(ladder):
        sign = COMPUTER_SIGN if ladders.is_solo(ladder) else "🌍"
        return f"{sign} {variant_name(variant, language)}"
    return "👥 " + (tidy(titles.get(ladder) or "", 16) or language.say("Group ladder"))


def rating(standing: Standing) -> str:
    return f"{round(standing.rating)}{'?' * standing.is_provisional}"


def games(count: int, language: Language) -> str:
    return language.count("{n} game", "{n} games", count)


def provisional_note(ladder: str, language: Language) -> str:
    if ladders.is_global(ladder):
        return language.say(
            "? marks a provisional rating: under {games} games, or under the {opponents} "
            "different opponents that a rank takes.",
            games=PROVISIONAL_GAMES,
            opponents=OPPONENTS_TO_QUALIFY,
        )
    return language.count(
        "? marks a provisional rating: under {n} game.",
        "? marks a provisional rating: under {n} games.",
        PROVISIONAL_GAMES,
    )


def why_unlisted(standing: Standing, language: Language) -> str:
    if standing.rank is Unlisted.FEW_OPPONENTS:
        return language.count(
            "No rank yet: {n} more opponent to meet.",
            "No rank yet: {n} more opponents to meet.",
            OPPONENTS_TO_QUALIFY - standing.opponents,
        )
    if standing.rank is Unlisted.IDLE:
        return language.count(
            "Not listed: no game here for {n} day.",
            "Not listed: no game here for {n} days.",
            IDLE_AFTER.days,
        )
    if standing.rank is Unlisted.OUT_OF_GROUP:
        return language.say("Not listed: removed from the group, or barred by its admins.")
    return language.say("Not listed: banned from the ladders.")
