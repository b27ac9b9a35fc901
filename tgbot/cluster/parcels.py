"""A transaction's changes as text for the other workers. A match goes by its id, not its cards."""

import json
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from cattrs.preconf.json import make_converter

from core.rules import Rules
from ladder.endings import MatchEnded
from ladder.groups import stored_options, stored_rules
from ladder.inbox import KeptUpdate
from ladder.matches.models import Match
from ladder.matches.views import MatchChanged, MatchUpdate
from ladder.notices import Notice
from ladder.ranked.views import Demand
from ladder.shards import Shards, shard_of
from ladder.storage.database import DeadlineSet, Transaction

_VALUES = make_converter()
_VALUES.register_unstructure_hook(Rules, lambda rules: [rules.name, stored_options(rules)])
_VALUES.register_structure_hook(Rules, lambda stored, _: stored_rules(*stored))
# JSON has no tuples for keys.
_VALUES.register_unstructure_hook_func(lambda kind: kind == Demand, lambda it: [*it.items()])
_VALUES.register_structure_hook_func(
    lambda kind: kind == Demand, lambda pairs, _: Demand({tuple(key): n for key, n in pairs})
)
_VALUES.register_unstructure_hook(timedelta, timedelta.total_seconds)
_VALUES.register_structure_hook(timedelta, lambda seconds, _: timedelta(seconds=seconds))


def pack(tx: Transaction, ours: Shards, watched: Iterable[type]) -> str | None:
    """None if there is nothing that another worker needs, as with most moves."""
    kinds, parcels = set(watched), []
    for change in tx.changes:
        if type(change) in kinds and not _stays_here(change, tx):
            value, shards = _addressed(change, is_major=tx.is_exclusive)
            if shards is None or not shards <= ours:
                body = _VALUES.unstructure(value)
                parcels.append([type(value).__name__, shards and sorted(shards), body])
    return json.dumps(parcels, separators=(",", ":")) if parcels else None


def unpack(text: str, ours: Shards, known: Iterable[type]) -> Iterator[Any]:
    kinds = {kind.__name__: kind for kind in known}
    for name, shards, body in json.loads(text):
        # A newer release may tell of kinds that this one has no screen for.
        if name in kinds and (shards is None or not ours.isdisjoint(shards)):
            yield _VALUES.structure(body, kinds[name])


def _stays_here(change: object, tx: Transaction) -> bool:
    """Other workers read an ending for themselves, and their sweeps find a distant deadline."""
    if isinstance(change, DeadlineSet):
        return not tx.is_exclusive and change.at - tx.now >= Match.LOOK_AGAIN
    return isinstance(change, MatchEnded)


def _addressed(change: object, *, is_major: bool) -> tuple[object, Shards | None]:
    """The value to send, and the shards whose workers need it. None means every worker."""
    match change:
        case MatchUpdate(match=view):
            shards = frozenset(map(shard_of, view.chats))
            changed = MatchChanged(view.id, change.version, shards, change.is_broadcast)
            return changed, None if is_major or change.is_followed_anywhere else shards
        case Notice() | KeptUpdate():
            return change, frozenset([shard_of(change.chat_id)])
    return change, None
