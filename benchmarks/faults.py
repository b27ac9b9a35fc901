"""Tables and a tournament, while everything that can go wrong does.

    python -m benchmarks.faults [--workers 3] [--tables 30] [--kills 8] [--takeovers 2]

First comes a storm: workers are killed at random moments, PostgreSQL crashes once, and the sandbox
injects 429s, 502s, answers that are lost after delivery, and repeated updates.

Then the sandbox behaves, and workers fall one at a time, the leader and a follower in turn: by
SIGKILL, and in a cluster once by SIGSTOP. Every table with a screen in that worker's chats is timed
from the fault to its next stored move, which includes up to 2 s of thought. At some idle tables,
the clocks are compared before and after.

Some play at the live table, by themselves or beside players on buttons. Their sockets go to any
worker, and reconnect and send again as the page does.

Telegram's allowances hold throughout the faults. They are then lifted, so that the games end.
"""

import argparse
import asyncio
import re
import signal
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp
from zoneinfo import ZoneInfo

from sqlmodel import select

from benchmarks.harness.audit import Findings
from benchmarks.harness.crowd import Crowd, Habits, Party
from benchmarks.harness.figures import print_figures, print_table
from benchmarks.harness.live_audit import LiveAudit
from benchmarks.harness.live_crowd import LiveCrowd
from benchmarks.harness.live_socket import visiting
from benchmarks.harness.postgres import Postgres
from benchmarks.harness.takeovers import Takeovers
from benchmarks.harness.targets import Row, Target, conclude, new_parser, read_options
from benchmarks.harness.torment import Torment
from benchmarks.harness.workers import Bot, wait_for
from core import make_rules
from ladder import groups, migrations, players
from ladder.matches import lobby, reloading
from ladder.matches.models import Kind
from ladder.storage.database import Database
from ladder.tournaments import drafts, entries, steps, views
from ladder.tournaments.models import Phase, Tournament
from tests.harness.process import Makao
from tests.harness.stage import PLENTY, has_button
from tgbot.delivery.listening import free_endpoint
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Allowances, Server, Telegram
from tgbot.sandbox.model import User

SEATS = 4
FAULT_SHARES = {"floods": 0.01, "bad_gateways": 0.02, "drops": 0.02, "repeats": 0.05}
TURN_SECONDS = 20
IDLE_TURN_SECONDS = 3600
GLANCE_SECONDS = 4
LONGEST_DEAL_SECONDS = 120
LONGEST_END_SECONDS = 420
QUIET_SECONDS = 3
MUST_BE_NONE = (
    "games not finished",
    "tournaments not finished",
    "answered moves lost",
    "moves applied twice",
    "logs that do not replay to the stored game",
    "hands shown in public",
    "hidden cards on a socket",
    "commands without a reply",
    "outdated screens whose id the bot had learnt",
    "429s caused",
    "rebuilds that differ",
    "unexpected exits",
    "tracebacks while the database was up",
)
TARGETS = [
    *(Target(kind, most=0) for kind in MUST_BE_NONE),
    Target("timeouts", most=0, is_timing=True),  # a busy machine can hold a simulated player up
    Target("answered moves", least=1),
    Target("answered moves at the live table", least=1),
    Target("cards named on sockets", least=1),
    Target("tables stuck", most=0),
    Target("fresh clocks", most=0),
    Target("clocks compared", least=1),
    Target("most s gained", most=5, is_timing=True),
    Target("next move, p95 s", most=10, where={"fault": "SIGKILL"}, is_timing=True),
    # The server ends a silent worker's session after 10 s.
    Target("next move, p95 s", most=20, where={"fault": "SIGSTOP"}, is_timing=True),
]


