"""Storing a match's result and rating it, in the transaction of its last move."""

from sqlalchemy import bindparam, insert
from sqlmodel import Session, select

from ladder import remnants
from ladder.matches.models import Match, Status
from ladder.matches.views import MatchView
from ladder.ratings import bands, exclusions, guards, ladders, stored, tally
from ladder.ratings.models import Placing, Result
from ladder.storage.database import Transaction
from ladder.storage.prepared import Prepared

_CREATED_AT = Prepared(select(Match.created_at).where(Match.id == bindparam("match_id")))
_SEQUENCE = Prepared(select(Result.sequence).where(Result.match_id == bindparam("match_id")))
_ADD_RESULT, _ADD_PLACING = Prepared(insert(Result).inline()), Prepared(insert(Placing).inline())


def record(tx: Transaction, match: MatchView) -> None:
    if match.status is not Status.FINISHED or match.ending is None:
        return
    what_counts = guards.judge(tx.session, match, _CREATED_AT.scalar(tx.session, match_id=match.id))
    ladder, against = what_counts.ladder, what_counts.scored_against
    finishers = [
        tally.Finisher(seat.number, seat.person.id, seat.place, against.get(seat.person.id, 0))
        for seat in match.seats
        if seat.person and seat.place
    ]
    computer = _computer_in(match) if against else None
    rated_seats = len(against) + bool(computer)
    moved = {}
    if ladder:
        figures = stored.load(tx.session, ladder, against)
        if ladders.is_global(ladder):
            finishers = _with_returners_known(tx.session, finishers, figures)
        moved = tally.enter(figures, finishers, rated_seats, tx.now, computer=computer)
        stored.save(tx.session, ladder, {player_id: figures[player_id] for player_id in moved})
        bands.sweep(tx.session, ladder, tx.now)
    ladder = ladder if moved else None
    _ADD_RESULT.run(
        tx.session,
        match_id=match.id,
        kind=match.kind,
        group_id=match.group.id if match.group else None,
        variant=match.rules.name,
        ending=match.ending,
        ended_at=tx.now,
        seats=len(match.seats),
        ladder=ladder,
        rated_seats=rated_seats,
        computer_rating=computer.rating if computer else None,
        computer_place=computer.place if computer else None,
        exclusions=exclusions.dump(what_counts.exclusions),
    )
    sequence = _SEQUENCE.scalar(tx.session, match_id=match.id)
    placings = [
        {"sequence": sequence, "ladder": ladder, "variant": match.rules.name}
        | finisher._asdict()
        | {"counted": finisher.player_id in what_counts.counted}
        | {"rating_before": before, "rating_after": after}
        for finisher in finishers
        for before, after in [moved.get(finisher.player_id, (None, None))]
    ]
    _ADD_PLACING.run_many(tx.session, placings)


def _with_returners_known(
    session: Session, finishers: list[tally.Finisher], figures: dict[int, tally.Figures]
) -> list[tally.Finisher]:
    """Someone who was forgotten and came back is not a second opponent to qualify with."""
    seat_of = {each.player_id: each.seat for each in finishers}
    person_of = remnants.identities(session, seat_of)

    def met_before(player_id: int) -> int:
        met = figures[player_id].first_opponents if player_id in figures else ()
        returners = {person_of[each] for each in met if each in person_of and each not in seat_of}
        return sum(1 << seat_of[each] for each in returners)

    return [each._replace(met_before=met_before(each.player_id)) for each in finishers]


def _computer_in(match: MatchView) -> tally.Computer | None:
    for seat in match.seats:
        if seat.level and seat.rating is not None and seat.place:
            return tally.Computer(seat.rating, seat.place)
    return None
