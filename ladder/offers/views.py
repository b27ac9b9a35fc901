"""Offers as frozen values."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import combinations
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, bindparam, exists
from sqlmodel import Session, col, select

from core.rules import Rules
from ladder import engagements, groups
from ladder.clocks.countdown import Countdown
from ladder.groups import GroupInfo
from ladder.matches import queries
from ladder.matches.models import Kind, Match
from ladder.offers.models import HAS_CLOCK, IS_OPEN, Offer, Outcome, Party, Purpose, Reply
from ladder.players import Player, PlayerInfo
from ladder.ranked.conduct import next_cooldown
from ladder.ranked.models import RankedPlayer
from ladder.ratings.meetings import Pair, pairs_at_daily_limit
from ladder.storage.prepared import Prepared
from ladder.tournaments.league import fixtures
from ladder.tournaments.league.fixtures import FixtureTerms
from ladder.unreadable import each_readable, reading

_IS_PRACTISING = engagements.has_seat(col(Party.player_id), col(Match.kind) == Kind.PRACTICE)
_PARTIES = (
    select(Party.offer_id, col(Party.reply), col(Party.time_to_answer), Player)
    .add_columns(col(RankedPlayer.strikes), _IS_PRACTISING)
    .join_from(Party, Player)
    .outerjoin(RankedPlayer, col(RankedPlayer.player_id) == Party.player_id)
    .order_by(col(Party.player_id))
)


@dataclass(frozen=True, slots=True)
class PartyView:
    person: PlayerInfo
    reply: Reply | None
    time_to_answer: Countdown | None
    cooldown: timedelta
    """What their next offence in the ranked queue would cost."""
    is_practising: bool

    @property
    def has_accepted(self) -> bool:
        return self.reply is Reply.ACCEPTED

    @property
    def awaits_call(self) -> bool:
        return self.time_to_answer is not None and not self.time_to_answer.is_running


@dataclass(frozen=True, slots=True)
class OfferView:
    id: int
    purpose: Purpose
    proposer_id: int | None
    kind: Kind
    group: GroupInfo | None
    thread_id: int | None
    rules: Rules
    best_of: int
    waits_for: int | None
    parties: tuple[PartyView, ...]
    unrated_pairs: tuple[tuple[int, int], ...]
    """Those who have met too often today, by their places in `parties`."""
    is_table_taken: bool
    outcome: Outcome | None
    called: frozenset[int] = frozenset()
    """The players whose message must make a sound, which an edit would not."""
    fixture: FixtureTerms | None = None

    @property
    def is_rated(self) -> bool:
        has_rated_pair = any(not self.is_unrated_for(party) for party in self.parties)
        return self.group is not None or (self.kind is Kind.RANKED and has_rated_pair)

    @property
    def player_ids(self) -> list[int]:
        return [party.person.id for party in self.parties]

    @property
    def awaits_proposer(self) -> bool:
        return self.awaits(self.proposer_id)

    def awaits(self, player_id: int | None) -> bool:
        return any(party.person.id == player_id and not party.reply for party in self.parties)

    def unrated_against(self, party: PartyView) -> int:
        return sum(self.parties.index(party) in pair for pair in self.unrated_pairs)

    def is_unrated_for(self, party: PartyView) -> bool:
        return self.unrated_against(party) == len(self.parties) - 1

    def deadline(self, now: datetime, party: PartyView | None = None) -> datetime:
        """That party's, or else the last. A countdown that waits starts as this is shown."""
        asked = [party] if party and party.time_to_answer else self.parties
        countdowns = (each.time_to_answer for each in asked if each.time_to_answer)
        return max((c.ends_at if c.is_running else now + c.left for c in countdowns), default=now)


def open_of(session: Session, player_id: int) -> list[OfferView]:
    """The open offers that a player is party to, oldest first."""
    return where(session, IS_OPEN, has_party([player_id]))


def one(session: Session, offer_id: int) -> OfferView | None:
    return next(iter(where(session, col(Offer.id) == offer_id)), None)


def to_redraw(session: Session, on_screen: Collection[int]) -> list[OfferView]:
    """The open ones that ask somebody, and those whose messages may not show the outcome yet."""
    shown = where(session, col(Offer.id).in_(on_screen))
    return [*where(session, IS_OPEN, HAS_CLOCK), *(view for view in shown if view.outcome)]


def has_party(player_ids: Collection[int] | BindParameter[Any]) -> ColumnElement[bool]:
    return exists().where(col(Party.offer_id) == Offer.id, col(Party.player_id).in_(player_ids))


_CONCERNED = Prepared(
    select(Offer.id).where(
        IS_OPEN, has_party(bindparam("players")) | (col(Offer.waits_for) == bindparam("match_id"))
    )
)


def concerned(session: Session, match_id: int, player_ids: Collection[int] = ()) -> list[int]:
    """The ids of the open offers that wait for that match, or to which one of these is a party."""
    return [row.id for row in _CONCERNED.run(session, match_id=match_id, players=[*player_ids])]


def rows(session: Session, *conditions: ColumnElement[bool]) -> Sequence[Offer]:
    found = session.exec(select(Offer).where(*conditions))
    return sorted(found, key=lambda offer: offer.id)


def where(session: Session, *conditions: ColumnElement[bool]) -> list[OfferView]:
    """In a few queries however many there are, since a wave makes hundreds at once."""
    if not (offers := rows(session, *conditions)):
        return []
    parties: dict[int, list[PartyView]] = defaultdict(list)
    theirs = _PARTIES.where(col(Party.offer_id).in_([offer.id for offer in offers]))
    fixture_of = {
        offer.id: fixtures.terms(session, offer.id)
        for offer in offers
        if offer.purpose is Purpose.FIXTURE
    }
    group_of = {offer.id: offer.group_id for offer in offers}
    group_of |= {offer_id: terms.group_id for offer_id, terms in fixture_of.items()}
    for offer_id, reply, countdown, player, strikes, practises in session.execute(theirs):
        person, cooldown = player.info(group_of[offer_id]), next_cooldown(strikes or 0)
        parties[offer_id].append(PartyView(person, reply, countdown, cooldown, practises))

    @cache
    def at_limit(moment: datetime) -> set[Pair]:
        """As of the proposal, so that what its messages say holds until the deal."""
        made_then = (parties[offer.id] for offer in offers if offer.created_at == moment)
        return pairs_at_daily_limit(session, [p.person.id for ps in made_then for p in ps], moment)

    def view(session: Session, offer: Offer) -> OfferView:
        ids, group_id = [party.person.id for party in parties[offer.id]], offer.group_id
        limited = at_limit(offer.created_at) if offer.kind is Kind.RANKED else ()
        pairs = combinations(range(len(ids)), 2)
        with reading("offers", offer.id):
            rules = groups.stored_rules(offer.variant, offer.options)
        return OfferView(
            offer.id,
            offer.purpose,
            offer.proposer_id,
            offer.kind,
            groups.info(session, group_id) if group_id else None,
            offer.thread_id,
            rules,
            offer.best_of,
            offer.waits_for,
            tuple(parties[offer.id]),
            tuple((a, b) for a, b in pairs if Pair((ids[a], ids[b])) in limited),
            bool(group_id and queries.table_in(session, group_id, offer.thread_id)),
            offer.outcome,
            fixture=fixture_of.get(offer.id),
        )

    return each_readable(session, view, offers)
