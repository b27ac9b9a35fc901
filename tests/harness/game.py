import re
from dataclasses import dataclass

from tests.harness import play


@dataclass
class Game:
    """A dealt game in a group, with short ways to look at it and to tap."""

    stage: object
    users: list
    group: object
    id: int

    @property
    def state(self):
        return play.game_of(self.stage, self.id).state

    @property
    def match(self):
        return self.stage.read(play.queries.view, self.id)

    @property
    def board(self):
        return self.stage.find(self.users[0], self.group, "My hand")

    @property
    def seconds_left(self):
        """By the time that the board shows."""
        return int(re.search(r'unix="(\d+)"', self.board.html)[1]) - self.stage.clock.timestamp()

    def panel(self, user):
        return play.panel_of(self.stage, user, self.group)

    def hand(self, user):
        return " ".join(map(str, self.state.hands[self.users.index(user)]))

    async def arrange(self, hands, pile, stock=""):
        await play.arrange(self.stage, self.users[0], hands, pile, stock)
        await self.stage.until(lambda: play.is_on_turn(self.panel(self.users[0])))
        await self.stage.advance(20 if self.stage.paced else 0)

    async def tap(self, user, *labels):
        for label in labels:
            press = await self.stage.press(user, self.panel(user), label)
        return press

    async def play_out(self):
        await play.play_out(self.stage, self.users, self.group)
