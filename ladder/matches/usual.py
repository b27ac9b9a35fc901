"""A player's own game: the rules that they last chose, or else those of their language."""

from contextlib import suppress

from sqlmodel import Session, col, select

from core.rules import Rules, make_rules
from ladder.groups import DEFAULT_VARIANT, home_variant, stored_rules
from ladder.matches import coaching
from ladder.matches.coaching import Coaching
from ladder.matches.models import Kind, Match, Seat
from ladder.players import Player
from ladder.unreadable import UnreadableError, reading


def rules_of(session: Session, player_id: int, variant: str | None = None) -> Rules:
    """With `variant`, the house rules that they last practised it with."""
    if last := last_practice(session, player_id, variant):
        match, told = last[0], coaching.read(last[1].coaching) or Coaching()
        if not told.is_by_default:  # or else a language chosen since then decides
            # The lesson's options are not the player's choice.
            options = "{}" if told.is_lesson else match.options
            with suppress(UnreadableError), reading("matches", match.id):
                return stored_rules(match.variant, options)
    return make_rules(variant or variant_by_language(session, player_id))


def variant_by_language(session: Session, player_id: int) -> str:
    return home_variant(session.get_one(Player, player_id).info().language)


def variant_of(session: Session, player_id: int | None) -> str:
    return DEFAULT_VARIANT if player_id is None else rules_of(session, player_id).name


def last_practice(
    session: Session, player_id: int, variant: str | None = None
) -> tuple[Match, Seat] | None:
    theirs = (
        select(Match, Seat)
        .join(Seat, col(Seat.match_id) == Match.id)
        .where(Seat.player_id == player_id, Match.kind == Kind.PRACTICE)
    )
    if variant:
        theirs = theirs.where(Match.variant == variant)
    return session.exec(theirs.order_by(col(Seat.id).desc()).limit(1)).first()


def coaching_of(session: Session, player_id: int) -> str | None:
    """For the seat of a new practice game."""
    last = last_practice(session, player_id)
    return coaching.handed_on(last[1]) if last else None
