"""Plays a format to its end with random results, no-shows, withdrawals and latecomers."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from ladder.tournaments.formats.format import Outcome, Progress

seeds = st.integers(0, 2**32)
dropout_rates = st.sampled_from([0, 0.05, 0.3])


def play_out(form, starters, seed, dropout):
    """Checks what every format promises; returns the progress at the start and after each round."""
    dice = random.Random(seed)
    history = [Progress(starters, starters)]
    while tables := form.pair(history[-1]):
        progress = history[-1]
        assert len(progress.rounds) < form.round_count(starters)
        seated = [entrant for seats in tables for entrant in seats]
        assert len(seated) == len(set(seated))
        assert set(seated) <= set(progress.active)

        outcomes = tuple(_result(seats, dice, dropout) for seats in tables)
        absent = {s for outcome in outcomes for s in outcome.seats if s not in outcome.ranking}
        leaving = {entrant for entrant in progress.active if dice.random() < dropout / 2}
        late = form.admits_late(starters, len(history)) and dice.random() < 2 * dropout
        history.append(
            replace(
                progress,
                entrants=progress.entrants + late,
                withdrawn=progress.withdrawn | absent | leaving,
                rounds=(*progress.rounds, outcomes),
            )
        )
    assert len(history) > 1
    ranked = [standing.seed for standing in form.standings(history[-1])]
    assert sorted(ranked) == list(history[-1].seeds)
    return history


def _result(seats, dice, dropout):
    present = [seed for seed in seats if len(seats) == 1 or dice.random() >= dropout]
    return Outcome(seats, tuple(dice.sample(present, len(present))))


def after(starters, *rounds, withdrawn=()):
    """Progress from rounds of rankings: (2, 1) is a table that 2 won, (3,) a bye."""
    outcomes = tuple(
        tuple(table if isinstance(table, Outcome) else Outcome(table, table) for table in tables)
        for tables in rounds
    )
    return Progress(starters, starters, frozenset(withdrawn), outcomes)
