from dataclasses import dataclass

from ladder.refusal import RefusedError
from tgbot.delivery.screens import Screen
from tgbot.live.venue import PageRefusal
from tgbot.routing.interactions import Press


@dataclass
class PagePress(Press):
    """A tap in a page, for a handler of the chat's. It keeps the answer for the page."""

    said: str | None = None
    screen: Screen | None = None

    def answer(
        self, text: str | None = None, *, url: str | None = None, alert: bool = False
    ) -> None:
        if url:
            raise RefusedError(PageRefusal.NO_PRIVATE_CHAT)
        self.said = self.said or text

    def reply(self, screen: Screen) -> None:
        self.screen = screen
        self.answer(screen.text)
