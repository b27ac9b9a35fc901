"""What the fault benchmark does to the bots."""

import asyncio
import os
import signal
import sys
import time
from datetime import UTC, datetime
from random import Random

from benchmarks.harness.audit import Findings
from benchmarks.harness.postgres import Postgres
from benchmarks.harness.takeovers import Takeovers
from benchmarks.harness.workers import Bot, wait_for
from ladder import roster, shards
from ladder.roster import Badge
from ladder.storage.database import Database

LIFE_SECONDS = (0.0, 4.0)


class Torment:
    def __init__(
        self, postgres: Postgres, database: Database, bots: list[Bot], findings: Findings, seed: int
    ) -> None:
        self._postgres = postgres
        self._database = database
        self._bots = bots
        self._findings = findings
        self._rng = Random(seed)
        self.fault_times: list[float] = []

    async def storm(self, kills: int, database_down_for: float) -> None:
        """Kills that leave no time to recover, and one crash of the database among them."""
        crash_at = self._rng.randint(0, kills)
        for number in range(kills + 1):
            await asyncio.sleep(self._rng.uniform(*LIFE_SECONDS))
            await self._revive()
            if number == crash_at:
                await self._crash_database(database_down_for)
            else:
                self._fell(bot := self._rng.choice(self._bots), signal.SIGKILL)
                await bot.ended()
                await bot.start()
            print(f"\rFaults: {number + 1} of {kills + 1}", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)

    async def take_over(
        self, how: signal.Signals, takeovers: Takeovers, rest: float, *, of_leader: bool
    ) -> None:
        """One fault by itself. A frozen worker then wakes, and must give up by itself."""
        await self._revive()
        await wait_for(self._has_all_workers, 60)
        await asyncio.sleep(rest)
        is_alone, entries = len(self._bots) == 1, {b: b.entry(self._database) for b in self._bots}
        bot = next(
            bot
            for bot, entry in entries.items()
            if is_alone or (entry and entry.has(Badge.LEADER) == of_leader)
        )
        takeovers.before_fall(shards.ALL if is_alone else entries[bot].shards)
        self._fell(bot, how)
        fell = datetime.now(UTC)
        if how is signal.SIGKILL:
            await bot.ended()
            await bot.start()
        else:
            await wait_for(lambda: bot.entry(self._database) is None, 30)
        await takeovers.after_fall(fell)
        if how is signal.SIGSTOP:
            os.kill(bot.pid, signal.SIGCONT)
            if (code := await bot.ended()) not in (1, 2):
                self._findings.faults["unexpected exits"].append(f"{code} after a freeze")
            await bot.start()

    def _has_all_workers(self) -> bool:
        with self._database.read() as session:
            workers = roster.workers(session)
        sharing = sum(bool(worker.shards) for worker in workers)
        has_leader = any(worker.has(Badge.LEADER) for worker in workers)
        return len(self._bots) == 1 or (sharing == len(self._bots) and has_leader)

    async def _revive(self) -> None:
        for bot in self._bots:
            if not bot.is_running:
                self._findings.faults["unexpected exits"].append("between two faults")
                await bot.start()

    def _fell(self, bot: Bot, how: signal.Signals) -> None:
        os.kill(bot.pid, how)
        self.fault_times.append(time.time())
        self._findings.seen[f"{how.name}s"] += 1

    async def _crash_database(self, seconds: float) -> None:
        """The bots must give up by themselves, refuse to start meanwhile, and then start again."""
        await wait_for(self._has_all_workers, 60)
        await asyncio.sleep(4)  # for the last bot to start
        await asyncio.to_thread(self._postgres.crash)
        self.fault_times.append(time.time())
        self._database.close()
        for bot in self._bots:
            codes = [await bot.ended()]
            await bot.start()
            if (codes := [*codes, await bot.ended()]) != [1, 2]:
                self._findings.faults["unexpected exits"].append(f"{codes} with no database")
        await asyncio.sleep(seconds)
        await asyncio.to_thread(self._postgres.start)
        for bot in self._bots:
            await bot.start()
