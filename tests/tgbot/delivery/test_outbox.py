import pytest

from tgbot.delivery.outbox import Address, Job, Priority

GROUP = Address(-1)


class Noted(Job):
    def __init__(self, priority, note):
        super().__init__(GROUP, priority)
        self._note = note

    def prepare(self):
        async def call():
            self._note(self.priority)

        return call

    def refused(self):
        raise AssertionError("nothing refuses it")


@pytest.fixture
async def stage(make_stage):
    return await make_stage(paced=True)


async def sent_after(stage, *ranks):
    """When each job goes, in seconds, if all are queued at once in an idle group."""
    sent, start = [], stage.clock.seconds()
    for priority in ranks:
        job = Noted(
            priority, lambda priority: sent.append((round(stage.clock.seconds() - start), priority))
        )
        stage.app.services.outbox.put(job)
    await stage.advance(30)
    return sent


async def test_after_a_move_the_next_player_comes_first_and_then_the_board(stage):
    assert await sent_after(
        stage, Priority.BYSTANDER, Priority.JUST_MOVED, Priority.BOARD, Priority.MOVER
    ) == [
        (0, Priority.MOVER),
        (3, Priority.BOARD),
        (6, Priority.JUST_MOVED),
        (9, Priority.BYSTANDER),
    ]


async def test_a_board_that_has_waited_six_seconds_overtakes_replies(stage):
    sent = await sent_after(stage, Priority.BOARD, *[Priority.MESSAGE] * 4)

    assert [seconds for seconds, _ in sent] == [0, 0, 3, 6, 9]
    assert sent[3] == (6, Priority.BOARD)