def schedule_tournament(database: Database, crowd: Crowd, entrants: int) -> None:
    """A knockout that everyone is ready for, and that has begun when the bot first starts."""
    users = [crowd.add_player().user for _ in range(entrants)]
    chat = crowd.telegram.add_group("Tournament", users, admins=users[:1])
    start = datetime.now(UTC) - timedelta(minutes=6)  # a late check-in moves it by five
    with database.write(lambda: start - timedelta(minutes=5)) as tx:
        draft = drafts.begin(tx, groups.meet(tx, chat.id, chat.title, "en").id, None, None)
        drafts.update(tx, draft.id, zone=ZoneInfo("UTC"), schedule=f"{start:%Y-%m-%d %H:%M}")
        coming = views.of_series(tx.session, drafts.save(tx, draft.id)).coming
        assert coming
        for user in users:
            person = players.meet(tx, players.Profile(user.id, user.name), in_private=True)
            entries.confirm(tx, coming.id, person.id)
    for _ in range(10):
        with database.read() as session:
            tournament = session.get_one(Tournament, coming.id)
        if tournament.phase is Phase.RUNNING:
            return
        with database.write(lambda at=tournament.wake_at: at) as tx:
            steps.mark_group_called(tx, coming.id)
            steps.wake(tx, coming.id, lambda _: True)
    raise SystemExit(f"The tournament did not begin: it is {tournament.phase}.")


def deal_idle_table(database: Database, crowd: Crowd) -> int:
    users = [crowd.add_player().user for _ in range(2)]
    setup = lobby.Setup(
        kind=Kind.RANKED, rules=make_rules("hungarian"), turn_seconds=IDLE_TURN_SECONDS, rated=False
    )
    with database.write(lambda: datetime.now(UTC)) as tx:
        seated = [players.meet(tx, players.Profile(u.id, u.name), in_private=True) for u in users]
        return lobby.deal_at_once(tx, setup, [person.id for person in seated]).id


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
        return session.exec(select(Tournament.phase)).one() is Phase.FINISHED


def is_all_over(database: Database) -> bool:
    with database.read() as session:
        owed = reloading.open_ids(session) or reloading.with_ending_owed(session)
    return not owed and is_tournament_over(database)


