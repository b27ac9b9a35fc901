"""A ladder is known by a key: `group/12`, `global/hungarian` or `solo/hungarian`."""

GLOBAL = "global/"
SOLO = "solo/"
GROUP = "group/"


def of_group(group_id: int) -> str:
    return f"{GROUP}{group_id}"


def of_variant(variant: str) -> str:
    return GLOBAL + variant


def solo(variant: str) -> str:
    return SOLO + variant


def is_solo(ladder: str) -> bool:
    return ladder.startswith(SOLO)


def is_global(ladder: str) -> bool:
    return ladder.startswith(GLOBAL)


def variant(ladder: str) -> str | None:
    return ladder.partition("/")[2] if ladder.startswith((GLOBAL, SOLO)) else None


def group_id(ladder: str) -> int | None:
    return int(ladder.removeprefix(GROUP)) if ladder.startswith(GROUP) else None
