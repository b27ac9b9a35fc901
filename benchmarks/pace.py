"""What players in a group feel under Telegram's allowances.

    python -m benchmarks.pace [--minutes 30] [--seed 0] [--only counted|auto]

The real bot plays over HTTP against the sandbox on a simulated clock, so the figures show the
outbox's policy and nothing of this machine. The players know only what their screens and toasts
show, and tap whenever those tell them to. Only the time from a deal to its last move counts.
"""

import argparse
import asyncio
from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.crowd import Crowd, Habits, Party
from benchmarks.figures import new_database, percentile, print_table
from ladder.matches.views import MatchUpdate
from tests.harness.sight import cards_on, has_button, names_as_mover
from tests.harness.stage import Stage
from tgbot.language import speak
from tgbot.language.cards import card_label
from tgbot.sandbox import Quirks
from tgbot.sandbox.model import Message, Press


@dataclass
class Watch:
    """Compares what was committed with what the screens showed, and when."""

    stage: Stage
    party: Party
    turns: int = 0
    taps: int = 0
    timeouts: int = 0
    seconds: float = 0
    waiting: float = 0
    """Summed over the players, like `misled`."""
    misled: float = 0
    most_turns_behind: int = 0
    board_lags: list[float] = field(default_factory=list)
    deal_lags: list[float] = field(default_factory=list)
    panel_waits: list[float] = field(default_factory=list)
    false_hands: int = 0
    _update: MatchUpdate | None = None
    _looked_at: float = 0
    _unshown: list[float] = field(default_factory=list)
    _dealt_at: float | None = None
    _just_moved: int | None = None
    _told: set[int] = field(default_factory=set)

    def on_update(self, update: MatchUpdate) -> None:
        self._count_time()
        before, now = self._update, self.stage.clock.seconds()
        self._update = update if update.match.mover else None
        if before is None and self._update:
            self._dealt_at = now
        elif before and update.match.turn != before.match.turn:
            self.turns += 1
            self.timeouts += update.match.seats[before.match.mover.number].timeouts > 0
            self._just_moved = before.match.mover.person.telegram_id
            self._unshown.append(now)
            self.most_turns_behind = max(self.most_turns_behind, len(self._unshown))
        self._look()

    def on_message(self, message: Message) -> None:
        self._count_time()
        now, is_public = self.stage.clock.seconds(), not (message.receiver or message.chat.user)
        if is_public and not message.deleted and message.sender is self.stage.telegram.bot:
            self.board_lags += [now - since for since in self._unshown]
            self._unshown.clear()
            self._just_moved = None
            if self._dealt_at is not None and has_button(message, "My hand"):
                self.deal_lags.append(now - self._dealt_at)
                self._dealt_at = None
        self._look()

    def on_clock_start(self, _row: object) -> None:
        update, now = self._update, self.stage.clock.now()
        seat = update.match.mover
        panel = next(p.panel for p in self.party.players if p.user.id == seat.person.telegram_id)
        deck, hand = update.match.rules.deck, update.hands[seat.number].hand
        shown = Counter()
        for button in cards_on(panel) if panel else []:
            label, _, copies = button.label.removeprefix("▸ ").partition(" ×")
            shown[label] += int(copies or 1)
        self.false_hands += shown != Counter(card_label(card, deck, speak("en")) for card in hand)
        self.panel_waits.append((now - update.match.turn_started_at).total_seconds())

    def on_tap(self, _press: Press) -> None:
        self.taps += 1

    def _look(self) -> None:
        """Whom a screen now tells that it is their turn, but for the move they have just made."""
        self._told = {
            player.user.id
            for player in self.party.players
            if (player.panel and "Your turn" in player.panel.text)
            or (
                names_as_mover(self.party.table, player.user) and player.user.id != self._just_moved
            )
        }

    def _count_time(self) -> None:
        now = self.stage.clock.seconds()
        span, self._looked_at = now - self._looked_at, now
        if self._update:
            match = self._update.match
            waiters = {
                seat.person.telegram_id
                for seat in match.seats
                if match.is_playing(seat) and seat is not match.mover
            }
            self.seconds += span
            self.waiting += span * len(waiters)
            self.misled += span * len(waiters & self._told)


@dataclass(frozen=True)
class Run:
    seats: int = 4
    think: tuple[float, float] = (2, 6)
    variant: str = "hungarian"
    setting: str = "counted"
    counts: bool = True
    window: str = "sliding"
    private: bool = False


async def measure(run: Run, minutes: float) -> dict[str, object]:
    quirks = Quirks(ephemeral_counted=run.counts, window=run.window)
    with TemporaryDirectory() as folder:
        stage = Stage(new_database(folder), paced=True, quirks=quirks, ephemeral=run.setting)
        async with stage:
            stage.telegram.recording = False
            crowd = Crowd(stage.telegram, stage.clock, Habits(run.think, private=run.private))
            watch = Watch(stage, crowd.add_party(run.seats, run.variant))
            stage.app.services.store.watch(MatchUpdate, watch.on_update)
            stage.app.services.timekeeper.prompts.on_arrival.append(watch.on_clock_start)
            stage.telegram.on_message.append(watch.on_message)
            crowd.on_tap.append(watch.on_tap)
            for _ in range(int(minutes * 2)):
                await stage.advance(30)
    return {
        "turns": watch.turns,
        "misled %": f"{100 * watch.misled / watch.waiting:.1f}",
        "board p95 s": f"{percentile(watch.board_lags, 95):.1f}",
        "most turns behind": watch.most_turns_behind,
        "deal, worst s": f"{max(watch.deal_lags):.1f}",
        "false hands": watch.false_hands,
        "ready, median s": f"{percentile(watch.panel_waits, 50):.1f}",
        "taps a turn": f"{watch.taps / watch.turns:.2f}",
        "turns a minute": f"{watch.turns / watch.seconds * 60:.1f}",
        "429s": stage.telegram.floods_caused,
        "timeouts": watch.timeouts,
    }


async def counted(minutes: float) -> None:
    rows = []
    for variant, think, seats in product(("hungarian", "standard"), ((2, 6), (5, 11)), (2, 4, 8)):
        row = await measure(Run(seats, think, variant), minutes)
        fixed = await measure(Run(seats, think, variant, window="fixed"), minutes / 6)
        label = {"variant": variant, "think s": "{}–{}".format(*think), "players": seats}
        rows.append(label | row | {"429s, fixed window": fixed["429s"]})
    print_table(rows)


async def auto(minutes: float) -> None:
    runs = {
        "free, where they are free": Run(setting="free", counts=False),
        "auto, where they are free": Run(setting="auto", counts=False),
        "auto, where they count": Run(setting="auto"),
        "auto, where they count, fixed window": Run(setting="auto", window="fixed"),
        "private panels": Run(private=True),
    }
    print_table([{"run": name} | await measure(run, minutes) for name, run in runs.items()])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="of simulated play in each run")
    parser.add_argument("--seed", type=int, default=0, help="of the deals")
    parser.add_argument("--only", choices=["counted", "auto"])
    arguments = parser.parse_args()
    deals = Random(arguments.seed)
    with patch("secrets.token_hex", lambda size: deals.randbytes(size).hex()):
        for part in (counted, auto):
            if arguments.only in (None, part.__name__):
                asyncio.run(part(arguments.minutes))
