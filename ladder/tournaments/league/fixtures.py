"""One fixture: which offers to play it count, its deal, and who gets it if it is not played."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from ladder import groups
from ladder.matches import lobby
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries, results
from ladder.tournaments.league import calendar
from ladder.tournaments.league import queries as leagues
from ladder.tournaments.league.models import FixtureOffer, Flaw
from ladder.tournaments.models import Entrant, Pairing, Tournament, stored_seeds
from ladder.tournaments.notify import NoticeKind

OFFER_STANDS = timedelta(minutes=15)
LAST_OFFER = timedelta(hours=1)
"""An offer that is made with less of the round left does not count."""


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


def note_offer(tx: Transaction, league: Tournament, seed: int, offer_id: int) -> None:
    assert league.ends_at
    flaw = Flaw.TOO_LATE if league.ends_at - tx.now < LAST_OFFER else None
    tx.insert(
        FixtureOffer(
            offer_id=offer_id,
            tournament_id=league.id,
            round=league.round,
            seed=seed,
            day=calendar.local(league, tx.now).date(),
            flaw=flaw if calendar.is_daytime(league, tx.now) else Flaw.AT_NIGHT,
        )
    )


def terms(session: Session, offer_id: int) -> FixtureTerms:
    offer, league = _load(session, offer_id)
    assert league.group_id
    where = league.group_id, groups.info(session, league.group_id).title
    verdict = offer.flaw, offer.has_counted
    return FixtureTerms(league.id, league.name, *where, offer.round, league.time_zone, *verdict)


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
    """Each goes to whoever offered on more days, so that asking again and again gains nothing."""
    days = leagues.days_offered(session, league)
    for fixture in leagues.open_fixtures(session, league):
        seats = fixture.seats()
        fewest = min(days[seed] for seed in seats)
        fixture.ranking = stored_seeds(tuple(seed for seed in seats if days[seed] > fewest))


def concede(tx: Transaction, league: Tournament, leaver: Entrant) -> None:
    """Their opponent need not wait for the round to close."""
    if fixture := leagues.open_fixture(tx.session, league, leaver.seed):
        (winner,) = (row for row in queries.seated_at(tx.session, fixture) if row is not leaver)
        fixture.ranking = stored_seeds((winner.seed,))
        facts = {"is_silent": True}
        notify.players(tx, league, NoticeKind.WALKOVER, {winner.player_id: facts})
        results.close_round_if_decided(tx, league)


def _load(session: Session, offer_id: int) -> tuple[FixtureOffer, Tournament]:
    offer = session.get_one(FixtureOffer, offer_id)
    return offer, session.get_one(Tournament, offer.tournament_id)
