"""What players in a group feel under Telegram's allowances.

    python -m benchmarks.pace [--minutes 15] [--seed 0] [--only pace|learning] [--toy]

The real bot plays over HTTP against the sandbox on a simulated clock, so the figures show the
outbox's policy and nothing of this machine. The players know only what their screens and toasts
show, and tap whenever those tell them to. Only the time from a deal to its last move counts.
The bot has its default settings.
"""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import product
from math import inf
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.harness.crowd import Crowd, Habits, Party
from benchmarks.harness.figures import new_database, percentile, print_table
from benchmarks.harness.targets import Row, Target, new_parser, run_parts
from ladder.matches.views import MatchUpdate
from tests.harness.sight import cards_on, has_button, names_as_mover
from tests.harness.stage import Stage
from tgbot.language import speak
from tgbot.language.cards import card_label
from tgbot.matches.projections import Projection
from tgbot.matches.running_matches import MatchSeen
from tgbot.runtime.settings import Settings
from tgbot.sandbox import Quirks
from tgbot.sandbox.model import Message, Press

BRISK, SLOW = (2, 6), (5, 11)
IDLE_MINUTES = 15
WORLDS = {
    "free": {"ephemeral_counted": False},
    "counted": {},
    "counted, fixed window": {"window": "fixed"},
    "counted, short waits sat out": {"held_back_seconds": 8},
}

TARGETS = [
    Target("429s in games", most=0),
    Target("timeouts", most=0),
    Target("false hands", most=0),
    Target("misled %", most=0.5, where={"think s": BRISK}),
    Target("board p95 s", most=4, where={"think s": BRISK}),
    Target("found free after, minutes", most=IDLE_MINUTES, where={"calls": "free"}),
    Target("taps a turn", most=1.18, where={"variant": "hungarian"}, is_mean=True),
    Target("taps a turn", most=1.43, where={"variant": "standard"}, is_mean=True),
    Target("turns a minute", least=9.9, where={"think s": BRISK}, is_timing=True),
    Target("turns a minute", least=14.8, where={"calls": "free"}, is_timing=True),
]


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

    def on_clock_start(self) -> None:
        update, now = self._update, self.stage.clock.now()
        seat = update.match.mover
        panel = next(p.panel for p in self.party.players if p.user.id == seat.person.telegram_id)
        deck, hand = update.match.rules.deck, update.hands[seat.number].hand
        shown = Counter()
        for button in cards_on(panel) if panel else []:
            label, _, copies = button.label.removeprefix("▸ ").partition(" ×")
            shown[label] += int(copies or 1)
        self.false_hands += shown != Counter(card_label(card, deck, speak("en")) for card in hand)
        self.panel_waits.append((now - update.match.clock.since).total_seconds())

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


class Evening:
    """One party in one group, which plays and rests when told to."""

    def __init__(self, stage: Stage, seats: int, variant: str, habits: Habits) -> None:
        self.stage = stage
        self.crowd = Crowd(stage.telegram, stage.clock, habits)
        self.party = self.crowd.add_party(seats, variant)
        self.floods_when_idle = 0
        self._watch = Watch(stage, self.party)
        services = stage.app.services
        services.events.on(MatchUpdate, lambda update: self._watch.on_update(update))
        services.events.on(MatchSeen, lambda seen: seen.running.subscribe(None, self._on_view))
        stage.telegram.on_message.append(lambda message: self._watch.on_message(message))
        self.crowd.on_tap.append(lambda press: self._watch.on_tap(press))

    def _on_view(self, view: Projection) -> None:
        if view.is_clock_start:
            self._watch.on_clock_start()

    @property
    def is_found_free(self) -> bool:
        return self.stage.app.services.outbox.ephemeral.is_found_free

    @property
    def floods_in_games(self) -> int:
        return self.stage.telegram.floods_caused - self.floods_when_idle

    async def play(self, minutes: float) -> None:
        self.crowd.starts_games = True
        for _ in range(int(minutes * 2)):
            await self.stage.advance(30)

    async def finish(self) -> None:
        self.crowd.starts_games = False
        await self.stage.until(lambda: self.party.table is None, seconds=7200, step=2)

    async def rest(self, seconds: int, *, until_429: bool = False) -> float:
        """After how many minutes the bot took the calls to be free."""
        telegram, found = self.stage.telegram, inf
        before = telegram.floods_caused
        for second in range(seconds + 1):
            found = min(found, second if self.is_found_free else inf)
            if second == seconds or (until_429 and telegram.floods_caused > before):
                break
            await self.stage.advance(1)
        self.floods_when_idle += telegram.floods_caused - before
        return round(found / 60, 1)

    async def measure(self, minutes: float) -> Row:
        watch = self._watch = Watch(self.stage, self.party)
        await self.play(minutes)
        return {
            "turns": watch.turns,
            "misled %": round(100 * watch.misled / watch.waiting, 1),
            "board p95 s": round(percentile(watch.board_lags, 95), 1),
            "most turns behind": watch.most_turns_behind,
            "deal, worst s": round(max(watch.deal_lags), 1),
            "false hands": watch.false_hands,
            "ready, median s": round(percentile(watch.panel_waits, 50), 1),
            "taps a turn": round(watch.taps / watch.turns, 2),
            "turns a minute": round(watch.turns / watch.seconds * 60, 1),
            "429s in games": self.floods_in_games,
            "timeouts": watch.timeouts,
        }


