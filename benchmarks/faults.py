"""Fifty tables and a tournament, while everything that can go wrong does.

    python -m benchmarks.faults [--workers 3] [--kills 100] [--rest 0]

A bot is killed 100 times at random moments, its PostgreSQL crashes once, and the sandbox injects
429s, 502s, answers that are lost after delivery, and repeated updates. In a cluster, a worker is
also frozen until the others have its chats, and then woken. Exits 1 unless every count of the
second table is 0.

Telegram's allowances hold throughout the faults. They are then lifted, so that the games end.
"""

import argparse
import asyncio
import re
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp
from zoneinfo import ZoneInfo

from sqlmodel import select

from benchmarks.audit import Audit, Findings
from benchmarks.crowd import Crowd, Habits, Party
from benchmarks.figures import percentile, print_table
from benchmarks.postgres import Postgres
from benchmarks.torment import Torment
from benchmarks.workers import Bot, wait_for
from ladder import groups, migrations, players
from ladder.matches import reloading
from ladder.storage.database import Database
from ladder.tournaments import drafts, entries, views
from ladder.tournaments.models import Phase, Tournament
from tests.harness.process import Makao
from tests.harness.stage import PLENTY, has_button
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Allowances, Server, Telegram
from tgbot.sandbox.model import User

SEATS = 4
ENTRANTS = 16
FAULT_SHARES = {"floods": 0.01, "bad_gateways": 0.02, "drops": 0.02, "repeats": 0.05}
TURN_SECONDS = 30
GLANCE_SECONDS = 4
LONGEST_DEAL_SECONDS = 120
LONGEST_END_SECONDS = 420
LAST_WORDS_SECONDS = 25
MUST_BE_NONE = (
    "games not finished",
    "tournaments not finished",
    "answered moves lost",
    "moves applied twice",
    "logs that do not replay to the stored game",
    "hands shown in public",
    "commands without a reply",
    "outdated screens whose id the bot had learnt",
    "429s caused",
    "timeouts",
    "takeovers that took too long",
    "rebuilds that differ",
    "unexpected exits",
    "tracebacks while the database was up",
)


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


def ask_for_help(crowd: Crowd, askers: list[User]) -> None:
    """A new user every second, so that each command's reply can be told from the others."""
    if crowd.starts_games:
        askers.append(user := crowd.telegram.add_user("Asker"))
        crowd.telegram.say(user, user.private, "/help")
        crowd.clock.call_later(1, lambda: ask_for_help(crowd, askers))


def note_lost_answers(telegram: Telegram) -> list[tuple[int | None, float]]:
    """The list grows by the chat and the time of each send whose answer is dropped."""
    lost, drops_answer = [], telegram.faults.drops_answer

    def noting(method: str, chat_id: int | None) -> bool:
        if (is_dropped := drops_answer(method, chat_id)) and method.startswith("send"):
            lost.append((chat_id, time.time()))
        return is_dropped

    telegram.faults.drops_answer = noting
    return lost


def check_screens(
    telegram: Telegram,
    lost_answers: list[tuple[int | None, float]],
    fault_times: list[float],
    findings: Findings,
) -> None:
    """The bot has learnt an id unless the answer was dropped, or it fell within a second.

    The sandbox may take up a call some moments after its sender has fallen.
    """
    for chat in telegram.chats.values():
        for message in chat.messages.values():
            if any(has_button(message, label) for label in ("My hand", "Resign", "Join")):
                sent = message.sent_at
                is_lost = any(to == chat.id and abs(at - sent) < 0.1 for to, at in lost_answers)
                if is_lost or any(-0.5 < at - sent < 1 for at in fault_times):
                    findings.seen["screens left behind, their id never learnt"] += 1
                else:
                    kind = "outdated screens whose id the bot had learnt"
                    nearest = min((at - sent for at in fault_times), key=abs)
                    where = f"{chat.id} at {sent:.1f}, {nearest:.1f} s before a fault"
                    findings.faults[kind].append(f"{where}: {message.text[:60]!r}")


def tracebacks(log: str) -> list[str]:
    """Without those that end in the loss of the database."""
    entries = re.split(r"\n(?=\d{4}-\d\d-\d\d )", log)
    return [each[-300:] for each in entries if "Traceback" in each and "psycopg" not in each]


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


