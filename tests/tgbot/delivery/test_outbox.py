import pytest

from tgbot.delivery.outbox import Address, Job, Rank

GROUP = Address(-1)


class Noted(Job):
    def __init__(self, rank, note):
        super().__init__(GROUP, rank)
        self._note = note

    def prepare(self):
        async def call():
            self._note(self.rank)

        return call

    def refused(self):
        raise AssertionError("nothing refuses it")


@pytest.fixture
async def stage(make_stage):
    return await make_stage(paced=True)


async def sent_after(stage, *ranks):
    """When each job goes, in seconds, if all are queued at once in an idle group."""
    sent, start = [], stage.clock.seconds()
    for rank in ranks:
        job = Noted(rank, lambda rank: sent.append((round(stage.clock.seconds() - start), rank)))
        stage.app.services.outbox.put(job)
    await stage.advance(30)
    return sent


async def test_after_a_move_the_next_player_comes_first_and_then_the_board(stage):
    assert await sent_after(stage, Rank.BYSTANDER, Rank.JUST_MOVED, Rank.BOARD, Rank.MOVER) == [
        (0, Rank.MOVER),
        (3, Rank.BOARD),
        (6, Rank.JUST_MOVED),
        (9, Rank.BYSTANDER),
    ]


async def test_a_board_that_has_waited_six_seconds_overtakes_replies(stage):
    sent = await sent_after(stage, Rank.BOARD, *[Rank.MESSAGE] * 4)

    assert [seconds for seconds, _ in sent] == [0, 0, 3, 6, 9]
    assert sent[3] == (6, Rank.BOARD)