@asynccontextmanager
async def evening(
    seed: int, world: str, seats: int = 4, variant: str = "hungarian", **habits: object
) -> AsyncIterator[Evening]:
    """Each has deals of its own, so that a run gives the same figures whichever others are made."""
    default, deals = Settings.model_fields["ephemeral"].default, Random(seed)
    with (
        TemporaryDirectory() as folder,
        patch("secrets.token_hex", lambda size: deals.randbytes(size).hex()),
    ):
        quirks = Quirks(**WORLDS[world])
        stage = Stage(new_database(folder), paced=True, quirks=quirks, ephemeral=default)
        async with stage:
            stage.telegram.recording = False
            yield Evening(stage, seats, variant, Habits(**habits))


async def pace(seed: int, minutes: float, *, is_toy: bool) -> list[Row]:
    """Where ephemeral calls count."""
    rows, tables = [], list(product(("hungarian", "standard"), (BRISK, SLOW), (4, 2, 8)))
    for variant, think, seats in tables[: 1 if is_toy else None]:
        async with evening(seed, "counted", seats, variant, think=think) as friends:
            label = {"variant": variant, "think s": think, "players": seats}
            rows.append(label | await friends.measure(minutes))
    async with evening(seed, "counted", private=True) as friends:
        label = {"variant": "hungarian, private panels", "think s": BRISK, "players": 4}
        rows.append(label | await friends.measure(minutes))
    print_table(rows)
    return rows


async def learning(seed: int, minutes: float, *, is_toy: bool) -> list[Row]:
    """Four play a game, leave the group idle, and play on."""
    idle = IDLE_MINUTES * 60
    runs = [("free", "after the idle time"), ("free", "after a stray 429 and slow uploads")]
    runs += [
        (world, "after the idle time" if "sat out" in world else "at the trial's 429")
        for world in list(WORLDS)[1:]
    ]
    rows = []
    for world, resumed in runs[: 1 if is_toy else None]:
        async with evening(seed, world) as friends:
            await friends.play(1)
            await friends.finish()
            found = await friends.rest(idle, until_429=resumed == "at the trial's 429")
            if "stray" in resumed:
                await disturb(friends)
                found = await friends.rest(idle)
            figures = await friends.measure(minutes)
        label = {"calls": world, "play goes on": resumed, "found free after, minutes": found}
        kept = ("misled %", "false hands", "turns a minute", "429s in games", "timeouts")
        trial = {"429s when idle": friends.floods_when_idle}
        rows.append(label | trial | {column: figures[column] for column in kept})
    print_table(rows)
    return rows


async def disturb(friends: Evening) -> None:
    """A game with uploads of 2.1 s and a 429 that is not for the allowance, then a plain one."""
    telegram = friends.stage.telegram
    telegram.quirks.upload_seconds = 2.1
    await friends.play(1.5)
    telegram.faults.flood(friends.party.group, 20)
    await friends.finish()
    telegram.quirks.upload_seconds = 0
    # A 429 on the ending comes too late to keep a panel, so the trial follows the next game.
    await friends.play(1)
    await friends.finish()


if __name__ == "__main__":
    run_parts(new_parser(__doc__), [pace, learning], TARGETS, minutes=15, toy_minutes=3)
