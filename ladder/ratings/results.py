"""Storing a match's result and rating it, in the transaction of its last move."""

from ladder.matches.models import Match, Status
from ladder.matches.views import MatchView
from ladder.ratings import guards, stored, tally
from ladder.ratings.models import Placing, Result
from ladder.storage.database import Transaction


def record(tx: Transaction, match: MatchView) -> None:
    if match.status is not Status.FINISHED or match.ending is None:
        return
    ladder = guards.ladder_of(match)
    rated = guards.rated_seats(tx.session, match) if ladder else {}
    dealt_at = tx.session.get_one(Match, match.id).created_at
    against = guards.scored_against(tx.session, ladder, rated, dealt_at) if ladder else {}
    finishers = [
        tally.Finisher(seat.number, seat.person.id, seat.place, against.get(seat.person.id, 0))
        for seat in match.seats
        if seat.person and seat.place
    ]
    moved = {}
    if ladder:
        figures = stored.load(tx.session, ladder, rated)
        moved = tally.enter(figures, finishers, len(rated), tx.now)
        stored.save(tx.session, ladder, {player_id: figures[player_id] for player_id in moved})
    result = Result(
        match_id=match.id,
        kind=match.kind,
        group_id=match.group.id if match.group else None,
        variant=match.rules.name,
        ending=match.ending,
        ended_at=tx.now,
        seats=len(match.seats),
        ladder=ladder if moved else None,
        rated_seats=len(rated),
    )
    tx.insert(result)
    for finisher in finishers:
        placing = Placing(
            sequence=result.sequence,
            ladder=result.ladder,
            variant=result.variant,
            **finisher._asdict(),
        )
        placing.rating_before, placing.rating_after = moved.get(finisher.player_id, (None, None))
        tx.session.add(placing)
