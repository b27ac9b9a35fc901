"""The buttons under an offer, and `Rematch` after a duel or a ranked match."""

from ladder import practice
from ladder.groups import GroupInfo
from ladder.matches import queries
from ladder.matches.models import Refusal as MatchRefusal
from ladder.offers import challenges, lifecycle, rematches
from ladder.offers.models import Purpose
from ladder.players import PlayerInfo
from ladder.ranked import queue
from ladder.refusal import RefusedError
from tgbot.offers import actions
from tgbot.routing.interactions import Command, Press
from tgbot.routing.links import number_in
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.joining import OfferRematch, RematchDuel

_LINK = "duel"


class Answering:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        accept, answer = self._accept, self._answer
        routes.button(actions.Accept, lambda press, a: accept(press, a.offer, a.best_of))
        routes.button(actions.AcceptAside, lambda p, a: accept(p, a.offer, a.best_of, aside=True))
        routes.button(actions.Decline, lambda press, a: answer(press, a.offer, yes=False))
        routes.link(_LINK, self._follow_link)
        routes.button(RematchDuel, self._rematch_in_group)
        routes.button(OfferRematch, self._rematch_in_private)
        routes.button(actions.RefuseRematches, self._refuse_rematches)
        routes.button(actions.OldAnswer, lambda p, a: answer(p, -2 * a.number, yes=a.accepts))
        routes.button(actions.OldReady, lambda p, a: answer(p, -2 * a.number - 1, yes=True))
        routes.button(actions.OldDecline, lambda p, a: answer(p, -2 * a.number - 1, yes=False))
        routes.button(actions.ReadyForAny, lambda press, _: self._answer_queue(press, yes=True))
        routes.button(actions.DeclineAny, lambda press, _: self._answer_queue(press, yes=False))

    async def _answer_queue(self, press: Press, *, yes: bool) -> None:
        now = self._services.clock.now()
        offer_id = await self._store.read(queue.offer_to, press.person.id, now)
        await self._answer(press, offer_id, yes=yes)

    async def _answer(self, press: Press, offer_id: int, *, yes: bool) -> None:
        if yes:
            await self._accept(press, offer_id, None)
        else:
            await self._store.write(lifecycle.decline, offer_id, press.person.id)

    async def _follow_link(self, command: Command, value: str) -> None:
        offer_id, _, best_of = value.partition("-")
        await self._accept(command, number_in(offer_id), number_in(best_of), aside=True)

    async def _accept(
        self, asker: Press | Command, offer_id: int, best_of: int | None, *, aside: bool = False
    ) -> None:
        say, services, person = asker.language.say, self._services, asker.person
        answer = asker.answer if isinstance(asker, Press) else asker.reply
        assert person
        view = await self._store.read(lifecycle.to_accept, offer_id, person.id, aside=aside)
        challenger = next((p.person for p in view.parties if p.person.id == view.proposer_id), None)
        if view.group and challenger and not await self._is_member(view.group, challenger):
            # They would lose a rated duel at a table that they cannot see.
            await self._store.write(lifecycle.decline, offer_id, challenger.id)
            answer(say("The challenger has left the group."))
            return
        if aside and isinstance(asker, Press) and not person.reachable:
            asker.answer(url=services.links.private_chat(_LINK, f"{offer_id}-{best_of}"))
            return
        if view.purpose is Purpose.QUEUE:
            # On its own, so that the practice game's ending goes first and does not bury the hand.
            await self._store.write(practice.stop_for_offer, offer_id, person.id)
        turn_seconds = services.settings.turn_seconds
        try:
            await self._store.write(
                lifecycle.accept, offer_id, person.id, turn_seconds, best_of, aside=aside
            )
        except RefusedError as refusal:
            if refusal.reason is MatchRefusal.TABLE_IN_USE:
                await self._store.write(lifecycle.show, offer_id)
            raise
        if aside and challenger and not challenger.reachable:
            answer(say("I deal as soon as your challenger opens our private chat."))
        elif aside and isinstance(asker, Press):
            answer(say("You have a seat. Your cards will come in our private chat."))

    async def _rematch_in_group(self, press: Press, action: RematchDuel) -> None:
        """The first to tap it challenges, and the second accepts."""
        old = await self._store.read(queries.view, action.match)
        if old.group is None or not old.seat_of(press.person.id):
            raise RefusedError(MatchRefusal.NOT_SEATED)
        for person in (seat.person for seat in old.seats if seat.person):
            if not (person.telegram_id and await self._is_member(old.group, person)):
                press.answer(press.language.say("That player is not in this group."))
                return
        view = await self._store.write(challenges.rematch, old.id, press.person.id)
        if view.proposer_id == press.person.id and not view.awaits_proposer:
            press.answer(press.language.say("Your challenge is in the group."))
        else:
            aside = old.is_aside or view.awaits_proposer
            await self._accept(press, view.id, view.best_of, aside=aside)

    async def _rematch_in_private(self, press: Press, action: OfferRematch) -> None:
        await self._store.write(rematches.offer, action.match, press.person.id)

    async def _refuse_rematches(self, press: Press, _action: actions.RefuseRematches) -> None:
        await self._store.write(rematches.refuse_all, press.person.id)
        promise = press.language.say("You get no rematch offers until you tap Rematch yourself.")
        press.answer(promise, alert=True)

    async def _is_member(self, group: GroupInfo, person: PlayerInfo) -> bool:
        return await self._services.access.is_member(group, person, if_unknown=True)
