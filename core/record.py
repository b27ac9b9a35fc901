"""Records: a finished match or a set position with its moves. docs/records.md has the format."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from core.cards import Cards, MalformedError, format_cards, parse_cards
from core.game import Game, apply, end_by_time_cap, new_game
from core.moves import IllegalMove, Move, parse_move
from core.pending import Attack
from core.rules import REVISION, Rules, RulesError, Table, make_rules
from core.shuffle import commitment, is_seed
from core.state import set_position

FORMAT = 1

# JSON leaves these as they are, but readers end a line at them or cannot encode them.
_UNSAFE = re.compile(r"[\x85\u2028\u2029\ud800-\udfff]")


class RecordError(ValueError):
    """A record that cannot be read. The message names the place and the cause."""


class Record(NamedTuple):
    start: Game
    moves: tuple[object, ...]
    """As written: a malformed move does not make a record unreadable, it is refused."""
    seeded: bool = False
    """False for a set position, which has none of the fields below."""
    time_capped: bool = False
    players: tuple[str, ...] | None = None
    commitment: str | None = None
    revision: int | None = None
    outcome: Mapping[str, Any] | None = None


class Step(NamedTuple):
    """A move that was made, and the game after it."""

    seat: int
    move: Move
    game: Game


class Replay(NamedTuple):
    """The game after the last move that could be made, and what stopped the replay, if anything."""

    game: Game
    refused: int | None = None
    error: IllegalMove | MalformedError | None = None


def export_record(
    game: Game, moves: Iterable[tuple[int, Move]], players: Sequence[str] | None = None
) -> str:
    """A match that `new_game` dealt, as one line of JSON. It gives the seed away."""
    record = {
        "format": FORMAT,
        "rules_revision": game.state.revision,
        "variant": game.rules.name,
        "options": dict(game.rules.options),
        "seed": game.seed,
        "commitment": commitment(game.seed),
        "seats": game.seats,
        **({} if players is None else {"players": list(players)}),
        "moves": [f"{seat} {move}" for seat, move in moves],
        **({"time_capped": True} if game.time_capped else {}),
        "outcome": outcome(game),
    }
    text = json.dumps(record, ensure_ascii=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def outcome(game: Game) -> dict[str, Any]:
    scored = {"totals": list(game.totals)} if game.scores else {}
    return {"places": list(game.places), **scored}


def read_record(data: object) -> Record:
    """Validate one record, as `json.loads` returns it."""
    if not isinstance(data, dict):
        raise RecordError("a record must be a JSON object")
    moves = tuple(_field(data, "moves", list) or ())
    if "hands" in data or "seed" not in data:
        return Record(_set_game(data, _rules(data)), moves)
    version = _field(data, "format", int)
    if version not in (None, FORMAT):
        raise RecordError(f"format: this version reads format {FORMAT}, not {version}")
    start = _dealt_game(data, _rules(data))
    revision = _field(data, "rules_revision", int)
    if revision is not None and 1 <= revision < REVISION:
        start.state.revision = revision
    return Record(
        start,
        moves,
        seeded=True,
        time_capped=bool(_field(data, "time_capped", bool)),
        players=_players(data, start.seats),
        commitment=_field(data, "commitment", str),
        revision=revision,
        outcome=_field(data, "outcome", dict),
    )


def steps(record: Record) -> Iterator[Step]:
    """Make the moves one by one; the first bad one raises `IllegalMove` or `MalformedError`."""
    game = record.start
    for written in record.moves:
        seat, move = _seat_and_move(written)
        game = apply(game, seat, move)
        yield Step(seat, move, game)


def replay(record: Record) -> Replay:
    game, made = record.start, 0
    try:
        for step in steps(record):
            game, made = step.game, made + 1
    except (IllegalMove, MalformedError) as error:
        return Replay(game, made, error)
    return Replay(end_by_time_cap(game) if record.time_capped and not game.over else game)


def result(replayed: Replay) -> dict[str, Any]:
    """The JSON result of a replay."""
    game, error = replayed.game, replayed.error
    state = game.state
    reason = error and (error.reason.value if isinstance(error, IllegalMove) else "malformed")
    found: dict[str, Any] = {
        "refused": replayed.refused,
        "reason": reason,
        "over": game.over,
        "turn": game.turn,
        "penalty": state.pending.total if isinstance(state.pending, Attack) else 0,
        "top": state.pile[-1].code,
        "hands": [format_cards(hand) for hand in state.hands],
        "stock_size": len(state.stock),
        "places": list(game.places),
    }
    if game.over and game.scores:
        found["points"] = list(game.scores[-1])
    if game.series_to:
        found["totals"] = list(game.totals)
    return found


def _seat_and_move(written: object) -> tuple[int, Move]:
    words = written.split(maxsplit=1) if isinstance(written, str) else []
    if len(words) != 2 or not (words[0].isascii() and words[0].isdigit() and len(words[0]) < 4):
        raise MalformedError('a move is text that starts with a seat, such as "0 draw"')
    return int(words[0]), parse_move(words[1])


_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object", bool: "a boolean"}


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    value = data.get(key)
    if value is not None and type(value) is not kind:
        raise RecordError(f"{key}: must be {_KINDS[kind]}")
    return value


def _required(data: dict[str, Any], key: str, kind: type) -> Any:
    if data.get(key) is None:
        raise RecordError(f"{key}: missing")
    return _field(data, key, kind)


def _rules(data: dict[str, Any]) -> Rules:
    variant = _required(data, "variant", str).strip().lower()
    options = _field(data, "options", dict) or {}
    place = "variant"
    try:
        make_rules(variant)
        place = "options"
        return make_rules(variant, {name.strip().lower(): v for name, v in options.items()})
    except RulesError as error:
        raise RecordError(f"{place}: {error}") from None


def _table(rules: Rules, seats: int, place: str) -> Table:
    try:
        return rules.table(seats)
    except RulesError as error:
        raise RecordError(f"{place}: {error}") from None


def _dealt_game(data: dict[str, Any], rules: Rules) -> Game:
    seed = _required(data, "seed", str).strip().lower()
    if not is_seed(seed):
        raise RecordError("seed: must be 1 to 256 hexadecimal digits")
    return new_game(rules, _table(rules, _required(data, "seats", int), "seats").players, seed)


def _set_game(data: dict[str, Any], rules: Rules) -> Game:
    written = _required(data, "hands", list)
    table = _table(rules, len(written), "hands")
    hands = tuple(_cards(table, hand, f"hands[{seat}]") for seat, hand in enumerate(written))
    pile = _cards(table, _required(data, "pile", str), "pile")
    stock = _cards(table, _field(data, "stock", str) or "", "stock")
    return Game(set_position(table, hands, pile, stock))


def _cards(table: Table, text: object, place: str) -> Cards:
    if not isinstance(text, str):
        raise RecordError(f'{place}: must be text, such as "7H 8H"')
    try:
        cards = parse_cards(text)
    except MalformedError as error:
        raise RecordError(f"{place}: {error}") from None
    if not cards and place != "stock":
        raise RecordError(f"{place}: must not be empty")
    for card in cards:
        if card not in table.roles:
            raise RecordError(f"{place}: {table.rules.name} has no card {card}")
        if card.held is not card and place != "pile":
            raise RecordError(f"{place}: a Joker has a name only on the pile, so not {card}")
    return cards


def _players(data: dict[str, Any], seats: int) -> tuple[str, ...] | None:
    names = _field(data, "players", list)
    if names is None:
        return None
    if len(names) != seats or not all(isinstance(name, str) for name in names):
        raise RecordError(f"players: must be {seats} names, one for each seat")
    return tuple(names)
