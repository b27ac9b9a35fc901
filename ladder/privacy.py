"""Forgetting a person. Their row stays, nameless, so that everyone else's history stays whole."""

import json
from collections.abc import Iterable
from enum import Enum, auto
from math import ceil

from sqlmodel import Session, col, delete, select

from ladder import bars, engagements, membership, owners, play, remnants, whereabouts
from ladder.calls import wishes
from ladder.engagements import BEFORE_THE_START, InTournament, Seated
from ladder.invitations import forgetting as invitations
from ladder.invitations.models import OpenInvitation
from ladder.matches import next_game
from ladder.matches import queries as matches
from ladder.matches.gatherings import CallWish
from ladder.matches.models import Seat
from ladder.moderation import acts
from ladder.notices import OwedNotice
from ladder.offers import lifecycle, rematches
from ladder.offers.models import Party, Purpose
from ladder.owners import Owner
from ladder.players import Player
from ladder.posts import LivePost
from ladder.puzzles import attempts
from ladder.puzzles.models import Attempt
from ladder.ranked import conduct, queue
from ladder.ranked.models import RankedPlayer
from ladder.ratings import stored
from ladder.refusal import RefusedError
from ladder.seasons import closing as seasons
from ladder.seasons.models import SpentDay
from ladder.storage.database import Transaction
from ladder.tournaments import entries, followers, regulars
from ladder.tournaments import queries as tournaments
from ladder.tournaments.models import COMING, Entrant, Follower, Regular, Tournament
from ladder.tournaments.notify import NoticeKind
from ladder.whereabouts import InOffer, InQueue

# Whoever has none of these rows has used up no limit, and leaves no remnant.
_LIMITED = (
    Seat.player_id,
    Entrant.player_id,
    Attempt.player_id,
    RankedPlayer.player_id,
    Party.player_id,
)


class Refusal(Enum):
    SEATED = auto()
    IN_LOBBY = auto()
    QUEUED = auto()
    IN_TOURNAMENT = auto()
    IN_LEAGUE = auto()
    COOLING_DOWN = auto()
    BANNED = auto()


def require_free(tx: Transaction, player_id: int) -> None:
    """Being forgotten must be no way out of a loss, a cooldown or a ban."""
    if tx.session.get_one(Player, player_id).banned:
        raise RefusedError(Refusal.BANNED)
    where = whereabouts.of(tx.session, player_id, tx.now)
    if where.tables:
        is_lobby = all(table.state is Seated.IN_LOBBY for table in where.tables)
        raise RefusedError(Refusal.IN_LOBBY if is_lobby else Refusal.SEATED)
    for place in where.waits:
        match place:
            case InQueue() | InOffer(purpose=Purpose.QUEUE):
                raise RefusedError(Refusal.QUEUED)
            case InTournament(state=state) if state not in BEFORE_THE_START:
                raise RefusedError(Refusal.IN_LEAGUE if place.is_league else Refusal.IN_TOURNAMENT)
    if until := conduct.cooldown_until(tx.session, player_id, tx.now):
        raise RefusedError(Refusal.COOLING_DOWN, n=ceil((until - tx.now).total_seconds() / 60))


def forget(tx: Transaction, player_id: int) -> None:
    require_free(tx, player_id)
    _erase(tx, player_id)


def forget_again(tx: Transaction, player_id: int) -> None:
    """In a backup from before they were forgotten. Its games with them cannot go on."""
    session = tx.session
    lifecycle.decline_all(tx, player_id)
    for place in whereabouts.of(session, player_id, tx.now).waits:
        if isinstance(place, InQueue):
            queue.leave(tx, player_id)
        elif isinstance(place, InTournament) and entries.has_game_left(
            session, place.id, player_id
        ):
            entries.withdraw(tx, place.id, player_id)
    for table in engagements.tables_of(session, player_id):
        if table.state is Seated.PLAYING or matches.unreadable(session, [table.id]):
            play.void(tx, table.id)  # nobody knows any longer who won it
        elif table.state is Seated.IN_LOBBY:
            play.leave(tx, table.id, player_id)
    _erase(tx, player_id)


def _erase(tx: Transaction, player_id: int) -> None:
    session = tx.session
    player = session.get_one(Player, player_id)
    if telegram_id := player.telegram_id:
        if _has_any(session, player_id, _LIMITED):
            remnants.keep(tx, player_id, telegram_id)
        bars.outlive_forgetting(tx, player_id, telegram_id)
        theirs = (col(LivePost.chat_id) == telegram_id) | (col(LivePost.viewer_id) == telegram_id)
        session.exec(delete(LivePost).where(theirs))
    for tournament in tournaments.entered(session, player_id, COMING):
        entries.withdraw(tx, tournament.id, player_id)
    _unname_champion(session, player_id)
    _unname_rival(session, player_id)
    attempts.forget(tx, player_id)
    membership.forget(tx, player_id)
    seasons.forget(tx, player_id)
    session.exec(delete(OwedNotice).where(col(OwedNotice.player_id) == player_id))
    conduct.forget(tx, player_id)
    # From a blank row, so that a column added later is erased without anyone remembering to.
    player.sqlmodel_update(Player(id=player_id, telegram_id=None, name=None).model_dump())
    stored.relist(session, player_id)
    lifecycle.decline_all(tx, player_id)
    rematches.allow(tx, player_id)
    for part in (acts, invitations, next_game, wishes, regulars, followers, owners):
        part.forget(tx, player_id)
    tx.changed(player.info())


def forget_if_unused(tx: Transaction, player_id: int) -> bool:
    """Forget a player who has nothing to lose by it. Returns whether that was so."""
    session = tx.session
    player = session.get_one(Player, player_id)
    hopes = CallWish.player_id, OpenInvitation.player_id
    habits = Regular.player_id, Follower.player_id, Owner.player_id
    has_rows = _has_any(session, player_id, (*_LIMITED, *hopes, *habits))
    if has_rows or player.banned or player.chosen_language or player.prefers_private:
        return False
    forget(tx, player_id)
    return True


def erase_remnant(tx: Transaction, player_id: int) -> None:
    """Once its time is up, with all that was kept only for the limits."""
    if remnants.expire(tx, player_id):
        for kind in (Attempt, RankedPlayer, SpentDay):
            tx.session.exec(delete(kind).where(col(kind.player_id) == player_id))


def _has_any(session: Session, player_id: int, columns: Iterable[int | None]) -> bool:
    return any(
        session.exec(select(col(column)).where(column == player_id).limit(1)).first()
        for column in columns
    )


def _unname_champion(session: Session, player_id: int) -> None:
    """The news of a tournament's end carries a name."""
    won = set(session.exec(select(Tournament.id).where(Tournament.champion_id == player_id)))
    for notice in session.exec(select(OwedNotice).where(OwedNotice.kind == NoticeKind.OVER)):
        facts = json.loads(notice.facts)
        if facts["tournament"] in won or facts.get("winner") == player_id:
            notice.facts = json.dumps(facts | {"champion": None})


def _unname_rival(session: Session, player_id: int) -> None:
    """The news of a league's fixture does too."""
    kinds = [NoticeKind.FIXTURE, NoticeKind.FIXTURE_DUE]
    for notice in session.exec(select(OwedNotice).where(col(OwedNotice.kind).in_(kinds))):
        if (facts := json.loads(notice.facts)).get("rival_id") == player_id:
            notice.facts = json.dumps(facts | {"rival": None})
