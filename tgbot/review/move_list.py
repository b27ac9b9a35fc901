"""A hand move by move, with every drawn card in sight, on pages that fit a caption."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.moves import Call, Catch, Draw, Play, Resign
from core.pending import Skip
from core.review.hands import Made
from core.review.judging import Judgement
from core.review.summary import Review
from core.views import public_view
from ladder.matches.models import Cause
from ladder.matches.views import MatchView
from tgbot.delivery.screens import Button, Screen, pager
from tgbot.language import Language
from tgbot.language.cards import card_list, card_name, short_card_list
from tgbot.language.text import bold, join, length, lines, paragraphs
from tgbot.review.actions import MOVES
from tgbot.review.parts import Entry, Part, was_removed
from tgbot.review.wording import chart, move_label, title
from tgbot.wording.names import seat_names

_MOST_ENTRIES = 14
_MOST_LENGTH = 900
_CARDS_IN_AN_ENTRY = 40
_SIGNS = {Cause.TIMEOUT: "⏱", Cause.COMPUTER: "🤖"}


def move_list(part: Part, review: Review, page: int, language: Language) -> Screen:
    kept, wording = part.deal.move_pages, (language.code, *seat_names(part.match, language))
    if wording not in kept:
        kept.clear()
        kept[wording] = _paged(list(_entries(part, review, language)))
    pages = kept[wording]
    page = max(0, min(page, len(pages) - 1))
    shown = pages[page]
    heading = join(" · ", [title(part, language), f"{page + 1}/{len(pages)}"])
    labels = language.say_as("moves", "Earlier"), language.say_as("moves", "Later")
    turning = pager(page, len(pages), partial(part.page, MOVES), labels)
    return Screen(
        paragraphs(heading, lines(*(entry.text for entry in shown))),
        [turning, [Button(language.say("Overview"), part.page())]],
        chart(part, review, language, span=(max(shown[0].move, 1), shown[-1].move)),
    )


def _paged(entries: list[Entry]) -> list[list[Entry]]:
    pages: list[list[Entry]] = [[]]
    used = 0
    for entry in entries:
        size = length(entry.text) + 1
        if pages[-1] and (len(pages[-1]) == _MOST_ENTRIES or used + size > _MOST_LENGTH):
            pages.append([])
            used = 0
        pages[-1].append(entry)
        used += size
    return pages


def _entries(part: Part, review: Review, language: Language) -> Iterator[Entry]:
    say, names, deck = language.say, seat_names(part.match, language), part.match.rules.deck
    start, moves = part.hand.start.state, part.hand.moves
    dealt = card_list(deck.sort(start.hands[part.seat]), deck, language)
    pile = say("On the pile: {card}", card=card_name(start.pile[-1], deck, language))
    yield Entry(0, lines(f"{say('Your hand')}: {dealt}", pile, ""))
    judgements = {each.number: each for each in review.judgements}
    for number, made in enumerate(moves, start=1):
        told = join(" · ", told_of(part.match, made, names, language))
        sign = _SIGNS[cause] if (cause := part.deal.made_for_them.get(made.number)) else None
        row = join(" ", [f"{number}.", bold(told) if made.seat == part.seat else told, sign])
        yield Entry(number, lines(row, _advice(made, judgements.get(made.number), language)))
    heading: str | None = lines("", bold(say("Cards left")))
    for name, hand in zip(names, map(deck.sort, part.hand.end.hands), strict=True):
        for first in range(0, len(hand), _CARDS_IN_AN_ENTRY):
            cards = card_list(hand[first : first + _CARDS_IN_AN_ENTRY], deck, language)
            yield Entry(len(moves), lines(heading, f"{name}: {cards}"))
            heading = None


def _advice(made: Made, judgement: Judgement | None, language: Language) -> str | None:
    if judgement is None or judgement.mistake is None:
        return None
    better = move_label(judgement.mistake.better, public_view(made.before), language)
    return "❓ " + language.say("Better: {move}", move=better)


def told_of(
    match: MatchView, made: Made, names: Sequence[str], language: Language
) -> Iterator[str]:
    """The move, then the cards that it made anyone draw."""
    say, name, move, before = language.say, names[made.seat], made.move, made.before.state
    if isinstance(move, Play):
        yield f"{name}: {move_label(move, public_view(made.before), language)}"
    elif isinstance(move, Call):
        yield say("{name} called Makaó", name=name)
    elif isinstance(move, Catch):
        yield say("{catcher} caught {name} without a call", catcher=name, name=names[move.seat])
    elif isinstance(move, Resign) and was_removed(match, made.seat):
        yield f"{name}: {say('timed out')}"
    elif isinstance(move, Resign):
        yield say("{name} left the game", name=name)
    elif isinstance(before.pending, Skip):
        turns = before.pending.turns
        yield language.count("{name} misses {n} turn", "{name} misses {n} turns", turns, name=name)
    elif not made.drawn_by(made.seat):
        is_draw = isinstance(move, Draw)
        yield (
            say("{name} found nothing to draw", name=name)
            if is_draw
            else say("{name} passed", name=name)
        )
    for seat, drawer in enumerate(names):
        if drawn := made.drawn_by(seat):
            cards = short_card_list(drawn, made.before.rules.deck, language)
            yield say("{name} drew {cards}", name=drawer, cards=cards)
