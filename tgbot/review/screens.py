"""A review's overview and its moments. Each has a picture, so each must fit a caption."""

from functools import partial

from telegram.constants import MessageLimit

from core.cards import Cards
from core.computer.medium import next_player
from core.moves import Play, TurnMove
from core.review.judging import Judgement
from core.review.summary import Review, Verdict
from core.views import player_view, public_view
from ladder.matches.models import Cause
from tgbot.delivery.screens import Button, Screen, pager
from tgbot.language import Language
from tgbot.language.cards import card_list, short_card_list
from tgbot.language.text import bold, italic, join, length, lines, paragraphs
from tgbot.review.actions import MOMENT, MOVES, ShowReview
from tgbot.review.move_list import move_list
from tgbot.review.parts import Part, was_removed
from tgbot.review.wording import chart, move_label, title
from tgbot.wording.habits import habits_in_words
from tgbot.wording.merits import merit_in_words
from tgbot.wording.names import place_sign, seat_names
from tgbot.wording.position import position_picture
from tgbot.wording.situation import situation

_BAR_LENGTH = 10
_CARDS_NAMED = (24, 12, 8, 5, 3, 0)
"""How many of each hand a caption names: the first of these that lets it fit."""


def review_screen(part: Part, review: Review, wanted: ShowReview, language: Language) -> Screen:
    if wanted.section == MOVES:
        return move_list(part, review, wanted.page, language)
    if wanted.section == MOMENT and 0 <= wanted.page < len(review.moments):
        return _fitting(partial(_moment, part, review, wanted.page, language))
    return _fitting(partial(_overview, part, review, language))


def progress(part: Part, done: int, total: int, language: Language) -> Screen:
    filled = _BAR_LENGTH * done // max(total, 1)
    bar = "▰" * filled + "▱" * (_BAR_LENGTH - filled)
    working = lines(language.say("Going through your moves…"), f"{bar} {done}/{total}")
    return Screen(paragraphs(title(part, language), working), (), chart(part, None, language))


def failure(part: Part, wanted: ShowReview, language: Language) -> Screen:
    text = paragraphs(title(part, language), language.say("I could not finish this review."))
    again = Button(language.say("Try again"), wanted)
    return Screen(text, [[again]], chart(part, None, language))


def _fitting(draw: partial[Screen]) -> Screen:
    for most_cards in _CARDS_NAMED:
        screen = draw(most_cards)
        if length(screen.text) <= MessageLimit.CAPTION_LENGTH:
            break
    return screen


def _overview(part: Part, review: Review, language: Language, most_cards: int) -> Screen:
    say = language.say
    text = paragraphs(
        title(part, language),
        lines(
            bold(_result(part, language)),
            verdict(review, language),
            _absence(part, language),
        ),
        _habits(review, language),
        _hands_left(part, language, most_cards),
        italic(say("Chances and moves are judged only by what you could see at the time.")),
    )
    moments = [
        Button(moment_name(review, each, language), part.page(MOMENT, number), "primary")
        for number, each in enumerate(review.moments)
    ]
    moves = [Button(say("Move by move"), part.page(MOVES))] if part.hand.moves else []
    keyboard = [moments, moves, _other_parts(part, language)]
    return Screen(text, keyboard, chart(part, review, language))


def _result(part: Part, language: Language) -> str:
    say, end = language.say, part.hand.end
    place = end.places[part.seat]
    if part.seat in end.resigned:
        if was_removed(part.match, part.seat):
            return say("You ran out of time too often and lost your seat.")
        return say("You left this game.")
    if place is None:
        return say("This game was not played to its end.")
    if place == 1 and end.places.count(1) == 1:
        return "🏆 " + (say("You won this hand.") if part.hand.start.series_to else say("You won."))
    seats = part.hand.start.places.count(None)
    return f"{place_sign(place)} " + say("Place {place} of {seats}", place=place, seats=seats)


def verdict(review: Review, language: Language) -> str:
    say, mistakes = language.say, len(review.mistakes)
    if review.decisions:
        decisions = language.count("{n} decision", "{n} decisions", review.decisions)
        found = language.count("{n} clear mistake", "{n} clear mistakes", mistakes)
        tally = f"{decisions}, {found if mistakes else say('no clear mistake')}."
    else:
        tally = say("You had no decision to make.")
    if review.verdict is Verdict.LOST_TO_THE_CARDS:
        return lines(tally, "🎲 " + say("This one was lost to the cards."))
    if mistakes > len(review.moments):
        return lines(tally, say("The buttons show the costliest."))
    return lines(tally, say("Tap a move below to see what was better.") if mistakes else None)


