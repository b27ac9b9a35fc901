"""What the menu button opens: a game to start, tables to watch, and recent games."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from sqlmodel import Session

from core.computer import Level
from ladder import watching, whereabouts
from ladder.engagements import InTournament
from ladder.groups import GroupInfo
from ladder.matches import usual
from ladder.matches.models import Kind, Refusal
from ladder.matches.views import MatchView
from ladder.ratings import history
from ladder.ratings.history import PastGame
from ladder.refusal import RefusedError
from ladder.watching import RunningTournament
from ladder.whereabouts import InQueue, Whereabouts
from tgbot.delivery.buttons import encode
from tgbot.language.text import tidy
from tgbot.language.variants import variant_name
from tgbot.live.between import entries
from tgbot.live.between.entries import entry, link
from tgbot.live.page import HOME, Page
from tgbot.live.parts import Answer, Json, button
from tgbot.live.refusals import Refusal as TurnedAway
from tgbot.live.refusals import TurnedAwayError
from tgbot.live.venue import Venue
from tgbot.routing.table_links import WAYS_IN, Target
from tgbot.table.buttons.joining import AnotherMatch
from tgbot.table.buttons.solo import OpenSolo
from tgbot.wording.names import COMPUTER_SIGN, LEVEL_NAMES, tournament_title
from tgbot.wording.past_games import game_entry

# No event tells a player of other people's tables.
_REREAD_SECONDS = 9


@dataclass(frozen=True)
class _Home:
    where: Whereabouts
    variant: str
    recent: tuple[PastGame, ...]
    tables: list[MatchView]
    tournaments: list[RunningTournament]


class HomeScreen:
    def __init__(self, page: Page, venue: Venue) -> None:
        self._page = page
        self._venue = venue
        self._services = venue.services
        self._player_id = page.connection.person.id
        self._is_member: dict[int, bool] = {}
        self._sections: list[Json] = []
        self._read_at = 0.0
        self._readings = 0
        self._is_open = False

    @classmethod
    async def load(cls, page: Page, venue: Venue) -> Self:
        screen = cls(page, venue)
        await screen._update()
        return screen

    async def _update(self) -> None:
        clock, self._readings = self._services.clock, self._readings + 1
        reading, self._read_at = self._readings, clock.seconds()
        home = await self._services.store.read_when_idle(_read, self._player_id, clock.now())
        sections = [self._to_play(home), await self._to_watch(home), self._recent(home)]
        sections = [section for section in sections if section["entries"]]
        if reading == self._readings and sections != self._sections:
            self._sections = sections
            if self._is_open:
                self._show()

    def open(self) -> None:
        self._is_open = True
        self._venue.lookout.players.add(self._player_id, self._reread)
        self._show()

    def heartbeat(self) -> None:
        is_old = self._services.clock.seconds() - self._read_at >= _REREAD_SECONDS
        if self._page.is_visible and is_old:
            self._reread()

    async def handle(self, request: Json) -> Answer:
        raise RefusedError(Refusal.OUTDATED)

    def close(self) -> None:
        self._is_open = False
        self._venue.lookout.players.discard(self._player_id, self._reread)

    def _reread(self) -> None:
        self._services.tasks.spawn(self._update())

    def _show(self) -> None:
        language = self._page.connection.language
        self._page.learn_words(None, language)
        hall = {"title": language.say("Makaó"), "sections": self._sections}
        self._page.show({"start": HOME, "hall": hall})

    def _to_play(self, home: _Home) -> Json:
        language, where = self._page.connection.language, home.where
        say, variant = language.say, variant_name(home.variant, language)
        kinds = {table.kind for table in where.tables if table.id in where.seats}
        # The easy computer gives a newcomer the lesson.
        usual_level = Level.MEDIUM if home.recent else Level.EASY
        levels = [
            button(say(name), "practise", "primary" if level is usual_level else None, level=level)
            for level, name in LEVEL_NAMES.items()
        ]
        rated = []
        if not any(isinstance(place, InQueue) for place in where.waits):
            rated.append(button(say("Find a match"), "press", data=encode(AnotherMatch())))
        if Kind.SOLO not in kinds:
            solo = encode(OpenSolo(home.variant, in_place=False))
            rated.append(button(say("Solo ladder"), "press", data=solo))
        computer = entry(f"{COMPUTER_SIGN} {say('Play the computer')}", variant, levels)
        offered = [] if Kind.PRACTICE in kinds else [computer]
        offered += [entry("🌍 " + say("Play for a rating"), None, rated)] if rated else []
        return {"heading": say("New game"), "entries": offered}

    async def _to_watch(self, home: _Home) -> Json:
        language, links = self._page.connection.language, self._services.table_links
        entered = {place.id for place in home.where.waits if isinstance(place, InTournament)}
        shown = [
            entries.table_to_watch(match, links, language)
            for match in home.tables
            if match.id not in home.where.seats and await self._may_see(match.group)
        ]
        shown += [
            entry(
                tournament_title(
                    each.system, each.variant, language, each.name, is_league=each.is_league
                ),
                tidy(each.group.title, 32) if each.group else None,
                [entries.way_to_standings(each.id, links, language)],
            )
            for each in home.tournaments
            if each.id not in entered and await self._may_see(each.group)
        ]
        return {"heading": language.say("Playing now"), "entries": shown}

    def _recent(self, home: _Home) -> Json:
        language, links = self._page.connection.language, self._services.table_links
        label = language.say(WAYS_IN[Target.REPLAY])
        shown = [
            entries.headed(
                game_entry(game, language, in_group=False),
                [link(label, links.parameter(game.match_id, Target.REPLAY))],
            )
            for game in home.recent
        ]
        return {"heading": language.say("Your games"), "entries": shown}

    async def _may_see(self, group: GroupInfo | None) -> bool:
        """Telegram is asked once for each group."""
        if group and group.id not in self._is_member:
            try:
                await self._page.connection.require_member(group)
            except TurnedAwayError as error:
                if error.refusal is TurnedAway.TOO_FAST:
                    return False
                self._is_member[group.id] = False
            else:
                self._is_member[group.id] = True
        return group is None or self._is_member[group.id]


def _read(session: Session, player_id: int, now: datetime) -> _Home:
    return _Home(
        whereabouts.of(session, player_id, now),
        usual.variant_of(session, player_id),
        history.history(session, player_id, 0, group_id=None, rival_id=None).games,
        *watching.near(session, player_id, now),
    )
