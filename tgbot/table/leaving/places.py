"""Lists where a player is, apart from the tables that a command shows, with each way out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ladder import whereabouts
from ladder.engagements import AtTable, Entered, InTournament, Seated
from ladder.notices import Notice
from ladder.offers.models import Purpose
from ladder.offers.policies import SEAT_LAPSED
from ladder.whereabouts import InOffer, Place, WayOut, way_out
from tgbot.delivery.buttons import Choice
from tgbot.delivery.jobs import Priority
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, lines, paragraphs, tidy
from tgbot.routing.interactions import Command, Press
from tgbot.routing.routes import Routes
from tgbot.routing.services import Services
from tgbot.table.buttons.fixtures import ready_to_play
from tgbot.wording import whereabouts as wording

_LINK = "where"
# Telegram takes 4,096 characters, and nothing limits how many tournaments one signs up for.
_MOST_LISTED = 15
_FAR_OFF = (Entered.SIGNED_UP, Entered.IN_LEAGUE)


@dataclass(frozen=True)
class GetOut(Choice, code="wo"):
    """With no way, it only shows the list again."""

    way: str = ""
    place: int = 0
    sure: bool = False


class Places:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store

    def register(self, routes: Routes) -> None:
        routes.private_button(GetOut, self._get_out)
        routes.link(_LINK, self._follow_link)
        routes.notice(SEAT_LAPSED, _seat_lapsed, Priority.MESSAGE)

    async def of(self, player_id: int, apart_from: Collection[int] = ()) -> list[Place]:
        """`apart_from` are the ids of matches."""
        where = await self._store.read(whereabouts.of, player_id, self._services.clock.now())
        tables = (t for t in where.tables if t.id in where.seats and t.id not in apart_from)
        return [*tables, *where.waits]

    async def tell(self, command: Command, shown: Collection[int]) -> bool:
        """Name what the sender is in besides the matches `shown`. Returns whether there is any."""
        person, group, language = command.person, command.group, command.language
        places = await self.of(person.id, shown) if person else []
        if not (person and places):
            return False
        if group is None:
            command.reply(_listing(places, language))
            return True
        # A group is told of its own places only, and beside a game only of what is imminent.
        here = [p for p in places if p.group_id == group.id and not (shown and _is_far_off(p))]
        if shown and not here:
            return False
        name = await self._services.people.name_in(group, person, language)
        has_more = len(here) < len(places)
        text = paragraphs(
            language.say("Where {name} is:", name=name) if here else None,
            *(_entry(place, language) for place in here[:_MOST_LISTED]),
            language.say("{name}, our private chat shows all that you are in.", name=name)
            if has_more
            else None,
        )
        link = self._services.links.private_chat(_LINK, "me")
        command.reply(Screen(text, [[Button(language.say("Open the private chat"), link)]]))
        return True

    async def leave_only_wait(self, command: Command) -> bool:
        """End the sender's one wait, if that costs nothing and is easily undone."""
        person, group, language = command.person, command.group, command.language
        places = await self.of(person.id) if person else []
        near = [p for p in places if not _is_far_off(p) and (not group or p.group_id == group.id)]
        # Whoever has gone out at a table may still be waiting for its next game.
        near = [p for p in near if not (isinstance(p, AtTable) and p.state is Seated.GONE_OUT)]
        if not (person and len(near) == 1 and (way := way_out(place := near[0]))):
            return False
        if isinstance(place, InOffer) and place.purpose is Purpose.NEXT_SEAT:
            name = await self._services.people.name_in(group, person, language)
            done = language.say("{name} no longer waits for the next game.", name=name)
        elif way is WayOut.LEAVE_QUEUE:
            done = language.say("You have left the queue.")
        elif way is WayOut.PAUSE and isinstance(place, InTournament):
            done = wording.paused(place.system, language)
        else:
            return False
        await self._store.write(whereabouts.get_out, person.id, way, place.id, sure=False)
        command.reply(lines(bold(wording.title(place, language)), done))
        if not group and (rest := [each for each in places if each is not place]):
            command.reply(_listing(rest, language))
        return True

    async def _follow_link(self, command: Command, _value: str) -> None:
        if command.person and not command.group:
            command.reply(_listing(await self.of(command.person.id), command.language))

    async def _get_out(self, press: Press, action: GetOut) -> None:
        player_id, language = press.person.id, press.language
        for place in await self.of(player_id):
            if (way := way_out(place)) and (way, place.id) == (action.way, action.place):
                leave = whereabouts.get_out
                if not await self._store.write(leave, player_id, way, place.id, sure=action.sure):
                    press.edit(_question(place, way, language))
                    return
        press.edit(_listing(await self.of(player_id), language))


def _is_far_off(place: Place) -> bool:
    return isinstance(place, InTournament) and place.state in _FAR_OFF


def _entry(place: Place, language: Language, number: str = "") -> str:
    is_ahead = isinstance(place, InTournament) and place.state is Entered.SIGNED_UP
    start = place.starts_at if is_ahead and isinstance(place, InTournament) else None
    return lines(
        bold(number + wording.title(place, language)),
        language.day_and_time(start) if start else None,
        wording.state(place, language),
    )


def _listing(places: Sequence[Place], language: Language) -> Screen:
    entries, buttons = [], []
    for index, place in enumerate(places[:_MOST_LISTED], start=1):
        number = f"{index}. " if len(places) > 1 else ""
        entries.append(_entry(place, language, number))
        if way := way_out(place):
            label = number + wording.way_out_label(way, language)
            buttons.append([Button(label, GetOut(way, place.id))])
        if isinstance(place, InTournament) and place.fixture:
            buttons[-1].insert(0, ready_to_play(place.id, place.fixture.round, language, number))
    nothing = language.say("You are at no table, and are waiting for nothing.")
    return Screen(paragraphs(*entries) or nothing, buttons)


def _question(place: Place, way: WayOut, language: Language) -> Screen:
    yes = Button(wording.way_out_label(way, language), GetOut(way, place.id, sure=True), "danger")
    text = wording.warning(place, way, language)
    return Screen(text, [[yes, Button(language.say("Stay"), GetOut())]])


def _seat_lapsed(notice: Notice, language: Language) -> Screen:
    text = language.say(
        "You are at another table, so I no longer keep you a seat for the next game in {group}.",
        group=tidy(notice.facts["group"], 32),
    )
    return Screen(text)
