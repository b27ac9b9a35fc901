"""A puzzle with the defence's answer to every try, so that playing it needs no search."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from core.cards import format_cards
from core.moves import TurnMove, parse_move
from core.puzzle.moves import after
from core.record import read_record
from core.state import State

Line = tuple[TurnMove, ...]


class Answer(NamedTuple):
    """What comes of one of the solver's moves."""

    wins: bool
    """Whether the win is still forced in the moves that are left."""
    defence: Line
    """The defender's moves up to the solver's next turn."""
    then: Mapping[TurnMove, "Answer"]
    """The solver's next moves. Empty once the puzzle is solved or lost."""


class Exchange(NamedTuple):
    move: TurnMove
    answer: Answer
    state: State
    """After the move and the defence."""


class Puzzle(NamedTuple):
    start: State
    moves: int
    """The fewest turn moves in which the solver can force their way out."""
    answers: Mapping[TurnMove, Answer]

    @property
    def solution(self) -> Line:
        """The solver's moves in one win against the best defence."""
        line: Line = ()
        answers = self.answers
        while answers:
            line += (next(move for move, answer in answers.items() if answer.wins),)
            answers = answers[line[-1]].then
        return line

    def follow(self, line: Line) -> list[Exchange]:
        """Make the solver's moves, which must be among those answered."""
        exchanges, state, answers = [], self.start, self.answers
        for move in line:
            answer = answers[move]
            for made in (move, *answer.defence):
                state = after(state, made)
            exchanges.append(Exchange(move, answer, state))
            answers = answer.then
        return exchanges


def export_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    start = puzzle.start
    record = {
        "variant": start.table.rules.name,
        "options": start.table.rules.house_rules,
        "hands": [format_cards(hand) for hand in start.hands],
        "pile": format_cards(start.pile),
        "stock": format_cards(start.stock),
        "moves": [],
    }
    return {"record": record, "moves": puzzle.moves, "solution": str(puzzle.solution[0])}


def dump(puzzle: Puzzle) -> str:
    stored = export_puzzle(puzzle) | {"answers": _written(puzzle.answers)}
    return json.dumps(stored, separators=(",", ":"))


def load(text: str) -> Puzzle:
    data = json.loads(text)
    return Puzzle(read_record(data["record"]).start.state, data["moves"], _read(data["answers"]))


def format_line(line: Iterable[TurnMove]) -> str:
    return ",".join(map(str, line))


def parse_line(text: str) -> Line:
    return tuple(_turn_move(move) for move in text.split(",") if move)


def _written(answers: Mapping[TurnMove, Answer]) -> dict[str, Any]:
    return {
        str(move): [wins, format_line(defence), _written(then)]
        for move, (wins, defence, then) in answers.items()
    }


def _read(written: dict[str, Any]) -> dict[TurnMove, Answer]:
    return {
        _turn_move(move): Answer(wins, parse_line(defence), _read(then))
        for move, (wins, defence, then) in written.items()
    }


def _turn_move(text: str) -> TurnMove:
    move = parse_move(text)
    assert isinstance(move, TurnMove)
    return move
