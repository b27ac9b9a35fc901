"""A `Game` as compact JSON, for storing between moves. It holds the seed and every hand."""

import json
from typing import Any

from core.cards import BY_CODE, Cards, format_cards
from core.game import Game
from core.pending import format_pending, parse_pending
from core.rules import make_rules
from core.state import State

FORMAT = 1

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class SnapshotError(ValueError):
    """Text that is not a snapshot of a format that this version reads."""


def dump(game: Game) -> str:
    state = game.state
    return _encode(
        {
            "format": FORMAT,
            "variant": game.rules.name,
            "options": dict(game.rules.options),
            "seed": state.seed,
            "series_to": game.series_to,
            "opener": game.opener,
            "scores": game.scores,
            "time_capped": game.time_capped,
            "hand_number": state.hand_number,
            "dealt_to": state.table.players,
            "hands": [format_cards(hand) for hand in state.hands],
            "pile": format_cards(state.pile),
            "stock": format_cards(state.stock),
            "places": state.places,
            "misses": state.misses,
            "turn": state.turn,
            "direction": state.direction,
            "pending": format_pending(state.pending),
            "extra_turns": state.extra_turns,
            "drawn": state.drawn and state.drawn.code,
            "secret_draw": None if state.secret_draw is None else format_cards(state.secret_draw),
            "exposed": sorted(state.exposed),
            "called": sorted(state.called),
            "resigned": sorted(state.resigned),
            "turn_moves": state.turn_moves,
            "idle_moves": state.idle_moves,
            "reshuffles": state.reshuffles,
            "log": state.log,
            "rules_revision": state.revision,
        }
    )


def load(text: str) -> Game:
    try:
        data = json.loads(text)
        if data["format"] != FORMAT:
            raise ValueError(f"format {data['format']!r} is not {FORMAT}")
        scores = tuple(map(tuple, data["scores"]))
        return Game(_state(data), data["series_to"], data["opener"], scores, data["time_capped"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise SnapshotError(f"unreadable snapshot: {error!r}") from error


def _cards(text: str) -> Cards:
    return tuple(map(BY_CODE.__getitem__, text.split()))


def _state(data: dict[str, Any]) -> State:
    return State(
        table=make_rules(data["variant"], data["options"]).table(data["dealt_to"]),
        hands=tuple(map(_cards, data["hands"])),
        pile=_cards(data["pile"]),
        stock=_cards(data["stock"]),
        places=tuple(data["places"]),
        misses=tuple(data["misses"]),
        turn=data["turn"],
        direction=data["direction"],
        pending=parse_pending(data["pending"]),
        extra_turns=data["extra_turns"],
        drawn=data["drawn"] and BY_CODE[data["drawn"]],
        secret_draw=None if data["secret_draw"] is None else _cards(data["secret_draw"]),
        exposed=frozenset(data["exposed"]),
        called=frozenset(data["called"]),
        resigned=frozenset(data["resigned"]),
        turn_moves=data["turn_moves"],
        idle_moves=data["idle_moves"],
        seed=data["seed"],
        hand_number=data["hand_number"],
        reshuffles=data["reshuffles"],
        log=data["log"],
        revision=data.get("rules_revision", 1),  # which did not store its number
    )
