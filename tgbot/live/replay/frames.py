"""One step of a replay. Every position is at hand, so no step replays anything."""

from dataclasses import replace

from core.moves import Play
from core.review.summary import Review
from core.views import public_view
from ladder.matches.models import Status
from ladder.matches.views import MatchView
from tgbot.language import Language
from tgbot.language.text import bold, lines, plain
from tgbot.live.motion import events_since
from tgbot.live.parts import Json, rich
from tgbot.live.public_table import codes, public_table
from tgbot.review import screens
from tgbot.review.move_list import told_of
from tgbot.review.parts import Deal, Part
from tgbot.review.wording import chances_heading
from tgbot.wording.names import seat_names


def table_at(
    match: MatchView, deal: Deal, step: int, language: Language, *, in_motion: bool
) -> Json:
    """After so many of the deal's moves, with every hand face up."""
    hand = deal.hand
    made = hand.moves[step - 1] if step else None
    state = hand.end if step == len(hand.moves) else made.after if made else hand.start.state
    view = public_view(hand.start._replace(state=state))._replace(
        pile=state.pile,
        stock_size=len(state.stock),
        counts=tuple(map(len, state.hands)),
        open_hands=state.hands,
    )
    # The match's own record of its seats would give the ending away.
    seats = tuple(
        replace(
            seat,
            place=None,
            wins=0,
            timeouts=0,
            departure=seat.departure if seat.number in state.resigned else None,
        )
        for seat in match.seats
    )
    then = replace(match, status=Status.PLAYING, game=view, seats=seats, clock=None, cap=None)
    events = events_since(made.before.state.log, state.log) if made and in_motion else ()
    table = public_table(then, language, events)
    told = told_of(match, made, seat_names(match, language), language) if made else ()
    table["game"] |= {"story": plain(" · ".join(map(plain, told))), "progress": []}
    return table


def review_at(part: Part, review: Review, step: int, language: Language) -> Json:
    """A mistake is shown in the position before it, with the better cards marked."""
    moments = [
        [review.place_in_hand(each) - 1, screens.moment_name(review, each, language)]
        for each in review.moments
    ]
    # Without a move of theirs the curve would be the result alone, from the deal on.
    curve = review.curve if review.judgements else []
    shown: Json = {
        "heading": chances_heading(part, language),
        "curve": [[point.moves, round(point.chance, 2)] for point in curve],
        "moments": moments,
    }
    coming = next((m for m in review.mistakes if review.place_in_hand(m) == step + 1), None)
    if coming and coming.mistake:
        better = coming.mistake.better
        cards = tuple(card.held for card in better.cards) if isinstance(better, Play) else ()
        name = bold("❓ " + screens.moment_name(review, coming, language))
        text = lines(name, *screens.advice(part, review, coming, language))
        return shown | {"text": rich(text), "better": codes(cards)}
    return shown | {"text": rich(screens.verdict(review, language))}
