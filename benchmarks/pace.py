"""What four players in a group feel under Telegram's allowances.

    python -m benchmarks.pace [--minutes 60] [--seed 0]

The real bot plays over HTTP against the sandbox on a simulated clock, so the figures show the
outbox's policy and nothing of this machine. Only the time from a deal to its last move counts.
"""

import argparse
import asyncio
from dataclasses import dataclass, field
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.crowd import Crowd, Habits, Party
from benchmarks.figures import new_database, percentile, print_table
from ladder.matches.views import MatchUpdate
from tests.harness.play import is_on_turn
from tests.harness.stage import Stage, has_button
from tgbot.sandbox import Quirks
from tgbot.sandbox.model import Message, Press

SEATS = 4


@dataclass
class Watch:
    """Compares when the database changed with when the screens showed it."""

    stage: Stage
    party: Party
    turns: int = 0
    taps: int = 0
    new_messages: int = 0
    seconds: float = 0
    panel_waits: list[float] = field(default_factory=list)
    stale_spells: list[float] = field(default_factory=list)
    board_lags: list[float] = field(default_factory=list)
    _log: str = ""
    _changed_at: float | None = None
    _mover: int | None = None
    _moved_at: dict[int, float] = field(default_factory=dict)
    _unshown: list[float] = field(default_factory=list)

    def on_update(self, update: MatchUpdate) -> None:
        match, now = update.match, self.stage.clock.seconds()
        if match.game is None or match.game.log == self._log:
            return
        self._log = match.game.log
        if self._changed_at is not None:
            self.turns += 1
            self.seconds += now - self._changed_at
        mover = match.mover
        # At the deal there may be no panel to bring up to date yet.
        has_begun = self._changed_at is not None and all(p.panel for p in self.party.players)
        self._mover = mover.person.telegram_id if mover and mover.person and has_begun else None
        self._changed_at = None if match.is_over else now
        self._unshown.append(now)

    def on_message(self, message: Message) -> None:
        now, viewer = self.stage.clock.seconds(), message.receiver or message.chat.user
        if message.deleted or message.sender is not self.stage.telegram.bot:
            return
        if viewer is None:
            self.board_lags += [now - since for since in self._unshown]
            self._unshown.clear()
            self.new_messages += not message.edits and has_button(message, "My hand")
            return
        if (moved_at := self._moved_at.pop(viewer.id, None)) is not None:
            self.stale_spells.append(now - moved_at)
        if viewer.id == self._mover and self._changed_at is not None and is_on_turn(message):
            self.panel_waits.append(now - self._changed_at)
            self._mover = None

    def on_tap(self, _press: object) -> None:
        self.taps += 1

    def on_answer(self, press: Press) -> None:
        if press.text.startswith(("You played", "You drew", "You passed")):
            self._moved_at[press.user.id] = self.stage.clock.seconds()


async def measure(mode: str, habits: Habits, minutes: float) -> tuple[Watch, int]:
    ephemeral = "free" if mode == "free" else "counted"
    quirks = Quirks(ephemeral_counted=ephemeral == "counted")
    with TemporaryDirectory() as folder:
        stage = Stage(new_database(folder), paced=True, quirks=quirks, ephemeral=ephemeral)
        async with stage:
            crowd = Crowd(stage.telegram, stage.clock, habits)
            watch = Watch(stage, crowd.add_party(SEATS))
            stage.app.services.store.watch(MatchUpdate, watch.on_update)
            stage.telegram.on_message.append(watch.on_message)
            stage.telegram.on_answer.append(watch.on_answer)
            crowd.on_tap.append(watch.on_tap)
            for _ in range(int(minutes * 2)):
                await stage.advance(30)
            return watch, stage.telegram.floods_caused


async def main(minutes: float) -> None:
    rows = []
    for mode in ("counted", "free", "private"):
        private = mode == "private"
        watch, floods = await measure(mode, Habits(private=private), minutes)
        hasty, more_floods = await measure(mode, Habits((0, 0), (0, 0), private), minutes / 4)
        rows.append(
            {
                "panels": mode,
                "turns": watch.turns,
                "taps a turn": f"{watch.taps / watch.turns:.2f}",
                "new messages": watch.new_messages,
                "429s": floods + more_floods,
                "panel median s": f"{percentile(watch.panel_waits, 50):.1f}",
                "panel worst s": f"{max(watch.panel_waits):.1f}",
                "board p95 s": f"{percentile(watch.board_lags, 95):.1f}",
                "own panel after a move, median s": f"{percentile(watch.stale_spells, 50):.1f}",
                "turns a minute": f"{watch.turns / watch.seconds * 60:.1f}",
                "without thinking": f"{hasty.turns / hasty.seconds * 60:.1f}",
            }
        )
    print_table(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="of simulated play in each mode")
    parser.add_argument("--seed", type=int, default=0, help="of the deals")
    arguments = parser.parse_args()
    deals = Random(arguments.seed)
    with patch("secrets.token_hex", lambda size: deals.randbytes(size).hex()):
        asyncio.run(main(arguments.minutes))
