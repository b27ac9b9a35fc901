"""What keeps players from taking an offer, and whether they still need it."""

from collections import defaultdict
from collections.abc import Collection
from enum import Enum, auto
from math import ceil

from sqlmodel import col, select

from ladder import engagements
from ladder.engagements import Engagements, Seated
from ladder.groups import Group
from ladder.matches import lobby
from ladder.matches.models import SLOW_CLOCK_SECONDS, Kind, Match
from ladder.matches.models import Refusal as MatchRefusal
from ladder.offers.models import Offer, Outcome, Purpose, Refusal
from ladder.offers.policies import POLICIES
from ladder.players import Player
from ladder.ranked.models import RankedPlayer
from ladder.ranked.models import Refusal as RankedRefusal
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments.league import fixtures


class Obstacle(Enum):
    BANNED = auto()
    UNREACHABLE = auto()
    COOLING_DOWN = auto()
    TOO_MANY_TABLES = auto()
    BUSY = auto()


_PASSING = (Obstacle.TOO_MANY_TABLES, Obstacle.BUSY)
_OWN: dict[Obstacle, Enum] = {
    Obstacle.BANNED: RankedRefusal.BANNED,
    Obstacle.COOLING_DOWN: RankedRefusal.COOLING_DOWN,
    Obstacle.TOO_MANY_TABLES: MatchRefusal.TOO_MANY_TABLES,
    Obstacle.BUSY: Refusal.BUSY,
}
_ANOTHERS_IN_GROUP = {
    Obstacle.BANNED: Refusal.OPPONENT_BANNED,
    Obstacle.TOO_MANY_TABLES: Refusal.OPPONENT_AT_TOO_MANY_TABLES,
    Obstacle.BUSY: Refusal.CHALLENGER_BUSY,
}
# Strangers learn no more of each other than they must.
_ANOTHERS_IN_PRIVATE = {Obstacle.BUSY: Refusal.OTHER_BUSY}


class Obstacles:
    """Of some players, read in a few queries however many they are."""

    def __init__(self, tx: Transaction, player_ids: Collection[int]) -> None:
        self._tx, session = tx, tx.session
        people = (
            select(Player.id, Player.banned, Player.reachable, col(RankedPlayer.cooldown_until))
            .outerjoin(RankedPlayer)
            .where(col(Player.id).in_(player_ids))
        )
        self._people = {row.id: row for row in session.execute(people)}
        self._engaged = defaultdict(Engagements, engagements.of_each(session, player_ids, tx.now))

    def require_none(self, offer: Offer, asker_id: int, *, even_busy: bool) -> None:
        """The asker hears their own reason first."""
        others = _ANOTHERS_IN_GROUP if offer.group_id else _ANOTHERS_IN_PRIVATE
        for player_id in sorted(self._people, key=lambda each: each != asker_id):
            obstacle = self._of(offer, player_id)
            if obstacle is None or (obstacle is Obstacle.BUSY and not even_busy):
                continue
            reason = (_OWN if player_id == asker_id else others).get(obstacle)
            n = lobby.TABLES_PER_PLAYER
            if obstacle is Obstacle.COOLING_DOWN:
                left = self._people[player_id].cooldown_until - self._tx.now
                n = ceil(left.total_seconds() / 60)
            raise RefusedError(reason or Refusal.NOT_AVAILABLE, n=n)

    def newest_shared_game(self, offer: Offer, player_ids: Collection[int]) -> int:
        """The id of a match that they all play, where the offer is for. 0 if there is none."""
        games = set.intersection(
            *(
                {
                    table.id
                    for table in self._engaged[each].seats
                    if table.state is not Seated.IN_LOBBY
                    and offer.group_id in (None, table.group_id)
                }
                for each in player_ids
            )
        )
        return max((each for each in games if each != offer.waits_for), default=0)

    def reason_to_close(self, offer: Offer, player_ids: Collection[int]) -> Outcome | None:
        session, met_after = self._tx.session, offer.met_after
        if met_after is not None and self.newest_shared_game(offer, player_ids) > met_after:
            return Outcome.MET
        if offer.waits_for:
            ended_at = select(Match.ended_at).where(Match.id == offer.waits_for)
            return Outcome.EXPIRED if session.exec(ended_at).one() else None
        if offer.purpose is Purpose.FIXTURE and not fixtures.on_offer(session, offer.id):
            return Outcome.CALLED_OFF
        harmless = _PASSING if POLICIES[offer.purpose].outlasts_other_games else ()
        is_blocked = any(self._of(offer, each) not in (None, *harmless) for each in player_ids)
        has_no_chat = offer.group_id and not session.get_one(Group, offer.group_id).has_bot
        return Outcome.CALLED_OFF if is_blocked or has_no_chat else None

    def _of(self, offer: Offer, player_id: int) -> Obstacle | None:
        person, is_ranked = self._people[player_id], offer.kind is Kind.RANKED
        is_quick = (offer.turn_seconds or 0) < SLOW_CLOCK_SECONDS
        if offer.purpose is Purpose.FIXTURE:  # or blocking the bot would be a way out of a walkover
            return Obstacle.BUSY if self._engaged[player_id].busy() else None
        if person.banned:
            return Obstacle.BANNED
        if not (offer.group_id or person.reachable):
            return Obstacle.UNREACHABLE
        if is_ranked and person.cooldown_until and person.cooldown_until > self._tx.now:
            return Obstacle.COOLING_DOWN
        if not self._engaged[player_id].has_room:
            return Obstacle.TOO_MANY_TABLES
        is_busy = (is_quick or is_ranked) and self._engaged[player_id].busy()
        return Obstacle.BUSY if is_busy else None