async def play_to_the_end(crowd: Crowd, bots: list[Bot], url: str, findings: Findings) -> None:
    await asyncio.sleep(5)  # for the last bot to start
    for bot in bots:
        if (code := await bot.stop()) != 0:
            findings.faults["unexpected exits"].append(f"{code} after SIGTERM")
    crowd.telegram.allowances = Allowances(PLENTY, PLENTY)
    crowd.starts_games, crowd.habits = False, Habits((0.1, 0.4), (0.1, 0.2))
    for bot in bots:
        bot.settings |= {f"{chat}_calls_per_minute": str(PLENTY) for chat in ("group", "private")}
        await bot.start()
    with closing(Database(url)) as database:
        await wait_for(lambda: is_all_over(database), LONGEST_END_SECONDS, step=1)
    await asyncio.sleep(LAST_WORDS_SECONDS)


async def run(postgres: Postgres, folder: Path, options: argparse.Namespace) -> Findings:
    telegram = Telegram(time.time)
    telegram.faults.randomize(seed=options.seed, **FAULT_SHARES)
    crowd = Crowd(telegram, Clock(), Habits(think=(0.5, 2), follow_up=(0.2, 0.6)), options.seed)
    audit, askers, lost_answers = Audit(telegram), [], note_lost_answers(telegram)
    crowd.on_tap.append(audit.note_tap)
    findings = audit.findings
    with closing(Database(postgres.url)) as database:
        migrations.upgrade(database)
        schedule_tournament(database, crowd)
    async with Server(telegram) as server:
        settings = {"token": telegram.token, "api_url": server.url, "database_url": postgres.url}
        settings |= {"ephemeral": "counted", "turn_seconds": str(TURN_SECONDS)}
        settings["cluster"] = str(options.workers > 1)
        bots = [Bot(settings, folder / f"bot-{number}.log") for number in range(options.workers)]
        torment = Torment(postgres, bots, crowd, findings, options.seed)
        for number in range(options.tables):
            look_for_lost_hand(crowd, crowd.add_party(SEATS, delay=number / 10))
        try:
            for bot in bots:
                await bot.start()
            await wait_for(lambda: len(crowd.parties) == dealt_tables(crowd), LONGEST_DEAL_SECONDS)
            findings.seen["tables in play before the first fault"] = dealt_tables(crowd)
            ask_for_help(crowd, askers)
            await torment.run(options.kills, options.rest)
            await play_to_the_end(crowd, bots, postgres.url, findings)
            rebuild = await Makao(folder, "ladder", "rebuild", database_url=postgres.url).run()
        finally:
            crowd.is_playing = False
            for bot in bots:
                await bot.stop()

    faults, seen = findings.faults, findings.seen
    if "All of them equal the live figures" not in rebuild.output:
        faults["rebuilds that differ"].append(rebuild.output)
    for bot in bots:
        faults["tracebacks while the database was up"] += tracebacks(bot.log.read_text())
    faults["commands without a reply"] += [str(u.id) for u in askers if len(u.private.messages) < 2]
    faults["429s caused"] += ["over an allowance"] * telegram.floods_caused
    check_screens(telegram, lost_answers, torment.fault_times, findings)
    for name, gaps in torment.gaps.items():
        seen[f"{name}s: ms to a move at any of its tables, median"] = _ms(percentile(gaps, 50))
        seen[f"{name}s: ms to a move at any of its tables, longest"] = _ms(max(gaps))
    for name, gaps in torment.table_gaps.items():
        seen[f"{name}s: ms to a move at each table, median"] = _ms(percentile(gaps, 50))
        seen[f"{name}s: ms to a move at each table, p95"] = _ms(percentile(gaps, 95))
    seen.update(f"{call.status}s" for call in telegram.calls if call.status in (429, 502))
    seen["commands"], seen["Bot API calls"] = len(askers), len(telegram.calls)
    with closing(Database(postgres.url)) as database, database.read() as session:
        if not is_tournament_over(database):
            faults["tournaments not finished"].append("it has no champion")
        return audit.conclude(session)


def _ms(seconds: float) -> int:
    return round(1000 * min(seconds, 60))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--rest", type=float, default=0, help="further seconds before each fault")
    parser.add_argument("--workers", type=int, default=1)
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
