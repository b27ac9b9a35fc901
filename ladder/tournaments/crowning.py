"""The end of a tournament of any format: its champion, the season's points, and the news."""

from collections.abc import Sequence

from ladder.players import Player
from ladder.seasons import points
from ladder.storage.database import Transaction
from ladder.tournaments import notify, queries
from ladder.tournaments.formats.format import EarlyEnd, Standing
from ladder.tournaments.models import Phase, Tournament
from ladder.tournaments.notify import NoticeKind


def crown(
    tx: Transaction,
    tournament: Tournament,
    standings: Sequence[Standing],
    early_end: EarlyEnd | None = None,
) -> None:
    """An entrant who is not among the `standings` hears of the end, but has no place."""
    entrants = queries.entrants(tx.session, tournament.id)
    player_ids = {row.seed: row.player_id for row in entrants}
    tournament.phase, tournament.wake_at = Phase.FINISHED, None
    champion = None
    if standings and not standings[0].out:
        tournament.champion_id = player_ids[standings[0].seed]
        champion = tx.session.get_one(Player, tournament.champion_id)
        placed = [None if each.withdrawn else player_ids[each.seed] for each in standings]
        points.award_tournament(
            tx, tournament.id, tournament.group_id, tournament.thread_id, placed
        )
    for_all = {
        "entrants": len(standings),
        "crowned": champion is not None,
        "champion": champion.name if champion else None,
        "early_end": early_end,
    }
    below_by = [None, *(standing.above_next_by for standing in standings)]
    places = {
        each.seed: {"place": index + 1, "below_by": below_by[index], "above_by": each.above_next_by}
        for index, each in enumerate(standings)
    }
    facts_of = {
        row.player_id: {"place": None, **places.get(row.seed, {}), **for_all}
        for row in entrants
        if not row.withdrawn
    }
    notify.players(tx, tournament, NoticeKind.OVER, notify.with_next(tx, tournament, facts_of))
    notify.redraw(tx, tournament, loud=True)
