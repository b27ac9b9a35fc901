"""Making one move in one hand."""

from core import history
from core.legality import check_play, may_pass
from core.mechanics import attacks, deception, makao, places, requests, skips, stock, turns
from core.moves import Call, Catch, Draw, IllegalMove, Move, Pass, Play, Reason, Resign
from core.pending import Attack, Deception, LateFour, Pending, PlayAgain, Skip
from core.roles import Role
from core.state import State

MAX_TURN_MOVES = 2000
IDLE_LAPS = 3

# Whatever else is pending outlasts the turn of a player who does not play.
_ENDS_WITH_THE_TURN = {Attack, Skip, LateFour, PlayAgain}


def perform(state: State, seat: int, move: Move) -> None:
    """Make a move on `state` itself. A refused move raises `IllegalMove` and changes nothing."""
    if state.turn is None:
        raise IllegalMove(Reason.GAME_OVER)
    if not 0 <= seat < len(state.places) or state.places[seat] is not None:
        raise IllegalMove(Reason.NOT_IN_GAME)
    if isinstance(move, Play):
        _play(state, seat, move)
        state.idle_moves = 0
    elif isinstance(move, Draw):
        state.idle_moves = 0 if _draw(state, seat) else state.idle_moves + 1
    elif isinstance(move, Pass):
        state.idle_moves = 0 if _pass(state, seat) else state.idle_moves + 1
    else:
        _move_at_any_time(state, seat, move)
        return
    state.turn_moves += 1
    if state.idle_moves or state.turn_moves >= MAX_TURN_MOVES:
        _end_if_dead(state)


def _move_at_any_time(state: State, seat: int, move: Call | Catch | Resign) -> None:
    if isinstance(move, Call):
        _call(state, seat)
    elif isinstance(move, Catch):
        _catch(state, seat, move.seat)
    else:
        _resign(state, seat)


def _play(state: State, seat: int, play: Play) -> None:
    table, below, faced, drawn = state.table, state.pile[-1], state.pending, state.drawn
    if seat != state.turn:
        faced = deception.faced_out_of_turn(faced, state.turn)
        if faced is None or drawn is not None:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
    rest = check_play(table, below, faced, state.hands[seat], drawn, play)
    role = table.roles[play.cards[-1]]

    if drawn is not None:
        stock.settle_draw(state)
    state.set_hand(seat, rest)
    state.pile += play.cards
    makao.forget(state, seat)
    if play.call and len(rest) != 1:
        play = play._replace(call=False)
    state.tell(history.played(seat, play, drawn))
    state.pending = requests.after_play(state, seat, role, play.ask, below)

    attack = attacks.total_after(table, faced, play) if role.attack else 0
    if attack and state.extra_turns:  # W6
        attacks.inflict(state, seat, attack)
        attack = 0
    cards_left = len(state.hands[seat])
    if cards_left == 1:
        makao.reach_last_card(state, seat, called=play.call)
    elif cards_left == 0:
        _empty_hand(state, seat, play, attack)
    if state.turn is not None:
        _act(state, seat, play, role, faced, attack)


def _empty_hand(state: State, seat: int, play: Play, attack: int) -> None:
    if len(play.cards) > 1:
        state.tell(history.entry(history.DoubleMakao, seat))
    if play.cards[-1] in state.table.last_attacks:
        return  # S7: out only once the attack has been taken
    if places.go_out(state, seat):
        if attack:
            nearest = turns.nearest_in(state, seat, attacks.direction_of(state))
            attacks.inflict(state, nearest, attack)
        places.end_hand(state)


def _act(
    state: State, seat: int, play: Play, role: Role, faced: Pending | None, attack: int
) -> None:
    """G6: the top card decides what comes next."""
    if role.reverses:
        state.direction = -state.direction
    if attack:
        attacks.launch(state, seat, attack)
    elif role.skips:
        skips.launch(state, seat, faced, play.cards)
    elif role.deceives:
        deception.join(state, seat, faced, play.cards)
    elif role.plays_again and state.hands[seat]:
        state.pending = PlayAgain()
    else:
        turns.end_turn(state, seat)


def _draw(state: State, seat: int) -> bool:
    """True if there was a card to draw."""
    pending = state.pending
    if seat != state.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    if may_pass(pending, state.drawn):
        raise IllegalMove(Reason.ALREADY_DREW if state.drawn else Reason.CANNOT_DRAW)
    if isinstance(pending, Attack):
        if attacks.first_card_saves(state, seat, pending):
            return stock.draw_to_play(state, seat)
        makao.end_exposure(state, seat)
        return attacks.take(state, seat, pending) > 0
    if state.table.rules.play_after_draw and stock.draw_to_play(state, seat):
        return True
    makao.end_exposure(state, seat)
    count = stock.draw(state, seat, 1)
    state.tell(history.drew(seat, count, state.pile[-1], pending))
    _give_up_turn(state, seat)
    return count > 0


def _pass(state: State, seat: int) -> bool:
    """True if it drew a card, as the rest of an attack (X1)."""
    pending = state.pending
    if seat != state.turn:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    if not may_pass(pending, state.drawn):
        raise IllegalMove(Reason.CANNOT_PASS)
    makao.end_exposure(state, seat)
    if isinstance(pending, Skip):
        skips.take(state, seat, pending)
        return False
    if isinstance(pending, Attack):
        return attacks.take(state, seat, pending) > 0
    if state.drawn is None:
        state.tell(history.passed(seat, state.pile[-1], pending))
    stock.settle_draw(state)
    _give_up_turn(state, seat)
    return False


def _give_up_turn(state: State, seat: int) -> None:
    """End a turn in which no card was played."""
    pending = state.pending
    if pending is not None:
        if isinstance(pending, Deception):
            deception.pass_on(state, seat, pending)
            return
        if type(pending) in _ENDS_WITH_THE_TURN:
            state.pending = None
        requests.expire(state, seat)
    turns.end_turn(state, seat)


def _end_if_dead(state: State) -> None:
    """G19."""
    stuck = state.idle_moves >= IDLE_LAPS * state.places.count(None)
    if (stuck or state.turn_moves >= MAX_TURN_MOVES) and state.turn is not None:
        places.end_hand(state)
        state.tell(history.entry(history.DeadHand))


def _call(state: State, seat: int) -> None:
    if not makao.is_exposed(state, seat):
        raise IllegalMove(Reason.NOTHING_TO_CALL)
    makao.end_exposure(state, seat)
    makao.reach_last_card(state, seat, called=True)
    state.tell(history.entry(history.Called, seat))


def _catch(state: State, seat: int, target: int) -> None:
    if target == seat or not makao.is_exposed(state, target):
        raise IllegalMove(Reason.NOTHING_TO_CATCH)
    makao.end_exposure(state, target)
    count = stock.draw(state, target, state.table.rules.catch_penalty)
    state.tell(history.entry(history.Caught, target, seat, count))


def _resign(state: State, seat: int) -> None:
    on_turn = seat == state.turn
    if on_turn:
        stock.settle_draw(state)
    places.withdraw(state, seat)
    if state.places.count(None) == 1:
        places.end_hand(state)
    elif on_turn:
        _give_up_turn(state, seat)
