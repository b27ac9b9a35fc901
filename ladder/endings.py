"""Saves a match after a change. If that ended it, records the result and owes its last screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, update
from sqlmodel import Session, col

from ladder import posts
from ladder.matches import adjournment, outcome, queries, reloading
from ladder.matches.loaded import LoadedMatch
from ladder.matches.models import Match, Refusal
from ladder.matches.views import MatchView
from ladder.offers import seats
from ladder.ranked import conduct
from ladder.ratings import results
from ladder.ratings.changes import RatingChange, changes_of
from ladder.ratings.exclusions import Exclusion, exclusions_of
from ladder.refusal import RefusedError
from ladder.seasons import points as season
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared
from ladder.tournaments import results as tournament_results
from ladder.tournaments.arena import results as arena_results
from ladder.tournaments.arena.views import AfterGame, after_game

_UPDATE = Prepared(update(Match).where(col(Match.id) == bindparam("match_id")))


@dataclass(frozen=True)
class MatchEnded:
    """All that the last screen of a match shows."""

    match: MatchView
    changes: list[RatingChange]
    exclusions: Sequence[Exclusion] = ()
    """What did not count, and why."""
    season_points: Sequence[season.Earned] = ()
    arena: Sequence[AfterGame] = ()

    def arena_of(self, player_id: int | None) -> AfterGame | None:
        return next((each for each in self.arena if each.player_id == player_id), None)


def follow_up_and_save(tx: Transaction, loaded: LoadedMatch, *, is_broadcast: bool = False) -> None:
    adjournment.resume_if_all_are_back(loaded, tx.now)
    outcome.follow_up(tx, loaded)
    save_and_record(tx, loaded, is_broadcast=is_broadcast)


def save_and_record(tx: Transaction, loaded: LoadedMatch, *, is_broadcast: bool = False) -> None:
    match = loaded.save(tx, is_broadcast=is_broadcast).match
    if match.is_over and match.game:
        _record_result(tx, match)


def endings_owed(session: Session) -> list[MatchEnded]:
    return [_ended(session, match) for match in reloading.with_ending_owed(session)]


def ending_of(session: Session, match_id: int) -> MatchEnded:
    if session.get(Match, match_id) is None:
        raise RefusedError(Refusal.MATCH_OVER)
    return _ended(session, queries.view(session, match_id))


def ending_shown(tx: Transaction, match_id: int, elsewhere: Sequence[str] = ()) -> None:
    """It stays owed while another worker has one of the screens `elsewhere` still to finish."""
    if not posts.is_any_live(tx.session, elsewhere):
        _UPDATE.run(tx.session, match_id=match_id, ending_owed=False)
        arena_results.release(tx, match_id)


def _record_result(tx: Transaction, match: MatchView) -> None:
    """A dealt match is finished or void. This runs once, in the transaction that ended it."""
    results.record(tx, match)
    season.record(tx, match)
    arena_results.record(tx, match)
    tx.changed(_ended(tx.session, match))
    conduct.note_result(tx, match)
    tournament_results.record(tx, match)
    seats.open_for_waiting(tx, match)


def _ended(session: Session, match: MatchView) -> MatchEnded:
    changes = changes_of(session, match.id) if match.rated else []
    exclusions = exclusions_of(session, match.id)
    points = season.earned_in(session, match)
    return MatchEnded(match, changes, exclusions, points, after_game(session, match))
