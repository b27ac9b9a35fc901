"""How a league's fixtures are played, and who gets one that is not."""

from ladder.tournaments.league.calendar import DAY_BEGINS, DAY_ENDS
from ladder.tournaments.league.fixtures import OFFER_STANDS
from tgbot.language import Language, phrase
from tgbot.language.text import join

HOW_TO_PLAY = phrase("Tap Ready to play when you have time, and I ask your opponent.")
UNPLAYED = phrase(
    "An unplayed fixture goes to whoever offered to play. If both did, or neither, nobody scores."
)


def which_offers_count(zone: str, language: Language) -> str:
    return language.say(
        "An offer counts if it is made between {begin} and {end} ({city}), "
        "before the round’s last hour, and left open for {time}.",
        begin=f"{DAY_BEGINS:%H:%M}",
        end=f"{DAY_ENDS:%H:%M}",
        city=language.city(zone),
        time=language.duration(OFFER_STANDS.total_seconds()),
    )


def how_a_league_works(zone: str, language: Language) -> str:
    when = language.say("Each round you play one opponent, whenever you are both there.")
    return join(" ", [when, language.say(UNPLAYED), which_offers_count(zone, language)])
