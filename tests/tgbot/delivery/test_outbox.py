import pytest

from tgbot.delivery.jobs import Address, Job, Priority


class Noted(Job):
    def __init__(self, to, priority, note, *, broadcast=False):
        super().__init__(to, priority, broadcast=broadcast)
        self._note = note

    def prepare(self):
        async def call():
            self._note(self)

        return call

    def refused(self):
        raise AssertionError("nothing refuses it")


class Post:
    def __init__(self, stage):
        self.stage, self.sent, self._start = stage, [], stage.clock.seconds()

    def put(self, *priorities, chat=-1, broadcast=False):
        for priority in priorities:
            job = Noted(Address(chat), priority, self._note, broadcast=broadcast)
            self.stage.app.services.outbox.put(job)

    def when(self, priority):
        return [seconds for seconds, each in self.sent if each is priority]

    def _note(self, job):
        self.sent.append((self.stage.clock.seconds() - self._start, job.priority))


@pytest.fixture
async def post(make_stage):
    return Post(await make_stage(paced=True))


async def test_with_calls_to_spare_the_movers_hand_goes_before_the_board(post):
    post.put(Priority.REFRESH, Priority.MESSAGE, Priority.TURN, Priority.PROMPT)
    await post.stage.advance(30)

    order = [Priority.PROMPT, Priority.TURN, Priority.MESSAGE, Priority.REFRESH]
    assert [priority for _, priority in post.sent] == order


async def test_however_busy_a_group_is_its_board_waits_less_than_four_seconds(post):
    post.put(*[Priority.MESSAGE] * 12)
    await post.stage.advance(8)

    post.put(Priority.PROMPT, Priority.TURN)
    await post.stage.advance(30)

    assert post.when(Priority.TURN)[0] < 8 + 4 < post.when(Priority.MESSAGE)[-1]


async def test_with_calls_to_spare_a_hand_goes_before_the_board_of_a_live_turn(post):
    post.put(Priority.LIVE_TURN, Priority.REFRESH)
    await post.stage.advance(10)

    assert [priority for _, priority in post.sent] == [Priority.REFRESH, Priority.LIVE_TURN]


async def test_in_a_busy_group_older_hands_do_not_hold_up_the_board_of_a_live_turn(post):
    post.put(*[Priority.REFRESH] * 12)
    await post.stage.advance(8)

    post.put(Priority.LIVE_TURN)
    await post.stage.advance(40)

    assert post.when(Priority.LIVE_TURN)[0] < 8 + 3.7 < post.when(Priority.REFRESH)[-1]


async def test_play_that_never_pauses_does_not_starve_a_reply(post):
    post.put(*[Priority.PROMPT] * 6, Priority.MESSAGE)
    for _ in range(30):
        await post.stage.advance(2)
        post.put(Priority.PROMPT)

    assert 20 <= post.when(Priority.MESSAGE)[0] < 50


async def test_what_someone_waits_for_overtakes_reminders_to_others(post):
    for chat in range(1, 501):
        post.put(Priority.REMINDER, chat=chat, broadcast=True)
    await post.stage.advance(1)

    post.put(Priority.PROMPT, chat=499, broadcast=True)
    post.put(Priority.MESSAGE, chat=500)
    await post.stage.advance(20)

    assert post.when(Priority.MESSAGE) == [pytest.approx(1)]
    assert post.when(Priority.PROMPT)[0] < 1.1
    assert 500 / 30 < post.when(Priority.REMINDER)[-1] < 20


async def test_a_board_among_many_broadcasts_keeps_its_place_in_its_own_chat(post):
    for chat in range(1, 101):
        post.put(Priority.REMINDER, chat=chat, broadcast=True)
    post.put(Priority.TURN, broadcast=True)
    post.put(Priority.MESSAGE)
    await post.stage.advance(10)

    in_the_group = [priority for _, priority in post.sent if priority is not Priority.REMINDER]
    assert in_the_group == [Priority.TURN, Priority.MESSAGE]


async def test_boards_keep_to_the_broadcast_limit_whatever_waits_beside_them(post):
    for chat in range(1, 101):
        post.put(Priority.TURN, chat=-chat, broadcast=True)
        post.put(Priority.REFRESH, chat=-chat)
    await post.stage.advance(10)

    assert sum(seconds < 1 for seconds in post.when(Priority.TURN)) <= 30
    assert len(post.sent) == 200
