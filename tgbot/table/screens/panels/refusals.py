"""Why not, in the player's words."""

from core.moves import Reason
from core.pending import Attack
from core.views import PlayerView, PublicView
from ladder.matches.models import Refusal
from ladder.matches.views import MatchView
from tgbot.language import Language, phrase
from tgbot.language.text import lines
from tgbot.matches.projections import Holding
from tgbot.matches.submissions import Snag
from tgbot.table.screens.panels import toasts
from tgbot.wording.names import seat_names
from tgbot.wording.situation import play_or_pass, playable, situation

SENTENCES = {
    Refusal.NO_SUCH_MATCH: phrase("This game is over."),
    Refusal.NO_TABLE: phrase("There is no game going on. {command} starts one."),
    Refusal.NOT_A_MEMBER: phrase("Only members of the group can sit at its table."),
    Refusal.MATCH_OVER: phrase("This game is over."),
    Refusal.NOT_DEALT: phrase("The cards are not dealt yet."),
    Refusal.ALREADY_DEALT: phrase("The cards are dealt."),
    Refusal.DEALT_WITH_YOU: phrase("The cards are dealt and you are in. To leave now, tap Resign."),
    Refusal.DEALT_WITHOUT_YOU: phrase("The cards are already dealt. Join the next game!"),
    Refusal.CANNOT_REJOIN: phrase("You left this game, so you cannot join it again."),
    Refusal.NOT_SEATED: phrase("You have no seat at this table."),
    Refusal.ALREADY_OUT: phrase("You are out of this game."),
    Refusal.OUTDATED: phrase("The game has moved on."),
    Refusal.TABLE_IN_USE: phrase("There is already a table here."),
    Refusal.TABLE_FULL: phrase("The table is full."),
    Refusal.LOBBY_LOCKED: phrase("This lobby is closed to newcomers. /play offers another table."),
    Refusal.UNSEATED: phrase("You were taken out of this lobby. /play offers another table."),
    Refusal.TOO_MANY_TABLES: phrase("You are at the most tables allowed ({n}). Finish one first."),
    Refusal.TOO_FEW_PLAYERS: phrase("It takes two: wait for a friend or add a computer."),
    Refusal.TOO_MANY_FOR_RULES: phrase("Too many players for that: the limit would be {n}."),
    Refusal.HOST_ONLY: phrase("Only the host can do that."),
    Refusal.MAY_NOT_STOP: phrase("Only an admin, or the host of an unrated table, can stop it."),
    Refusal.NO_TAKEOVER: phrase("A computer cannot take over at this table."),
}

SNAGS = {
    Snag.TURN_NOT_SHOWN: phrase("One moment: tap again when the board shows your move."),
    Snag.NOTHING_PICKED: phrase("Nothing is picked now. Pick your cards again."),
    Snag.WHICH_CARD: phrase("First tap the card that you want to play."),
    Snag.BUTTON_RESTS: phrase("Too quick! The button rests for three seconds."),
    Snag.NO_HINTS: phrase("Hints are for practice games only."),
}

_NEEDS_ANOTHER_CARD = {
    Reason.NO_MATCH,
    Reason.NEEDS_ASKED_SUIT,
    Reason.SUIT_BARRED,
    Reason.NEEDS_ASKED_RANK,
}
_NEEDS_AN_ANSWER = {Reason.NEEDS_ANSWER, Reason.NEEDS_SKIP_CARD, Reason.NEEDS_DECEPTION_CARD}
_BY_REASON = {
    Reason.ASKED_ACTIVE_SUIT: phrase("That suit is on already. Ask for another."),
    Reason.ASKED_NOT_HELD: phrase("You can ask only for what you still hold."),
    Reason.MUST_ATTACK: phrase("As an answer, that card must attack."),
    Reason.LONE_LAST_ATTACK: phrase("With two players, a 2 or 3 cannot be your last card."),
    Reason.ONE_CARD_ONLY: phrase("Cards are played one at a time here."),
    Reason.ONE_OR_THREE: phrase("Play one card, or three of a rank."),
    Reason.NO_PAIRS: phrase("No pairs here: play one card, or three or more of a rank."),
    Reason.NEEDS_SAME_RANK: phrase("Only a card of the same rank can follow. Back undoes a pick."),
    Reason.BROKEN_RUN: phrase(
        "A run goes on with the same rank, or the next card of the suit. Back undoes a pick."
    ),
    Reason.PLAYED_ALONE: phrase("That card is played alone."),
    Reason.EVERY_CARD_MUST_ANSWER: phrase("Every card of an answer must answer the attack."),
    Reason.EVERY_CARD_MUST_MEET_REQUEST: phrase("Every card must meet the request."),
}


def why(reason: Reason, match: MatchView, holding: Holding, language: Language) -> str:
    if reason is Reason.NOT_YOUR_TURN:
        return _whose_turn(match, holding.view.public, language)
    return why_illegal(reason, holding.view, language)


def why_illegal(reason: Reason, own: PlayerView, language: Language) -> str:
    """To the player on turn."""
    say, view = language.say, own.public
    if own.drawn and reason in (Reason.ONLY_DRAWN_CARD, Reason.ALREADY_DREW):
        return play_or_pass(own.drawn, view, language)
    if reason is Reason.CANNOT_PASS:
        return say("You cannot pass now. Play a card, or draw.")
    if reason is Reason.CANNOT_DRAW:
        return say("You need {cards}, or pass.", cards=playable(view, language))
    if reason in _NEEDS_ANOTHER_CARD:
        return say("You need {cards}.", cards=playable(view, language))
    if reason in _NEEDS_AN_ANSWER:
        cards = playable(view, language)
        if not isinstance(view.pending, Attack):
            return say("You need {cards}, or pass.", cards=cards)
        if cards:
            return say("You need {cards}, or take {n}.", cards=cards, n=view.pending.total)
        return say("Draw {n}: nothing answers this", n=view.pending.total)
    return say(_BY_REASON.get(reason, phrase("That move is not possible now.")))


def snagged(
    snag: Snag, match: MatchView, holding: Holding, card: str | None, language: Language
) -> str:
    """`card` is the code of the card that was tapped, if one was."""
    say, view = language.say, holding.view
    whose = say("Your turn") if view.on_turn else _whose_turn(match, view.public, language)
    if snag is Snag.OLD_TURN:
        return lines(say("The game has moved on."), whose, situation(view.public, language))
    if snag is Snag.OLD_HAND:
        is_gone = card is not None and all(card.partition("=")[0] != c.code for c in view.hand)
        return lines(
            say("That card is already gone.") if is_gone else None,
            say("Your hand is being redrawn. Tap again then.") if view.on_turn else whose,
            toasts.holding(view.hand, view.public, language),
        )
    return say(SNAGS[snag])


def _whose_turn(match: MatchView, view: PublicView, language: Language) -> str:
    return language.say("Waiting for {name}", name=seat_names(match, language)[view.turn or 0])
