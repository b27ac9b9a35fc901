from random import Random

from core.computer import Level, choose_move
from core.moves import DRAW, Play
from core.pending import Attack
from core.views import player_view
from ladder import play
from ladder.matches.loaded import LoadedMatch
from ladder.seasons import feats, table
from ladder.seasons.feats import Deeds, Feat, FeatKind


def play_and_watch(league, player_ids):
    """Nobody calls Makaó, and the next to move catches them. Returns what an onlooker saw."""
    match_id, seen, attacker = league.deal(player_ids), Deeds({}), None
    while not (loaded := league.read(LoadedMatch.load, match_id)).game.over:
        view, mover = player_view(loaded.game, loaded.game.turn), loaded.mover.player_id
        if view.public.exposed - {view.seat} and not view.exposed:
            league.wait(seconds=3)
            league.write(play.call_or_catch, match_id, mover, may_catch=True)
            seen.catchers.append(mover)
            continue
        move = choose_move(Level.MEDIUM, view, Random(0))
        if isinstance(move, Play):
            move, attacker = move._replace(call=move.call and len(seen.catchers) > 2), mover
        moved = league.write(play.move, match_id, mover, loaded.match.turn, move)
        if move == DRAW and isinstance(view.public.pending, Attack):
            seen.attacks.append((attacker, mover, len(moved.drawn)))
    seen.places = {seat.player_id: seat.place for seat in loaded.seats}
    return match_id, seen


def test_the_stored_moves_give_the_attacks_and_catches_that_were_seen(league):
    match_id, seen = play_and_watch(league, league.people(3))
    assert seen.attacks
    assert seen.catchers
    assert league.read(feats.deeds_in, match_id) == seen
    lines = league.read(table.page, league.group, None, 0, None, league.now).lines
    assert [(seen.places[line.player_id], line.points) for line in lines] == [
        (1, 3),
        (2, 2),
        (3, 1),
    ]


def duels(*pairs):
    return [Deeds({winner: 1, loser: 2}) for winner, loser in pairs]


def test_the_best_of_each_kind_is_named_and_a_long_rivalry_beats_a_short_one():
    season = duels(*[(1, 2)] * 6, *[(2, 1)] * 5, (3, 4), (4, 3), (3, 4), (4, 3))
    season[0].attacks, season[1].attacks = [(1, 2, 4)], [(2, 1, 8), (1, 2, 8)]
    season[0].catchers, season[-1].catchers = [1], [4, 3, 4]
    assert feats.best(season, {1, 2, 3, 4}) == [
        Feat(FeatKind.ATTACK, (2, 1), (8,)),
        Feat(FeatKind.CATCHES, (4,), (2,)),
        Feat(FeatKind.STREAK, (1,), (6,)),
        Feat(FeatKind.RIVALRY, (1, 2), (6, 5)),
    ]
    assert feats.best(season, {2, 3, 4}) == [
        Feat(FeatKind.CATCHES, (4,), (2,)),
        Feat(FeatKind.STREAK, (2,), (5,)),
        Feat(FeatKind.RIVALRY, (3, 4), (2, 2)),
    ]


def test_a_quiet_season_has_no_feats():
    assert feats.best(duels((1, 2), (2, 1)), {1, 2}) == []
