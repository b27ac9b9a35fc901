"""Fifty tables and a tournament, while everything that can go wrong does.

The bot is killed 100 times at random moments, its PostgreSQL crashes once, and the sandbox
injects 429s, 502s, answers that are lost after delivery, and repeated updates. Exits 1 unless
every game finishes, no answered move is lost or applied twice, no hand is shown in public and
`makao ladder rebuild` equals the live ratings.

To fit in minutes, the chats' allowances are lifted, and each bot is forked from a process that
has already imported it.
"""

import argparse
import asyncio
import multiprocessing
import os
import re
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from zoneinfo import ZoneInfo

from sqlmodel import select

from benchmarks.audit import Audit, Findings
from benchmarks.crowd import Crowd, Habits, Party
from benchmarks.figures import print_table
from benchmarks.postgres import Postgres
from ladder import groups, migrations, players
from ladder.matches import reloading
from ladder.storage.database import Database
from ladder.tournaments import drafts, entries, views
from ladder.tournaments.models import Phase, Tournament
from tests.harness.process import Makao
from tests.harness.stage import PLENTY, has_button
from tgbot import cli
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Allowances, Server, Telegram

SEATS = 4
ENTRANTS = 16
FAULT_SHARES = {"floods": 0.01, "bad_gateways": 0.02, "drops": 0.02, "repeats": 0.05}
LIFE_SECONDS = (0.0, 4.0)
GLANCE_SECONDS = 4
DATABASE_DOWN_SECONDS = 3
LONGEST_DEAL_SECONDS = 90
LONGEST_END_SECONDS = 420
LAST_WORDS_SECONDS = 8
PRELOADED = (
    "benchmarks.audit",
    "benchmarks.crowd",
    "psycopg",
    "tgbot.cli",
    "tgbot.process.serving",
)
MUST_BE_NONE = (
    "games not finished",
    "tournaments not finished",
    "answered moves lost",
    "moves applied twice",
    "logs that do not replay to the stored game",
    "hands shown in public",
    "rebuilds that differ",
    "unexpected exits",
    "tracebacks while the database was up",
)


def be_the_bot(settings: dict[str, str], log: Path) -> None:
    for name in [name for name in os.environ if name.upper().startswith("MAKAO_")]:
        del os.environ[name]
    os.environ.update({f"MAKAO_{name.upper()}": value for name, value in settings.items()})
    os.chdir(log.parent)
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    sys.argv = ["makao"]
    cli.main()


class Supervisor:
    def __init__(self, settings: dict[str, str], folder: Path) -> None:
        self._settings = settings
        self._forks = multiprocessing.get_context("forkserver")
        self._forks.set_forkserver_preload(list(PRELOADED))
        self.log = folder / "bot.log"
        self.exits: Counter[int | None] = Counter()

    async def start(self, log: Path | None = None) -> None:
        self._bot = self._forks.Process(target=be_the_bot, args=(self._settings, log or self.log))
        await asyncio.to_thread(self._bot.start)

    @property
    def is_running(self) -> bool:
        return self._bot.is_alive()

    async def ended(self, seconds: float = 30) -> int | None:
        await asyncio.to_thread(self._bot.join, seconds)
        self._bot.kill()
        await asyncio.to_thread(self._bot.join)
        self.exits[self._bot.exitcode] += 1
        return self._bot.exitcode

    async def kill(self) -> int | None:
        return await self.ended(0)

    async def stop(self) -> int | None:
        self._bot.terminate()
        return await self.ended()


def schedule_tournament(database: Database, crowd: Crowd) -> None:
    """A knockout that everyone is ready for, and that is due as the bot first starts."""
    users = [crowd.add_player().user for _ in range(ENTRANTS)]
    chat = crowd.telegram.add_group("Tournament", users, admins=users[:1])
    start = datetime.now(UTC)
    with database.write(lambda: start - timedelta(minutes=5)) as tx:
        draft = drafts.begin(tx, groups.meet(tx, chat.id, chat.title, "en").id, None, None)
        drafts.update(tx, draft.id, zone=ZoneInfo("UTC"), schedule=f"{start:%Y-%m-%d %H:%M}")
        coming = views.of_series(tx.session, drafts.save(tx, draft.id)).coming
        assert coming
        for user in users:
            person = players.meet(tx, players.Profile(user.id, user.name), in_private=True)
            entries.confirm(tx, coming.id, person.id)


def look_for_lost_hand(crowd: Crowd, party: Party, awaited: tuple[str, ...] = ()) -> None:
    """Whoever the board keeps waiting for taps My hand, as a person with a dead panel would."""
    board = party.table
    mover = re.search(r"▶️ (Player \d+)", board.text) if board else None
    awaited = (*awaited[-2:], mover[1]) if mover else ()
    if board and len(awaited) == 3 and len(set(awaited)) == 1:
        user = next(player.user for player in party.players if player.user.name == awaited[0])
        crowd.telegram.press(user, board, "My hand")
        awaited = ()
    if crowd.is_playing:
        crowd.clock.call_later(GLANCE_SECONDS, lambda: look_for_lost_hand(crowd, party, awaited))


async def crash_database(postgres: Postgres, bot: Supervisor, findings: Findings) -> None:
    """The bot must give up by itself, refuse to start meanwhile, and then start again."""
    log = bot.log.with_name("bot-while-the-database-crashed.log")
    await bot.start(log)
    await wait_for(lambda: log.exists() and "Running as" in log.read_text(), 60)
    await asyncio.sleep(3)
    await asyncio.to_thread(postgres.crash)
    codes = [await bot.ended()]
    await bot.start(log)
    codes.append(await bot.ended())
    await asyncio.sleep(DATABASE_DOWN_SECONDS)
    await asyncio.to_thread(postgres.start)
    if codes != [1, 2]:
        findings.faults["unexpected exits"].append(f"{codes} while the database was down")


