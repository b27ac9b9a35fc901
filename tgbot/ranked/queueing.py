"""`/ranked`: the menu, and one live message for each place in the queue."""

from functools import partial

from ladder import posts
from ladder.offers import lifecycle, wave
from ladder.ranked import queue, views
from ladder.ranked.models import WAVES, NoticeKind
from ladder.ranked.views import MenuView, QueueUpdate
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Button, Screen
from tgbot.language import phrase, speak
from tgbot.offers.messages import QUEUE_KEY
from tgbot.ranked import actions, screens
from tgbot.ranked.refusals import SENTENCES
from tgbot.ranked.solo import Solo
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Menu, Routes
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll
from tgbot.table.buttons.joining import AnotherMatch

_LINK = "ranked"


class Queueing:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._live = services.live

    def register(self, routes: Routes) -> None:
        routes.command("ranked", self._ranked, phrase("Find an opponent"), Menu.PRIVATE)
        routes.link(_LINK, lambda command, _: self._ranked(command))
        routes.private_button(actions.OpenMenu, self._open_menu)
        routes.private_button(actions.ChooseVariant, self._choose_variant)
        routes.private_button(actions.ChooseSize, self._choose_size)
        routes.private_button(actions.ChooseAlerts, self._choose_alerts)
        routes.private_button(actions.JoinQueue, self._join)
        routes.private_button(AnotherMatch, self._another_match)
        routes.private_button(actions.LeaveQueue, self._leave)
        Solo(self._services).register(routes)
        routes.refusals(SENTENCES)
        for kind, screen in screens.NOTICES.items():
            is_alert = kind is NoticeKind.SOMEONE_WAITS
            routes.notice(kind, screen, Priority.NEWS if is_alert else Priority.MESSAGE)
        self._services.timekeeper.on_deadline(WAVES, self._wave)
        self._services.events.on(RedrawAll, lambda _: self._redraw())
        self._services.events.on(QueueUpdate, self._show)

    async def _ranked(self, command: Command) -> None:
        say = command.language.say
        if command.group or command.person is None:
            links = self._services.links
            text = say(
                "Ranked matches are played in private. For a rated duel here, use {command}",
                command=links.command("challenge", in_group=True),
            )
            button = Button(say("Open the private chat"), links.private_chat(_LINK, "menu"))
            command.reply(Screen(text, [[button]]))
            return
        state = await self._store.write(queue.menu, command.person.id)
        if isinstance(state, MenuView):
            command.reply(screens.menu(state, command.language))
        else:
            self._bring_down(state, command.person.id)

    async def _open_menu(self, press: Press, _action: actions.OpenMenu) -> None:
        self._show_menu_or_place(press, await self._store.write(queue.menu, press.person.id))

    async def _choose_variant(self, press: Press, action: actions.ChooseVariant) -> None:
        state = await self._store.write(
            queue.choose_variant, press.person.id, action.variant, wanted=action.wanted
        )
        press.edit(screens.menu(state, press.language))

    async def _choose_size(self, press: Press, action: actions.ChooseSize) -> None:
        state = await self._store.write(
            queue.choose_size, press.person.id, action.size, wanted=action.wanted
        )
        press.edit(screens.menu(state, press.language))

    async def _choose_alerts(self, press: Press, action: actions.ChooseAlerts) -> None:
        state = await self._store.write(queue.choose_alerts, press.person.id, wanted=action.wanted)
        if action.wanted:
            press.answer(press.language.say("I will tell you, at most once an hour."))
        self._show_menu_or_place(press, state)

    async def _join(self, press: Press, _action: actions.JoinQueue) -> None:
        update = await self._store.write(queue.join, press.person.id)
        if press.post:
            self._live.adopt(_key(press.person.id), press.post)
        self._show(update, asker=press.person.id)

    async def _another_match(self, press: Press, _action: AnotherMatch) -> None:
        """Unlike `_join`, this leaves the button's message alone, for it is a result."""
        self._bring_down(await self._store.write(queue.join, press.person.id), press.person.id)

    async def _leave(self, press: Press, _action: actions.LeaveQueue) -> None:
        state = await self._store.write(queue.leave, press.person.id)
        press.answer(press.language.say("You have left the queue."))
        key = _key(press.person.id)
        if press.post and press.to:
            # If the press came from an older copy, this clears the newer one away.
            self._live.adopt(key, press.post)
            menu = partial(screens.menu, state, press.language)
            self._live.show(key, press.to, menu, priority=Priority.MESSAGE, last=True)
        else:
            self._live.remove(key)

    async def _redraw(self) -> None:
        on_screen = await self._store.read(posts.ids_after, QUEUE_KEY)
        self._show(await self._store.read(views.everyone, on_screen))

    def _show_menu_or_place(self, press: Press, state: MenuView | QueueUpdate) -> None:
        if isinstance(state, MenuView):
            press.edit(screens.menu(state, press.language))
        else:
            self._bring_down(state, press.person.id)

    async def _wave(self, _row_id: int) -> None:
        await self._store.write(wave.run)

    def _bring_down(self, update: QueueUpdate, player_id: int) -> None:
        self._show(update, player_id, again=True)
        for offer_id in filter(None, (waiter.offer for waiter in update.waiters)):
            self._store.write_later(lifecycle.show, offer_id, [player_id])

    def _show(self, update: QueueUpdate, asker: int | None = None, *, again: bool = False) -> None:
        for player_id in update.gone:
            self._live.remove(_key(player_id))
        for waiter in update.waiters:
            person = waiter.person
            if person.telegram_id and waiter.offer is None:
                self._live.show(
                    _key(person.id),
                    Address(person.telegram_id),
                    partial(screens.entry, waiter, update.demand, speak(person.language)),
                    broadcast=person.id != asker,
                    again=again,
                )


def _key(player_id: int) -> str:
    return f"{QUEUE_KEY}{player_id}"
