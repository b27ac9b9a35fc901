"""What a page may ask on any screen: to go elsewhere, to answer, to get in or out, or to play."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from core.computer import Level
from ladder import practice, watching, whereabouts
from ladder.matches import usual
from ladder.matches.models import Refusal
from ladder.ranked import clashes
from ladder.refusal import RefusedError
from ladder.tournaments import entries as entering
from ladder.tournaments import views
from ladder.whereabouts import WayOut, way_out
from tgbot.delivery.buttons import decode
from tgbot.delivery.outbox import Address
from tgbot.live.between.entries import ANSWERS
from tgbot.live.connection import Connection
from tgbot.live.parts import Answer, Json, button, chat_buttons, panel
from tgbot.live.presses import PagePress
from tgbot.live.refusals import Refusal as TurnedAway
from tgbot.live.refusals import TurnedAwayError
from tgbot.live.venue import PageRefusal, Venue
from tgbot.routing.table_links import Target
from tgbot.table.buttons.fixtures import PlayFixture
from tgbot.table.buttons.joining import AnotherMatch, DealMeIn
from tgbot.table.buttons.solo import OpenSolo, PlaySolo
from tgbot.table.setups import practice_setup
from tgbot.tournaments.actions import ReadyAnyway
from tgbot.tournaments.announcement import confirm_clash
from tgbot.tournaments.permits import require_admission
from tgbot.wording import whereabouts as wording

_Id = Annotated[int, Field(strict=True, ge=-(2**31), lt=2**31)]
_AS_IN_THE_CHAT = (*ANSWERS, AnotherMatch, DealMeIn, OpenSolo, PlayFixture, PlaySolo)


class _Go(BaseModel):
    type: Literal["go"]
    start: str


class _FromEnding(BaseModel):
    type: Literal["standings", "replay"]
    match: Annotated[int, Field(strict=True, gt=0, lt=10**9)]


class _Ready(BaseModel):
    type: Literal["ready"]
    id: _Id
    sure: bool = False


class _Out(BaseModel):
    type: Literal["out"]
    way: WayOut
    id: _Id
    sure: bool = False


class _Practise(BaseModel):
    type: Literal["practise"]
    level: Level


_Errand = _Go | _FromEnding | _Ready | _Out | _Practise
_ERRANDS = TypeAdapter[_Errand](Annotated[_Errand, Field(discriminator="type")])
_KINDS = ("press", "go", "standings", "replay", "ready", "out", "practise")


class Errands:
    def __init__(self, connection: Connection, venue: Venue) -> None:
        self._connection = connection
        self._venue = venue
        self._services = venue.services
        self._store = venue.services.store
        self._player_id = connection.person.id

    async def run(self, request: Json) -> Answer | None:
        """None if the request is the screen's own."""
        if request.get("type") not in _KINDS:
            return None
        if self._venue.errand_limit.excess(self._player_id):
            raise TurnedAwayError(TurnedAway.TOO_FAST)
        if request["type"] == "press":
            return await self._press(str(request.get("data")))
        match _ERRANDS.validate_python(request):
            case _Go(start=start):
                return Answer(start=start)
            case _FromEnding(type="replay", match=match_id):
                return Answer(start=self._services.table_links.parameter(match_id, Target.REPLAY))
            case _FromEnding(match=match_id):
                found = await self._store.read(watching.tournament_of, match_id, self._player_id)
                if not found:
                    raise RefusedError(Refusal.OUTDATED)
                return Answer(start=self._services.table_links.parameter(found, Target.TOURNAMENT))
            case _Ready() as asked:
                return await self._ready(asked)
            case _Out() as asked:
                return await self._get_out(asked)
            case _Practise(level=level):
                return await self._practise(level)

    async def _press(self, data: str) -> Answer | None:
        action, person = decode(data), self._connection.person
        if not isinstance(action, _AS_IN_THE_CHAT):
            return None
        if isinstance(action, AnotherMatch):
            self._require_private_chat()
        assert person.telegram_id
        language, replies = self._connection.language, self._services.replies
        press = PagePress("", person, language, Address(person.telegram_id), None, replies)
        await self._venue.routes.buttons[type(action)](press, action)
        if press.screen and (choices := chat_buttons(press.screen.keyboard, [PlaySolo])):
            return Answer(sheet=panel("options", press.screen.text, choices))
        # The player's places show a promised seat, with the way out that a page has.
        return Answer(None if isinstance(action, DealMeIn) else press.said)

    async def _ready(self, asked: _Ready) -> Answer:
        person, language = self._connection.person, self._connection.language
        tournament = await self._store.read(views.tournament, asked.id)
        await require_admission(self._services.access, tournament, person, None)
        self._require_private_chat()
        if asked.sure:
            await self._store.write(entering.confirm, asked.id, person.id)
        elif why := await self._store.write(clashes.confirm_if_free, asked.id, person.id):
            question = confirm_clash(tournament, why, language)
            [yes] = chat_buttons(question.keyboard, [ReadyAnyway])
            yes["send"] = asked.model_dump() | {"sure": True}
            return Answer(sheet=panel("options", question.text, [yes]))
        return Answer()

    async def _get_out(self, asked: _Out) -> Answer:
        language, way = self._connection.language, asked.way
        where = await self._store.read(whereabouts.of, self._player_id, self._services.clock.now())
        place = next((p for p in where.waits if (way_out(p), p.id) == (way, asked.id)), None)
        leave = whereabouts.get_out
        if not place or await self._store.write(
            leave, self._player_id, way, place.id, sure=asked.sure
        ):
            return Answer()
        label = wording.way_out_label(way, language)
        yes = button(label, "out", "danger", way=way, id=place.id, sure=True)
        text = wording.warning(place, way, language)
        return Answer(sheet=panel("options", text, [yes]))

    async def _practise(self, level: Level) -> Answer:
        rules = await self._store.read(usual.rules_of, self._player_id)
        setup = practice_setup(rules, self._services.settings)
        match_id = await self._store.write(practice.start_or_resume, setup, self._player_id, level)
        return Answer(next_match=match_id)

    def _require_private_chat(self) -> None:
        """Nobody is paired whom the chat could not call when their page is gone."""
        if not self._connection.person.reachable:
            raise RefusedError(PageRefusal.NO_PRIVATE_CHAT)
