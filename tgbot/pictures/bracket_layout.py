"""A knockout as values, and where its tables and the lines between them go."""

from dataclasses import dataclass

ROW_HEIGHT = 54

_TABLE_GAP = 20
_MOST_ROUNDS = 4
_MOST_ROWS = 20


@dataclass(frozen=True, slots=True)
class NameRow:
    """A player at a table. The seed is the same in every round, and no two players share one.

    `went_on` is None until the table is decided. `name` comes from `legible_names`.
    """

    name: str
    seed: int
    went_on: bool | None = None


@dataclass(frozen=True, slots=True)
class Box:
    """`open_seats` are those whose players are not known yet. A bye is one entry alone."""

    rows: tuple[NameRow, ...] = ()
    open_seats: int = 0

    def __post_init__(self) -> None:
        if self.open_seats < 0 or not 1 <= self.seats <= 4:
            raise ValueError("A table has one to four seats")

    @property
    def seats(self) -> int:
        return len(self.rows) + self.open_seats


@dataclass(frozen=True, slots=True)
class Round:
    label: str
    tables: tuple[Box, ...]

    def __post_init__(self) -> None:
        if not self.tables:
            raise ValueError("A round has at least one table")


@dataclass(frozen=True, slots=True)
class PlacedTable:
    table: Box
    top: int

    def row_middle(self, row: float) -> float:
        return self.top + (row + 0.5) * ROW_HEIGHT

    @property
    def middle(self) -> float:
        return self.row_middle((self.table.seats - 1) / 2)


@dataclass(frozen=True, slots=True)
class Link:
    """A line between two heights in neighbouring rounds. No seed: nobody has taken it yet."""

    start: float
    end: float
    seed: int | None


def last_rounds_that_fit(rounds: tuple[Round, ...]) -> tuple[Round, ...]:
    """As many of the last rounds as can be read on a phone."""
    shown = rounds[-_MOST_ROUNDS:]
    while any(sum(table.seats for table in each.tables) > _MOST_ROWS for each in shown):
        shown = shown[1:]
    return shown


def column_height(rounds: tuple[Round, ...]) -> int:
    return max(
        sum(table.seats * ROW_HEIGHT + _TABLE_GAP for table in each.tables) for each in rounds
    )


def place(tables: tuple[Box, ...], height: int) -> list[PlacedTable]:
    """Spreads a round's tables over the height, in the order given."""
    spare = (height - ROW_HEIGHT * sum(table.seats for table in tables)) / len(tables)
    placed, top = [], spare / 2
    for table in tables:
        placed.append(PlacedTable(table, round(top)))
        top += table.seats * ROW_HEIGHT + spare
    return placed


def links(earlier: list[PlacedTable], later: list[PlacedTable]) -> list[Link]:
    """A line for each player from seat to seat, and one from each table that has yet to send any.

    The latter follow from the order of the tables, so only when those pair off evenly.
    """
    arrivals = {
        entry.seed: placed.row_middle(row)
        for placed in later
        for row, entry in enumerate(placed.table.rows)
    }
    found = []
    for index, placed in enumerate(earlier):
        taken = [
            Link(placed.row_middle(row), arrivals[entry.seed], entry.seed)
            for row, entry in enumerate(placed.table.rows)
            if entry.seed in arrivals
        ]
        found += taken
        target = later[index * len(later) // len(earlier)]
        pairs_off = len(later) == 1 or len(earlier) == 2 * len(later)
        all_out = not placed.table.open_seats and all(
            entry.went_on is False for entry in placed.table.rows
        )
        if not taken and not all_out and pairs_off and target.table.open_seats:
            seat = len(target.table.rows) + (target.table.open_seats - 1) / 2
            found.append(Link(placed.middle, target.row_middle(seat), None))
    return found
