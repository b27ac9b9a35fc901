"""The live table's pace under a group's allowance, and what it costs those who play on buttons.

    python -m benchmarks.live_pace [--minutes 20] [--seed 0] [--only live|mixed] [--toy]

The real bot plays `hungarian` on a simulated clock, with ephemeral calls counted. Live players
think for 1 to 3 s and know only what their sockets tell; players on buttons think for 2 to 6 s.
Only the time from a deal to its last move counts. At a mixed table the figures are those of its
players on buttons, held against a table of buttons in the same run. Live players move faster than
a group's board may be edited, so it passes over some of their turns.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.harness.crowd import Crowd, Habits
from benchmarks.harness.figures import new_database, percentile, print_table
from benchmarks.harness.live_crowd import LiveCrowd, LiveParty
from benchmarks.harness.live_socket import Site, visiting
from benchmarks.harness.targets import Row, Target, new_parser, run_parts
from benchmarks.pace import Watch
from ladder.matches.views import MatchUpdate, MatchView
from tests.harness.stage import Stage
from tgbot.matches.projections import Projection
from tgbot.matches.running_matches import MatchSeen
from tgbot.sandbox.model import Message

SEATS = 4
QUICK = Habits(think=(1, 3))
WAITS = ("board p95 s", "own turn on the board, mean s", "ready, mean s", "ready p95 s")
COMPARED = (*WAITS, "misled %", "false hands")
TARGETS = [
    Target("429s", most=0),
    Target("timeouts", most=0),
    *(Target("turns a minute", 27, where={"tables in the group": n}, is_mean=True) for n in (1, 3)),
    Target("in play %", least=75, where={"live": SEATS}),
    Target("taps a turn", most=1.2, where={"live": SEATS}, is_mean=True),
    Target("board p95 s", most=4),
    # In a toy run's forty turns, two tables' waits differ more by their deals than by their kind.
    *(Target(f"{name}, over buttons", most=0, is_timing=name in WAITS) for name in COMPARED),
]
_ARRIVAL_SECONDS = 20


class LiveStage(Stage):
    """No time passes while anything is on its way through a socket."""

    site: Site | None = None

    async def idle(self) -> None:
        await super().idle()
        async with asyncio.timeout(30):
            while self.site:
                await asyncio.sleep(0.001)
                if not (self.count("tasks") or any(each.is_waiting for each in self.site.sockets)):
                    return
                await super().idle()


@dataclass
class LiveWatch:
    stage: Stage
    party: LiveParty
    turns: int = 0
    taps: Counter[str] = field(default_factory=Counter)
    timeouts: int = 0
    seconds: float = 0
    _match: MatchView | None = None
    _seen_at: float = 0

    def on_update(self, update: MatchUpdate) -> None:
        before, match, now = self._match, update.match, self.stage.clock.seconds()
        if not any(s.person and s.person.telegram_id == self.party.host.id for s in match.seats):
            return
        if before and before.mover:
            self.seconds += now - self._seen_at
            if match.turn != before.turn:
                self.turns += 1
                self.timeouts += match.seats[before.mover.number].timeouts > 0
        self._match, self._seen_at = match, now


@dataclass
class ButtonWatch(Watch):
    """Looks only at the players on buttons."""

    own_lags: list[float] = field(default_factory=list)
    _moved: frozenset[int | None] = frozenset()
    """Since the last board. It cannot mislead them by naming the turn that they have taken."""

    @property
    def _ours(self) -> set[int]:
        return {player.user.id for player in self.party.players}

    def on_view(self, view: Projection) -> None:
        if view.is_clock_start and view.match.mover.person.telegram_id in self._ours:
            self.on_clock_start()

    def on_message(self, message: Message) -> None:
        newest = self._unshown[-1:]
        super().on_message(message)
        mover = self._update and self._update.match.mover.person.telegram_id
        if newest and not self._unshown and mover in self._ours:
            self.own_lags.append(self.stage.clock.seconds() - newest[0])

    def _look(self) -> None:
        self._moved = self._moved | {self._just_moved} if self._unshown else frozenset()
        super()._look()
        panels = {p.user.id: p.panel.text if p.panel else "" for p in self.party.players}
        self._told = {u for u in self._told if u not in self._moved or "Your turn" in panels[u]}

    def _count_time(self) -> None:
        span, waited = self.stage.clock.seconds() - self._looked_at, self.waiting
        super()._count_time()
        if self._update:
            match, ours = self._update.match, self._ours
            seats = (s for s in match.seats if match.is_playing(s) and s is not match.mover)
            self.waiting = waited + span * sum(s.person.telegram_id in ours for s in seats)


@asynccontextmanager
async def evening(seed: int) -> AsyncIterator[tuple[LiveStage, LiveCrowd]]:
    deals = Random(seed)
    with (
        TemporaryDirectory() as folder,
        patch("secrets.token_hex", lambda size: deals.randbytes(size).hex()),
    ):
        async with (
            LiveStage(new_database(folder), paced=True, live=True) as stage,
            visiting([stage.public_url], stage.clock) as stage.site,
        ):
            stage.telegram.recording = False
            crowd = Crowd(stage.telegram, stage.clock, Habits(), seed)
            yield stage, LiveCrowd(crowd, stage.site, QUICK)


async def play(stage: Stage, minutes: float) -> None:
    for _ in range(int(minutes * 2)):
        await stage.advance(30)


async def all_live(seed: int, minutes: float, tables: int) -> list[Row]:
    async with evening(seed) as (stage, live):
        group = stage.group([])
        parties = [live.add_party(SEATS, _ARRIVAL_SECONDS * n, group) for n in range(tables)]
        watches = {party: LiveWatch(stage, party) for party in parties}
        for watch in watches.values():
            stage.app.services.events.on(MatchUpdate, watch.on_update)
        live.on_tap.append(lambda player, tap: watches[player.party].taps.update([tap["type"]]))
        await play(stage, minutes)
    return [
        {
            "tables in the group": tables,
            "live": SEATS,
            "turns": watch.turns,
            "in play %": round(100 * watch.seconds / minutes / 60),
            "turns a minute": round(watch.turns / watch.seconds * 60, 1),
            "taps a turn": round(watch.taps.total() / watch.turns, 2),
            "of them Makaó": round(watch.taps["makao"] / watch.turns, 2),
            "429s": stage.telegram.floods_caused,
            "timeouts": watch.timeouts,
        }
        for watch in watches.values()
    ]


async def with_buttons(seed: int, minutes: float, guests: int) -> dict[str, float]:
    async with evening(seed) as (stage, live):
        party = live.crowd.add_party(SEATS - guests)
        live.add_guests(party, guests)
        watch, events = ButtonWatch(stage, party), stage.app.services.events
        events.on(MatchUpdate, watch.on_update)
        events.on(
            MatchSeen, lambda s: s.running.subscribe(None, watch.on_view, with_addresses=True)
        )
        stage.telegram.on_message.append(watch.on_message)
        await play(stage, minutes)
    return {
        "live": guests,
        "turns": watch.turns,
        "turns a minute": round(watch.turns / watch.seconds * 60, 1),
        "own turn on the board, mean s": round(fmean(watch.own_lags), 1),
        "board p95 s": round(percentile(watch.board_lags, 95), 1),
        "most turns behind": watch.most_turns_behind,
        "misled %": round(100 * watch.misled / watch.waiting, 1),
        "ready, mean s": round(fmean(watch.panel_waits), 1),
        "ready p95 s": round(percentile(watch.panel_waits, 95), 1),
        "false hands": watch.false_hands,
        "429s": stage.telegram.floods_caused,
        "timeouts": watch.timeouts,
    }


async def live(seed: int, minutes: float, *, is_toy: bool) -> list[Row]:
    rows = [row for n in ((3,) if is_toy else (1, 3)) for row in await all_live(seed, minutes, n)]
    print_table(rows)
    return rows


async def mixed(seed: int, minutes: float, *, is_toy: bool) -> list[Row]:
    rows = [await with_buttons(seed, minutes, n) for n in ((0, 2) if is_toy else (0, 1, 2, 3))]
    print_table(rows)
    for row in rows[1:]:
        row |= {f"{name}, over buttons": round(row[name] - rows[0][name], 1) for name in COMPARED}
    return rows


if __name__ == "__main__":
    run_parts(new_parser(__doc__), [live, mixed], TARGETS, minutes=20, toy_minutes=5)
