"""The board: what everybody may see of a game in progress."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from core.history import NewHand
from core.views import PublicView
from ladder.matches.models import Departure, Kind, Pace
from ladder.matches.views import MatchView, SeatView
from tgbot.delivery.screens import Button, Picture, Screen
from tgbot.language import Language
from tgbot.language.cards import card_list
from tgbot.language.text import bold, code, join, lines, mention, paragraphs
from tgbot.table.buttons.actions import MyHand
from tgbot.table.buttons.joining import deal_me_in
from tgbot.table.screens.adjourned import adjournment, back_row
from tgbot.wording import situation
from tgbot.wording.names import heading, place_sign, seat_names
from tgbot.wording.story import story

_SHOWN_HASH_DIGITS = 16
_SAME_DAY = timedelta(hours=6)
# A line each for more would push the pile off a phone that also shows a hand.
_MOST_SEAT_LINES = 6
# A phone cuts longer labels off where three share a row.
_LONGEST_OF_THREE = 15


def board(
    match: MatchView,
    view: PublicView,
    language: Language,
    *,
    deadline: datetime | None,
    private_link: str,
    mentions_mover: bool,
    points_to_hand: bool,
    explains_panels: bool,
) -> Screen:
    say = language.say
    pointer = None
    if points_to_hand:
        mover = seat_names(match, language)[view.turn or 0]
        pointer = say("{name}, tap My hand if you cannot see your cards.", name=mover)
    explanation = "ℹ️ " + say(
        "Telegram limits this group’s messages, so from now on only this board says whose turn it "
        "is. The wait cost nobody any time."
    )
    text = paragraphs(
        lines(
            heading(match, language),
            overview(match, view, language, deadline=deadline, mentions_mover=mentions_mover),
        ),
        explanation if explains_panels else None,
        pointer,
        adjournment(match, language, mentions=True),
    )
    row = [Button(say("My hand"), MyHand(match.id)), Button(say("Play in private"), private_link)]
    # A tournament's final takes nobody's table, so there is nothing to wait for.
    following = [] if match.kind is Kind.TOURNAMENT else [deal_me_in(match.id, language)]
    is_short = all(len(button.label) <= _LONGEST_OF_THREE for button in (*row, *following))
    keyboard = [[*row, *following]] if is_short else [row, following]
    return Screen(
        text, [back_row(match, language), *keyboard], table_picture(match, view, language)
    )


def table_picture(match: MatchView, view: PublicView, language: Language) -> Picture | None:
    return None if match.group and not match.group.pictures else situation.picture(view, language)


def overview(
    match: MatchView,
    view: PublicView,
    language: Language,
    *,
    deadline: datetime | None,
    mentions_mover: bool = False,
) -> str:
    names = seat_names(match, language)
    shown = list(names)
    if mentions_mover and (mover := match.mover) and mover.person and mover.person.telegram_id:
        shown[mover.number] = mention(names[mover.number], mover.person.telegram_id)
    timed_out = {seat.number for seat in match.seats if seat.departure is Departure.REMOVED}
    return paragraphs(
        games_won(match, view, names, language),
        situation.situation(view, language),
        _seats(match, view, shown, deadline, language),
        _open_stock(view, language),
        score_sheet(view, names, language),
        lines(
            story(view, names, language, most=2, timed_out=timed_out),
            _footer(match, view, language),
        ),
    )


def _seats(
    match: MatchView,
    view: PublicView,
    names: Sequence[str],
    deadline: datetime | None,
    language: Language,
) -> str:
    def line(seat: SeatView) -> str:
        return _seat(match, view, seat, names[seat.number], deadline, language)

    def brief(seat: SeatView) -> str:
        facts = [str(view.counts[seat.number]), *seat_notes(match, view, seat, language)]
        unbroken = f"{names[seat.number]} (".replace(" ", "\N{NO-BREAK SPACE}")
        return join("", [unbroken, join(", ", facts), ")"])

    seats, mover = match.seats, view.turn
    if len(seats) <= _MOST_SEAT_LINES or view.open_hands or mover is None:
        return lines(*map(line, seats), _direction(view, language))
    others = [seats[(mover + n * view.direction) % len(seats)] for n in range(1, len(seats))]
    gone = [seat for seat in others if view.places[seat.number] or seat.number in view.resigned]
    waiting = join(", ", [brief(seat) for seat in others if seat not in gone])
    gone.sort(key=lambda seat: view.places[seat.number] or len(seats))
    return lines(
        line(seats[mover]),
        language.say("Then {players}", players=waiting),
        join(", ", map(line, gone)) or None,
    )


def seat_notes(match: MatchView, view: PublicView, seat: SeatView, language: Language) -> list[str]:
    """What there is to say of a player who is still in, besides their cards."""
    number, notes = seat.number, []
    if number in view.called:
        notes.append(language.say("Makaó!"))
    if misses := view.misses[number]:
        notes.append(language.count("misses {n} turn", "misses {n} turns", misses))
    if view.scores:
        notes.append(points(view.totals[number], language))
    if match.best_of > 1 and seat.wins:
        notes.append("⭐" * seat.wins)
    if seat.timeouts:
        notes.append("💤")
    if seat.pace is Pace.HURRIED:
        notes.append("⏱ " + language.say("short clock"))
    return notes


def games_won(
    match: MatchView, view: PublicView, names: Sequence[str], language: Language
) -> str | None:
    """In a best-of-N, for the first laps of the next game, since that is dealt at once."""
    if match.game_number == 1 or view.scores or not _is_newly_dealt(view):
        return None
    wins = " · ".join(f"{names[seat.number]} {seat.wins}" for seat in match.seats)
    news = language.say("Game {n} is over, and the next is dealt", n=match.game_number - 1)
    return lines(bold("🏁 " + news), language.say("Games won: {wins}", wins=wins))


def points(total: int, language: Language) -> str:
    return language.count("{n} point", "{n} points", total)


def deal_hash(commitment: str) -> str:
    return join(" ", ["🔒", code(commitment[:_SHOWN_HASH_DIGITS])])


def _until(match: MatchView, deadline: datetime | None, language: Language) -> str | None:
    if deadline is None:
        return None
    is_long = match.clock and match.clock.length > _SAME_DAY
    time = language.day_and_time(deadline) if is_long else language.time(deadline)
    return language.say("until {time}", time=time)


def _seat(
    match: MatchView,
    view: PublicView,
    seat: SeatView,
    name: str,
    deadline: datetime | None,
    language: Language,
) -> str:
    number = seat.number
    if seat.departure is Departure.REMOVED:
        return join(" · ", [join(" ", ["💤", name]), language.say("timed out")])
    if number in view.resigned:
        return join(" · ", [join(" ", ["🏳", name]), language.say("left the game")])
    if place := view.places[number]:
        return join(" ", [place_sign(place), name])
    on_turn = number == view.turn
    rating = None if seat.rating is None else f"({seat.rating})"
    facts = [
        join(" ", ["▶️", bold(name), rating] if on_turn else ["▫️", name, rating]),
        language.count("{n} card", "{n} cards", view.counts[number]),
        *seat_notes(match, view, seat, language),
        _until(match, deadline, language) if on_turn else None,
    ]
    deck = view.rules.deck
    cards = view.open_hands and card_list(deck.sort(view.open_hands[number]), deck, language)
    return lines(join(" · ", facts), f"      {cards}" if cards else None)


def _direction(view: PublicView, language: Language) -> str | None:
    if view.direction > 0 or view.places.count(None) <= 2:
        return None
    return "🔄 " + language.say("Play runs up the list")


def _open_stock(view: PublicView, language: Language) -> str | None:
    if not view.open_stock:
        return None
    cards = card_list(view.open_stock, view.rules.deck, language)
    return language.say("Stock, top first: {cards}", cards=cards)


def score_sheet(view: PublicView, names: Sequence[str], language: Language) -> str | None:
    """For the first laps of the next hand, since that is dealt at once."""
    if not view.scores or not _is_newly_dealt(view):
        return None
    rows = [
        f"{name}: +{view.scores[-1][seat]} = {view.totals[seat]}"
        for seat, name in enumerate(names)
        if seat not in view.resigned
    ]
    return lines(bold(language.say("Score after hand {n}", n=len(view.scores))), *rows)


def _is_newly_dealt(view: PublicView) -> bool:
    return any(isinstance(event, NewHand) for event in view.history[-2 * len(view.counts) - 2 :])


def stock_size(view: PublicView, language: Language) -> str:
    return language.count("Stock: {n} card", "Stock: {n} cards", view.stock_size)


def progress(match: MatchView, view: PublicView, language: Language) -> list[str]:
    """How far a series or a best-of-N has come, and when a capped game ends."""
    parts = []
    if limit := view.rules.series_to:
        parts.append(
            language.say(
                "hand {n}: once someone has {limit} points, the fewest win",
                n=view.hand_number,
                limit=limit,
            )
        )
    if match.best_of > 1:
        parts.append(
            language.say("game {n}, best of {most}", n=match.game_number, most=match.best_of)
        )
    if match.cap_at and not match.adjourned_until:
        parts.append(language.say("fewest cards win at {time}", time=language.time(match.cap_at)))
    return parts


def _footer(match: MatchView, view: PublicView, language: Language) -> str:
    parts = [stock_size(view, language), *progress(match, view, language)]
    is_first_turn = view.hand_number == 1 and all(isinstance(e, NewHand) for e in view.history[-1:])
    shows_hash = is_first_turn and not match.is_lesson  # whose deal is set
    return lines(join(" · ", parts), deal_hash(match.commitment or "") if shows_hash else None)
