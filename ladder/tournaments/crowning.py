"""The end of a tournament of any format: its champion, the season's points, and the news."""

from collections.abc import Collection, Sequence
from itertools import groupby

from ladder.players import Player
from ladder.seasons import points
from ladder.storage.database import Transaction
from ladder.tournaments import honours, notify, queries
from ladder.tournaments.formats.format import EarlyEnd, Standing
from ladder.tournaments.models import Phase, Tournament
from ladder.tournaments.notify import NoticeKind


def crown(
    tx: Transaction,
    tournament: Tournament,
    standings: Sequence[Standing],
    match_ids: Collection[int],
    early_end: EarlyEnd | None = None,
) -> None:
    """An entrant who is not among the `standings` hears of the end, but has no place."""
    entrants = queries.entrants(tx.session, tournament.id)
    player_ids = {row.seed: row.player_id for row in entrants}
    tournament.phase = Phase.FINISHED
    winner = None
    if standings and not standings[0].out:
        winner = tx.session.get_one(Player, player_ids[standings[0].seed])
        fit = honours.fit(tx.session, tournament, match_ids)
        tournament.champion_id = winner.id if winner.id in fit else None
        top = (each for each in standings if each.division == 1)
        placed = [None if each.withdrawn else player_ids[each.seed] for each in top]
        podium = [each if each in fit else None for each in placed]
        points.award_tournament(
            tx, tournament.id, tournament.group_id, tournament.thread_id, podium
        )
    bonuses = {
        each.player_id: {"bonus": each.points, "is_bonus_cut": each.is_over_limit}
        for each in points.bonuses_in(tx.session, tournament.id)
    }
    for_all = {
        "entrants": len(standings),
        "crowned": winner is not None,
        "untitled": tournament.champion_id is None,
        "champion": winner.name_in(tournament.group_id) if winner else None,
        "winner": winner.id if winner else None,
        "early_end": early_end,
    }
    below_by = [None, *(standing.above_next_by for standing in standings)]
    places: dict[int, dict[str, object]] = {
        each.seed: {"place": index + 1, "below_by": below_by[index], "above_by": each.above_next_by}
        for index, each in enumerate(standings)
    }
    if standings and standings[-1].division > 1:
        for division, rows in groupby(standings, key=lambda each: each.division):
            table = list(rows)
            for place, each in enumerate(table, start=1):
                places[each.seed] |= {"division": division, "place": place, "entrants": len(table)}
                places[each.seed] |= {"moves": each.moves}
    facts_of = {
        row.player_id: {"place": None, **for_all, **places.get(row.seed, {})}
        | bonuses.get(row.player_id, {})
        for row in entrants
        if not row.withdrawn
    }
    notify.players(tx, tournament, NoticeKind.OVER, notify.with_next(tx, tournament, facts_of))
    notify.redraw(tx, tournament, loud=True)