async def torment(
    postgres: Postgres, bot: Supervisor, findings: Findings, kills: int, seed: int
) -> None:
    rng = Random(seed)
    crash_before = rng.randint(kills // 4, kills * 3 // 4)
    for number in range(kills):
        if number == crash_before:
            await crash_database(postgres, bot, findings)
        await bot.start()
        await asyncio.sleep(rng.uniform(*LIFE_SECONDS))
        if not bot.is_running:
            findings.faults["unexpected exits"].append(f"before kill {number + 1}")
        await bot.kill()
        print(f"\rKills: {number + 1}", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)


async def wait_for(condition: Callable[[], object], seconds: int) -> None:
    for _ in range(seconds):
        if await asyncio.to_thread(condition):
            return
        await asyncio.sleep(1)


def dealt_tables(crowd: Crowd) -> int:
    boards = (party.table for party in crowd.parties.values())
    return sum(board is not None and has_button(board, "My hand") for board in boards)


def is_tournament_over(database: Database) -> bool:
    with database.read() as session:
        tournament = session.exec(select(Tournament)).one()
        return tournament.phase is Phase.FINISHED and tournament.champion_id is not None


def is_all_over(database: Database) -> bool:
    with database.read() as session:
        owed = reloading.open_ids(session) or reloading.with_ending_owed(session)
    return not owed and is_tournament_over(database)


async def run(postgres: Postgres, folder: Path, options: argparse.Namespace) -> Findings:
    telegram = Telegram(time.time, allowances=Allowances(PLENTY, PLENTY))
    telegram.faults.randomize(seed=options.seed, **FAULT_SHARES)
    crowd = Crowd(telegram, Clock(), Habits(think=(0.5, 2), follow_up=(0.2, 0.6)), options.seed)
    audit = Audit(telegram)
    crowd.on_tap.append(audit.note_tap)
    findings = audit.findings
    with closing(Database(postgres.url)) as database:
        migrations.upgrade(database)
        schedule_tournament(database, crowd)
    async with Server(telegram) as server:
        settings = {"token": telegram.token, "api_url": server.url, "database_url": postgres.url}
        settings |= {f"{chat}_calls_per_minute": str(PLENTY) for chat in ("group", "private")}
        bot = Supervisor(settings | {"metrics_listen": "off"}, folder)
        for number in range(options.tables):
            look_for_lost_hand(crowd, crowd.add_party(SEATS, delay=number / 10))
        try:
            await bot.start()
            await wait_for(lambda: len(crowd.parties) == dealt_tables(crowd), LONGEST_DEAL_SECONDS)
            findings.seen["tables in play before the first kill"] = dealt_tables(crowd)
            await bot.stop()
            await torment(postgres, bot, findings, options.kills, options.seed)
            await bot.start()
            crowd.starts_games, crowd.habits = False, Habits((0.1, 0.4), (0.1, 0.2))
            with closing(Database(postgres.url)) as database:
                await wait_for(lambda: is_all_over(database), LONGEST_END_SECONDS)
            await asyncio.sleep(LAST_WORDS_SECONDS)
            rebuild = await Makao(folder, "ladder", "rebuild", database_url=postgres.url).run()
        finally:
            crowd.is_playing = False
            last_exit = await bot.stop()

    if last_exit != 0:
        findings.faults["unexpected exits"].append(f"{last_exit} after SIGTERM")
    if "All of them equal the live figures" not in rebuild.output:
        findings.faults["rebuilds that differ"].append(rebuild.output)
    log = bot.log.read_text()
    findings.faults["tracebacks while the database was up"] += [
        line for line in log.splitlines() if line.startswith("Traceback")
    ]
    findings.seen["SIGKILLs"] = bot.exits[-signal.SIGKILL]
    findings.seen["SIGKILLs during a start"] = options.kills + 2 - log.count("Running as")
    findings.seen["boards and panels left behind"] = sum(
        has_button(message, "My hand") or has_button(message, "Resign")
        for chat in telegram.chats.values()
        for message in chat.messages.values()
    )
    findings.seen.update(f"{call.status}s" for call in telegram.calls if call.status in (429, 502))
    findings.seen["Bot API calls"] = len(telegram.calls)
    with closing(Database(postgres.url)) as database, database.read() as session:
        if not is_tournament_over(database):
            findings.faults["tournaments not finished"].append("it has no champion")
        return audit.conclude(session)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options, folder, began = parser.parse_args(), mkdtemp(prefix="makao-faults-"), time.monotonic()
    print(f"The bot's logs are in {folder}", file=sys.stderr)
    with Postgres() as postgres:
        findings = asyncio.run(run(postgres, Path(folder), options))
    findings.seen["seconds"] = round(time.monotonic() - began)
    print_table([{"Seen": what, "Count": count} for what, count in sorted(findings.seen.items())])
    print()
    print_table([{"Must be 0": kind, "Count": len(findings.faults[kind])} for kind in MUST_BE_NONE])
    for kind, instances in findings.faults.items():
        for instance in instances[:10]:
            print(f"{kind}: {instance}")
    sys.exit(any(findings.faults.values()))


if __name__ == "__main__":
    main()
