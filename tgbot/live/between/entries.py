"""The entries of a page's lists: a place where its player is, and a table to watch."""

from datetime import datetime

from ladder.engagements import Entered, InTournament
from ladder.matches.models import Status
from ladder.matches.views import MatchView
from ladder.offers.models import Purpose
from ladder.offers.views import OfferView, PartyView
from ladder.whereabouts import InOffer, Place, way_out
from tgbot.language import Language
from tgbot.language.text import lines, plain
from tgbot.live.parts import Json, button, chat_buttons, milliseconds, rich
from tgbot.offers.actions import Accept, AcceptAside, Decline
from tgbot.offers.challenge_screen import challenge_screen
from tgbot.offers.private_screens import proposal
from tgbot.offers.ready_screen import ready_screen
from tgbot.routing.table_links import WAYS_IN, TableLinks, Target
from tgbot.table.buttons.fixtures import PlayFixture, ready_to_play
from tgbot.table.screens.ending.arena import come_back
from tgbot.wording import whereabouts as wording
from tgbot.wording.names import heading, seat_names

ANSWERS = (Accept, AcceptAside, Decline)


def entry(title: str, text: str | None, buttons: list[Json]) -> Json:
    return {"title": title, "text": rich(text), "buttons": buttons}


def headed(text: str, buttons: list[Json]) -> Json:
    """Of a text from the chat, whose first line is its title."""
    title, _, rest = text.partition("\n")
    return entry(plain(title), rest.strip(), buttons)


def link(label: str, start: str, style: str | None = None) -> Json:
    return button(label, "go", style, start=start)


def way_to_table(match_id: int, links: TableLinks, language: Language) -> Json:
    return link(language.say(WAYS_IN[Target.MATCH]), links.parameter(match_id), "primary")


def way_to_standings(tournament_id: int, links: TableLinks, language: Language) -> Json:
    return link(language.say("Standings"), links.parameter(tournament_id, Target.TOURNAMENT))


def place_entry(place: Place, language: Language, *more: Json) -> Json:
    text = wording.state(place, language)
    if isinstance(place, InTournament) and place.state is Entered.SIGNED_UP:
        text = lines(language.day_and_time(place.starts_at), text)
    shown = entry(wording.title(place, language), text, place_buttons(place, language, *more))
    if isinstance(place, InTournament) and place.state in (Entered.ASKED_IF_READY, Entered.READY):
        shown["until"] = milliseconds(place.starts_at)
    return shown


def place_buttons(place: Place, language: Language, *more: Json) -> list[Json]:
    """The way in comes first, and the way out last."""
    buttons = [*more]
    if isinstance(place, InTournament) and place.state is Entered.ASKED_IF_READY:
        buttons.insert(0, ready(language.say("Ready"), place.id))
    elif isinstance(place, InTournament) and place.state is Entered.PAUSED:
        buttons.insert(0, ready(come_back(language), place.id))
    elif isinstance(place, InTournament) and place.fixture:
        play = ready_to_play(place.id, place.fixture.round, language)
        buttons[:0] = chat_buttons([[play]], [PlayFixture])
    if way := way_out(place):
        buttons.append(button(wording.way_out_label(way, language), "out", way=way, id=place.id))
    return buttons


def ready(label: str, tournament_id: int) -> Json:
    return button(label, "ready", "success", id=tournament_id)


def offer_entry(
    place: InOffer, offer: OfferView, party: PartyView, language: Language, now: datetime
) -> Json:
    """Whoever must answer, or has a fixture at stake, reads the terms in the chat's own words."""
    if not (place.must_answer or offer.fixture):
        shown = place_entry(place, language)
    else:
        if offer.group:
            screen = challenge_screen(offer, language, now)
        else:
            draw = ready_screen if offer.purpose is Purpose.QUEUE else proposal
            screen = draw(offer, party, language, now)
        shown = headed(screen.text.replace("\n\n", "\n"), chat_buttons(screen.keyboard, ANSWERS))
    if any(each.time_to_answer for each in offer.parties):
        shown["until"] = milliseconds(offer.deadline(now, party))
    return shown


def way_to_watch(match: MatchView, links: TableLinks, language: Language) -> Json:
    is_lobby = match.status is Status.LOBBY
    label = language.say(WAYS_IN[Target.MATCH]) if is_lobby else language.say("Watch")
    return link(label, links.parameter(match.id))


def table_to_watch(match: MatchView, links: TableLinks, language: Language) -> Json:
    return entry(
        " – ".join(seat_names(match, language)),
        plain(heading(match, language, away_from_group=True)),
        [way_to_watch(match, links, language)],
    )
