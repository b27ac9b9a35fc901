"""A command takes effect once, however often a crash, a takeover or a retry delivers it.

Its receipt is stored in the first transaction in which its handler changes anything, so neither
exists without the other. No handler needs a guard of its own.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from ladder import receipts
from ladder.receipts import CommandKey, Progress
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

T = TypeVar("T")


class Repeat(Enum):
    HANDLED_BEFORE = auto()


class Once:
    """Wraps the writes of one run of a command. Only the run that issues the receipt may write."""

    def __init__(self, key: CommandKey) -> None:
        self._key = key
        self._has_receipt = False

    def __call__(self, work: Callable[[Transaction], T], tx: Transaction) -> T:
        before = tx.write_marker()
        result = work(tx)
        if not self._has_receipt and tx.write_marker() != before:
            if not receipts.issue(tx, self._key, Progress.APPLIED):
                raise RefusedError(Repeat.HANDLED_BEFORE)
            self._has_receipt = True
        return result
