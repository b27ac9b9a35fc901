"""The best defence to everything that the solver may try."""

from core.moves import Play, TurnMove
from core.puzzle.moves import DEFENDER, SOLVER, habitual_move, turn_moves
from core.puzzle.puzzle import Answer, Line
from core.puzzle.search import Proof
from core.state import State


def answers(state: State, moves: int, proof: Proof) -> dict[TurnMove, Answer]:
    """For each move of the solver, who has `moves` left. Those that ask for nothing come first."""
    tries = sorted(turn_moves(state), key=lambda move: isinstance(move, Play) and bool(move.ask))
    return {move: _answer(proof.after(state, move), moves - 1, proof) for move in tries}


def _answer(state: State, moves: int, proof: Proof) -> Answer:
    wins = proof.wins(state, moves)
    defence: Line = ()
    while state.turn == DEFENDER and (moves or not state.hands[SOLVER]):
        # Where the defender must lose, the best move is one that takes the solver all their moves.
        defence += (_holding_out(state, moves - 1 if wins else moves, proof),)
        state = proof.after(state, defence[-1])
    goes_on = wins and state.turn is not None
    return Answer(wins, defence, answers(state, moves, proof) if goes_on else {})


def _holding_out(state: State, moves: int, proof: Proof) -> TurnMove:
    """A move after which the solver cannot win in `moves`: the most natural, where several do."""
    legal, habit = list(turn_moves(state)), habitual_move(state)
    legal.sort(key=lambda move: move != habit)
    return next(move for move in legal if not proof.wins_after(state, move, moves))
