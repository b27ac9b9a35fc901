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
}
