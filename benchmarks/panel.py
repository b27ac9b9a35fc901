"""What drawing a panel costs with 5 and with 40 cards, in a two-pack `standard` game.

python -m benchmarks.panel
"""

import time
from datetime import UTC, datetime
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness.figures import new_database, print_table
from benchmarks.harness.targets import Target, conclude, new_parser, read_options
from core import make_rules, player_view
from core.choices import next_cards
from core.drafts import Draft
from core.game import Game
from core.state import set_position
from ladder import players
from ladder.matches import lobby
from ladder.matches.models import Kind
from ladder.matches.views import MatchView
from ladder.storage.database import Database
from tgbot.language import speak
from tgbot.matches.projections import Holding, Projection
from tgbot.table.screens.panels.turn_panel import Panel

RULES = make_rules("standard", {"packs": 2})
TARGETS = [Target("ratio", most=5, is_timing=True)]


def a_match() -> MatchView:
    with TemporaryDirectory() as folder:
        database = Database(new_database(folder))
        with database.write(lambda: datetime.now(UTC)) as tx:
            seats = [players.meet(tx, players.Profile(n, f"Player {n}")).id for n in (1, 2)]
            setup = lobby.Setup(kind=Kind.RANKED, rules=RULES, turn_seconds=60, rated=False)
            match = lobby.deal_at_once(tx, setup, seats)
        database.close()
    return match


def microseconds(match: MatchView, cards: int, hands: int, *, mid_run: bool) -> float:
    """The median over random hands."""
    rng, table, times = Random(0), RULES.table(2), []
    for _ in range(hands):
        pack = tuple(rng.sample(table.pack, len(table.pack)))
        state = set_position(table, (pack[:cards], pack[-5:]), pack[-6:-5], pack[cards:-6])
        hand = player_view(Game(state), 0)
        picked = next_cards(hand)[:1] if mid_run else ()
        holding = Holding(hand, Draft(picked, (1,) * len(picked)), is_announced=False)
        started = time.process_time()
        Panel(Projection(match, holding), speak("en")).in_group()
        times.append(time.process_time() - started)
    return 1e6 * median(times)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--hands", type=int, default=300, help="of each size")
    options = read_options(parser, hands=20)
    rows, shown = [], a_match()
    for step, mid_run in (("first card", False), ("a card picked", True)):
        small, large = (
            microseconds(shown, cards, options.hands, mid_run=mid_run) for cards in (5, 40)
        )
        figures = {"5 cards µs": round(small), "40 cards µs": round(large)}
        rows.append({"panel": step, **figures, "ratio": round(large / small, 1)})
    print_table(rows)
    conclude(TARGETS, rows, options)
