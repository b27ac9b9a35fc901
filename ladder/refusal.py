from enum import Enum


class RefusedError(Exception):
    """A request that changes nothing. The reason is a member of the feature's own enum."""

    def __init__(self, reason: Enum, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
