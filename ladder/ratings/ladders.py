"""A ladder is known by a key: `group/12` or `global/hungarian`."""

GLOBAL = "global/"
_GROUP = "group/"


def of_group(group_id: int) -> str:
    return f"{_GROUP}{group_id}"


def of_variant(variant: str) -> str:
    return GLOBAL + variant


def is_global(ladder: str) -> bool:
    return ladder.startswith(GLOBAL)


def variant(ladder: str) -> str | None:
    return ladder.removeprefix(GLOBAL) if is_global(ladder) else None


def group_id(ladder: str) -> int | None:
    return None if is_global(ladder) else int(ladder.removeprefix(_GROUP))
