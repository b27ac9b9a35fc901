"""A replay as lines for a person to read, with every card in sight."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from core.cards import format_cards
from core.game import Game
from core.history import DeadHand, read_log
from core.moves import IllegalMove, Play, Reason
from core.pending import (
    Attack,
    Deception,
    FreeSuit,
    LateFour,
    PlayAgain,
    RankRequest,
    Skip,
    SuitRequest,
)
from core.record import Record, Replay, Step, steps
from core.state import State
from tgbot.language.text import tidy_name, told_apart

REASONS = {
    Reason.GAME_OVER: "the game is over",
    Reason.NOT_IN_GAME: "that seat is not in the game",
    Reason.NOT_YOUR_TURN: "it is another player's turn",
    Reason.NOT_HELD: "the player does not hold every card of the play",
    Reason.ONLY_DRAWN_CARD: "after a draw only the drawn card may be played, and alone",
    Reason.JOKER_NEEDS_NAME: "a Joker must be named, as in XR=KH",
    Reason.JOKER_TAKES_NO_NAME: "in this variant a Joker stands for no other card",
    Reason.LONE_LAST_ATTACK: "with two players that attack may not be a lone last card",
    Reason.NO_MATCH: "the first card matches neither the suit nor the rank on top",
    Reason.NEEDS_ASKED_SUIT: "the first card is not of the suit asked for",
    Reason.SUIT_BARRED: "the first card is of the barred suit",
    Reason.NEEDS_ASKED_RANK: "the first card is not of the rank asked for",
    Reason.NEEDS_ANSWER: "the first card does not answer the attack",
    Reason.NEEDS_SKIP_CARD: "only a skip card answers a skip",
    Reason.NEEDS_DECEPTION_CARD: "only 4s may be played in a deception",
    Reason.ONE_CARD_ONLY: "these rules allow one card at a time",
    Reason.ONE_OR_THREE: "these rules allow one card or exactly three",
    Reason.NO_PAIRS: "these rules allow one card, or three or more",
    Reason.NEEDS_SAME_RANK: "the cards must be of one rank",
    Reason.BROKEN_RUN: "each card of a run needs the rank, or the suit and next rank, of the last",
    Reason.PLAYED_ALONE: "one of these cards must be played alone",
    Reason.EVERY_CARD_MUST_ANSWER: "every card of an answer must attack, or every card cancel",
    Reason.EVERY_CARD_MUST_MEET_REQUEST: "during a lap every card must meet the request",
    Reason.MUST_ASK: "the top card must ask for something",
    Reason.CANNOT_ASK: "this play cannot make a request",
    Reason.CANNOT_ASK_THAT: "the top card cannot ask for that",
    Reason.ASKED_NOT_HELD: "the player must still hold what they ask for",
    Reason.ASKED_ACTIVE_SUIT: "the suit in force cannot be asked for",
    Reason.MUST_ATTACK: "this card answers only when played with 'attack'",
    Reason.CANNOT_ATTACK: "the top card is not one that is played with 'attack'",
    Reason.ALREADY_DREW: "the player has already drawn this turn",
    Reason.CANNOT_DRAW: "the player may play or pass here, but not draw",
    Reason.CANNOT_PASS: "the player may play or draw here, but not pass",
    Reason.NOTHING_TO_CALL: "the player has no uncalled last card",
    Reason.NOTHING_TO_CATCH: "that seat is not another player with an uncalled last card",
}


def narrate(record: Record, replayed: Replay) -> Iterator[str]:
    game = record.start
    names = seat_names(record)
    width = max(map(len, names))
    yield heading(game)
    revision = game.state.revision
    if record.revision not in (None, revision):
        yield f"Played under rules revision {record.revision}; replayed under {revision}."
    yield from _position(game.state, names)
    yield ""
    for index, step in enumerate(islice(steps(record), replayed.refused)):
        dealt_again = step.game.state.hand_number != game.state.hand_number
        effects = "" if dealt_again else "; ".join(_effects(game.state, step, names))
        yield f"{index:4}  {names[step.seat]:{width}}  {step.move!s:24}  {effects}".rstrip()
        if dealt_again:
            yield from ("", *_scores(step.game, names), "", f"Hand {step.game.state.hand_number}")
            yield from (*_position(step.game.state, names), "")
        game = step.game
    if replayed.refused is not None:
        yield refusal(record, replayed.refused, replayed.error)
    yield ""
    yield from _ending(replayed.game, names)


def refusal(record: Record, index: int, error: Exception | None) -> str:
    why = REASONS[error.reason] if isinstance(error, IllegalMove) else error
    move = record.moves[index]
    quoted = json.dumps(move, ensure_ascii=not str(move).isprintable())
    return f"Move {index}, {quoted[:80]}, is refused: {why}."


def seat_names(record: Record) -> list[str]:
    given = record.players or [""] * record.start.seats
    return told_apart([tidy_name(name) or f"Seat {seat}" for seat, name in enumerate(given)])


def heading(game: Game) -> str:
    house_rules = [f"{name} {value}".lower() for name, value in game.rules.house_rules.items()]
    heading = f"Makaó, {game.rules.name}, {game.seats} players"
    return f"{heading}; house rules: {', '.join(house_rules)}" if house_rules else heading


def _position(state: State, names: Sequence[str]) -> Iterator[str]:
    for name, hand in zip(names, state.hands, strict=True):
        yield f"  {name}: {format_cards(state.table.rules.deck.sort(hand)) or 'no cards'}"
    turn = "" if state.turn is None else f" {names[state.turn]} to move."
    yield f"  On the pile: {state.pile[-1]}. In the stock: {len(state.stock)}.{turn}"


def _effects(before: State, step: Step, names: Sequence[str]) -> Iterator[str]:
    after = step.game.state
    played = [card.held for card in step.move.cards] if isinstance(step.move, Play) else []
    if after.reshuffles > before.reshuffles:
        yield "the pile is reshuffled"
    for seat, name in enumerate(names):
        kept = Counter(before.hands[seat]) - Counter(played if seat == step.seat else [])
        if gained := Counter(after.hands[seat]) - kept:
            yield f"{name} draws {format_cards(gained.elements())}"
        if seat in after.exposed - before.exposed:
            yield f"{name} has not called Makaó"
        if after.misses[seat] > before.misses[seat]:
            yield f"{name} has {after.misses[seat]} more to sit out"
        if after.turn is not None and after.places[seat] != before.places[seat]:
            yield f"{name} takes place {after.places[seat]}"
    if after.direction != before.direction:
        yield "play changes direction"
    if after.turn is not None and after.pending not in (None, before.pending):
        yield f"{names[after.turn]} {_faces(after)}"


def _faces(state: State) -> str:
    match state.pending:
        case Attack(total):
            return f"faces an attack of {total}"
        case Skip(turns):
            return f"faces a skip of {turns}"
        case SuitRequest(suit):
            return f"needs the suit {suit}"
        case FreeSuit(barred):
            return f"may play any suit but {barred}" if barred else "may play any suit"
        case RankRequest(rank):
            return f"needs the rank {rank}"
        case Deception(fours):
            return f"faces a deception of {fours}"
        case LateFour(fours):
            return f"wins the deception of {fours}"
        case PlayAgain() | None:
            return "plays again"


def _scores(game: Game, names: Sequence[str]) -> Iterator[str]:
    for label, row in (("Points", game.scores[-1]), ("Totals", game.totals)):
        yield f"{label}: " + ", ".join(f"{name} {n}" for name, n in zip(names, row, strict=True))


def _ending(game: Game, names: Sequence[str]) -> Iterator[str]:
    if not game.over:
        yield "The game is not over."
    elif game.time_capped:
        yield "The time cap ended the game."
    elif read_log(game.state.log)[-1] == DeadHand():
        yield "The hand is dead: it was stuck or too long."
    else:
        yield "The game is over."
    yield from _position(game.state, names)
    if game.scores:
        yield from _scores(game, names)
    placed = sorted((place, seat) for seat, place in enumerate(game.places) if place)
    if placed:
        yield "Places: " + ", ".join(f"{place}. {names[seat]}" for place, seat in placed)
