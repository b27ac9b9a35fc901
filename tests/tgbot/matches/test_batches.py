import asyncio

from sqlalchemy import event

from core import make_rules, parse_move
from core.moves import DRAW
from ladder import play
from ladder.matches.models import Refusal, Status


async def tables(front, count, hands):
    people = await front.people(2 * count)
    ids = [await front.deal(make_rules("hungarian"), people[i::count]) for i in range(count)]
    for match_id in ids:
        await front.arrange(match_id, hands=hands, pile="8B", stock="8A 9A KA 8L 9L")
    await front.tasks.idle()
    return ids


async def test_moves_that_arrive_together_share_a_commit(front, database):
    ids = await tables(front, 18, ["9B KL KH", "8H 10H"])
    commits = []
    event.listen(database.engine, "commit", commits.append)

    moved = await asyncio.gather(*(front.tap(i, 0).pick("9B") for i in ids))

    assert [str(each.move) for each in moved] == ["play 9B"] * 18
    assert len(commits) == 2
    assert [str((await front.game(i)).state.pile[-1]) for i in ids] == ["9B"] * 18


async def test_a_refusal_and_an_ending_among_them_cost_the_others_nothing(front):
    plain, doubled, ending = await tables(front, 3, ["9B", "8H 10H"])

    def write(match_id, move):
        tap = front.tap(match_id, 0)
        return front.store.write_match(play.move, match_id, tap.player_id, tap.made.turn, move)

    *_, again, _ = await asyncio.gather(
        write(plain, DRAW),
        write(doubled, DRAW),
        write(doubled, DRAW),
        write(ending, parse_move("play 9B")),
        return_exceptions=True,
    )

    assert again.reason is Refusal.OUTDATED
    for match_id in (plain, doubled):
        assert len((await front.game(match_id)).state.hands[0]) == 2
        assert front.latest(match_id).match.mover.number == 1
    assert front.latest(ending).match.status is Status.FINISHED
