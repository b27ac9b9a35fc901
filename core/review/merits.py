"""Why one move is better than another: facts that hold for the first and not for the second.

Each is read off what the engine does with the two moves, so it holds under any house rules.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from random import Random
from statistics import fmean
from typing import NamedTuple

from core.cards import Card, Cards
from core.computer.plays import lines
from core.engine import perform
from core.moves import Play, TurnMove
from core.pending import Attack, Deception, Skip
from core.review.trials import Guess, Trials
from core.roles import AsksRank, Role
from core.state import State
from core.views import PlayerView

GUESSES = 60
MOST_MERITS = 2
_TELLING_DANGER = 0.15
_TELLING_SHARE = 0.25
"""By how much two shares of the guesses must differ to be worth telling."""


class Kind(Enum):
    """The comments name the fields of `Merit` that each fills."""

    NOTHING_FITS = auto()
    GOES_OUT = auto()
    CALLS = auto()  # number: the cards that a catch costs
    STOPS_RIVAL = auto()  # seat, shares: of their going out before this player moves again
    SETS_UP_FINISH = auto()  # cards left, shares: of going out with the next move
    ANSWERS_ATTACK = auto()  # number
    ANSWERS_SKIP = auto()
    SHEDS_MORE = auto()  # number
    AVOIDS_LAST_ATTACK = auto()  # cards: one that may not be the last
    ASKS_FOR_HELD = auto()  # cards that meet the request
    ATTACKS = auto()  # seat, number
    SKIPS = auto()  # seat
    MOVES_AGAIN = auto()  # cards that can follow
    KEEPS_WILD = auto()  # cards
    KEEPS_ANSWER = auto()  # cards
    KEEPS_REQUEST = auto()  # cards
    KEEPS_SKIP = auto()  # cards
    KEEPS_TOGETHER = auto()  # cards that go in one play
    BLOCKS = auto()  # seat, shares: of their having a play
    LEAVES_A_PLAY = auto()  # shares: of having a play at the next turn
    SHEDS = auto()
    KEEPS_SUITS = auto()
    TRIES_BEST = auto()
    """No single fact tells the moves apart."""


_SAID_BETTER_BY = {
    Kind.BLOCKS: {Kind.STOPS_RIVAL},
    Kind.LEAVES_A_PLAY: {Kind.STOPS_RIVAL, Kind.SETS_UP_FINISH},
}
"""Near the end of a hand, to have a play and to go out are the same thing."""


class Merit(NamedTuple):
    kind: Kind
    cards: Cards = ()
    number: int = 0
    seat: int = 0
    shares: tuple[float, ...] = ()
    """With the better move, then with the other if the reader knows which that is."""


class _Effect(NamedTuple):
    """What a move does for certain, and how often it leads to each thing over the guesses."""

    play: Play | None
    rest: Cards
    """Without any cards that the move draws."""
    after: State
    """On one guess, so only what is public in it may be read."""
    goes_out: bool
    rival_out: Counter[int]
    """In how many guesses each rival goes out before this player's next turn."""
    next_can_play: float
    can_play: float
    can_finish: float

    @property
    def shed(self) -> int:
        return len(self.play.cards) if self.play else 0


def merits(view: PlayerView, better: TurnMove, other: TurnMove, rng: Random) -> tuple[Merit, ...]:
    """At least one."""
    if isinstance(better, Play) and better.call and better._replace(call=False) == other:
        return (Merit(Kind.CALLS, number=view.public.rules.catch_penalty),)
    trials = Trials(view, rng)
    guesses = list(trials.guesses(GUESSES))
    good, bad = (_effect(view, trials, guesses, move) for move in (better, other))
    if good.goes_out:
        return (Merit(Kind.GOES_OUT),)
    found: dict[Kind, Merit] = {}
    for look in (_ending, _shedding, _pressure, _keeping, _outlook):
        for merit in look(view, good, bad):
            if found.keys().isdisjoint(_SAID_BETTER_BY.get(merit.kind, ())):
                found[merit.kind] = merit
    return tuple(found.values())[:MOST_MERITS] or (Merit(Kind.TRIES_BEST),)


def _ending(view: PlayerView, good: _Effect, bad: _Effect) -> Iterator[Merit]:
    for rival, _ in bad.rival_out.most_common(1):
        # One rival's loss is no gain if another goes out instead.
        if (bad.rival_out.total() - good.rival_out.total()) / GUESSES >= _TELLING_DANGER:
            shares = good.rival_out[rival] / GUESSES, bad.rival_out[rival] / GUESSES
            if shares[1] - shares[0] >= _TELLING_DANGER:
                yield Merit(Kind.STOPS_RIVAL, seat=rival, shares=shares)
    if good.play and good.rest and good.can_finish - bad.can_finish >= _TELLING_SHARE:
        yield Merit(Kind.SETS_UP_FINISH, good.rest, shares=(good.can_finish, bad.can_finish))
    stuck = len(bad.rest) == 1 and bad.rest[0] in view.public.table.last_attacks
    if stuck and good.rest != bad.rest:
        yield Merit(Kind.AVOIDS_LAST_ATTACK, bad.rest)


