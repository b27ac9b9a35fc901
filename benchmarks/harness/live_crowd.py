"""Simulated players at the live table. They know only what their socket and their chat tell."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random

from benchmarks.harness.crowd import Crowd, Habits, Party
from benchmarks.harness.live_socket import Json, LiveSocket, Site
from tests.harness.sight import has_button
from tgbot.sandbox.launch import launch_data
from tgbot.sandbox.model import Chat, Message, Press, User

_GLANCE_SECONDS = 15
_READING_SECONDS = 0.5
Hook = list[Callable[["LivePlayer", Json], None]]


class LiveCrowd:
    """It shares the switches of the crowd on buttons, and by default its habits."""

    def __init__(self, crowd: Crowd, site: Site, habits: Habits | None = None) -> None:
        self.habits = habits
        self.crowd = crowd
        self.site = site
        self.parties: dict[int, list[LiveParty]] = defaultdict(list)
        """By group."""
        self.on_tap: Hook = []
        """Called with each request that is a part of a turn."""
        self.on_message: Hook = []
        """Called with all that a socket receives, but for heartbeats."""
        self._people = 0
        crowd.telegram.on_message.append(self._notice)
        crowd.telegram.on_answer.append(self._follow_answer)

    def add_party(
        self, seats: int, delay: float | None = 0, group: Chat | None = None
    ) -> "LiveParty":
        """Friends who play one game after another, in a group of their own unless one is named."""
        telegram, users = self.crowd.telegram, self.add_users(seats)
        group = group or telegram.add_group("Live group")
        party = self._seat(users, group, users[0], seats)
        if delay is not None:
            self.crowd.clock.call_later(delay, party.glance)
        return party

    def add_guests(self, hosts: Party, count: int) -> "LiveParty":
        """They join each game of a party on buttons."""
        hosts.guests, seats = self.add_users(count), len(hosts.players) + count
        return self._seat(hosts.guests, hosts.group, hosts.players[0].user, seats)

    def add_users(self, count: int) -> list[User]:
        numbers = range(self._people + 1, self._people + count + 1)
        self._people += count
        return [self.crowd.telegram.add_user(f"Live {n}", started=True) for n in numbers]

    def _seat(self, users: list[User], group: Chat, host: User, seats: int) -> "LiveParty":
        group.statuses |= {user.id: "member" for user in users}
        self.parties[group.id].append(party := LiveParty(self, group, users, host, seats))
        return party

    def _follow_answer(self, press: Press) -> None:
        """`Another table` leads to the private chat first."""
        if press.url and press.user.id not in self.crowd.players:
            follow = partial(self.crowd.telegram.follow, press.user, press.url)
            self.crowd.clock.call_later(0, follow)

    def _notice(self, message: Message) -> None:
        if not (message.deleted or message.receiver):
            for party in self.parties.get(message.chat.id, ()):
                party.notice(message)


class LiveParty:
    def __init__(
        self, live: LiveCrowd, group: Chat, users: list[User], host: User, seats: int
    ) -> None:
        self.live = live
        self.group = group
        self.host = host
        self.seats = seats
        self.players = [LivePlayer(self, user) for user in users]
        self._wants_table = False

    @property
    def is_all_live(self) -> bool:
        return len(self.players) == self.seats

    def glance(self) -> None:
        """The first game is asked for in the chat. The others are rematches in the page."""
        crowd = self.live.crowd
        if crowd.is_playing and crowd.starts_games and not self.players[0].socket:
            self._wants_table = True
            crowd.telegram.say(self.host, self.group, "/play hungarian")
            crowd.clock.call_later(_GLANCE_SECONDS, self.glance)

    def notice(self, message: Message) -> None:
        crowd = self.live.crowd
        ours = (self.host, *(player.user for player in self.players))
        if has_button(message, "Join") and any(f" {u.name} · host" in message.text for u in ours):
            self._wants_table = False
            start = re.findall(r"m\d+_\w+", message.button("Open the table").url or "")[0]
            for player in self.players:
                # Whoever has a page open looks for Rematch there first.
                seconds = _GLANCE_SECONDS if player.socket and self.is_all_live else 0
                crowd.clock.call_later(seconds + _READING_SECONDS, partial(player.open, start))
        elif self._wants_table and has_button(message, "Another table"):
            self._wants_table = False
            press = partial(crowd.telegram.press, self.host, message, "Another table")
            crowd.clock.call_later(_READING_SECONDS, press)


class LivePlayer:
    def __init__(self, party: LiveParty, user: User) -> None:
        self.party = party
        self.user = user
        self.socket: LiveSocket | None = None
        self.view: Json = {}
        self._crowd = party.live.crowd
        self._rng = Random(self._crowd.rng.random())
        """Their own, so that the order in which sockets are read changes nothing."""
        self._last_pauses: dict[tuple[float, float], float] = {}
        self._visited: set[str] = set()
        self._is_thinking = self._is_mid_turn = False

    def open(self, start: str) -> None:
        if start not in self._visited and self._crowd.is_playing:
            self._visited.add(start)
            if self.socket:
                self.socket.close()
            launch = launch_data(self._crowd.telegram, self.user, start)
            self.view, self.socket = {}, LiveSocket(self.party.live.site, launch, start, self._hear)

    def _hear(self, message: Json) -> None:
        if message["type"] == "view":
            self.view = message
            self._visited.add(message.get("start", ""))
            self._is_mid_turn &= message.get("status") == "Your turn"
            self._is_mid_turn &= not (message["table"] or {}).get("game", {}).get("events")
        for hook in self.party.live.on_message:
            hook(self, message)
        self._consider()

    def _consider(self) -> None:
        assert self.socket
        if self._is_thinking or self.socket.unconfirmed:
            return
        if self.view.get("status") == "Your turn" or self._panel_button():
            habits, self._is_thinking = self.party.live.habits or self._crowd.habits, True
            is_quick = self._is_mid_turn or self.view.get("panel", {}).get("kind") == "lobby"
            seconds = self._pause(habits.follow_up if is_quick else habits.think)
            self._crowd.clock.call_later(seconds, self._tap)

    def _pause(self, bounds: tuple[float, float]) -> float:
        """Every second one mirrors the last, so that a table's pace owes little to the dice."""
        if bounds in self._last_pauses:
            return sum(bounds) - self._last_pauses.pop(bounds)
        return self._last_pauses.setdefault(bounds, self._rng.uniform(*bounds))

    def _tap(self) -> None:
        assert self.socket
        self._is_thinking = False
        if not self._crowd.is_playing:
            return
        if button := self._panel_button():
            self.socket.request(button["send"] | {"match": self.view["table"]["id"]})
        elif self.view.get("status") == "Your turn":
            own, self._is_mid_turn = self.view["own"], True
            step = self._step(own)
            is_a_play = step.get("move") not in ("draw", "pass")
            goes_down_to_one = len(own["hand"]) == 2 and is_a_play
            calls = [{"type": "makao"}] * (goes_down_to_one and own.get("makao") == "due")
            for fields in (*calls, step):
                made_for = {"match": self.view["table"]["id"], "turn": own["turn"]}
                request = self.socket.request(fields | made_for)
                for hook in self.party.live.on_tap:
                    hook(self, request)

    def _step(self, own: Json) -> Json:
        """As on buttons: any card that fits, or any way to end the play, and else a draw.

        Where a card has shortcuts, they take one of those.
        """
        picked = own.get("picked", [])
        picks = [
            {"type": "pick", "card": card, "nth": picked.count(card) + 1, "continues": bool(picked)}
            for card in own["fitting"]
        ]
        buttons = own.get("choices") or own["buttons"]
        endings = [button["send"] for button in buttons if button["style"] == "primary"]
        ways = endings if "choices" in own else picks + endings
        way = self._rng.choice(ways or [buttons[0]["send"]])
        rows = (
            row["choices"] for row in own.get("shortcuts", ()) if row["card"] == way.get("card")
        )
        return self._rng.choice([each["send"] for each in next(rows, ())] or [way])

    def _panel_button(self) -> Json | None:
        party, panel = self.party, self.view.get("panel")
        if not panel:
            return None
        wanted = ["Join", "I’m back"]
        if party.is_all_live and self._crowd.starts_games:
            wanted.append("Rematch")
        is_full = self.view["table"] and len(self.view["table"]["seats"]) == party.seats
        if party.is_all_live and is_full and self.view.get("seat") == 0:
            wanted.append("Start")
        return next((b for b in panel["buttons"] if b["label"].endswith(tuple(wanted))), None)
