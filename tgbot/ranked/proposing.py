"""Challenge links, and rematches of private matches."""

from functools import partial

from ladder import posts
from ladder.players import PlayerInfo
from ladder.ranked import links, proposals
from ladder.ranked.links import LinkView
from ladder.ranked.models import Answer, Refusal
from ladder.ranked.private_models import PROPOSALS, PrivateRefusal
from ladder.ranked.proposals import ProposalView
from ladder.refusal import RefusedError
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import phrase, speak
from tgbot.ranked import private_screens as screens
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.joining_actions import OfferRematch

_LINK = "vs"
_KEY = "proposal/"
_REFUSALS = {
    PrivateRefusal.LINK_CLOSED: phrase("That link no longer works. /challenge makes a new one."),
    PrivateRefusal.OFFER_CLOSED: phrase("That offer is no longer open."),
    PrivateRefusal.TOO_LATE: phrase("A rematch can be offered only within an hour of the game."),
    PrivateRefusal.NOT_AVAILABLE: phrase("Your opponent is not available just now."),
    PrivateRefusal.OTHER_BUSY: phrase(
        "Your opponent is in another timed game or a tournament. Try again after that."
    ),
}


class Proposing:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.link(_LINK, self._follow_link)
        routes.button(screens.SetLinkLength, self._set_length)
        routes.button(screens.AcceptLink, self._accept_link)
        routes.button(screens.WithdrawLink, self._withdraw_link)
        routes.button(OfferRematch, self._offer_rematch)
        routes.button(screens.AnswerProposal, self._answer)
        routes.button(screens.RefuseRematches, self._refuse_rematches)
        routes.refusals(_REFUSALS)
        routes.on_start.append(self._redraw)
        self._services.timekeeper.on_deadline(PROPOSALS, self._expire)
        self._store.watch(ProposalView, self._show)

    async def make_link(
        self, command: Command, maker: PlayerInfo, variant: str, best_of: int
    ) -> None:
        link = await self._store.write(links.make, maker.id, variant, best_of)
        command.reply(self._link_screen(link, maker))

    async def _follow_link(self, command: Command, token: str) -> None:
        if command.person:
            link = await self._store.read(links.find, token, self._services.clock.now())
            command.reply(self._link_screen(link, command.person))

    def _link_screen(self, link: LinkView, viewer: PlayerInfo) -> Screen:
        language = speak(viewer.language)
        if viewer.id != link.maker.id:
            return screens.friends_link(link, language)
        url = self._services.links.private_chat(_LINK, link.token)
        return screens.own_link(link, url, self._services.clock.now(), language)

    async def _set_length(self, press: Press, action: screens.SetLinkLength) -> None:
        person = press.person
        link = await self._store.write(links.set_length, action.token, person.id, action.best_of)
        press.edit(self._link_screen(link, person))

    async def _accept_link(self, press: Press, action: screens.AcceptLink) -> None:
        services = self._services
        if not press.is_in_private:
            press.answer(press.language.say("Let’s do that in private."))
            return
        link = await self._store.read(links.find, action.token, services.clock.now())
        if link.best_of != action.best_of:
            press.edit(self._link_screen(link, press.person))
            raise RefusedError(Refusal.CHALLENGE_CHANGED)
        await self._store.write(
            links.accept, link.token, press.person.id, link.best_of, services.settings.turn_seconds
        )
        press.edit(screens.friends_link(link, press.language, is_open=False))

    async def _withdraw_link(self, press: Press, action: screens.WithdrawLink) -> None:
        await self._store.write(links.withdraw, action.link, press.person.id)
        cancelled = press.language.say("The link is cancelled.")
        press.answer(cancelled)
        if press.is_in_private:
            press.edit(Screen(cancelled))

    async def _offer_rematch(self, press: Press, action: OfferRematch) -> None:
        await self._store.write(proposals.offer_rematch, action.match, press.person.id)

    async def _answer(self, press: Press, action: screens.AnswerProposal) -> None:
        answer = proposals.accept if action.accepts else proposals.decline
        await self._store.write(answer, action.proposal, press.person.id)

    async def _refuse_rematches(self, press: Press, _action: screens.RefuseRematches) -> None:
        await self._store.write(proposals.refuse_rematches, press.person.id)
        promise = press.language.say("You get no rematch offers until you tap Rematch yourself.")
        press.answer(promise, alert=True)

    async def _expire(self, proposal_id: int) -> None:
        await self._store.write(proposals.expire, proposal_id)

    async def _redraw(self) -> None:
        keys = [key for key in await self._store.read(posts.live) if key.startswith(_KEY)]
        on_screen = {int(key.split("/")[1]) for key in keys}
        now = self._services.clock.now()
        for view in await self._store.read(proposals.to_redraw, on_screen, now):
            self._show(view)

    def _show(self, view: ProposalView) -> None:
        live = self._services.live
        for person in view.people:
            key = f"{_KEY}{view.id}/{person.id}"
            if view.answer is Answer.ACCEPTED or person.telegram_id is None:
                live.remove(key)
            elif view.answer is None or key in live:
                live.show(
                    key,
                    Address(person.telegram_id),
                    partial(screens.proposal, view, person.id, speak(person.language)),
                    priority=Priority.MESSAGE,
                    last=view.answer is not None,
                )
