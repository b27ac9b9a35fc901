"""A lobby in a page, whose host leafs through the same pages of rules as in the chat."""

from ladder.matches.models import Kind
from ladder.matches.views import MatchView
from tgbot.language import Language
from tgbot.language.text import bold, lines, paragraphs
from tgbot.live.parts import Answer, Json, chat_buttons, panel
from tgbot.rules import picker
from tgbot.runtime.store import Store
from tgbot.table.buttons import actions
from tgbot.table.buttons.hosting import LockLobby, Unseat
from tgbot.table.joining.configuring import configure
from tgbot.table.screens.lobby import Page, last_row, lobby_page, terms
from tgbot.table.screens.panels.refusals import SENTENCES

SETTINGS = (actions.TurnPage, actions.Configure)
_FOR_THE_HOST = (*SETTINGS, actions.SetComputers, actions.SetLevel, actions.Start, actions.Leave)


class Lobby:
    def __init__(self, store: Store, player_id: int) -> None:
        self._store = store
        self._player_id = player_id
        self._page, self._options_page = Page.SEATS, 0

    def panel(self, match: MatchView, language: Language) -> Json:
        is_host = self._player_id == match.host_id
        page = self._page if is_host else Page.SEATS
        body = lobby_page(match, page, language, self._options_page)
        if page is not Page.SEATS:
            buttons = [
                button | {"across": len(row)}
                for row in body.keyboard
                for button in chat_buttons([row], (*SETTINGS, Unseat, LockLobby))
            ]
            return panel("settings", body.text, buttons)
        seated = language.say("Players: {n} of {most}", n=len(match.seats), most=match.most_seats)
        text = paragraphs(lines(bold(seated), terms(match, language)), body.text)
        keyboard = [
            *body.keyboard,
            last_row(match, language, with_join=match.kind is not Kind.PRACTICE),
        ]
        if is_host:
            return panel("lobby", text, chat_buttons(keyboard, _FOR_THE_HOST))
        is_seated = match.seat_of(self._player_id)
        why_not = None if is_seated else match.why_no_seat(self._player_id)
        if why_not:
            return panel("lobby", paragraphs(text, language.say(SENTENCES[why_not])))
        kinds = (actions.Leave, actions.Start) if is_seated else (actions.Join,)
        return panel("lobby", text, chat_buttons(keyboard, kinds))

    async def press(
        self, action: actions.TurnPage | actions.Configure, match: MatchView, language: Language
    ) -> Answer:
        """The buttons show a change, so only what changed along with it needs words."""
        if isinstance(action, actions.TurnPage):
            self._page = next((page for page in Page if page == action.page), Page.SEATS)
            self._options_page = 0
            return Answer()
        if self._page is Page.OPTIONS:
            self._options_page = picker.page_after(action.key, action.value)
        if action.key == picker.PAGE:
            return Answer()
        rules = await configure(self._store, match, self._player_id, action) or match.rules
        changed = picker.what_changed(match.rules, rules, action.key, language)
        return Answer(changed if "\n" in changed else None)
