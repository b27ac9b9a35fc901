"""The lobby: one message that becomes the board."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial

from core.computer import Level
from ladder.matches.models import Kind
from ladder.matches.views import MatchView
from ladder.players import PlayerInfo
from tgbot.delivery.buttons import Action
from tgbot.delivery.screens import Button, Screen, rows_of, ticked
from tgbot.language import Language
from tgbot.language.text import join, lines, mention, paragraphs
from tgbot.rules import picker
from tgbot.table.buttons.actions import (
    Configure,
    Join,
    Leave,
    SetComputers,
    SetLevel,
    Start,
    TurnPage,
)
from tgbot.table.buttons.hosting import LockLobby, Unseat
from tgbot.table.buttons.joining import call_me
from tgbot.wording.names import LEVEL_NAMES, heading, length_name, seat_names

RATED = "rated"
_LONG_GAME_FROM_SEATS = 5


class Page(StrEnum):
    SEATS = auto()
    GAME = auto()
    OPTIONS = auto()
    PLAYERS = auto()


@dataclass(frozen=True)
class ReadRules(Action, code="lr"):
    match: int


def lobby(match: MatchView, page: Page, language: Language, options_page: int = 0) -> Screen:
    body = lobby_page(match, page, language, options_page)
    seats = seat_list(match, language)
    # On a phone, only the end of a long text is in sight of the buttons that it explains.
    parts = (body.text, seats) if page is Page.SEATS else (seats, body.text)
    text = paragraphs(lines(heading(match, language), terms(match, language)), *parts)
    # Joining and starting stay within reach while the host is in the rules.
    return Screen(text, [*body.keyboard, last_row(match, language, with_join=bool(match.group))])


def guest_lobby(match: MatchView, language: Language) -> Screen:
    """In a private chat, so it can leave out what only the host may press."""
    screen = lobby(match, Page.SEATS, language)
    text = paragraphs(screen.text, who_starts(language))
    return Screen(text, [[_how_to_play(match, language)], screen.keyboard[-1]])


def who_starts(language: Language) -> str:
    return language.say("The host taps Start. After a minute with no change, any player can.")


def _how_to_play(match: MatchView, language: Language) -> Button:
    return Button("📖 " + language.say("How to play"), ReadRules(match.id))


def lobby_page(match: MatchView, page: Page, language: Language, options_page: int) -> Screen:
    if page is Page.SEATS:
        return _seats_page(match, language)
    say, choose = language.say, partial(Configure, match.id)
    done = Button("✓ " + say("Done"), TurnPage(match.id, Page.SEATS))
    if page is Page.PLAYERS:
        return _players_page(match, done, language)
    if page is Page.OPTIONS:
        body = picker.option_picker(match.rules, options_page, language, choose)
        back = picker.way_back(options_page, choose) or TurnPage(match.id, Page.GAME)
        return Screen(body.text, [*body.keyboard, [Button("↩ " + say("Back"), back), done]])
    body = picker.variant_picker(match.rules, language, choose)
    rated = Configure(match.id, RATED, "" if match.rated else "yes")
    switches = [Button(say("House rules") + " ›", TurnPage(match.id, Page.OPTIONS))]
    if match.kind is Kind.GROUP:
        switches.append(Button(ticked(say("Rated"), on=match.rated), rated))
    clocks = picker.clock_rows(match.turn_seconds, language, choose)
    return Screen(body.text, [*body.keyboard, *clocks, switches, [done]])


def waiting_panel(match: MatchView, language: Language) -> Screen:
    text = paragraphs(heading(match, language, away_from_group=True), greeting(language))
    say = language.say
    return Screen(
        text, [[Button(say("Leave"), Leave(match.id)), Button(say("Start"), Start(match.id))]]
    )


def greeting(language: Language) -> str:
    return language.say("You have a seat. Your cards will appear here, for your eyes only.")


def _seats_page(match: MatchView, language: Language) -> Screen:
    say = language.say
    computers = [seat.level for seat in match.seats if seat.level]
    add = Button("🤖 " + say("Add computer"), SetComputers(match.id, len(computers) + 1))
    rows = [[add, Button(say("Rules"), TurnPage(match.id, Page.GAME))]]
    rows.append([_how_to_play(match, language)])
    if match.group:
        rows[-1].append(call_me(match.group.id, language))
    if match.kind is not Kind.PRACTICE:
        rows.append([Button("👥 " + say("Who may sit"), TurnPage(match.id, Page.PLAYERS))])
    if computers:
        levels = list(Level)
        following = levels[(levels.index(computers[0]) + 1) % len(levels)]
        level = say("Level: {level}", level=say(LEVEL_NAMES[computers[0]]))
        remove = Button(say("Remove computer"), SetComputers(match.id, len(computers) - 1))
        rows.append([remove, Button(level, SetLevel(match.id, following))])
    advice = None
    if match.rules.play_on and len(match.seats) >= _LONG_GAME_FROM_SEATS:
        advice = "💡 " + say("With this many players, playing on takes hundreds of turns.")
        shorter = Configure(match.id, "play_on", str(False))
        rows.append([Button(say("End when the first player is out"), shorter)])
    return Screen(paragraphs(picker.house_rules(match.rules, language), advice), rows)


def _players_page(match: MatchView, done: Button, language: Language) -> Screen:
    say = language.say
    guests = [
        Button(f"✕ {name}", Unseat(match.id, seat.person.id))
        for seat, name in zip(match.seats, seat_names(match, language), strict=True)
        if seat.person and seat.person.id != match.host_id
    ]
    label = say("Open to newcomers") if match.is_locked else say("Close to newcomers")
    lock = Button(label, LockLobby(match.id, locked=not match.is_locked))
    text = say("The host can tap a name to unseat that player, who cannot return to this lobby.")
    return Screen(text if guests else "", [*rows_of(guests, 2), [lock], [done]])


def terms(match: MatchView, language: Language) -> str:
    say = language.say
    counts = match.rated and not any(seat.level for seat in match.seats)
    clock = say("{duration} a turn", duration=language.duration(match.turn_seconds))
    length = length_name(match.best_of, language) if match.best_of > 1 else None
    stakes = join(" · ", [say("Rated") if counts else say("Unrated"), length, clock])
    return lines(
        stakes,
        say("Played in private chats") if match.is_aside else None,
        "🔒 " + say("Closed to newcomers") if match.is_locked else None,
    )


def seat_list(match: MatchView, language: Language) -> str:
    say = language.say
    rows = []
    for seat, name in zip(match.seats, seat_names(match, language), strict=True):
        is_host = seat.person and seat.person.id == match.host_id
        note = say(LEVEL_NAMES[seat.level]) if seat.level else say("host") if is_host else None
        shown = _called(name, seat.person) if seat.person in match.invited else name
        rows.append(join(" · ", [join(" ", [f"{seat.number + 1}.", shown]), note]))
    title = say("Players: {n} of {most}", n=len(match.seats), most=match.most_seats)
    needs_company = len(rows) < 2 and not match.is_locked
    hint = say("Tap Join to take a seat.") if match.group and needs_company else None
    if match.kind is Kind.FRIENDLY and needs_company:
        hint = say("Waiting for others to join.")
    if awaited := [person for person in match.invited if not match.seat_of(person.id)]:
        names = join(", ", [_called(language.name(person.name), person) for person in awaited])
        hint = say("Rematch! {names}: tap Join to play again.", names=names)
    return paragraphs(lines(title, *rows), hint)


def _called(name: str, person: PlayerInfo | None) -> str:
    return mention(name, person.telegram_id) if person and person.telegram_id else name


def last_row(match: MatchView, language: Language, *, with_join: bool) -> list[Button]:
    say = language.say
    row = [
        Button(say("Leave"), Leave(match.id)),
        Button(say("Start"), Start(match.id), "success" if len(match.seats) > 1 else None),
    ]
    return [Button(say("Join"), Join(match.id), "primary"), *row] if with_join else row
