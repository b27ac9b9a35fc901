"""`auto` among several workers."""

from tests.harness import play
from tests.tgbot.delivery.test_auto import QUARTER_HOUR, Friends
from tgbot.sandbox import Quirks


async def finish_a_game(make_stage):
    stage = await make_stage(paced=True, ephemeral="auto", quirks=Quirks(ephemeral_counted=False))
    friends = Friends(stage, 2)
    await friends.play_a_game()
    return stage, friends


async def test_what_one_worker_finds_holds_for_the_others_and_for_a_new_one(make_stage):
    stage, _ = await finish_a_game(make_stage)
    await stage.advance(QUARTER_HOUR)
    await stage.add_worker()
    assert [app.services.outbox.ephemeral.is_counted for app in stage.apps] == [False] * 3


async def test_a_trial_ends_with_its_worker_and_leaves_nothing_behind(make_stage):
    stage, friends = await finish_a_game(make_stage)
    await friends.wait_for_edit(3)
    await stage.remove_worker(stage.owner(friends.group), gracefully=True)
    await stage.shared_out()
    await stage.advance(30)
    assert (friends.trial_edits, friends.left_over) == (3, [])
    await play.deal(stage, friends.users, friends.group)
