"""The runner of a match between groups. A step of either half is a step of both."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import col, select

from ladder import notices
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries
from ladder.tournaments.arena import queries as arena
from ladder.tournaments.arena import running
from ladder.tournaments.arena.models import ArenaPlayer
from ladder.tournaments.arena.pairing import Candidate
from ladder.tournaments.arena.running import (
    admits_late,
    begin,
    has_game_left,
    has_tables_to_deal,
    let_in,
    make_room,
    match_in_hand,
)
from ladder.tournaments.arena.versus import pairing, scoring, sides, views
from ladder.tournaments.arena.versus.models import Outcome, Side
from ladder.tournaments.arena.versus.scoring import WALKOVER_EVERY, Turnout
from ladder.tournaments.models import Entrant, Phase, Tournament

# Coming, going and the length of the evening are the arena's.
__all__ = [
    "admits_late",
    "begin",
    "has_game_left",
    "has_tables_to_deal",
    "let_in",
    "make_room",
    "match_in_hand",
    "step",
]

OVER = "versus/over"
# A withdrawal can leave a side short, and is no step by itself.
_LOOK_EVERY = timedelta(seconds=30)


def step(tx: Transaction, tournament: Tournament) -> None:
    rival = sides.rival_of(tx.session, tournament)
    halves, rival.step = (tournament, rival), None
    if all(half.ends_at and half.ends_at > tx.now for half in halves):
        tournament.step_at(min([*_deal(tx, halves), _give_walkovers(tx, halves)]), tx.now)
        for half in halves:
            notify.redraw(tx, half)
        return
    for half in halves:
        running.stop_dealing(tx, half)
    if not arena.seeds_at_tables(tx.session, tournament.id):
        _finish(tx, halves)


def concede(tx: Transaction, tournament: Tournament) -> None:
    """Calling off a match that has begun loses it, or it would be a way out of a defeat."""
    tx.session.get_one(Side, tournament.id).has_conceded = True
    halves = tournament, sides.rival_of(tx.session, tournament)
    for half in halves:
        running.stop_dealing(tx, half)
    _finish(tx, halves)


def _deal(tx: Transaction, halves: Sequence[Tournament]) -> list[datetime]:
    """Returns the moments at which there is more to do."""
    waiting: running.Waiting = {}
    lines, others_play = [], False
    for half in halves:
        free, plays = running.waiting_in(tx, half)
        waiting |= {entrant.id: (player, entrant) for player, entrant in free.values()}
        others_play |= plays
        # By entrant and not by seed, which follows a rating.
        lines.append([Candidate(e.id, 0, p.free_at, p.last_opponent) for p, e in free.values()])
    planned = pairing.duels(*lines, others_play=others_play)
    # Games of no group and no ladder, so that neither group's admins or ratings reach the other.
    setup = replace(halves[0].setup(), rated=False, group_id=None, thread_id=None)
    return running.deal_what_is_due(tx, setup, planned, waiting)


def _give_walkovers(tx: Transaction, halves: Sequence[Tournament]) -> datetime:
    """Returns when to look again."""
    at_limit, look_at = sides.tally(tx.session, halves[0]).at_limit, tx.now + _LOOK_EVERY
    turnouts = [_turnout(tx, half, at_limit) for half in halves]
    rows = [tx.session.get_one(Side, half.id) for half in halves]
    assert halves[0].dealing
    left, every = halves[0].dealing.left_at(tx.now).total_seconds(), WALKOVER_EVERY.total_seconds()
    for own, other in ((0, 1), (1, 0)):
        side = rows[own]
        if side.short_since is not None:
            side.missed_seconds += side.missing * max(side.short_since - left, 0)
        rows[other].walkovers = int(side.missed_seconds // every)
        side.missing = scoring.missing(turnouts[own], turnouts[other])
        side.short_since = left if side.missing else None
        if side.missing:
            to_next = (every - side.missed_seconds % every) / side.missing
            look_at = min(look_at, tx.now + timedelta(seconds=max(to_next, 1)))
    return look_at


def _turnout(tx: Transaction, half: Tournament, at_limit: frozenset[int]) -> Turnout:
    is_in = (col(Entrant.ready) & ~col(Entrant.withdrawn)) | col(ArenaPlayer.match_id).is_not(None)
    rows = select(Entrant.id, is_in).join(ArenaPlayer).where(Entrant.tournament_id == half.id)
    counting = [bool(present) for each, present in tx.session.exec(rows) if each not in at_limit]
    return Turnout(entered=len(counting), present=sum(counting))


def _finish(tx: Transaction, halves: Sequence[Tournament]) -> None:
    """There is no champion and no bonus: two groups of friends could make those at will."""
    session, final = tx.session, views.versus(tx.session, halves[0])
    rows = [session.get_one(Side, half.id) for half in halves]
    merits = [(not side.has_conceded, side.points) for side in (final.own, final.rival)]
    for half, side, own, other in zip(halves, rows, merits, merits[::-1], strict=True):
        running.settle_voids(tx, half)
        half.phase, side.missing, side.short_since = Phase.FINISHED, 0, None
        side.outcome = (
            Outcome.WON if own > other else Outcome.LOST if own < other else Outcome.LEVEL
        )
    for half in halves:
        facts = views.result_facts(views.versus(session, half))
        told = [row.player_id for row in queries.entrants(session, half.id) if not row.withdrawn]
        notices.tell_players(tx, OVER, dict.fromkeys(told, facts | {"half": half.id}))
        notify.redraw(tx, half, loud=True)
