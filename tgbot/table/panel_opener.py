"""Getting a player to their panel: in the group where that works, and otherwise in private."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from ladder import players
from ladder.matches.models import Status
from ladder.posts import Post
from tgbot.delivery.messenger import Messenger
from tgbot.delivery.outbox import Address, Call, Job, Priority
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.clock import Timer
from tgbot.table.actions import MyHand, PlayInGroup
from tgbot.table.live_table import LiveTable, group_panel_key, private_panel_key
from tgbot.table.lobby import greeting
from tgbot.table.tables import ALWAYS_PRIVATE_LINK, THIS_TABLE_LINK, Tables

_PATIENCE_SECONDS = 10
_REOPENING = timedelta(seconds=30)


class PanelOpener:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._services = services
        self._tables = tables
        self._openings: dict[tuple[int, int], _Opening] = {}
        tables.on_group_panel = self._panel_answered

    def register(self, routes: Routes) -> None:
        routes.button(MyHand, self._my_hand)
        routes.button(PlayInGroup, self._play_in_group)
        routes.link(ALWAYS_PRIVATE_LINK, partial(self._follow_link, from_now_on=True))
        routes.link(THIS_TABLE_LINK, partial(self._follow_link, from_now_on=False))

    def ensure(self, press: Press, table: LiveTable, toast: str) -> None:
        """Use this press to give a player a panel, unless they have one or will get one."""
        has_one = group_panel_key(table.match.id, press.person.id) in self._services.live
        if has_one or self._tables.plays_in_private(table, press.person):
            press.answer(toast)
        else:
            self._open(press, table)

    async def _my_hand(self, press: Press, action: MyHand) -> None:
        table = self._tables.pressed(press, action.match)
        table.hand(press.person)
        self._open(press, table)

    def _open(self, press: Press, table: LiveTable) -> None:
        person, services = press.person, self._services
        key = table.match.id, person.id
        group = table.board_address if self._tables.allows_group_panels(table) else None
        is_there = group and press.to and press.to.chat_id == group.chat_id
        if group is None or not is_there or self._tables.plays_in_private(table, person):
            self._send_to_private(press, table)
        elif key in self._openings:
            press.answer(press.language.say("Your hand is on its way."))
        else:
            to = replace(group, viewer_id=person.telegram_id)
            timer = services.clock.call_later(_PATIENCE_SECONDS, partial(self.give_up, key))
            opening = _Opening(self, services.live.messenger, to, press, table, timer)
            now, last = services.clock.now(), table.hand_opened_at.get(person.id)
            if last and now - last < _REOPENING:
                opening.priority = (
                    Priority.JUST_MOVED
                )  # or tapping on would starve the player to move
            elif table.match.status is Status.PLAYING:
                table.hand_opened_at[person.id] = now
            self._openings[key] = opening
            press.answers_later = True
            services.outbox.put(opening)

    def greeted(self, opening: "_Opening", post: Post) -> None:
        """The empty message is there; cards can now be edited into it."""
        table, person = opening.table, opening.press.person
        seat, key = table.match.seat_of(person.id), group_panel_key(*opening.key)
        self._services.live.adopt(key, post)
        if self._tables.find(table.match.id) is None or seat is None:
            self._services.live.remove(key)
            self._finish(opening.key)
        elif table.match.status is Status.LOBBY:
            self._panel_answered(table.match.id, person.id, is_shown=True)
        else:
            self._tables.show_panel(
                table, seat, opening.priority if seat is not table.match.mover else Priority.OPENING
            )

    def _panel_answered(self, match_id: int, player_id: int, *, is_shown: bool) -> None:
        opening = self._openings.get((match_id, player_id))
        if opening is None or not opening.is_sent:
            return
        if is_shown:
            say = opening.press.language.say
            opening.press.answer(say("Your hand is below. If you cannot see it, play in private."))
            self._finish(opening.key)
        else:
            self.give_up(opening.key)

    def give_up(self, key: tuple[int, int]) -> None:
        if opening := self._openings.get(key):
            self._send_to_private(opening.press, opening.table)
            self._finish(key)

    def _finish(self, key: tuple[int, int]) -> None:
        if opening := self._openings.pop(key, None):
            opening.timer.cancel()
            opening.press.answer()
            self._services.outbox.cancel(opening)

    def _send_to_private(self, press: Press, table: LiveTable) -> None:
        press.answer(url=self._services.links.private_chat(THIS_TABLE_LINK, table.match.id))

    async def _follow_link(self, command: Command, match_id: str, *, from_now_on: bool) -> None:
        if command.person is None:
            return
        table = self._tables.get(int(match_id) if match_id.isdecimal() else None)
        seat = table.seat(command.person)
        table.seen_at[command.person.id] = self._services.clock.now()
        self._tables.show_private_panel(table, replace(seat, person=command.person), again=True)
        if from_now_on and not table.match.is_always_private:
            await self._services.store.write(
                players.update, command.person.id, prefers_private=True
            )

    async def _play_in_group(self, press: Press, action: PlayInGroup) -> None:
        table = self._tables.pressed(press, action.match)
        if not self._tables.allows_group_panels(table):
            press.answer(press.language.say("At this table hands are shown in private only."))
            return
        await self._services.store.write(players.update, press.person.id, prefers_private=False)
        await self._tables.reload([action.match])
        self._services.live.remove(private_panel_key(action.match, press.person.id))
        press.answer(press.language.say("Done. Tap My hand in the group."), alert=True)


class _Opening(Job):
    def __init__(
        self,
        opener: PanelOpener,
        messenger: Messenger,
        to: Address,
        press: Press,
        table: LiveTable,
        timer: Timer,
    ) -> None:
        super().__init__(to, Priority.OPENING)
        self._opener = opener
        self._messenger = messenger
        self.press = press
        self.table = table
        self.timer = timer
        self.key = table.match.id, press.person.id
        self.is_sent = False

    def prepare(self) -> Call | None:
        return None if self.press.answered else self._send

    def refused(self) -> None:
        self._opener.give_up(self.key)

    async def _send(self) -> None:
        press = self.press
        post = await self._messenger.open_ephemeral(self.to, press.id, greeting(press.language))
        if post is None:
            self.table.lacks_ephemeral = True
            self.refused()
            return
        self.is_sent = True
        self._opener.greeted(self, post)
