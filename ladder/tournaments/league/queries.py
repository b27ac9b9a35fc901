"""What is stored of a league's fixtures, and of the league before it."""

from itertools import takewhile

from sqlmodel import Session, col, select

from ladder.players import Player
from ladder.tournaments import queries
from ladder.tournaments.formats.format import Seats
from ladder.tournaments.league.models import FixtureOffer
from ladder.tournaments.models import Entrant, Pairing, Phase, Tournament


def open_fixtures(session: Session, league: Tournament) -> list[Pairing]:
    """Those that can still be played."""
    if league.phase is not Phase.RUNNING or league.dealing is None:
        return []
    return [each for each in queries.undecided(session, league) if each.match_id is None]


def open_fixture(session: Session, league: Tournament, seed: int) -> Pairing | None:
    return next((each for each in open_fixtures(session, league) if seed in each.seats()), None)


def rivals(session: Session, league: Tournament) -> dict[int, Player]:
    """Whom each seed has yet to play in this round."""
    pairs = [each.seats() for each in open_fixtures(session, league)]
    entered = select(Entrant.seed, Player).join(Player).where(Entrant.tournament_id == league.id)
    people = dict(session.exec(entered).all()) if pairs else {}
    return {own: people[other] for pair in pairs for own, other in (pair, pair[::-1])}


def offered(session: Session, league: Tournament) -> frozenset[int]:
    """The seeds that have made an offer that counted in this round."""
    own = FixtureOffer.tournament_id == league.id, FixtureOffer.round == league.round
    return frozenset(session.exec(select(FixtureOffer.seed).where(*own, FixtureOffer.has_counted)))


def offers_in_a_row(session: Session, offer: FixtureOffer, seats: Seats) -> list[FixtureOffer]:
    """Its maker's earlier offers in that round, since their rival's last."""
    earlier = select(FixtureOffer).where(
        FixtureOffer.tournament_id == offer.tournament_id,
        FixtureOffer.round == offer.round,
        col(FixtureOffer.seed).in_(seats),
        FixtureOffer.offer_id < offer.offer_id,
    )
    newest_first = session.exec(earlier.order_by(col(FixtureOffer.offer_id).desc()))
    return list(takewhile(lambda each: each.seed == offer.seed, newest_first.all()))


def taking_part(session: Session, league: Tournament, since_round: int = 1) -> set[int]:
    """The seeds that have played, or offered to, from that round on."""
    offered = select(FixtureOffer.seed).where(
        FixtureOffer.tournament_id == league.id, FixtureOffer.round >= since_round
    )
    dealt = select(Pairing).where(
        Pairing.tournament_id == league.id,
        Pairing.round >= since_round,
        col(Pairing.match_id).is_not(None),
    )
    played = (seed for pairing in session.exec(dealt) for seed in pairing.seats())
    return {*played, *session.exec(offered)}


def previous(session: Session, league: Tournament) -> Tournament | None:
    """The last league of its series that was played, even if that is running late."""
    played = select(Tournament).where(
        Tournament.series_id == league.series_id,
        Tournament.starts_at < league.starts_at,
        col(Tournament.round_days).is_not(None),
        col(Tournament.phase).in_([Phase.RUNNING, Phase.FINISHED]),
    )
    newest_first = played.order_by(col(Tournament.starts_at).desc())
    return session.exec(newest_first).first() if league.series_id else None


def absent_last_time(session: Session, league: Tournament) -> set[int]:
    """The ids of the players who sat out the whole of the previous league."""
    if (last := previous(session, league)) is None:
        return set()
    seen = taking_part(session, last)
    return {row.player_id for row in queries.entrants(session, last.id) if row.seed not in seen}
