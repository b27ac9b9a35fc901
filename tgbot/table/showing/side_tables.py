"""What a group sees of its further tables: the offer of one, and a sign while it plays."""

from functools import partial

from ladder import posts
from ladder.matches import queries, reloading
from ladder.matches.models import Status
from ladder.matches.views import MatchUpdate, MatchView
from tgbot.delivery.buttons import Action
from tgbot.delivery.outbox import Priority
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, speak
from tgbot.language.text import join, lines, paragraphs
from tgbot.language.variants import variant_name
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll
from tgbot.table.buttons.actions import Join
from tgbot.table.buttons.joining import AnotherTable, deal_me_in
from tgbot.table.showing.chat_table import board_key
from tgbot.table.showing.in_group import OFFER_KEY, address_in_group, offer_key
from tgbot.table.showing.placement import THIS_TABLE_LINK
from tgbot.wording.names import heading, seat_names


class Aside:
    def __init__(self, services: Services) -> None:
        self._services = services
        services.events.on(MatchUpdate, self._follow)

    def register(self, routes: Routes) -> None:
        self._services.events.on(RedrawAll, lambda _: self._redraw())

    def offer(self, taken: MatchView, variant: str = "", *, again: bool = True) -> None:
        """One message for each taken table, however often people ask. Its ending removes it."""
        if taken.group and (to := address_in_group(taken)):
            another = AnotherTable(taken.id, variant)
            draw = partial(offer_screen, taken, another, speak(taken.group.language))
            live = self._services.live
            live.show(offer_key(taken.id), to, draw, priority=Priority.MESSAGE, again=again)

    def show_sign(self, match: MatchView, *, again: bool = False) -> None:
        """The lobby becomes this. It names no turn, so the game costs the group no calls."""
        if match.group and (to := address_in_group(match)):
            link = self._services.links.private_chat(THIS_TABLE_LINK, match.id)
            draw = partial(_sign, match, link, speak(match.group.language))
            live = self._services.live
            live.show(board_key(match.id), to, draw, priority=Priority.MESSAGE, again=again)

    def _follow(self, update: MatchUpdate) -> None:
        match = update.match
        if match.is_aside and match.status is Status.PLAYING and match.turn == 1:
            self.show_sign(match)
        if match.turn <= 1 and not match.is_over and offer_key(match.id) in self._services.live:
            self.offer(match, again=False)

    async def _redraw(self) -> None:
        for match in await self._services.store.read(queries.playing_aside):
            self.show_sign(match)
        taken_ids = await self._services.store.read(posts.ids_after, OFFER_KEY)
        for taken in await self._services.store.read(reloading.views, taken_ids):
            if not taken.is_over and offer_key(taken.id) in self._services.live:
                self.offer(taken, again=False)


def offer_screen(taken: MatchView, another: Action, language: Language) -> Screen:
    say, variant = language.say, variant_name(taken.rules.name, language)
    row = [Button(say("Another table"), another, "primary")]
    if taken.status is Status.PLAYING:
        state = say("A game is already going on here ({variant}).", variant=variant)
        row.insert(0, deal_me_in(taken.id, language))
    else:
        state = say("The table here is taken ({variant}).", variant=variant)
        if not taken.why_no_seat(None):
            row.insert(0, Button(say("Sit there"), Join(taken.id)))
    how = say("At another table you play in private chats, and the result is posted here.")
    return Screen(join(" ", [state, how]), [row])


def _sign(match: MatchView, link: str, language: Language) -> Screen:
    text = paragraphs(
        lines(heading(match, language), join(" – ", seat_names(match, language))),
        language.say("They are playing in private chats. The result will be posted here."),
    )
    return Screen(text, [[Button(language.say("Open the private chat"), link)]])
