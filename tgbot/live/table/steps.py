"""A page's picks and moves, and its wish for a hint."""

from core.cards import MalformedError
from core.moves import IllegalMove, Play, TurnMove, parse_move
from core.review.hints import Hint
from ladder.matches.models import Refusal
from ladder.refusal import RefusedError
from tgbot.language import Language
from tgbot.live.parts import Answer
from tgbot.live.table import requests
from tgbot.matches.projections import Projection
from tgbot.matches.running_match import RunningMatch, Submission
from tgbot.matches.submissions import AskForHint, ForTurn, Make, Pick, Snag, TakeBack
from tgbot.table.screens.panels import refusals, toasts
from tgbot.wording.names import seat_names


async def take_step(
    step: requests.Step, running: RunningMatch, seen: Projection, player_id: int, language: Language
) -> Answer:
    """The table shows what a move did, so only a refusal or a hint has words."""
    if seen.holding is None:
        raise RefusedError(Refusal.NOT_SEATED)
    # The chat excuses a late 4 from this check. A page's may be a repeat of one that was played.
    if step.turn != seen.turn:
        raise RefusedError(Refusal.OUTDATED)
    try:
        outcome = await running.submit(player_id, _submission(step))
    except IllegalMove as refusal:
        return Answer(refusals.why(refusal.reason, seen.match, seen.holding, language))
    except RefusedError as refusal:
        if refusal.reason is Snag.OLD_TURN:
            raise RefusedError(Refusal.OUTDATED) from None
        if refusal.reason is Snag.NOTHING_PICKED and isinstance(step, requests.Back):
            return Answer()
        raise
    if not isinstance(outcome, Hint):
        return Answer()
    text = toasts.hint(
        outcome, seen.holding.view.public, seat_names(seen.match, language), language
    )
    cards = outcome.move.cards if isinstance(outcome.move, Play) else ()
    return Answer(text, cards=tuple(card.held.code for card in cards))


def _submission(step: requests.Step) -> Submission[object]:
    made = ForTurn(step.turn)
    if isinstance(step, requests.Pick):
        return Pick(made, step.card, step.nth, step.continues)
    if isinstance(step, requests.Back):
        return TakeBack(made, step.keep)
    if isinstance(step, requests.Move):
        return Make(made, _turn_move(step.move))
    return AskForHint(made)


def _turn_move(text: str) -> TurnMove:
    try:
        move = parse_move(text)
    except MalformedError:
        raise RefusedError(Refusal.OUTDATED) from None
    if not isinstance(move, TurnMove):
        raise RefusedError(Refusal.OUTDATED)
    # The call is made with the Makaó button, here as in the chat.
    return move._replace(call=False) if isinstance(move, Play) else move
