from collections.abc import Mapping

from ladder.groups import GroupInfo
from ladder.players import PlayerInfo
from tgbot.language import Language, speak
from tgbot.live.audience import Audience
from tgbot.live.channel import Channel
from tgbot.live.refusals import Refusal


class Connection:
    """The socket of a page whose user is known."""

    def __init__(
        self, channel: Channel, audience: Audience, person: PlayerInfo, start: str
    ) -> None:
        self._channel = channel
        self._audience = audience
        self.person = person
        self.start = start
        """The start parameter with which the page has connected."""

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

    async def enter(self, match_id: int) -> None:
        """By a link, which takes a place among the watchers. It may raise `TurnedAwayError`."""
        await self._audience.admit(self, self.person, match_id)

    def leave(self) -> None:
        self._audience.leave(self)

    async def require_member(self, group: GroupInfo) -> None:
        await self._audience.require_member(group, self.person)