def _shedding(view: PlayerView, good: _Effect, bad: _Effect) -> Iterator[Merit]:
    faced = view.public.pending
    if good.play and not bad.play:
        if isinstance(faced, Attack):
            yield Merit(Kind.ANSWERS_ATTACK, number=faced.total)
        elif isinstance(faced, Skip | Deception):
            yield Merit(Kind.ANSWERS_SKIP)
        elif good.shed == 1:
            yield Merit(Kind.SHEDS)
    if good.shed > max(bad.shed, 1):
        yield Merit(Kind.SHEDS_MORE, number=good.shed)
    asked = _asked_for(view, good)
    could_ask = bad.play and view.public.table.roles[bad.play.cards[-1]].asks
    if could_ask and len(asked) > len(_asked_for(view, bad)):
        yield Merit(Kind.ASKS_FOR_HELD, asked)


def _pressure(view: PlayerView, good: _Effect, bad: _Effect) -> Iterator[Merit]:
    after = good.after
    if good.play is None or after.turn is None:
        return
    faces, would_face = after.pending, bad.after.pending if bad.play else None
    if after.turn == view.seat:
        following = tuple(dict.fromkeys(cards[0].held for cards, _ in _plays(after, view.seat)))
        if following and not (bad.play and bad.after.turn == view.seat):
            yield Merit(Kind.MOVES_AGAIN, following)
    elif isinstance(faces, Attack):
        if faces.total > (would_face.total if isinstance(would_face, Attack) else 0):
            yield Merit(Kind.ATTACKS, number=faces.total, seat=after.turn)
    elif isinstance(faces, Skip) and not isinstance(would_face, Skip):
        yield Merit(Kind.SKIPS, seat=after.turn)


def _keeping(view: PlayerView, good: _Effect, bad: _Effect) -> Iterator[Merit]:
    roles = view.public.table.roles
    kept = tuple(Counter(good.rest) - Counter(bad.rest))
    for kind in (Kind.KEEPS_WILD, Kind.KEEPS_ANSWER, Kind.KEEPS_REQUEST, Kind.KEEPS_SKIP):
        with_good, with_bad = (
            [card for card in rest if _use(roles[card]) is kind] for rest in (good.rest, bad.rest)
        )
        if len(with_good) > len(with_bad):
            yield Merit(kind, tuple(card for card in kept if card in with_good))
            break
    together = max((_longest_play(view, good.rest, card) for card in kept), key=len, default=())
    longest_left = max((len(_longest_play(view, bad.rest, card)) for card in bad.rest), default=0)
    if len(together) > max(longest_left, 1):
        yield Merit(Kind.KEEPS_TOGETHER, together)


def _outlook(view: PlayerView, good: _Effect, bad: _Effect) -> Iterator[Merit]:
    rival = good.after.turn
    if rival is not None and view.seat != rival == bad.after.turn:
        shares = good.next_can_play, bad.next_can_play
        if shares[1] - shares[0] >= _TELLING_SHARE:
            yield Merit(Kind.BLOCKS, seat=rival, shares=shares)
    if good.can_play - bad.can_play >= _TELLING_SHARE:
        yield Merit(Kind.LEAVES_A_PLAY, shares=(good.can_play, bad.can_play))
    suits, other_suits = ({card.suit for card in each.rest if card.suit} for each in (good, bad))
    if good.shed == bad.shed and len(suits) > len(other_suits):
        yield Merit(Kind.KEEPS_SUITS)


def _use(role: Role) -> Kind | None:
    if role.wild or role.stands_in or role.goes_on:
        return Kind.KEEPS_WILD
    if role.answers:
        return Kind.KEEPS_ANSWER
    if role.asks:
        return Kind.KEEPS_REQUEST
    return Kind.KEEPS_SKIP if role.skips else None


def _asked_for(view: PlayerView, effect: _Effect) -> Cards:
    """The cards left that meet the move's own request."""
    if (play := effect.play) is None or play.ask is None:
        return ()
    by_rank = isinstance(view.public.table.roles[play.cards[-1]].asks, AsksRank)
    return tuple(c for c in effect.rest if (c.rank if by_rank else c.suit) == play.ask)


def _longest_play(view: PlayerView, hand: Cards, card: Card) -> Cards:
    """The most cards of the hand that can go down with this one, on a card like it."""
    found = lines(view.public.table, card, None, hand, None)
    return max((cards for cards, _ in found if card in cards), key=len, default=())


def _plays(state: State, seat: int) -> list[tuple[Cards, Cards]]:
    return lines(state.table, state.pile[-1], state.pending, state.hands[seat], state.drawn)


def _effect(view: PlayerView, trials: Trials, guesses: list[Guess], move: TurnMove) -> _Effect:
    seat, play = view.seat, move if isinstance(move, Play) else None
    rest = Counter(view.hand) - Counter(card.held for card in (play.cards if play else ()))
    rival_out: Counter[int] = Counter()
    next_can_play, own_plays = [], []
    for guess in guesses:
        state = trials.after(guess, move)
        next_can_play.append(state.turn is not None and bool(_plays(state, state.turn)))
        for _ in guess.luck:  # until the turn is back; a card just drawn is still this turn
            if state.turn is None or (state.turn == seat and state.drawn is None):
                break
            perform(state, state.turn, trials.rollouts.moves(state, state.turn)[0])
        rival_out.update(
            rival
            for rival, hand in enumerate(state.hands)
            if rival != seat and not hand and state.places[rival] != guess.deal.places[rival]
        )
        own_plays.append(_plays(state, seat) if state.turn == seat else [])
    after = trials.after(guesses[0], move)
    return _Effect(
        play,
        view.public.rules.deck.sort(rest.elements()),
        after,
        goes_out=not rest and after.places[seat] is not None,
        rival_out=rival_out,
        next_can_play=fmean(next_can_play),
        can_play=fmean(map(bool, own_plays)),
        can_finish=fmean(any(not left for _, left in plays) for plays in own_plays),
    )
