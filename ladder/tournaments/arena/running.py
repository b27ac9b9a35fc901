"""The runner of arenas: it deals to whoever is free until time is up, and then crowns."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, col, select, update

from ladder.clocks.countdown import Countdown
from ladder.matches import lobby
from ladder.matches.lobby import Setup
from ladder.matches.models import Match
from ladder.players import Player
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.tournaments import crowning, notify, queries
from ladder.tournaments.arena import pairing, scoring
from ladder.tournaments.arena import queries as arena
from ladder.tournaments.arena.models import ArenaGame, ArenaPlayer
from ladder.tournaments.arena.pairing import Candidate, Duel
from ladder.tournaments.arena.scoring import Score
from ladder.tournaments.models import Entrant, Phase, Refusal, Tournament
from ladder.tournaments.notify import NoticeKind
from ladder.tournaments.plan import TABLES_AT_A_TIME

Waiting = dict[int, tuple[ArenaPlayer, Entrant]]
"""By `Candidate.key`."""


def begin(tx: Transaction, tournament: Tournament, starters: Sequence[Entrant]) -> dict[str, bool]:
    tournament.dealing = Countdown.running(timedelta(minutes=tournament.minutes), tx.now)
    tx.session.add_all(ArenaPlayer(entrant_id=each.id, free_at=tx.now) for each in starters)
    return {"may_join": True}


def has_tables_to_deal(session: Session, tournament: Tournament) -> bool:
    return admits_late(tournament)


def step(tx: Transaction, tournament: Tournament) -> None:
    _expel_banned(tx, tournament)
    if tournament.ends_at and tournament.ends_at > tx.now:
        _deal(tx, tournament)
        return
    stop_dealing(tx, tournament)
    if not arena.seeds_at_tables(tx.session, tournament.id):
        _finish(tx, tournament)


def admits_late(tournament: Tournament) -> bool:
    return tournament.phase is Phase.RUNNING and tournament.ends_at is not None


def make_room(tx: Transaction, tournament: Tournament) -> None:
    if not admits_late(tournament):
        raise RefusedError(Refusal.TIME_IS_UP)


def let_in(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    make_room(tx, tournament)
    player = tx.session.get(ArenaPlayer, entrant.id)
    if player is None:
        tx.insert(ArenaPlayer(entrant_id=entrant.id, free_at=tx.now))
    elif not entrant.ready:
        player.free_at = max(player.free_at, tx.now)
    entrant.ready = True
    tournament.step_now(tx.now)


def has_game_left(session: Session, tournament: Tournament, entrant: Entrant) -> bool:
    return admits_late(tournament) or match_in_hand(session, tournament, entrant) is not None


def match_in_hand(session: Session, tournament: Tournament, entrant: Entrant) -> int | None:
    match_id = session.get_one(ArenaPlayer, entrant.id).match_id
    return None if match_id is None or session.get_one(Match, match_id).ended_at else match_id


def stop_dealing(tx: Transaction, tournament: Tournament) -> None:
    tournament.dealing = tournament.step = None
    everyone = update(Entrant).where(col(Entrant.tournament_id) == tournament.id)
    tx.session.exec(everyone.values(ready=False))
    notify.redraw(tx, tournament)


def settle_voids(tx: Transaction, tournament: Tournament) -> None:
    voided = update(ArenaGame).where(col(ArenaGame.tournament_id) == tournament.id, arena.IS_VOIDED)
    tx.session.exec(voided.values(is_struck=True))


def deal_what_is_due(
    tx: Transaction, setup: Setup, planned: Sequence[Duel], waiting: Waiting
) -> list[datetime]:
    """Returns the moments at which there is more to do."""
    due = [duel for duel in planned[:TABLES_AT_A_TIME] if duel.due_at <= tx.now]
    for duel in due:
        (one, first), (other, second) = waiting[duel.first.key], waiting[duel.second.key]
        match = lobby.deal_at_once(tx, setup, [first.player_id, second.player_id])
        one.match_id = other.match_id = match.id
        one.last_opponent, other.last_opponent = duel.second.key, duel.first.key
    # The end of a rest is a step too, since the player's message then says what they wait for.
    rests = (player.free_at for player, _ in waiting.values() if player.free_at > tx.now)
    return [*rests, *(duel.due_at for duel in planned[len(due) :])]


def waiting_in(tx: Transaction, tournament: Tournament) -> tuple[Waiting, bool]:
    """Those who want a game, and whether anyone at a table will want another."""
    is_in = Entrant.tournament_id == tournament.id, col(Entrant.ready), ~col(Entrant.withdrawn)
    rows = select(ArenaPlayer, Entrant, Player).select_from(ArenaPlayer).join(Entrant).join(Player)
    waiting: Waiting = {}
    for player, entrant, person in tx.session.exec(
        rows.where(*is_in, col(ArenaPlayer.match_id).is_(None))
    ).all():
        if person.info().reachable:
            waiting[entrant.seed] = player, entrant
        else:
            entrant.ready = False
            notify.redraw(tx, tournament)
    at_a_table = select(Entrant.id).join(ArenaPlayer).where(col(ArenaPlayer.match_id).is_not(None))
    return waiting, tx.session.exec(at_a_table.where(*is_in).limit(1)).first() is not None


def _deal(tx: Transaction, tournament: Tournament) -> None:
    waiting, others_play = waiting_in(tx, tournament)
    scores = arena.scores(tx.session, tournament, waiting) if len(waiting) > 1 else {}
    candidates = [
        Candidate(seed, scores.get(seed, Score()).points, player.free_at, player.last_opponent)
        for seed, (player, _) in waiting.items()
    ]
    planned = pairing.duels(candidates, tx.now, others_play=others_play)
    moments = deal_what_is_due(tx, tournament.setup(), planned, waiting)
    if waiting:
        notify.redraw(tx, tournament)
    tournament.step = None
    if moments:
        tournament.step_at(min(moments), tx.now)


def _expel_banned(tx: Transaction, tournament: Tournament) -> None:
    """A ban is from the ladders and the public tournaments. A group's own are up to its admins."""
    if tournament.group_id:
        return
    rows = select(Entrant).join(Player).where(Entrant.tournament_id == tournament.id)
    for entrant in tx.session.exec(rows.where(col(Player.banned), ~col(Entrant.withdrawn))).all():
        entrant.withdrawn = True
        notify.players(tx, tournament, NoticeKind.BARRED, {entrant.player_id: {}})
        notify.redraw(tx, tournament)


def _finish(tx: Transaction, tournament: Tournament) -> None:
    session = tx.session
    settle_voids(tx, tournament)
    withdrawn = queries.withdrawn_seeds(session, tournament.id)
    standings = scoring.standings(arena.scores(session, tournament), withdrawn)
    tournament.starters = len(standings) or tournament.starters
    crowning.crown(tx, tournament, standings, arena.match_ids(session, tournament.id))
