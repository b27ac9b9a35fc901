"""Simulated players. They know only what the sandbox shows them, and tap what they see."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from tests.harness.sight import (
    TOO_EARLY,
    board_beside,
    cards_on,
    has_button,
    is_mid_turn,
    is_on_turn,
    next_tap,
    shows_hand_alone,
)
from tgbot.runtime.clock import Clock
from tgbot.sandbox import Telegram
from tgbot.sandbox.model import Chat, Message, Press, User

_PATIENCE_SECONDS = 12


@dataclass(frozen=True)
class Habits:
    think: tuple[float, float] = (2, 6)
    """Seconds before the first tap of a turn."""
    follow_up: tuple[float, float] = (0.5, 1.5)
    """Seconds before each further tap."""
    private: bool = False
    glance: float = 4
    """Seconds between a party's steps toward a game."""


class Crowd:
    def __init__(self, telegram: Telegram, clock: Clock, habits: Habits, seed: int = 0) -> None:
        self.telegram = telegram
        self.clock = clock
        self.habits = habits
        self.rng = Random(seed)
        self.players: dict[int, Player] = {}
        self.parties: dict[int, Party] = {}
        self.is_playing = True
        """While false, nobody taps."""
        self.starts_games = True
        self.on_tap: list[Callable[[Press], None]] = []
        """Called with each press on a panel, as it is made."""
        telegram.on_message.append(self._on_message)
        telegram.on_answer.append(self._on_answer)

    def add_player(self) -> "Player":
        """Someone who plays whatever panel reaches them."""
        user = self.telegram.add_user(f"Player {len(self.players) + 1}", started=True)
        self.players[user.id] = player = Player(self, user)
        return player

    def add_party(self, seats: int, variant: str = "hungarian", delay: float = 0) -> "Party":
        """Friends with a group of their own, who play one game after another."""
        players = [self.add_player() for _ in range(seats)]
        users = [player.user for player in players]
        group = self.telegram.add_group(f"Group {len(self.parties) + 1}", users, admins=users[:1])
        self.parties[group.id] = party = Party(self, group, players, variant)
        self.clock.call_later(delay, party.glance)
        return party

    @property
    def has_dealt_everywhere(self) -> bool:
        """Every party has seen its first game begin, and everyone their hand."""
        return all(
            party.games or all(player.panel for player in party.players)
            for party in self.parties.values()
        )

    def _on_message(self, message: Message) -> None:
        if viewer := message.receiver or message.chat.user:
            if viewer.id in self.players:
                self.players[viewer.id].notice(message)
        elif message.sender is self.telegram.bot and message.chat.id in self.parties:
            self.parties[message.chat.id].notice(message)

    def _on_answer(self, press: Press) -> None:
        if player := self.players.get(press.user.id):
            self.clock.call_later(0, lambda: player.hear(press))


