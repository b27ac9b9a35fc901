"""`makao review`: each player's clear mistakes in recorded games, and what was better."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import typer

from core.cards import format_cards
from core.record import Record, RecordError, Replay, replay, result
from core.review.hands import Hand, hands_of
from core.review.judging import Judgement, Mistake, is_decision, judge_all
from core.review.summary import Review, Verdict, review_of
from tgbot.cli.narration import heading, refusal, seat_names
from tgbot.cli.printing import print_error, print_lines
from tgbot.cli.record_file import UNREADABLE, FileArgument, records_at
from tgbot.language import speak
from tgbot.wording.habits import habits_in_words
from tgbot.wording.merits import merit_in_words

MOST_CARDS = 120
"""A dealt game has at most 108, and the search slows steeply with the size of a hand."""
MOST_MOVES = 5000
_MOST_CHANCES = 12


def review(
    file: FileArgument,
    *,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON result a line.")] = False,
) -> None:
    """Find each player's clear mistakes in a game's record, and the better moves."""
    has_unreadable = False
    for number, record in enumerate(map(_within_limits, records_at(file))):
        if isinstance(record, RecordError):
            print_error(file, record, as_json=as_json)
            has_unreadable = True
            continue
        replayed = replay(record)
        is_capped = record.time_capped and replayed.refused is None
        legal = record._replace(moves=record.moves[: replayed.refused], time_capped=is_capped)
        if as_json:
            typer.echo(json.dumps(_result(hands_of(legal), replayed)))
            continue
        print_lines([*([""] if number else []), heading(record.start)])
        for hand in hands_of(legal):  # printed one by one, as a series takes a while
            print_lines(list(_told(hand, seat_names(record))))
        if replayed.refused is not None:
            why = refusal(record, replayed.refused, replayed.error)
            print_lines(["", why, "Only the moves before it are reviewed."])
    raise typer.Exit(UNREADABLE if has_unreadable else 0)


def _within_limits(record: Record | RecordError) -> Record | RecordError:
    if isinstance(record, RecordError):
        return record
    start = record.start.state
    cards = sum(map(len, (*start.hands, start.pile, start.stock)))
    for count, most, what in (
        (cards, MOST_CARDS, "cards"),
        (len(record.moves), MOST_MOVES, "moves"),
    ):
        if count > most:
            return RecordError(f"too large to review: {count} {what}, and the limit is {most}")
    return record


def _result(hands: list[Hand], replayed: Replay) -> dict[str, Any]:
    players = []
    for seat in range(replayed.game.seats):
        decisions = [turn for hand in hands for turn in hand.turns(seat) if is_decision(turn)]
        mistakes = [
            {"move": each.number, "better": str(each.mistake.better), "loss": round(each.slip, 2)}
            for each in judge_all(decisions)
            if each.mistake
        ]
        players.append({"decisions": len(decisions), "mistakes": mistakes})
    if replayed.refused is None:
        return {"players": players}
    return {"players": players, "refused": replayed.refused, "reason": result(replayed)["reason"]}


def _told(hand: Hand, names: Sequence[str]) -> Iterator[str]:
    if hand.start.series_to:
        yield from ("", f"Hand {hand.end.hand_number}")
    for seat, name in enumerate(names):
        own = review_of(hand, seat)
        place, left = hand.end.places[seat], hand.end.table.rules.deck.sort(hand.end.hands[seat])
        facts = [
            f"place {place}" if place else "still in",
            _counted(own.decisions, "decision"),
            _counted(len(own.mistakes), "mistake"),
        ]
        yield from ("", f"{name}: {', '.join(facts)}")
        if curve := own.curve:
            stride = -(-len(curve) // _MOST_CHANCES)
            shown = curve[::-1][::stride][::-1]
            yield "  Chances: " + " ".join(f"{point.chance:.0%}" for point in shown)
        if left:
            yield f"  Cards left: {format_cards(left)}"
        if own.verdict is Verdict.LOST_TO_THE_CARDS:
            yield "  Lost to the cards."
        yield from (f"  {line}" for line in habits_in_words(own, speak("en")))
        for each in own.judgements:
            if each.mistake:
                yield from _mistake(own, each, each.mistake, names)


def _mistake(
    own: Review, judgement: Judgement, mistake: Mistake, names: Sequence[str]
) -> Iterator[str]:
    made, chance = own.made(judgement), judgement.chance
    state = made.before.state
    held = format_cards(state.table.rules.deck.sort(state.hands[own.seat]))
    yield f"  Move {judgement.number}, on {state.pile[-1]} with {held}"
    yield f"    Made:   {made.move} ({chance:.0%})"
    yield f"    Better: {mistake.better} ({chance + mistake.loss:.0%})"
    for merit in mistake.merits:
        yield "    " + merit_in_words(merit, names, format_cards, speak("en"))


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
