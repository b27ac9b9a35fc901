"""What a season is called."""

from ladder.seasons.periods import FEWEST_DAYS_FOR_A_TITLE, Period
from tgbot.language import Language


def season_name(period: Period, language: Language) -> str:
    return language.month(period.first) if period.is_month else language.days(*period)


def why_no_title(period: Period, language: Language) -> str | None:
    if period.gives_title:
        return None
    return language.say("A season of under {n} days gives no title.", n=FEWEST_DAYS_FOR_A_TITLE)
