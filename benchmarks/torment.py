"""What the fault benchmark does to the bots, and how long their tables stand still for it."""

import asyncio
import os
import signal
import sys
import time
from collections import defaultdict
from contextlib import closing
from datetime import datetime
from math import inf
from random import Random

from sqlmodel import col, select

from benchmarks.audit import CONFIRMATIONS, Findings
from benchmarks.crowd import Crowd
from benchmarks.postgres import Postgres
from benchmarks.workers import Bot, wait_for
from ladder import roster
from ladder.groups import Group
from ladder.matches.models import Match, Seat, Status
from ladder.roster import Badge
from ladder.shards import Shards, shard_of
from ladder.storage.database import Database
from tgbot.sandbox import Press

LIFE_SECONDS = (0.0, 4.0)
FREEZES = 6
# Longer than a turn.
DATABASE_DOWN_SECONDS = 35
LIMIT_SECONDS = {"kill": 10, "freeze": 30}
# An answer may have been on its way when the worker fell.
_IN_FLIGHT_SECONDS = 0.1


class Torment:
    def __init__(
        self, postgres: Postgres, bots: list[Bot], crowd: Crowd, findings: Findings, seed: int
    ) -> None:
        self._postgres = postgres
        self._bots = bots
        self._findings = findings
        self._rng = Random(seed)
        self._database = Database(postgres.url)
        self._moved_at: dict[int, float] = {}
        """By shard."""
        self._waiting: dict[int, list[tuple[str, float]]] = defaultdict(list)
        """By chat: the faults of its worker since its last move."""
        self._earlier_owners: dict[int, int] = {}
        """As the last fault ended. A shard that has moved since then may still be resuming."""
        self.fault_times: list[float] = []
        self.gaps: dict[str, list[float]] = defaultdict(list)
        """From each fault to the first move at any of that worker's tables."""
        self.table_gaps: dict[str, list[float]] = defaultdict(list)
        """The same for each table, with whatever further faults fall in between."""
        crowd.telegram.on_answer.append(self._note_move)

    async def run(self, kills: int, rest: float) -> None:
        steps = [self._kill] * kills + [self._crash_database]
        steps += [self._freeze] * (FREEZES if len(self._bots) > 1 else 0)
        self._rng.shuffle(steps)
        with closing(self._database):
            for number, step in enumerate(steps, 1):
                self._earlier_owners = self._owners()
                await asyncio.sleep(rest + self._rng.uniform(*LIFE_SECONDS))
                for bot in self._bots:
                    if not bot.is_running:
                        self._findings.faults["unexpected exits"].append(f"before fault {number}")
                        await bot.start()
                await step()
                print(f"\rFaults: {number} of {len(steps)}", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)

    async def _kill(self) -> None:
        bot = self._rng.choice(self._bots)
        await self._fell(bot, signal.SIGKILL, "kill")
        await bot.ended()
        await bot.start()

    async def _freeze(self) -> None:
        """It wakes once the others have its chats, and must then give up by itself."""
        await wait_for(lambda: all(bot.entry(self._database) for bot in self._bots), 30)
        bot = self._rng.choice(self._bots)
        await self._fell(bot, signal.SIGSTOP, "freeze")
        await wait_for(lambda: bot.entry(self._database) is None, 30)
        await asyncio.sleep(3)
        os.kill(bot.pid, signal.SIGCONT)
        if (code := await bot.ended()) not in (1, 2):
            self._findings.faults["unexpected exits"].append(f"{code} after a freeze")
        await bot.start()

    async def _fell(self, bot: Bot, how: signal.Signals, name: str) -> None:
        entry, owners, resumed = bot.entry(self._database), self._owners(), self._resumed()
        os.kill(bot.pid, how)
        self.fault_times.append(began := time.time())
        self._findings.seen[f"{name}s"] += 1
        if entry is None or not entry.shards:
            return
        for _match_id, chat_id in resumed:
            if shard_of(chat_id) in entry.shards:
                self._waiting[chat_id].append((name, began))
        await wait_for(lambda: self._has_moved(entry.shards, began), 60)
        self.gaps[name].append(gap := self._first_move(entry.shards, began) - began)
        if gap > LIMIT_SECONDS[name]:
            self._findings.faults["takeovers that took too long"].append(f"{name}: {gap:.1f} s")
        role = "leader" if entry.has(Badge.LEADER) else "follower"
        self._findings.seen[f"{name}s of a {role}"] += 1
        steady = self._earlier_owners.items() & owners.items() & self._owners().items()
        kept = {shard for shard, _owner in steady}
        others = [key for key in resumed if shard_of(key[1]) in kept]
        now = self._resumed()
        renewed = sum(now.get(key, resumed[key]) != resumed[key] for key in others)
        self._findings.seen[f"{name}s of a {role}: other tables"] += len(others)
        self._findings.seen[f"{name}s of a {role}: other tables given a fresh clock"] += renewed

    async def _crash_database(self) -> None:
        """The bots must give up by themselves, refuse to start meanwhile, and then start again."""
        await asyncio.sleep(8)
        await asyncio.to_thread(self._postgres.crash)
        self.fault_times.append(time.time())
        self._waiting.clear()
        self._database.close()
        for bot in self._bots:
            codes = [await bot.ended()]
            await bot.start()
            if (codes := [*codes, await bot.ended()]) != [1, 2]:
                self._findings.faults["unexpected exits"].append(f"{codes} with no database")
        await asyncio.sleep(DATABASE_DOWN_SECONDS)
        await asyncio.to_thread(self._postgres.start)
        for bot in self._bots:
            await bot.start()

    def _note_move(self, press: Press) -> None:
        if press.text.startswith(CONFIRMATIONS) and press.answered_at:
            self._moved_at[shard_of(press.message.chat.id)] = press.answered_at
            waiting = self._waiting[press.message.chat.id]
            while waiting and (gap := press.answered_at - waiting[0][1]) > _IN_FLIGHT_SECONDS:
                self.table_gaps[waiting.pop(0)[0]].append(gap)

    def _first_move(self, shards: Shards, since: float) -> float:
        times = (self._moved_at.get(shard, -inf) for shard in shards)
        return min((at for at in times if at > since + _IN_FLIGHT_SECONDS), default=inf)

    def _has_moved(self, shards: Shards, since: float) -> bool:
        return self._first_move(shards, since) < inf

    def _owners(self) -> dict[int, int]:
        with self._database.read() as session:
            return {shard: w.id for w in roster.workers(session) for shard in w.shards}

    def _resumed(self) -> dict[tuple[int, int], datetime | None]:
        """For each game that is played in its group alone, with its chat."""
        games = select(Match.id, Group.chat_id, Match.resumed_at).join_from(Match, Group)
        games = games.where(col(Match.id).not_in(select(Seat.match_id).where(Seat.in_private)))
        with self._database.read() as session:
            rows = session.exec(games.where(col(Match.has_board), Match.status == Status.PLAYING))
            return {(match_id, chat_id): at for match_id, chat_id, at in rows}
