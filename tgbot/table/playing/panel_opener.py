"""Getting a player to their panel: in the group where that works, and otherwise in private."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from ladder import players
from ladder.matches import private_panels
from ladder.matches.models import Status
from ladder.players import PlayerInfo
from ladder.posts import Post
from ladder.shards import Shards, shard_of
from tgbot.delivery.jobs import Address, Call, Job, Priority
from tgbot.delivery.messenger import Messenger
from tgbot.language import speak
from tgbot.matches.running_matches import RunningMatches
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.clock import Timer
from tgbot.runtime.share import ShardsLost
from tgbot.table.buttons.actions import MyHand, PlayInGroup
from tgbot.table.screens.lobby import greeting
from tgbot.table.showing.chat_table import ChatTable, group_panel_key, private_panel_key
from tgbot.table.showing.placement import ALWAYS_PRIVATE_LINK, THIS_TABLE_LINK, Place
from tgbot.table.showing.redrawing import BoardShown, GroupPanelAnswered
from tgbot.table.showing.tables import Tables

_PATIENCE_SECONDS = 10
_PATIENCE_IN_LOBBY_SECONDS = 1.5
# Telegram lets a press open a message for 15 s.
_LAST_CHANCE_SECONDS = 13
_REOPENING = timedelta(seconds=30)


class PanelOpener:
    def __init__(self, services: Services, tables: Tables, matches: RunningMatches) -> None:
        self._services = services
        self._tables = tables
        self._matches = matches
        self._placement = tables.placement
        self._openings: dict[tuple[int, int], _Opening] = {}
        services.events.on(GroupPanelAnswered, self._panel_answered)
        services.events.on(BoardShown, lambda shown: self._bring_movers_hand_down(shown.table))
        services.events.on(ShardsLost, lambda lost: self._let_go(lost.shards))

    def register(self, routes: Routes) -> None:
        routes.button(MyHand, self._my_hand)
        routes.button(PlayInGroup, self._play_in_group)
        routes.link(ALWAYS_PRIVATE_LINK, partial(self._follow_link, from_now_on=True))
        routes.link(THIS_TABLE_LINK, partial(self._follow_link, from_now_on=False))

    def ensure(self, press: Press, table: ChatTable, toast: str) -> None:
        """Use this press to give a player a panel, unless they have one or will get one."""
        if self._placement.of(table, press.person) is Place.NOWHERE:
            self._open(press, table, toast)
        else:
            press.answer(toast)

    def follow_board(self, table: ChatTable, person: PlayerInfo, query_id: str | None) -> None:
        """Bring a panel down that the board has left far behind."""
        is_opening = (table.match.id, person.id) in self._openings
        if not is_opening and self._placement.is_far_above_board(table, person):
            self._begin(table, person, query_id, Priority.MESSAGE)

    async def _my_hand(self, press: Press, action: MyHand) -> None:
        table = self._tables.pressed(press, action.match)
        table.holding(press.person)
        is_first = table.visitor(press.person).hand_opened_at is None
        had_none = self._placement.of(table, press.person) is Place.NOWHERE
        self._open(press, table, None)
        if is_first and had_none and table.is_mover(table.seat(press.person)):
            table.running.was_lost()  # the wait for it is not theirs to pay

    def _open(self, press: Press, table: ChatTable, toast: str | None) -> None:
        person, now = press.person, self._services.clock.now()
        group = table.board_address if self._placement.allows_group_panels(table) else None
        is_there = group and press.to and press.to.chat_id == group.chat_id
        if not is_there or self._placement.of(table, person) is Place.PRIVATE:
            self._send_to_private(press, table)
            return
        if earlier := self._openings.get((table.match.id, person.id)):
            if earlier.press and not earlier.press.answered:
                press.answer(toast or press.language.say("Your hand is on its way."))
                return
            self._finish(earlier)  # its press is too old to be counted on
        visitor, priority = table.visitor(person), Priority.OPENING
        is_dealt = table.match.status is Status.PLAYING
        if visitor.hand_opened_at and now - visitor.hand_opened_at < _REOPENING:
            priority = Priority.MESSAGE  # or tapping on would starve the player to move
        elif is_dealt:
            visitor.hand_opened_at = now
        opening = self._begin(table, person, press.id, priority)
        opening.press, opening.toast, press.answers_later = press, toast, True
        patience = _PATIENCE_SECONDS if is_dealt else _PATIENCE_IN_LOBBY_SECONDS
        opening.timers += [self._services.clock.call_later(patience, partial(self._late, opening))]

    def _begin(
        self, table: ChatTable, person: PlayerInfo, query_id: str | None, priority: Priority
    ) -> "_Opening":
        services = self._services
        assert table.board_address
        to = replace(table.board_address, viewer_id=person.telegram_id)
        opening = _Opening(self, services.live.messenger, to, priority, table, person, query_id)
        opening.timers = [
            services.clock.call_later(_LAST_CHANCE_SECONDS, partial(self._finish, opening))
        ]
        self._openings[opening.key] = opening
        table.visitor(person).is_opening_hand = True
        services.outbox.put(opening)
        return opening

    def _bring_movers_hand_down(self, table: ChatTable) -> None:
        """Only a bot that is an admin can, but a refused call is free."""
        mover = table.match.mover
        if mover and mover.person and table.asked.mentions_mover and not table.needs_presses:
            self.follow_board(table, mover.person, None)

    def greeted(self, opening: "_Opening", post: Post) -> None:
        """The empty message is there; cards can now be edited into it."""
        table, person = opening.table, opening.person
        seat, key = table.match.seat_of(person.id), group_panel_key(*opening.key)
        self._services.live.adopt(key, post)
        table.visitor(person).lines_above_board = 0
        if seat and seat.in_private and not person.reachable:
            self._services.store.write_later(private_panels.note, *opening.key, in_private=False)
        is_wanted = self._placement.of(table, person) is Place.GROUP
        if self._tables.find(table.match.id) is None or seat is None or not is_wanted:
            self._services.live.remove(key)
            self._finish(opening)
        elif table.match.status is Status.LOBBY:
            self._finish(opening)
        else:
            # An edit has no hurry of Telegram's making, so the mover's hand keeps its place.
            in_order = max(opening.priority, Priority.PROMPT)
            priority = Priority.OPENING if table.is_mover(seat) else in_order
            self._tables.redrawing.show_panel(table, seat, priority)

    def give_up(self, opening: "_Opening") -> None:
        if opening.press:
            self._send_to_private(opening.press, opening.table)
        opening.table.needs_presses |= opening.query_id is None
        self._finish(opening)

    def _panel_answered(self, panel: GroupPanelAnswered) -> None:
        opening = self._openings.get((panel.table.match.id, panel.person.id))
        if opening is None or not opening.is_sent:
            return
        if not panel.is_shown:
            self.give_up(opening)
            return
        if press := opening.press:
            say = press.language.say
            press.answer(say("Your hand is below. If you cannot see it, play in private."))
        self._finish(opening)

    def _late(self, opening: "_Opening") -> None:
        if opening.is_sent or opening.table.match.status is Status.LOBBY or opening.toast:
            self._answer(opening)
        else:
            self.give_up(opening)

    def _answer(self, opening: "_Opening") -> None:
        if press := opening.press:
            is_coming = opening.is_sent and opening.table.match.status is Status.PLAYING
            coming = press.language.say("Your hand is on its way.")
            press.answer(coming if is_coming else opening.toast)

    def _finish(self, opening: "_Opening") -> None:
        if self._openings.get(opening.key) is opening:
            del self._openings[opening.key]
            for timer in opening.timers:
                timer.cancel()
            self._answer(opening)
            self._services.outbox.cancel(opening)
            opening.table.visitor(opening.person).is_opening_hand = False
            self._tables.redrawing.check_arrival(opening.table)

    def _let_go(self, shards: Shards) -> None:
        for opening in list(self._openings.values()):
            if shard_of(opening.to.chat_id) in shards:
                self._finish(opening)

    def _send_to_private(self, press: Press, table: ChatTable) -> None:
        press.answer(url=self._services.links.private_chat(THIS_TABLE_LINK, table.match.id))

    async def _follow_link(self, command: Command, match_id: str, *, from_now_on: bool) -> None:
        if (person := command.person) is None:
            return
        await self._tables.look_in([number_in(match_id)])
        table = self._tables.get(number_in(match_id))
        seat = replace(table.seat(person), person=person)
        table.visitor(person).seen_at = self._services.clock.now()
        self._tables.redrawing.show_private_panel(table, seat, again=True)
        if from_now_on and not table.match.is_always_private:
            await self._services.store.write(players.update, person.id, prefers_private=True)

    async def _play_in_group(self, press: Press, action: PlayInGroup) -> None:
        table = self._tables.pressed(press, action.match)
        if not self._placement.allows_group_panels(table):
            press.answer(press.language.say("At this table hands are shown in private only."))
            return
        await self._services.store.write(
            private_panels.return_to_group, action.match, press.person.id
        )
        await self._matches.load([action.match], is_broadcast=False)
        self._services.live.remove(private_panel_key(action.match, press.person.id))
        self._tables.redrawing.check_arrival(table)
        press.answer(press.language.say("Done. Tap My hand in the group."), alert=True)


class _Opening(Job):
    def __init__(
        self,
        opener: PanelOpener,
        messenger: Messenger,
        to: Address,
        priority: Priority,
        table: ChatTable,
        person: PlayerInfo,
        query_id: str | None,
    ) -> None:
        super().__init__(to, priority)
        self._opener = opener
        self._messenger = messenger
        self.query_id = query_id
        self.table = table
        self.person = person
        self.key = table.match.id, person.id
        self.press: Press | None = None
        """One that waits for its answer."""
        self.toast: str | None = None
        self.timers: list[Timer] = []
        self.is_sent = False

    def prepare(self) -> Call:
        return self._send

    def refused(self) -> None:
        self._opener.give_up(self)

    async def _send(self) -> None:
        text = greeting(speak(self.person.language))
        post = await self._messenger.open_ephemeral(self.to, self.query_id, text)
        if post is None:
            self.table.lacks_ephemeral = True
            self.refused()
            return
        self.is_sent = True
        self._opener.greeted(self, post)
