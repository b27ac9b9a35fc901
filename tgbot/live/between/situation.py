"""A player's whereabouts as one page has last read them, and which of them its screen shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from ladder import watching, whereabouts
from ladder.engagements import AtTable, Entered, InTournament, Seated
from ladder.matches.models import Kind, Status
from ladder.matches.views import MatchView
from ladder.offers import views as offers
from ladder.offers.views import OfferView
from ladder.tournaments.views import TournamentView
from ladder.whereabouts import InOffer, Place, Whereabouts
from tgbot.language import Language
from tgbot.language.text import plain
from tgbot.live.between import entries
from tgbot.live.page import Spot
from tgbot.live.parts import Json, chat_buttons
from tgbot.routing.table_links import TableLinks, Target
from tgbot.table.buttons.joining import DealMeIn, deal_me_in
from tgbot.tournaments.screens import outcome
from tgbot.tournaments.wording import heading
from tgbot.wording import whereabouts as wording
from tgbot.wording.names import seat_names


@dataclass(frozen=True)
class Situation:
    where: Whereabouts
    offers: Mapping[int, OfferView]
    rematch: MatchView | None
    """The lobby that calls them to play the match on their screen again."""

    @property
    def games(self) -> list[AtTable]:
        return [table for table in self.where.tables if table.state is Seated.PLAYING]

    @property
    def tournaments(self) -> list[InTournament]:
        return [place for place in self.where.waits if isinstance(place, InTournament)]

    def game_at(self, spot: Spot) -> AtTable | None:
        return next((game for game in self.games if spot.shows(Target.MATCH, game.id)), None)

    def is_absorbed_at(self, spot: Spot) -> bool:
        return spot.target is Target.REPLAY or self.game_at(spot) is not None

    def waits_for_end_of(self, spot: Spot) -> bool:
        """They are promised a seat in the game after that one."""
        return any(spot.shows(Target.MATCH, o.waits_for or 0) for o in self.offers.values())


def read_situation(session: Session, player_id: int, spot: Spot, now: datetime) -> Situation:
    where = whereabouts.of(session, player_id, now)
    ids = (place.id for place in where.waits if isinstance(place, InOffer))
    may_be_over = spot.target is Target.MATCH and spot.id not in where.seats
    rematch = watching.rematch_calling(session, spot.id, player_id) if may_be_over else None
    return Situation(
        where,
        {each: view for each in ids if (view := offers.one(session, each))},
        rematch if rematch and rematch.id not in where.seats else None,
    )


@dataclass(frozen=True)
class Listing:
    """Home lists every place. A game in hand is interrupted only by what cannot wait."""

    situation: Situation
    spot: Spot
    turns_due: Collection[int]
    """The other tables at which it is their turn."""
    links: TableLinks
    language: Language
    now: datetime
    ended: TournamentView | None
    """A tournament of theirs that has come to its end while they were on this screen."""

    def entries(self) -> list[Json]:
        where = self.situation.where
        tables = (table for table in where.tables if table.state is not Seated.LEFT)
        places = [place for place in (*tables, *where.waits) if self._belongs_here(place)]
        places.sort(key=self._is_urgent, reverse=True)
        shown = [self._entry(place) | {"urgent": self._is_urgent(place)} for place in places]
        return shown + self._outcome() + self._next_game()

    def _outcome(self) -> list[Json]:
        ended, spot, language = self.ended, self.spot, self.language
        if not ended or self.situation.game_at(spot) or spot.shows(Target.TOURNAMENT, ended.id):
            return []
        text = outcome(ended, self.situation.where.player_id, language)
        standings = entries.way_to_standings(ended.id, self.links, language)
        buttons = [] if self._has_standings_button else [standings]
        return [entries.entry(plain(heading(ended.plan, language)), text, buttons)]

    @property
    def _has_standings_button(self) -> bool:
        match = self.spot.match
        return match is not None and match.is_over and match.kind is Kind.TOURNAMENT

    def _belongs_here(self, place: Place) -> bool:
        spot, fixtures = self.spot, (offer.fixture for offer in self.situation.offers.values())
        on_offer = {fixture.tournament_id for fixture in fixtures if fixture}
        if isinstance(place, InTournament) and place.id in on_offer:
            return False
        if spot.is_home:
            return True
        if isinstance(place, AtTable):
            is_timed_game = place.is_timed and place.state is Seated.PLAYING
            return is_timed_game and not spot.shows(Target.MATCH, place.id)
        if isinstance(place, InTournament) and (
            place.state in (Entered.SIGNED_UP, Entered.PLAYING, Entered.IN_LEAGUE)
            or spot.shows(Target.TOURNAMENT, place.id)
        ):
            return False
        return self._is_urgent(place) or not self.situation.is_absorbed_at(spot)

    def _is_urgent(self, place: Place) -> bool:
        if isinstance(place, AtTable):
            return place.id in self.turns_due
        if isinstance(place, InTournament):
            return place.state is Entered.ASKED_IF_READY
        return isinstance(place, InOffer) and place.must_answer

    def _entry(self, place: Place) -> Json:
        language, links = self.language, self.links
        if isinstance(place, AtTable):
            is_due = place.id in self.turns_due
            text = language.say("Your turn") if is_due else wording.state(place, language)
            way_in = entries.way_to_table(place.id, links, language)
            return entries.entry(wording.title(place, language), text, [way_in])
        if isinstance(place, InOffer) and (offer := self.situation.offers.get(place.id)):
            player_id = self.situation.where.player_id
            party = next(each for each in offer.parties if each.person.id == player_id)
            return entries.offer_entry(place, offer, party, language, self.now)
        if isinstance(place, InTournament) and not self._has_standings_button:
            standings = entries.way_to_standings(place.id, links, language)
            return entries.place_entry(place, language, standings)
        return entries.place_entry(place, language)

    def _next_game(self) -> list[Json]:
        """What the group's chat offers to those who are looking at it."""
        situation, match, language = self.situation, self.spot.match, self.language
        if match and match.is_over and (lobby := situation.rematch):
            way_in = entries.way_to_table(lobby.id, self.links, language)
            seated = " – ".join(seat_names(lobby, language))
            return [entries.entry("⚔️ " + language.say("Rematch"), seated, [way_in])]
        if (
            match
            and match.has_board
            and match.kind is not Kind.TOURNAMENT
            and match.status is Status.PLAYING
            and not match.seat_of(situation.where.player_id)
            and not situation.waits_for_end_of(self.spot)
        ):
            join = chat_buttons([[deal_me_in(match.id, language)]], [DealMeIn])
            return [entries.entry(language.say("Next game"), None, join)]
        return []
