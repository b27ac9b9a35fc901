from ladder.ranked.models import Refusal
from tgbot.language import phrase

SENTENCES = {
    Refusal.BANNED: phrase("You are banned from the ladders, so you cannot play for rating."),
    Refusal.COOLING_DOWN: phrase("You can queue again in {n} min."),
    Refusal.STILL_PLAYING: phrase("Your last ranked match is not over yet."),
    Refusal.NOTHING_CHOSEN: phrase("Tick at least one variant and one table size."),
    Refusal.ALREADY_QUEUED: phrase("You are in the queue already."),
    Refusal.MATCH_FOUND: phrase("A match has just been found for you."),
    Refusal.MATCH_BEGUN: phrase("Your match has begun."),
    Refusal.NO_OFFER: phrase("That table is no longer on offer."),
    Refusal.OWN_CHALLENGE: phrase("You cannot challenge yourself."),
    Refusal.OPPONENT_BANNED: phrase("That player cannot play for rating."),
    Refusal.BUSY: phrase("You are in another timed game or a tournament. Accept after that."),
    Refusal.CHALLENGER_BUSY: phrase(
        "Your challenger is in another timed game or a tournament. Accept after that."
    ),
    Refusal.OPPONENT_AT_TOO_MANY_TABLES: phrase("That player is at too many tables already."),
    Refusal.CHALLENGE_CLOSED: phrase("This challenge is no longer open."),
    Refusal.CHALLENGE_CHANGED: phrase("The number of games has just changed. Have another look."),
    Refusal.NOT_CHALLENGED: phrase("Only the challenged player can answer."),
    Refusal.NOT_CHALLENGER: phrase("Only the challenger can change that."),
}
