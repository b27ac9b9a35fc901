"""The fixed ratings of the computers: `medium` stands at the start, and the others as they fare."""

from core.computer import Level
from core.rules import Rules, make_rules
from ladder.ratings.elo import ELO, START

# `python -m benchmarks.computer VARIANT:medium:easy VARIANT:hard:medium`: the first one's wins.
_WINS = {
    "hungarian": (0.729, 0.677),
    "standard": (0.753, 0.672),
    "romanian": (0.725, 0.625),
    "romanian2": (0.663, 0.722),
    "telaviv": (0.713, 0.615),
    "polish": (0.740, 0.725),
    "plawno": (0.760, 0.712),
}


def rating(variant: str, level: Level) -> int:
    medium_over_easy, hard_over_medium = _WINS[variant]
    wins = {Level.EASY: 1 - medium_over_easy, Level.MEDIUM: 0.5, Level.HARD: hard_over_medium}
    return int(round(START + ELO.lead(wins[level]), -1))


def rules_measured(variant: str) -> Rules:
    """The default rules, but a single hand: over a series the stronger would win more often."""
    rules = make_rules(variant)
    return rules.with_options({"series_to": 0}) if rules.series_to else rules
