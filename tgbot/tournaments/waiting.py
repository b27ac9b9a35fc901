"""Keeps the private messages of those who wait in a tournament true until their wait is over.

Such a message is a player's card of the tournament, the ending of their last game in an arena, or
the notice of their last round. Each has been sent anyway, so waiting costs only edits.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime

from sqlmodel import Session

from ladder import endings, engagements, posts
from ladder.engagements import Entered, InTournament
from ladder.movements import WhereaboutsChanged
from ladder.players import Player, PlayerInfo
from ladder.posts import Post
from ladder.tournaments import views
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.views import TournamentView
from tgbot.delivery.notices import NoticeSent
from tgbot.delivery.outbox import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language import speak
from tgbot.routing.services import Services
from tgbot.runtime.share import RedrawAll
from tgbot.table.showing.closing import ArenaEndingShown
from tgbot.tournaments.screens import with_way_to_watch
from tgbot.tournaments.waiting_screens import Basis, draw, is_kept_current, is_over, is_waiting

_KEY = "waiting/"
_CARD, _NOTICE, _QUESTION = "card", "notice", "question"
_REDRAW_SECONDS = 1


@dataclass
class _Message:
    basis: Basis = None
    place: InTournament | None = None
    screen: Screen | None = None
    """Both as it was last drawn."""


@dataclass(frozen=True)
class _State:
    tournament: TournamentView
    places: dict[int, InTournament]


class Waiting:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._live = services.live
        self._messages: dict[int, dict[tuple[int, str], _Message]] = defaultdict(dict)
        """By tournament, then by player and the last part of the key."""
        self._due: set[int] = set()
        services.events.on(WhereaboutsChanged, lambda it: self._redraw_soon(it.tournament_id))
        services.events.on(ArenaEndingShown, self._keep_ending)
        services.events.on(NoticeSent, self._keep_notice)
        services.events.on(RedrawAll, lambda _: self._load())

    async def show(
        self, tournament_id: int, person: PlayerInfo, post: Post | None, match_id: int = 0
    ) -> None:
        """The player's card, in place of `post` or as a new message; or that match's ending."""
        services, part = self._services, str(match_id or _CARD)
        state = await services.store.read(_state, tournament_id, services.clock.now())
        basis = await services.store.read(endings.ending_of, match_id) if match_id else None
        if person.telegram_id is None or (basis and not basis.arena_of(person.id)):
            return
        place, key = state.places.get(person.id), _key(tournament_id, person.id, part)
        screen = draw(basis, state.tournament, person, place, is_asked_for=True)
        screen = self._with_way_to_watch(screen, state.tournament, person)
        self._release(tournament_id, post)
        self._messages[tournament_id].pop((person.id, _QUESTION), None)
        if is_waiting(place) and services.share.has(person.telegram_id):
            self._messages[tournament_id][person.id, part] = _Message(basis, place, screen)
            if post:
                self._live.adopt(key, post)
            to = Address(person.telegram_id)
            self._live.show(key, to, lambda: screen, priority=Priority.MESSAGE, again=not post)
        elif post:
            services.replies.edit(post, screen)
        else:
            services.replies.send(Address(person.telegram_id), screen)
        self._redraw_soon(tournament_id)  # it may have changed while it was read

    def ask(self, tournament_id: int, player_id: int, post: Post | None, question: Screen) -> None:
        """Put a confirmation in place of a message, which stays until it is answered."""
        self._release(tournament_id, post)
        self._messages[tournament_id][player_id, _QUESTION] = _Message()
        self._redraw_soon(tournament_id)
        if post:
            self._services.replies.edit(post, question)

    def _with_way_to_watch(
        self, screen: Screen, tournament: TournamentView, person: PlayerInfo
    ) -> Screen:
        links, language = self._services.table_links, speak(person.language)
        return with_way_to_watch(screen, tournament, links, language, in_private=True)

    def _release(self, tournament_id: int, post: Post | None) -> None:
        for player_id, part in list(self._messages[tournament_id]):
            if post and self._live.post(_key(tournament_id, player_id, part)) == post:
                self._forget(tournament_id, player_id, part)

    def _forget(self, tournament_id: int, player_id: int, part: str) -> None:
        del self._messages[tournament_id][player_id, part]
        self._live.forget(_key(tournament_id, player_id, part))

    def _keep_ending(self, shown: ArenaEndingShown) -> None:
        after, part = shown.after, str(shown.ended.match.id)
        message = _Message(shown.ended, screen=shown.screen)
        self._keep(after.tournament_id, after.player_id, part, shown.post, message)

    def _keep_notice(self, sent: NoticeSent) -> None:
        notice, facts = sent.notice, sent.notice.facts
        if "player" not in facts or "tournament" not in facts:
            return
        if notice.kind in (NoticeKind.REMINDER, NoticeKind.DELAYED, NoticeKind.PAUSED):
            part = _CARD
        elif notice.kind in (NoticeKind.RESULT, NoticeKind.BYE) and facts.get("plays_again"):
            part = f"{_NOTICE}{facts['round']}"
        else:
            return
        message = _Message(notice, screen=sent.screen)
        self._keep(facts["tournament"], facts["player"], part, sent.post, message)

    def _keep(
        self, tournament_id: int, player_id: int, part: str, post: Post, message: _Message
    ) -> None:
        self._live.adopt(_key(tournament_id, player_id, part), post)
        self._messages[tournament_id][player_id, part] = message
        self._redraw_soon(tournament_id)

    async def _load(self) -> None:
        """A notice is gone once it is sent, so after a restart its message becomes a card."""
        read = self._services.store.read
        for key in await read(posts.live):
            if key.startswith(_KEY) and key in self._live:
                tournament_id, player_id, part = key.removeprefix(_KEY).split("/")
                basis = await read(endings.ending_of, int(part)) if part.isdigit() else None
                messages = self._messages[int(tournament_id)]
                messages.setdefault((int(player_id), part), _Message(basis))
                self._redraw_soon(int(tournament_id))

    def _redraw_soon(self, tournament_id: int | None) -> None:
        """Not at once, so that the press that caused a change has drawn its own message first."""
        if tournament_id and tournament_id not in self._due:
            self._due.add(tournament_id)
            services = self._services
            services.clock.call_later(
                _REDRAW_SECONDS, lambda: services.tasks.spawn(self._redraw(tournament_id))
            )

    async def _redraw(self, tournament_id: int) -> None:
        self._due.discard(tournament_id)
        store, now = self._services.store, self._services.clock.now()
        older = dict(self._messages[tournament_id])  # the state may be too old for a later one
        state = await store.read_when_idle(_state, tournament_id, now)
        messages = self._messages[tournament_id]
        people = {each.person.id: each.person for each in state.tournament.entrants}
        told = {player_id for player_id, _ in messages}
        for player_id, place in state.places.items():
            needs_card = place.state in (Entered.READY, Entered.AWAITING_OPPONENT)
            if needs_card and player_id not in told and people[player_id].reachable:
                older[player_id, _CARD] = messages[player_id, _CARD] = _Message()
        for (player_id, part), message in older.items():
            person = people.get(player_id) or await store.read(_person, player_id)
            if messages.get((player_id, part)) is message:
                self._update(state, person, part, message)
        if not self._messages[tournament_id]:
            del self._messages[tournament_id]

    def _update(self, state: _State, person: PlayerInfo, part: str, message: _Message) -> None:
        tournament, place = state.tournament, state.places.get(person.id)
        key, chat_id = _key(tournament.id, person.id, part), person.telegram_id
        is_last = is_over(message.basis, tournament, place)
        # Whoever was not ready at the start keeps the call, whose button may still let them in.
        was_ready = message.place is not None and message.place.state is not Entered.ASKED_IF_READY
        is_left_out = tournament.starters and not (was_ready or tournament.entrant(person.id))
        if is_left_out or chat_id is None or not self._services.share.has(chat_id):
            self._forget(tournament.id, person.id, part)
            return
        is_unchanged = place == message.place and not is_kept_current(tournament)
        if not is_last and (part == _QUESTION or is_unchanged):
            return
        post = self._live.post(key)
        screen = draw(message.basis, tournament, person, place)
        screen = self._with_way_to_watch(screen, tournament, person)
        # An edit that adds a picture would cost an upload for each who waits.
        screen = screen if post and post.has_photo else replace(screen, picture=None)
        if is_last and (post is None or screen == message.screen):
            self._forget(tournament.id, person.id, part)
            return
        if screen != message.screen:
            quiet = replace(screen, is_silent=True)
            self._live.show(key, Address(chat_id), lambda: quiet, broadcast=True, last=is_last)
        message.place, message.screen = place, screen
        if is_last:
            del self._messages[tournament.id][person.id, part]


def _state(session: Session, tournament_id: int, now: datetime) -> _State:
    places = engagements.in_tournament(session, tournament_id, now)
    return _State(views.tournament(session, tournament_id), places)


def _person(session: Session, player_id: int) -> PlayerInfo:
    return session.get_one(Player, player_id).info()


def _key(tournament_id: int, player_id: int, part: str) -> str:
    return f"{_KEY}{tournament_id}/{player_id}/{part}"