async def play_to_the_end(
    crowds: list[Crowd], bots: list[Bot], database: Database, findings: Findings
) -> None:
    telegram = crowds[0].telegram
    await asyncio.sleep(3)  # for the last bot to start
    for bot in bots:
        if (code := await bot.stop()) != 0:
            findings.faults["unexpected exits"].append(f"{code} after SIGTERM")
    telegram.allowances = Allowances(PLENTY, PLENTY)
    for crowd in crowds:
        crowd.starts_games, crowd.is_playing = False, True
        crowd.habits = Habits((0.01, 0.05), (0.01, 0.05))
        for player in crowd.players.values():
            player.consider()
    for bot in bots:
        bot.settings |= {f"{chat}_calls_per_minute": str(PLENTY) for chat in ("group", "private")}
        await bot.start()
    await wait_for(lambda: is_all_over(database), LONGEST_END_SECONDS, step=1)
    for _ in range(LONGEST_END_SECONDS // QUIET_SECONDS):
        calls = len(telegram.calls)
        await asyncio.sleep(QUIET_SECONDS)
        if all(call.method == "getUpdates" for call in telegram.calls[calls:]):
            return


async def time_takeovers(
    torment: Torment, database: Database, idle: set[int], options: argparse.Namespace
) -> list[Row]:
    rows = []
    for how, count in ((signal.SIGKILL, options.takeovers), (signal.SIGSTOP, options.freezes)):
        if count and (how is signal.SIGKILL or options.workers > 1):
            takeovers = Takeovers(database, idle)
            for number in range(count):
                await torment.take_over(how, takeovers, options.rest, of_leader=number % 2 == 0)
            rows.append({"fault": how.name} | takeovers.figures())
    return rows


async def run(
    postgres: Postgres, database: Database, folder: Path, options: argparse.Namespace
) -> tuple[Findings, list[Row]]:
    telegram, habits = Telegram(time.time), Habits((0.5, 2), (0.2, 0.6), glance=1)
    crowd, idlers = (Crowd(telegram, Clock(), habits, options.seed) for _ in range(2))
    idlers.is_playing = False
    audit, askers, lost_answers = LiveAudit(telegram), [], note_lost_answers(telegram)
    for each in (crowd, idlers):
        each.on_tap.append(audit.note_tap)
    findings = audit.findings
    migrations.upgrade(database)
    schedule_tournament(database, crowd, options.entrants)
    idle = {deal_idle_table(database, idlers) for _ in range(options.idle)}
    ports = [free_endpoint() for _ in range(options.workers)]
    urls = [f"http://{at}/" for at in ports]
    telegram.main_web_app = urls[0]
    async with Server(telegram) as server, visiting(urls, crowd.clock) as site:
        audit.watch(live := LiveCrowd(crowd, site))
        settings = {"token": telegram.token, "api_url": server.url, "database_url": postgres.url}
        settings |= {"ephemeral": "counted", "turn_seconds": str(TURN_SECONDS)}
        settings["cluster"] = str(options.workers > 1)
        settings |= {"public_url": urls[0], "sandbox_url": server.url}
        bots = [
            Bot(settings | {"public_listen": str(at)}, folder / f"bot-{number}.log")
            for number, at in enumerate(ports)
        ]
        torment = Torment(postgres, database, bots, findings, options.seed)
        for number in range(options.tables):
            look_for_lost_hand(crowd, crowd.add_party(SEATS, delay=number / 10))
        for number in range(options.live):
            live.add_party(SEATS, delay=number / 10)
            live.add_guests(hosts := crowd.add_party(2, delay=number / 10), 2)
            look_for_lost_hand(crowd, hosts)
        try:
            for bot in bots:
                await bot.start()
            await wait_for(lambda: len(crowd.parties) == dealt_tables(crowd), LONGEST_DEAL_SECONDS)
            findings.seen["tables in play before the first fault"] = dealt_tables(crowd)
            ask_for_help(crowd, askers)
            telegram.faults.randomize(seed=options.seed, **FAULT_SHARES)
            await torment.storm(options.kills, options.down)
            telegram.faults.randomize(seed=options.seed)
            takeovers = await time_takeovers(torment, database, idle, options)
            await play_to_the_end([crowd, idlers], bots, database, findings)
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
    seen.update(f"{call.status}s" for call in telegram.calls if call.status in (429, 502))
    seen["commands"], seen["Bot API calls"] = len(askers), len(telegram.calls)
    if not is_tournament_over(database):
        faults["tournaments not finished"].append("it still runs")
    with database.read() as session:
        return audit.conclude(session), takeovers


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--workers", type=int, default=3)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--live", type=int, default=4, help="live tables, and as many mixed ones")
    parser.add_argument("--idle", type=int, default=4, help="tables")
    parser.add_argument("--entrants", type=int, default=4)
    parser.add_argument("--kills", type=int, default=8, help="in the storm")
    parser.add_argument(
        "--down", type=float, default=TURN_SECONDS, help="seconds without a database"
    )
    parser.add_argument("--takeovers", type=int, default=2, help="kills that are timed")
    parser.add_argument("--freezes", type=int, default=1)
    parser.add_argument("--rest", type=float, default=8, help="seconds before each of these")
    parser.add_argument("--seed", type=int, default=0)
    toy = {"workers": 2, "tables": 2, "idle": 1, "entrants": 2, "kills": 1, "takeovers": 1}
    options = read_options(parser, **toy, live=1, down=0, rest=6)
    folder, began = mkdtemp(prefix="makao-faults-"), time.monotonic()
    print(f"The bot's logs are in {folder}", file=sys.stderr)
    with Postgres() as postgres, closing(Database(postgres.url)) as database:
        findings, takeovers = asyncio.run(run(postgres, database, Path(folder), options))
    findings.seen["seconds"] = round(time.monotonic() - began)
    print_figures(dict(sorted(findings.seen.items())))
    print()
    print_table(takeovers)
    for kind, instances in findings.faults.items():
        for instance in instances[:10]:
            print(f"{kind}: {instance}")
    counts = {kind: len(findings.faults[kind]) for kind in (*MUST_BE_NONE, "timeouts")}
    conclude(TARGETS, [{**findings.seen, **counts}, *takeovers], options)


if __name__ == "__main__":
    main()
