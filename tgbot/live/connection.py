from collections.abc import Mapping

from ladder.players import PlayerInfo
from tgbot.language import Language, speak
from tgbot.live.audience import Audience
from tgbot.live.channel import Channel
from tgbot.live.refusals import Refusal, TurnedAwayError


class Connection:
    """The socket of a page whose user is known."""

    def __init__(
        self, channel: Channel, audience: Audience, person: PlayerInfo, match_id: int | None
    ) -> None:
        self._channel = channel
        self._audience = audience
        self.person = person
        self.match_id = match_id
        """The match that the page's link names. None means the player's home."""

    @property
    def language(self) -> Language:
        return speak(self.person.language)

    def send(self, message: Mapping[str, object] | str) -> None:
        """A `str` is JSON already. This never waits: a page that stalls is dropped."""
        self._channel.send(message)

    def close(self) -> None:
        self._channel.close()

    def refuse(self, refusal: Refusal) -> None:
        self.send(refusal.message(self.language))
        self.close()

    async def may_see(self, match_id: int) -> bool:
        """Ask when the page goes to a match: a yes takes a place among that match's watchers."""
        try:
            await self.enter(match_id)
        except TurnedAwayError:
            return False
        return True

    async def enter(self, match_id: int) -> None:
        """Like `may_see`, but it raises the reason for a no."""
        await self._audience.admit(self, self.person, match_id, has_link=match_id == self.match_id)
