"""How the first lesson's deals play, and the search that chose them.

The learner plays any card that fits, as `easy` does, and always calls.

    python -m benchmarks.lesson
    python -m benchmarks.lesson --search 4000
"""

from random import Random
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.harness.figures import percentile, print_table
from benchmarks.harness.targets import Target, conclude, new_parser, read_options
from core import Game, apply, new_game, player_view, random_move
from core.cards import format_cards
from core.coaching import Basic, key_of, topics
from core.computer import Level, choose_move
from core.roles import PLAIN
from ladder.practice import LESSON_SEEDS, lesson_rules

_SHORTEST, _LONGEST = 5, 14
TARGETS = [Target("turns, median", most=_LONGEST), Target("won %", least=55)]


class Hand(NamedTuple):
    turns: int
    is_won: bool
    met: frozenset[str]


def play(game: Game, rng: Random) -> Hand:
    turns, met = 0, set[str]()
    while (seat := game.turn) is not None and turns < 100:
        view = player_view(game, seat)
        if seat == 0:
            turns += view.drawn is None
            met.update(key_of(topic, view.public.table) for topic in topics(view))
        move = choose_move(Level.EASY, view, rng) if seat else random_move(view, rng)
        game = apply(game, seat, move)
    return Hand(turns, game.places[0] == 1, frozenset(met))


def worth(game: Game, hands: int) -> float:
    """A good lesson is short but not over at once, is won, and meets much."""
    rng = Random(0)
    played = [play(game, rng) for _ in range(hands)]
    return fmean(
        10 * (_SHORTEST <= hand.turns <= _LONGEST) + 4 * hand.is_won + min(len(hand.met), 10) / 2
        for hand in played
    )


def starts_gently(game: Game) -> bool:
    """The learner moves first, with only matching to learn, and holds special cards for later."""
    table = game.state.table
    special = {key_of(c, table) for c in game.state.hands[0] if table.roles[c] is not PLAIN}
    return game.turn == 0 and len(special) >= 2 and [*topics(player_view(game, 0))] == [Basic.MATCH]


def search(variant: str, seeds: int) -> str:
    deals = (new_game(lesson_rules(variant), 2, f"{seed:x}") for seed in range(seeds))
    games = list(filter(starts_gently, deals))
    for hands, kept in ((4, 40), (16, 8), (80, 1)):
        games = sorted(games, key=lambda game: -worth(game, hands))[:kept]
    return games[0].seed


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--search", type=int, metavar="SEEDS", help="look for new deals")
    arguments = read_options(parser, hands=100)
    rows = []
    for variant, seed in LESSON_SEEDS.items():
        chosen = search(variant, arguments.search) if arguments.search else seed
        game, rng = new_game(lesson_rules(variant), 2, chosen), Random(1)
        played = [play(game, rng) for _ in range(arguments.hands)]
        turns = [hand.turns for hand in played]
        rows.append(
            {
                "variant": variant,
                "seed": chosen,
                "turns, median": median(turns),
                "turns, p90": percentile(turns, 90),
                "won %": round(100 * fmean(hand.is_won for hand in played)),
                "topics": round(fmean(len(hand.met) for hand in played), 1),
                "first hand": format_cards(game.state.hands[0]),
            }
        )
    print_table(rows)
    conclude(TARGETS, rows, arguments)


if __name__ == "__main__":
    main()