class Player:
    def __init__(self, crowd: Crowd, user: User) -> None:
        self._crowd = crowd
        self.user = user
        self.panel: Message | None = None
        self._tapped: object = None
        """What they saw when they last tapped."""
        self._press: Press | None = None
        self._toast = ""
        self._is_thinking = False

    def notice(self, message: Message) -> None:
        if not message.deleted and has_button(message, "Resign"):
            self.panel = message
            self.consider()
        elif message is self.panel:
            self.panel = None

    def hear(self, press: Press) -> None:
        if press.url:
            self._crowd.telegram.follow(self.user, press.url)
        if press is self._press:
            self._press, self._toast = None, press.text
            is_done = press.text.startswith(("You played", "You drew", "You passed", "There was"))
            must_wait = any(words in press.text for words in (*TOO_EARLY, "Which card"))
            goes_by_toasts = self.panel and shows_hand_alone(self.panel)
            if "went wrong" in press.text or (
                goes_by_toasts and not must_wait and (is_mid_turn(press.text) or not is_done)
            ):
                self._tapped = None
            elif is_done and goes_by_toasts:
                self._toast = ""
            self.consider()

    def consider(self) -> None:
        panel, habits = self.panel, self._crowd.habits
        if self._is_thinking or self._press or panel is None or not is_on_turn(panel):
            return
        if self._has_news(panel):
            self._is_thinking = True
            is_lit = not shows_hand_alone(panel)
            is_picking = (is_lit and has_button(panel, "Back")) or "You drew" in panel.text
            goes_on = is_picking or (not is_lit and self._toast)
            seconds = self._crowd.rng.uniform(*habits.follow_up if goes_on else habits.think)
            self._crowd.clock.call_later(seconds, self._tap)

    def _has_news(self, panel: Message) -> bool:
        if self._tapped is None:
            return True
        content, board = self._tapped
        if not shows_hand_alone(panel):
            return panel.content is not content
        awaits_panel = "redrawn" in self._toast or "Which card" in self._toast
        return board_beside(panel).content is not board or (
            awaits_panel and panel.content is not content
        )

    def _tap(self) -> None:
        crowd, panel = self._crowd, self.panel
        self._is_thinking = False
        if panel is None or not is_on_turn(panel) or not crowd.is_playing:
            return
        button, board = next_tap(panel, crowd.rng, self._toast), board_beside(panel)
        plays = button.style or button in cards_on(panel)
        is_first_tap = not (self._toast if shows_hand_alone(panel) else has_button(panel, "Back"))
        goes_down_to_one = len(cards_on(panel)) == 2 and plays and is_first_tap
        for each in [panel.button("Makaó!")] * bool(goes_down_to_one) + [button]:
            self._press = press = crowd.telegram.press(self.user, panel, each)
            for watcher in crowd.on_tap:
                watcher(press)
        self._tapped = panel.content, board and board.content
        crowd.clock.call_later(_PATIENCE_SECONDS, lambda: self._lose_patience(press))

    def _lose_patience(self, press: Press) -> None:
        if press is self._press:
            self._press, self._tapped, self._toast = None, None, ""
            self.consider()


class Party:
    def __init__(self, crowd: Crowd, group: Chat, players: list[Player], variant: str) -> None:
        self._crowd = crowd
        self._variant = variant
        self.group = group
        self.players = players
        self.table: Message | None = None
        """The lobby or the board."""
        self.games = 0
        self.guests: list[User] = []
        """They join at the live table, and the host waits for them."""
        self._asked_at: dict[object, float] = {}

    def notice(self, message: Message) -> None:
        if message.deleted:
            return
        if has_button(message, "Join") or has_button(message, "My hand"):
            self.table = message
            for player in self.players:
                player.consider()
        elif self.table and (has_button(message, "Rematch") or message is self.table):
            self.table = None
            self.games += has_button(message, "Rematch")
            self._asked_at.clear()

    def glance(self) -> None:
        """Do whatever stands between the party and a game in which everyone has a panel."""
        crowd, host, table = self._crowd, self.players[0].user, self.table
        if not crowd.is_playing:
            return
        crowd.clock.call_later(crowd.habits.glance, self.glance)
        if table is None or table.deleted:
            if crowd.starts_games and self._may_ask("play"):
                crowd.telegram.say(host, self.group, f"/play {self._variant}")
        elif has_button(table, "Join"):
            self._fill(table)
        else:
            for player in self.players:
                is_misplaced = player.panel and crowd.habits.private and player.panel.receiver
                if (player.panel is None or is_misplaced) and self._may_ask(("hand", player)):
                    self._open_hand(player.user, table)

    def _fill(self, lobby: Message) -> None:
        seated = {
            line.partition(". ")[2].removesuffix(" · host") for line in lobby.text.split("\n")
        }
        missing = [player.user for player in self.players if player.user.name not in seated]
        have_guests_come = all(guest.name in seated for guest in self.guests)
        if not missing and have_guests_come and self._may_ask("start"):
            self._crowd.telegram.press(self.players[0].user, lobby, "Start")
        for user in missing:
            if self._may_ask(user):
                self._crowd.telegram.press(user, lobby, "Join")
                return

    def _open_hand(self, user: User, board: Message) -> None:
        telegram = self._crowd.telegram
        if self._crowd.habits.private:
            telegram.follow(user, board.button("Play in private").url or "")
        elif not any(m.receiver is user for m in self.group.messages.values()):
            telegram.press(user, board, "My hand")

    def _may_ask(self, what: object) -> bool:
        now = self._crowd.clock.seconds()
        if now - self._asked_at.get(what, float("-inf")) < _PATIENCE_SECONDS:
            return False
        self._asked_at[what] = now
        return True
