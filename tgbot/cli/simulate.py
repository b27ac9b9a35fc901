"""`makao simulate`: computer players against each other."""

import json
import sys
from itertools import islice
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from core.computer.contest import PLAYERS, contest, interval
from core.rules import RulesError, make_rules
from core.variants import VARIANTS
from tgbot.cli.refusal import refuse


def simulate(
    variant: Annotated[str, typer.Option(help=f"One of {', '.join(VARIANTS)}.")] = "hungarian",
    players: Annotated[
        str, typer.Option(help=f"A player for each seat, with commas: {', '.join(PLAYERS)}.")
    ] = "medium,random",
    games: Annotated[int, typer.Option(help="How many hands to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    *,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play single hands between computer players, rotating the seats, and count the wins.

    A hand whose first place is shared is nobody's win, and is counted as a tie.
    """
    names = [name.strip().lower() for name in players.split(",")]
    for name in names:
        if name not in PLAYERS:
            refuse(f"unknown player {name[:40]!r}; choose from {', '.join(PLAYERS)}")
    try:
        rules = make_rules(variant)
        rules.table(len(names))
    except RulesError as error:
        refuse(str(error))
    if not 1 <= games <= sys.maxsize:
        refuse(f"--games must be between 1 and {sys.maxsize}, not {games}")

    hands = islice(contest(rules, [PLAYERS[name] for name in names], seed), games)
    wins = [0] * len(names)
    for firsts in track(
        hands,
        description="Playing",
        total=games,
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ):
        if len(firsts) == 1:
            wins[firsts[0]] += 1

    if as_json:
        report = {
            "games": games,
            "wins": wins,
            "ties": games - sum(wins),
            "intervals": [[round(end, 4) for end in interval(won, games)] for won in wins],
            "players": names,
            "variant": variant,
            "seed": seed,
        }
        typer.echo(json.dumps(report))
    else:
        typer.echo(f"{variant}, seed {seed}, games: {games}, ties: {games - sum(wins)}")
        _print_table(names, wins, games)


def _print_table(names: list[str], wins: list[int], games: int) -> None:
    typer.echo(f"{'player':<8}{'wins':>8}{'rate':>8}  95% interval")
    for name, won in zip(names, wins, strict=True):
        low, high = interval(won, games)
        typer.echo(f"{name:<8}{won:>8}{won / games:>8.1%}  {low:.1%} to {high:.1%}")
