"""Saying that one is ready to play a league's fixture."""

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from ladder import deal_stop, engagements
from ladder.clocks.countdown import Countdown
from ladder.matches.models import Kind
from ladder.offers import lifecycle, views
from ladder.offers.models import IS_OPEN, Offer, Party, Purpose
from ladder.ranked.models import Refusal as RankedRefusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import queries
from ladder.tournaments.league import fixtures
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.league.models import FixtureOffer, Refusal
from ladder.tournaments.models import Refusal as TournamentRefusal


def offer(
    tx: Transaction, tournament_id: int, round_number: int, player_id: int
) -> views.OfferView:
    """Or accept it, if the opponent is ready already."""
    session, league = tx.session, queries.tournament(tx.session, tournament_id)
    if league.phase.is_over:
        raise RefusedError(TournamentRefusal.GONE)
    if (entrant := queries.entrant(session, tournament_id, player_id)) is None:
        raise RefusedError(TournamentRefusal.NOT_ENTERED)
    if any(t.tournament_id == tournament_id for t in engagements.tables_of(session, player_id)):
        raise RefusedError(RankedRefusal.MATCH_BEGUN)
    deal_stop.require_none(session)
    closes_at = league.ends_at if league.league and league.round == round_number else None
    if closes_at is None or closes_at <= tx.now:
        raise RefusedError(Refusal.ROUND_CLOSED)
    if (rival := leagues.rivals(session, league).get(entrant.seed)) is None:
        raise RefusedError(Refusal.NO_FIXTURE)
    review(tx, tournament_id)
    if standing := views.rows(
        session, IS_OPEN, _is_of(tournament_id), views.has_party([player_id])
    ):
        row = standing[0]
        lifecycle.accept(tx, row.id, player_id, league.turn_seconds)
    else:
        row = tx.insert(
            Offer(
                purpose=Purpose.FIXTURE,
                proposer_id=player_id,
                kind=Kind.TOURNAMENT,
                variant=league.variant,
                options=league.options,
                best_of=league.best_of,
                turn_seconds=league.turn_seconds,
                created_at=tx.now,
            )
        )
        fixtures.note_offer(tx, league, entrant.seed, row.id)
        lifecycle.propose(tx, row, {player_id: True, rival.id: False})
        if (left := closes_at - tx.now) < fixtures.OFFER_STANDS:
            asked = session.get_one(Party, (row.id, rival.id))
            asked.time_to_answer = Countdown.running(left, tx.now)
            lifecycle.show(tx, row.id)
    view = views.one(session, row.id)
    assert view
    return view


def review(tx: Transaction, tournament_id: int) -> None:
    """Close the offers whose fixtures can no longer be played."""
    lifecycle.review(tx, _is_of(tournament_id))


def _is_of(tournament_id: int) -> ColumnElement[bool]:
    its = select(FixtureOffer.offer_id).where(FixtureOffer.tournament_id == tournament_id)
    return col(Offer.id).in_(its)
