"""Why not, in the player's or the organiser's words."""

from enum import Enum, auto

from ladder.tournaments.models import Refusal
from tgbot.language import phrase


class Denial(Enum):
    ADMINS_ONLY = auto()
    OWNERS_ONLY = auto()
    MEMBERS_ONLY = auto()


SENTENCES: dict[Enum, str] = {
    Denial.ADMINS_ONLY: phrase("Only the group’s admins can organise its tournaments."),
    Denial.OWNERS_ONLY: phrase(
        "Only the bot’s owners can organise public tournaments. "
        "In a group, any admin can set one up with /tournament."
    ),
    Denial.MEMBERS_ONLY: phrase("This tournament is for the members of its group."),
    Refusal.GONE: phrase("This tournament is over or was called off."),
    Refusal.PAUSED: phrase("This schedule is paused, so nothing is planned for now."),
    Refusal.MEMBERS_MAY_NOT_START: phrase("In this group only admins can start a tournament."),
    Refusal.ONE_AT_A_TIME: phrase(
        "A tournament here is already under way or about to start. /tournaments shows it."
    ),
    Refusal.SET_UP_CLOSED: phrase("This set-up is closed. /tournament starts a new one."),
    Refusal.NOT_ON_OFFER: phrase("That choice is not on offer."),
    Refusal.TIME_HAS_PASSED: phrase("That time has passed or was skipped. Choose another."),
    Refusal.TOO_MANY_SERIES: phrase(
        "There are already as many schedules here as there can be ({n}). "
        "Delete one in /tournaments first."
    ),
    Refusal.TOO_MANY_SIGNED_UP: phrase(
        "More players have signed up than this format can take ({n})."
    ),
    Refusal.FULL: phrase("This tournament is full: the limit is {n}."),
    Refusal.TOO_EARLY: phrase("It is too early for that. I will ask 10 minutes before the start."),
    Refusal.TOO_LATE: phrase("It is too late for that: play has begun."),
    Refusal.TIME_IS_UP: phrase("Time is up, so no more games are dealt."),
    Refusal.NOT_ENTERED: phrase("You are not signed up for this tournament."),
    Refusal.CANNOT_RETURN: phrase("You have left this tournament, and cannot come back to it."),
    Refusal.NO_GAME_LEFT: phrase("You have no game left to play, so your result stands."),
    Refusal.BANNED: phrase("You are barred from rated play, so you cannot enter."),
}
