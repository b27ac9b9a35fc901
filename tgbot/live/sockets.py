"""The life of each socket: the hello, who it is from, and then its messages in order."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from aiohttp import web

from ladder import players
from ladder.membership import Departed
from ladder.players import PlayerInfo
from tgbot.language import speak
from tgbot.live import limits
from tgbot.live.audience import Audience
from tgbot.live.channel import Channel
from tgbot.live.connection import Connection
from tgbot.live.launch import Launch, verify
from tgbot.live.refusals import Refusal, TurnedAwayError
from tgbot.live.venue import Venue
from tgbot.live.visit import Visit
from tgbot.routing.limits import RateLimit

_JUST_LAUNCHED_SECONDS = 300


class Sockets:
    def __init__(self, venue: Venue, build: str) -> None:
        self._venue = venue
        self._services = services = venue.services
        self._build = build
        self._audience = Audience(services)
        self._hellos = RateLimit(limits.HELLOS_PER_MINUTE, services.clock)
        self._unauthenticated: dict[Channel, None] = {}
        """Oldest first."""
        self._authenticated: set[Channel] = set()
        self._by_player: dict[int, list[Connection]] = {}
        self._conversations: set[asyncio.Task[None]] = set()
        services.events.on(PlayerInfo, self._follow_player)
        services.events.on(Departed, self._check_again)

    def __len__(self) -> int:
        return len(self._authenticated)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        channel = await Channel.accept(request)
        conversation = asyncio.create_task(self._converse(channel, request))
        self._conversations.add(conversation)
        conversation.add_done_callback(self._conversations.discard)
        # aiohttp cancels this handler when the page goes, but a move in hand must be finished.
        await asyncio.shield(conversation)
        return channel.response

    async def close(self) -> None:
        """The pages reconnect by themselves, to another worker or to the next start."""
        for channel in (*self._unauthenticated, *self._authenticated):
            channel.close()
        if self._conversations:
            await asyncio.wait(self._conversations, timeout=1)

    async def _converse(self, channel: Channel, request: web.Request) -> None:
        language = speak(request.headers.get("Accept-Language", "")[:2])
        try:
            hello = await self._hello(channel)
            if hello is None:
                return
            if hello.get("build") != self._build:
                channel.send({"type": "reload"})
                return
            launch = verify(str(hello.get("launch")), self._services.settings.require_token())
            if launch is None:
                raise TurnedAwayError(Refusal.NOT_SIGNED)
            language = speak(launch.user.language_code)
            if self._hellos.excess(launch.user.id):
                raise TurnedAwayError(Refusal.TOO_FAST)
            if len(self) >= limits.SOCKETS:
                raise TurnedAwayError(Refusal.BUSY)
            self._authenticated.add(channel)
            person = await self._person(launch, is_back=hello.get("again") is True)
            language = speak(person.language)
            start = str(hello.get("start") or "")
            await self._host(channel, Connection(channel, self._audience, person, start))
        except TurnedAwayError as error:
            channel.send(error.refusal.message(language))
        finally:
            self._authenticated.discard(channel)
            await channel.wait_closed()

    async def _hello(self, channel: Channel) -> dict[str, Any] | None:
        """The oldest silent socket makes room, so that idle ones cannot keep players out."""
        if len(self._unauthenticated) >= limits.UNAUTHENTICATED_SOCKETS:
            oldest = next(iter(self._unauthenticated))
            del self._unauthenticated[oldest]
            oldest.send(Refusal.BUSY.message(speak(None)))
            oldest.close()
        self._unauthenticated[channel] = None
        try:
            hello = await asyncio.wait_for(channel.receive(), limits.HELLO_SECONDS)
        except TimeoutError:
            return None
        finally:
            self._unauthenticated.pop(channel, None)
        if hello is not None and hello.get("type") != "hello":
            raise TurnedAwayError(Refusal.NOT_SIGNED)
        return hello

    async def _person(self, launch: Launch, *, is_back: bool) -> PlayerInfo:
        """A page that reconnects must not bring back an old name, or someone who was forgotten."""
        services = self._services
        age = services.clock.now().timestamp() - launch.signed_at
        if abs(age) <= _JUST_LAUNCHED_SECONDS and not is_back:
            return await services.people.meet(launch.user, in_private=launch.allows_messages)
        if abs(age) > limits.LAUNCH_SECONDS:
            raise TurnedAwayError(Refusal.STALE)
        if person := await services.store.read(players.known, launch.user.id):
            return person
        raise TurnedAwayError(Refusal.FORGOTTEN if is_back else Refusal.STALE)

    async def _host(self, channel: Channel, connection: Connection) -> None:
        player_id = connection.person.id
        own = self._by_player.setdefault(player_id, [])
        own.append(connection)
        # The oldest gives way, since it is often one that a phone has lost without closing it.
        if len(own) > limits.SOCKETS_PER_USER:
            own[-limits.SOCKETS_PER_USER - 1].refuse(Refusal.OPENED_ELSEWHERE)
        try:
            if channel.is_open:
                await self._relay(channel, Visit(connection, self._venue))
        finally:
            self._audience.leave(connection)
            own.remove(connection)
            if not own:
                del self._by_player[player_id]

    async def _relay(self, channel: Channel, visit: Visit) -> None:
        try:
            went_well = await self._run(visit.open())
            while went_well and (message := await channel.receive()) is not None:
                if message.get("type") == "heartbeat":  # most are, and they need no task
                    visit.heartbeat(is_visible=message.get("visible") is True)
                else:
                    went_well = await self._run(visit.receive(message))
        finally:
            visit.close()

    async def _run(self, work: Coroutine[Any, Any, None]) -> bool:
        """As one of the bot's tasks, so that a failure is logged and a shutdown waits for it."""
        task = self._services.tasks.spawn(work)
        await asyncio.wait([task])
        return not task.cancelled() and task.exception() is None

    def _check_again(self, departed: Departed) -> None:
        """Their pages reconnect, and are then let in only where they still may be."""
        for connection in self._by_player.get(departed.player_id, ()):
            connection.close()

    def _follow_player(self, person: PlayerInfo) -> None:
        for connection in self._by_player.get(person.id, ()):
            if person.telegram_id is None:
                connection.refuse(Refusal.FORGOTTEN)
            else:
                connection.person = person
