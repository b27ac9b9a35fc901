"""Keeps Python's garbage collections short, since every press waits for one."""

import gc
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_YOUNG_COLLECTIONS_BEFORE_A_FULL_ONE = 60
_GROWTH_BEFORE_A_FULL_ONE = 1.5


def collect_garbage_rarely() -> None:
    """By default each move would set a collection off, though it leaves no cycles behind."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 0, _YOUNG_COLLECTIONS_BEFORE_A_FULL_ONE)


class Collector:
    """Python goes by the growth in objects, which is nil while views only replace one another.

    Its next collection would then walk every table at once. Calling `collect` often prevents that.
    """

    def __init__(self) -> None:
        collect_garbage_rarely()
        self._blocks = sys.getallocatedblocks()

    def collect(self) -> None:
        if sys.getallocatedblocks() < _GROWTH_BEFORE_A_FULL_ONE * self._blocks:
            gc.collect(1)
        else:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
