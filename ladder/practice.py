"""Games against the computer, of which a newcomer's first is a lesson."""

from dataclasses import replace

from sqlmodel import Session, col, or_, select

from core.computer import Level
from core.rules import HAND_SIZE, Rules, make_rules
from ladder import engagements, play
from ladder.groups import DEFAULT_VARIANT
from ladder.matches import coaching, lobby, next_game, usual
from ladder.matches.coaching import Coaching
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Kind, Match, Refusal, Seat, Status
from ladder.matches.views import MatchView
from ladder.offers import lifecycle
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction

LESSON_SEEDS = {
    "hungarian": "5cf",
    "standard": "73d",
    "romanian": "422",
    "romanian2": "87f",
    "telaviv": "5b0",
    "polish": "6b8",
    "plawno": "86a",
}
"""Deals that start gently and end soon. `benchmarks/lesson.py` finds and measures them."""


def lesson_rules(variant: str) -> Rules:
    """One hand of five cards, even where a longer game is usual."""
    rules = make_rules(variant)
    return (
        rules.with_options({"series_to": 0, "hand_size": HAND_SIZE}) if rules.series_to else rules
    )


def start(tx: Transaction, setup: lobby.Setup, player_id: int, level: Level | None) -> None:
    """A newcomer gets the lesson, unless they have asked for a stronger computer."""
    if level not in (None, Level.EASY) or not _is_newcomer(tx.session, player_id):
        lobby.practise(tx, setup, player_id, [level or Level.MEDIUM])
        return
    setup = replace(setup, rules=lesson_rules(setup.rules.name))
    match = lobby.open_lobby(tx, setup, player_id, [Level.EASY])
    loaded = LoadedMatch.load(tx.session, match.id)
    by_language = usual.variant_by_language(tx.session, player_id)
    lesson = Coaching(
        is_lesson=True, is_by_default=setup.rules.name == by_language == DEFAULT_VARIANT
    )
    loaded.seats[0].coaching = coaching.write(lesson)
    loaded.deal(tx.now, LESSON_SEEDS[setup.rules.name])
    loaded.save(tx)


def start_or_resume(tx: Transaction, setup: lobby.Setup, player_id: int, level: Level) -> int:
    """Returns the player's one practice game, so a second tap finds what the first one dealt."""
    if not engagements.seats_of(tx.session, player_id, Kind.PRACTICE):
        start(tx, setup, player_id, level)
    return max(engagements.seats_of(tx.session, player_id, Kind.PRACTICE))


def start_instead(
    tx: Transaction, match_id: int, player_id: int, setup: lobby.Setup, level: Level
) -> None:
    play.stop(tx, match_id, player_id, is_admin=False)
    start(tx, setup, player_id, level)


def skip_lesson(tx: Transaction, match_id: int, player_id: int, setup: lobby.Setup) -> None:
    """For an ordinary game, in which nothing is explained."""
    LoadedMatch.load(tx.session, match_id).playing_seat(player_id)
    play.stop(tx, match_id, player_id, is_admin=False)
    match = lobby.open_lobby(tx, setup, player_id, [Level.MEDIUM])
    loaded = LoadedMatch.load(tx.session, match.id)
    loaded.seats[0].coaching = None
    loaded.deal(tx.now)
    loaded.save(tx)


def setup_after(session: Session, old: MatchView, player_id: int) -> lobby.Setup:
    """The same table again. After a lesson it has the player's own rules."""
    setup = next_game.setup_like(session, old)
    if not old.is_lesson:
        return setup
    stored = select(Seat.coaching).where(Seat.match_id == old.id, Seat.player_id == player_id)
    lesson = coaching.read(session.exec(stored).one())
    variant = None if lesson and lesson.is_by_default else old.rules.name
    return replace(setup, rules=usual.rules_of(session, player_id, variant))


def rematch(tx: Transaction, old: MatchView, player_id: int, *, in_lobby: bool) -> None:
    """A lesson that was broken off comes again."""
    setup = setup_after(tx.session, old, player_id)
    computers = [seat.level for seat in old.seats if seat.level and not seat.person]
    if in_lobby:
        lobby.open_lobby(tx, setup, player_id, computers)
    elif old.is_lesson:
        start(tx, setup, player_id, Level.EASY)
    else:
        lobby.practise(tx, setup, player_id, computers)


def stop_coaching(tx: Transaction, match_id: int, player_id: int) -> None:
    loaded = LoadedMatch.load(tx.session, match_id)
    loaded.playing_seat(player_id).coaching = None
    loaded.save(tx)


def start_next(tx: Transaction, setup: lobby.Setup, player_id: int, computers: list[Level]) -> None:
    """From an ending, whose button may be tapped twice."""
    if engagements.seats_of(tx.session, player_id, Kind.PRACTICE):
        raise RefusedError(Refusal.TABLE_IN_USE)
    lobby.practise(tx, setup, player_id, computers)


def stop_for_offer(tx: Transaction, offer_id: int, player_id: int) -> None:
    """Before Ready: its clock would keep calling the player away from the match."""
    lifecycle.open_for(tx.session, offer_id, player_id)
    for match_id in engagements.seats_of(tx.session, player_id, Kind.PRACTICE):
        play.stop(tx, match_id, player_id, is_admin=False)


def _is_newcomer(session: Session, player_id: int) -> bool:
    """They have finished no game, and at most broken off the lesson."""
    last = usual.last_practice(session, player_id)
    if last and not coaching.is_lesson(last[1].coaching):
        return False
    finished = (
        select(Seat.id)
        .join(Match, col(Seat.match_id) == Match.id)
        .where(Seat.player_id == player_id, Match.status == Status.FINISHED)
        .where(or_(Match.kind != Kind.PRACTICE, col(Seat.departure).is_(None)))
    )
    return session.exec(finished.limit(1)).first() is None
