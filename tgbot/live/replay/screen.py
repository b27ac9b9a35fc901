"""One page at a finished match, which it steps through."""

import asyncio
import logging
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from core.review.summary import Review
from ladder.matches import queries
from ladder.matches.views import MatchView
from ladder.refusal import RefusedError
from tgbot.language import Language
from tgbot.live.page import Page
from tgbot.live.parts import Answer, Json, dumps, rich
from tgbot.live.replay.frames import review_at, table_at
from tgbot.live.table.panels import rules_sheet
from tgbot.live.venue import PageRefusal, Venue
from tgbot.review.parts import Deal, Part, parts_of
from tgbot.review.wording import deal_names
from tgbot.routing.table_links import Target
from tgbot.wording.names import language_at

log = logging.getLogger(__name__)


class _Step(BaseModel):
    model_config = ConfigDict(strict=True)
    type: Literal["step"]
    deal: int
    step: int


class ReplayScreen:
    def __init__(
        self, page: Page, venue: Venue, match: MatchView, seat: int | None, deals: list[Deal]
    ) -> None:
        self._page = page
        self._venue = venue
        self._match = match
        self._seat = seat
        self._deals = deals
        self._parts = [] if seat is None else parts_of(match, seat, deals)
        self._deal = self._step = 0
        self._judging: tuple[Part, asyncio.Task[Review]] | None = None
        self._failed: set[int] = set()
        self._refusal: str | None = None
        self._is_open = False

    @classmethod
    async def load(cls, page: Page, venue: Venue, match_id: int) -> Self:
        """It is for those who can get the record: the players, and the members of the group."""
        match = await venue.services.store.read(queries.view, match_id)
        seat = match.seat_of(page.connection.person.id)
        if not (match.is_over and match.game and (seat or match.group)):
            raise RefusedError(PageRefusal.NO_REPLAY)
        if match.group and not seat:
            await page.connection.require_member(match.group)
        number = seat.number if seat else None
        return cls(page, venue, match, number, await venue.reviewer.deals(match_id, number))

    def open(self) -> None:
        self._is_open = True
        self._review()
        self._show()

    def heartbeat(self) -> None:
        if self._refusal and self._page.is_visible:
            self._review()
            if not self._refusal:
                self._show()

    async def handle(self, request: Json) -> Answer:
        if request.get("type") == "open":
            return Answer(sheet=rules_sheet(self._match, self._language))
        if request.get("type") == "pick":  # the keyboard can reach the hand's cards
            return Answer()
        asked, before = _Step.model_validate(request), (self._deal, self._step)
        self._deal = max(0, min(asked.deal, len(self._deals) - 1))
        self._step = max(0, min(asked.step, len(self._deals[self._deal].hand.moves)))
        self._review()
        self._show(in_motion=(self._deal, self._step - 1) == before)
        return Answer()

    def close(self) -> None:
        self._is_open = False
        if self._judging:
            self._judging[1].cancel()

    @property
    def _language(self) -> Language:
        return language_at(self._match, self._page.connection.language)

    @property
    def _part(self) -> Part | None:
        return next((part for part in self._parts if part.deal is self._deals[self._deal]), None)

    def _review(self) -> None:
        """Only the deal on the screen is judged. A refused review is asked for again later."""
        part, reviewer, player_id = (
            self._part,
            self._venue.reviewer,
            self._page.connection.person.id,
        )
        self._refusal = None
        if self._judging:
            if self._judging[0] is not part:
                self._judging[1].cancel()
        elif part and part.number not in self._failed and not reviewer.known(part):
            try:
                reviewer.require_room(player_id)
            except RefusedError as refusal:
                self._refusal = self._venue.routes.reasons[refusal.reason]
                return
            self._judging = part, reviewer.begin(player_id, part, lambda _done, _total: None)
            self._venue.services.tasks.spawn(self._show_when_judged(*self._judging))

    async def _show_when_judged(self, part: Part, judging: asyncio.Task[Review]) -> None:
        await asyncio.wait([judging])
        self._judging = None
        if not judging.cancelled() and (error := judging.exception()):
            log.error("The review of match %s failed", part.match.id, exc_info=error)
            self._failed.add(part.number)
        if self._is_open:
            self._review()
            self._show()

    def _show(self, *, in_motion: bool = False) -> None:
        match, language, deal = self._match, self._language, self._deals[self._deal]
        say, moves = language.say, len(deal.hand.moves)
        table = table_at(match, deal, self._step, language, in_motion=in_motion)
        replay: Json = {"deal": self._deal, "step": self._step, "moves": moves}
        replay["deals"] = [" · ".join(deal_names(match, each, language)) for each in self._deals]
        view: Json = {
            "start": self._venue.services.table_links.parameter(match.id, Target.REPLAY),
            "status": say("Move {n} of {moves}", n=self._step, moves=moves),
            "replay": replay,
        }
        if part := self._part:
            replay["review"] = self._review_part(part, language)
            hand = table["seats"][part.seat].get("open", [])
            view |= {"seat": part.seat, "own": {"turn": 0, "hand": hand}}
        self._page.learn_words(match.rules.deck, language)
        self._page.show(view, dumps(table))

    def _review_part(self, part: Part, language: Language) -> Json:
        if review := self._venue.reviewer.known(part):
            return review_at(part, review, self._step, language)
        if part.number in self._failed:
            return {"text": rich(language.say("I could not finish this review."))}
        text = language.say(self._refusal) if self._refusal else None
        return {"text": rich(text or language.say("Going through your moves…"))}
