"""Offers as one feature of the bot."""

from sqlmodel import col

from ladder.matches.models import Status
from ladder.matches.views import MatchUpdate, MatchView
from ladder.offers import lifecycle, views
from ladder.offers.models import DEADLINES, Offer, Refusal
from tgbot.language import phrase
from tgbot.offers.answering import Answering
from tgbot.offers.challenging import Challenging, MakeLink
from tgbot.offers.messages import OfferMessages
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll

_REFUSALS = {
    Refusal.OFFER_CLOSED: phrase("That offer is no longer open."),
    Refusal.CHALLENGE_CLOSED: phrase("This challenge is no longer open."),
    Refusal.TABLE_CLOSED: phrase("That table is no longer on offer."),
    Refusal.LENGTH_CHANGED: phrase("The number of games has just changed. Have another look."),
    Refusal.OWN_CHALLENGE: phrase("You cannot challenge yourself."),
    Refusal.NOT_CHALLENGED: phrase("Only the challenged player can answer."),
    Refusal.NOT_CHALLENGER: phrase("Only the challenger can change that."),
    Refusal.RESTING: phrase(
        "That player did not take your last offer. You can ask again in {n} min, "
        "and they can ask you at any time."
    ),
    Refusal.ASKED_ALREADY: phrase(
        "Your offer is no longer open. Now only an opponent can offer this rematch."
    ),
    Refusal.TOO_LATE: phrase("A rematch can be offered only within an hour of the game."),
    Refusal.NEXT_IS_FULL: phrase("The next game is full already."),
    Refusal.BUSY: phrase("You are in another timed game or a tournament. Try again after that."),
    Refusal.CHALLENGER_BUSY: phrase(
        "Your challenger is in another timed game or a tournament. Accept after that."
    ),
    Refusal.OTHER_BUSY: phrase(
        "Your opponent is in another timed game or a tournament. Try again after that."
    ),
    Refusal.OPPONENT_BANNED: phrase("That player cannot play for rating."),
    Refusal.OPPONENT_AT_TOO_MANY_TABLES: phrase("That player is at too many tables already."),
    Refusal.NOT_AVAILABLE: phrase("Your opponent is not available just now."),
}


class Offers:
    def __init__(self, services: Services, make_link: MakeLink) -> None:
        self._make_link = make_link
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        services = self._services
        for part in (Challenging(services, self._make_link), Answering(services)):
            part.register(routes)
        routes.refusals(_REFUSALS)
        messages = OfferMessages(services)
        services.events.on(RedrawAll, lambda _: messages.redraw())
        services.timekeeper.on_deadline(DEADLINES, self._wake)
        services.events.on(MatchUpdate, self._follow_match)

    async def _wake(self, offer_id: int) -> None:
        await self._store.write(lifecycle.wake, offer_id)

    def _follow_match(self, update: MatchUpdate) -> None:
        match = update.match
        if match.is_over or (match.status is Status.PLAYING and match.turn == 1):
            self._services.tasks.spawn(self._review_after(match))

    async def _review_after(self, match: MatchView) -> None:
        """Most deals and endings concern no offer, and those must not take the writers' lock."""
        player_ids = [seat.person.id for seat in match.seats if seat.person]
        if concerned := await self._store.read(views.concerned, match.id, player_ids):
            await self._store.write(lifecycle.review, col(Offer.id).in_(concerned))