def _habits(review: Review, language: Language) -> str | None:
    told = list(habits_in_words(review, language))
    return join(" ", ["🔁", *told]) if told else None


def _absence(part: Part, language: Language) -> str | None:
    causes = set(part.deal.made_for_them.values())
    if Cause.COMPUTER in causes:
        return "🤖 " + language.say("Moves that were made for you are not judged.")
    return "⏱ " + language.say("Turns that ran out of time are not judged.") if causes else None


def _hands_left(part: Part, language: Language, most_cards: int) -> str | None:
    end, names = part.hand.end, seat_names(part.match, language)
    by_place = sorted(range(len(names)), key=lambda seat: end.places[seat] or 0)
    rows = [
        f"{names[seat]}: {_held(part, end.hands[seat], language, most_cards)}"
        for seat in by_place
        if end.hands[seat]
    ]
    return lines(bold(language.say("Cards left")), *rows) if rows else None


def _held(part: Part, hand: Cards, language: Language, most_cards: int) -> str:
    if not most_cards:
        return language.count("{n} card", "{n} cards", len(hand))
    deck, unnamed = part.match.rules.deck, len(hand) - most_cards
    named = card_list(deck.sort(hand)[:most_cards], deck, language)
    return f"{named} +{unnamed}" if unnamed > 0 else named


def _other_parts(part: Part, language: Language) -> list[Button]:
    say, is_series = language.say, bool(part.match.rules.series_to)
    earlier = say("Earlier hand") if is_series else say("Earlier game")
    later = say("Later hand") if is_series else say("Later game")
    return pager(part.number, part.count, partial(ShowReview, part.match.id), (earlier, later))


def moment_name(review: Review, judgement: Judgement, language: Language) -> str:
    return language.say("Move {n}", n=review.place_in_hand(judgement))


def advice(part: Part, review: Review, judgement: Judgement, language: Language) -> list[str]:
    """Of a mistake: what was better, why, and by how much."""
    say, names = language.say, seat_names(part.match, language)
    made, mistake = review.made(judgement), judgement.mistake
    assert mistake
    assert isinstance(made.move, TurnMove)
    public = public_view(made.before)
    own, better = (bold(move_label(m, public, language)) for m in (made.move, mistake.better))
    before, after = f"{judgement.chance:.0%}", f"{judgement.chance + mistake.loss:.0%}"
    if review.is_for_the_win(judgement):
        gain = say("Your chances of winning: {better} instead of {own}.", better=after, own=before)
    else:
        gain = say(
            "Your chances of the next place: {better} instead of {own}.", better=after, own=before
        )
    listed = partial(short_card_list, deck=public.rules.deck, language=language)
    return [
        lines(say("Your move: {move}", move=own), "💡 " + say("Better: {move}", move=better)),
        lines(*(merit_in_words(merit, names, listed, language) for merit in mistake.merits)),
        italic(gain),
    ]


def _moment(part: Part, review: Review, number: int, language: Language, most_cards: int) -> Screen:
    say, moments, names = language.say, review.moments, seat_names(part.match, language)
    judgement = moments[number]
    made, mistake = review.made(judgement), judgement.mistake
    assert mistake
    view = player_view(made.before, part.seat)
    public = view.public
    rivals = [s for s, place in enumerate(public.places) if place is None and s != part.seat]
    counts = join(" · ", (f"{names[seat]}: {public.counts[seat]}" for seat in rivals))
    text = paragraphs(
        lines(
            bold("❓ " + moment_name(review, judgement, language)),
            situation(public, language) if most_cards else None,
            f"{say('Your hand')}: {_held(part, view.hand, language, most_cards)}",
            say("Cards held: {counts}", counts=counts) if len(rivals) > 1 and most_cards else None,
        ),
        *advice(part, review, judgement, language),
    )
    before, after = (
        moment_name(review, moments[(number + step) % len(moments)], language) for step in (-1, 1)
    )
    steps = pager(number, len(moments), partial(part.page, MOMENT), (before, after))
    rival = next_player(public.places, part.seat, public.direction)
    marked = mistake.better.cards if isinstance(mistake.better, Play) else ()
    picture = position_picture(view, language, rival=(rival, names[rival]), marked=marked)
    return Screen(text, [steps, [Button(say("Overview"), part.page())]], picture)
