"""The chat's buttons in a page. Most are handled by the chat's own handlers."""

from ladder import engagements, practice
from ladder.invitations import seating
from ladder.matches import lobby, next_game
from ladder.matches.models import Kind, Refusal
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from tgbot.delivery.buttons import Action
from tgbot.live.connection import Connection
from tgbot.live.parts import Answer
from tgbot.live.presses import PagePress
from tgbot.live.table.panels import AFTER_A_GAME
from tgbot.live.venue import PageRefusal, Venue
from tgbot.matches.running_match import RunningMatch
from tgbot.matches.submissions import ComeBack
from tgbot.table.buttons import actions, hosting
from tgbot.table.screens import lesson

_LEADING_ON = (*AFTER_A_GAME, lesson.SkipLesson)
_AS_IN_THE_CHAT = (
    *_LEADING_ON,
    actions.Leave,
    actions.SetComputers,
    actions.SetLevel,
    hosting.Unseat,
    hosting.LockLobby,
    lesson.StopCoaching,
)


class Presses:
    """Joining, starting and a rematch differ, since in the chat they also open a panel."""

    def __init__(self, connection: Connection, venue: Venue, running: RunningMatch) -> None:
        self._connection = connection
        self._venue = venue
        self._running = running
        self._store = venue.services.store
        self._player_id = connection.person.id

    async def press(self, action: Action) -> Answer:
        match = self._running.match
        if isinstance(action, actions.Rematch):
            return Answer(next_match=await self._rematch(match, in_lobby=action.in_lobby))
        if isinstance(action, actions.Join):
            await self._require_member(match, needs_private_chat=match.is_always_private)
            await self._store.write(seating.join, match.id, self._player_id)
        elif isinstance(action, actions.Start):
            await self._store.write(lobby.start, match.id, self._player_id)
        elif isinstance(action, actions.ImBack):
            await self._running.submit(self._player_id, ComeBack())
        elif isinstance(action, _AS_IN_THE_CHAT):
            return await self._as_in_the_chat(action)
        else:
            raise RefusedError(Refusal.OUTDATED)
        return Answer()

    async def _as_in_the_chat(self, action: Action) -> Answer:
        connection, replies = self._connection, self._venue.services.replies
        press = PagePress("", connection.person, connection.language, None, None, replies)
        before = await self._store.read(engagements.seats_of, self._player_id)
        await self._venue.routes.buttons[type(action)](press, action)
        if isinstance(action, _LEADING_ON):
            after = await self._store.read(engagements.seats_of, self._player_id)
            if new := set(after) - set(before):
                return Answer(next_match=max(new))
        return Answer(press.said)

    async def _rematch(self, old: MatchView, *, in_lobby: bool) -> int | None:
        if not old.seat_of(self._player_id) or old.kind not in (Kind.GROUP, Kind.PRACTICE):
            raise RefusedError(Refusal.NOT_SEATED)
        if old.kind is Kind.PRACTICE:
            if not await self._practice_table():
                await self._store.write(practice.rematch, old, self._player_id, in_lobby=in_lobby)
            return await self._practice_table()
        aside = await self._store.read(next_game.rematch_is_aside, old)
        try:
            return await self._sit_again(old, aside=aside)
        except RefusedError as refusal:
            if refusal.reason is not Refusal.TABLE_IN_USE:
                raise
        # The chat would ask first, but in a page another table is no different from the group's.
        return await self._sit_again(old, aside=True)

    async def _sit_again(self, old: MatchView, *, aside: bool) -> int:
        await self._require_member(old, needs_private_chat=aside)
        return await self._store.write(next_game.rematch, old.id, self._player_id, aside=aside)

    async def _practice_table(self) -> int | None:
        tables = await self._store.read(engagements.seats_of, self._player_id, Kind.PRACTICE)
        return next(iter(tables), None)

    async def _require_member(self, match: MatchView, *, needs_private_chat: bool) -> None:
        """Nobody is seated where the chat could not take over from their page."""
        person = self._connection.person
        was_seated = match.seat_of(person.id) is not None
        access = self._venue.services.access
        if match.group and not access.serves(match.group.chat_id or 0):
            raise RefusedError(PageRefusal.NOT_SERVED)
        is_member = match.group and await access.is_member(
            match.group, person, if_unknown=was_seated
        )
        if not (is_member or match.kind is Kind.FRIENDLY):  # whose link is in its invitation
            raise RefusedError(Refusal.NOT_A_MEMBER)
        if needs_private_chat and not person.reachable:
            raise RefusedError(PageRefusal.NO_PRIVATE_CHAT)
