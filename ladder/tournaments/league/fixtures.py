"""One fixture: which offers to play it count, its deal, and who gets it if it is not played."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, select

from ladder import groups
from ladder.matches import lobby
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries, results
from ladder.tournaments.league import calendar
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.league.models import FixtureOffer, Flaw, Refusal
from ladder.tournaments.models import Entrant, Pairing, Tournament, stored_seeds
from ladder.tournaments.notify import NoticeKind

OFFER_STANDS = timedelta(minutes=15)
LAST_OFFER = timedelta(hours=1)
"""An offer that is made with less of the round left does not count."""
# Both limits start afresh when the rival makes an offer.
OFFERS_A_DAY = 3
RINGS_A_ROUND = 3


@dataclass(frozen=True, slots=True)
class FixtureTerms:
    """What the screens of an offer say of its fixture."""

    tournament_id: int
    name: str | None
    group_id: int
    group_title: str
    round: int
    zone: str
    flaw: Flaw | None
    has_counted: bool
    has_rung_enough: bool


def note_offer(tx: Transaction, league: Tournament, seed: int, offer_id: int) -> None:
    assert league.ends_at
    flaw = Flaw.TOO_LATE if league.ends_at - tx.now < LAST_OFFER else None
    offer = FixtureOffer(
        offer_id=offer_id,
        tournament_id=league.id,
        round=league.round,
        seed=seed,
        day=calendar.local(league, tx.now).date(),
        flaw=flaw if calendar.is_daytime(league, tx.now) else Flaw.AT_NIGHT,
    )
    if sum(each.day == offer.day for each in _offers_before(tx.session, offer)) >= OFFERS_A_DAY:
        raise RefusedError(Refusal.ENOUGH_FOR_TODAY, n=OFFERS_A_DAY)
    tx.insert(offer)


def terms(session: Session, offer_id: int) -> FixtureTerms:
    offer, league = _load(session, offer_id)
    assert league.group_id
    rings = sum(each.flaw is not Flaw.AT_NIGHT for each in _offers_before(session, offer))
    return FixtureTerms(
        league.id,
        league.name,
        league.group_id,
        groups.info(session, league.group_id).title,
        offer.round,
        league.time_zone,
        offer.flaw,
        offer.has_counted,
        has_rung_enough=rings >= RINGS_A_ROUND,
    )


def on_offer(session: Session, offer_id: int) -> Pairing | None:
    """The offer's fixture, while that can be played."""
    offer, league = _load(session, offer_id)
    is_this_round = offer.round == league.round
    return leagues.open_fixture(session, league, offer.seed) if is_this_round else None


def note_unanswered(tx: Transaction, offer_id: int) -> None:
    """Its maker was there to play, and the other did not take it."""
    offer, league = _load(tx.session, offer_id)
    offer.has_counted = offer.flaw is None and on_offer(tx.session, offer_id) is not None
    notify.redraw(tx, league)


def deal(tx: Transaction, offer_id: int) -> int:
    """Returns the id of the match."""
    (_, league), fixture = _load(tx.session, offer_id), on_offer(tx.session, offer_id)
    assert fixture
    seated = [row.player_id for row in queries.seated_at(tx.session, fixture)]
    fixture.match_id = lobby.deal_at_once(tx, league.setup(), seated).id
    notify.redraw(tx, league)
    return fixture.match_id


def award_unplayed(session: Session, league: Tournament) -> None:
    """One offer is as good as many, or it would pay to ask each day when the rival is away."""
    offered = leagues.offered(session, league)
    for fixture in leagues.open_fixtures(session, league):
        willing = tuple(offered.intersection(fixture.seats()))
        fixture.ranking = stored_seeds(willing if len(willing) == 1 else ())


def concede(tx: Transaction, league: Tournament, leaver: Entrant) -> None:
    """Their opponent need not wait for the round to close."""
    if fixture := leagues.open_fixture(tx.session, league, leaver.seed):
        (winner,) = (row for row in queries.seated_at(tx.session, fixture) if row is not leaver)
        fixture.ranking = stored_seeds((winner.seed,))
        facts = {"is_silent": True}
        notify.players(tx, league, NoticeKind.WALKOVER, {winner.player_id: facts})
        results.close_round_if_decided(tx, league)


def _offers_before(session: Session, offer: FixtureOffer) -> list[FixtureOffer]:
    its_round = Pairing.tournament_id == offer.tournament_id, Pairing.round == offer.round
    tables = (each.seats() for each in session.exec(select(Pairing).where(*its_round)).all())
    return leagues.offers_in_a_row(session, offer, next(t for t in tables if offer.seed in t))


def _load(session: Session, offer_id: int) -> tuple[FixtureOffer, Tournament]:
    offer = session.get_one(FixtureOffer, offer_id)
    return offer, session.get_one(Tournament, offer.tournament_id)
