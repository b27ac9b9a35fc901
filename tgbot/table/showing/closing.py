"""Shows a match's ending everywhere, and only then notes that it is no longer owed."""

from dataclasses import dataclass, replace
from functools import partial

from ladder import endings
from ladder.matches.models import EndReason, Kind, Status
from ladder.matches.views import MatchView
from ladder.posts import Post
from ladder.shards import Shards, shard_of
from ladder.tournaments.arena.views import AfterGame, Next
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import Language, speak
from tgbot.routing.services import Services
from tgbot.table.screens.ending.result import ending
from tgbot.table.showing.chat_table import board_key, group_panel_key, private_panel_key
from tgbot.table.showing.in_group import address_in_group, offer_key


@dataclass(frozen=True)
class PanelsClosing:
    """The match's panels in its group are about to be removed."""

    match: MatchView


@dataclass(frozen=True)
class ArenaEndingShown:
    """Its message goes on to say what the player waits for."""

    ended: endings.MatchEnded
    after: AfterGame
    post: Post
    screen: Screen


class Closing:
    def __init__(self, services: Services, ended: endings.MatchEnded) -> None:
        self._services = services
        self._ended = ended
        self._owed: set[str] = set()
        self._elsewhere: list[str] = []

    def show(self, shards: Shards | None = None) -> None:
        """In our own chats, or in these of them."""
        match, live = self._ended.match, self._services.live
        self._shards = self._services.share.shards if shards is None else shards
        if (group := address_in_group(match)) and match.group:
            self._services.events.publish(PanelsClosing(match))
            live.remove(offer_key(match.id))
            self._show(board_key(match.id), group, match.group.language)
        for seat, person in ((seat, seat.person) for seat in match.seats if seat.person):
            live.remove(group_panel_key(match.id, person.id))
            key = private_panel_key(match.id, person.id)
            is_elsewhere = seat.in_private and not self._services.share.has(person.telegram_id)
            if person.telegram_id and (key in live or is_elsewhere or match.is_always_private):
                self._show(key, Address(person.telegram_id), person.language, person.id)
        if self._owed or shard_of(match.home_chat) in self._shards:
            self._settle(None)

    def _show(self, key: str, to: Address, language: str, viewer: int | None = None) -> None:
        if shard_of(to.chat_id) not in self._shards:
            self._elsewhere.append(key)
            return
        self._owed.add(key)
        match = self._ended.match
        # It is stopped for another game, whose panel must come below this, not above.
        makes_way = match.kind is Kind.PRACTICE and match.ending is EndReason.STOPPED
        draw = partial(self._draw, speak(language), viewer, in_private=to.chat_id > 0)
        after, live = self._ended.arena_of(viewer), self._services.live
        goes_on = after is not None and after.next not in (Next.TIME_IS_UP, Next.NOTHING)

        def pass_on() -> None:
            if after and (post := live.post(key)):
                self._services.events.publish(ArenaEndingShown(self._ended, after, post, draw()))
            give_up()

        def give_up() -> None:
            live.forget(key)
            self._settle(key)

        live.show(
            key,
            to,
            draw,
            priority=Priority.PROMPT if makes_way else Priority.MESSAGE,
            broadcast=not makes_way,
            again=match.game is not None,  # a result makes a sound, a closed lobby none
            last=not goes_on,
            on_shown=pass_on if goes_on else partial(self._settle, key),
            on_refused=give_up if goes_on else partial(self._settle, key),
        )

    def _draw(self, language: Language, viewer: int | None, *, in_private: bool) -> Screen:
        match, links = self._ended.match, self._services.table_links
        screen = ending(self._ended, language, in_private=in_private, viewer=viewer)
        if match.game is None:
            return replace(screen, is_spent=True)
        if match.has_one_person and not in_private:
            screen = replace(screen, is_silent=True, is_spent=match.status is not Status.FINISHED)
        return links.with_way_in(screen, match.id, language, in_private=in_private)

    def _settle(self, key: str | None) -> None:
        self._owed -= {key}
        if not self._owed:
            self._services.store.write_later(
                endings.ending_shown, self._ended.match.id, self._elsewhere
            )
