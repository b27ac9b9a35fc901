"""`MAKAO_EPHEMERAL=auto`: how the bot finds out whether ephemeral calls count."""

from datetime import timedelta
from random import Random

import pytest

from ladder import findings
from tests.harness import play
from tests.harness.sight import shows_hand_alone
from tgbot.sandbox import Quirks
from tgbot.sandbox.errors import too_many_requests

QUARTER_HOUR = 900
DAY = 24 * 3600


class Friends:
    def __init__(self, stage, count):
        self.stage, self.telegram = stage, stage.telegram
        self.users = stage.people(count)
        self.group = stage.group(self.users)

    @property
    def finding(self):
        found = self.stage.read(findings.latest)
        return found and found.name

    @property
    def panels_name_the_turn(self):
        panels = [play.panel_of(self.stage, user, self.group) for user in self.users]
        [is_alone] = {shows_hand_alone(panel) for panel in panels}
        return not is_alone

    @property
    def left_over(self):
        return [message for message in self.group.messages.values() if message.receiver]

    @property
    def trial_edits(self):
        return sum("testing" in call.params.get("text", "") for call in self.telegram.calls)

    async def deal(self):
        await play.deal(self.stage, self.users, self.group, options={"play_on": True})
        await self.stage.advance(10)

    async def play(self, turns):
        def turn():
            return play.match_of(self.stage, self.users[0]).turn

        last = turn() + turns
        await play.play_out(self.stage, self.users, self.group, until=lambda: turn() >= last)

    async def finish(self):
        await play.arrange(self.stage, self.users[0], ["9B", "10H KH"], "8B")
        await self.stage.advance(10)
        await play.play_out(self.stage, self.users, self.group)

    async def play_a_game(self):
        await self.deal()
        await self.finish()

    async def wait_for_edit(self, number):
        await self.stage.until(lambda: self.trial_edits >= number, seconds=QUARTER_HOUR, step=2.5)

    async def find(self, name):
        await self.stage.write(findings.keep, name)


@pytest.fixture
def meet(make_stage):
    async def meet(count=2, ephemeral="auto", **quirks):
        stage = await make_stage(paced=True, ephemeral=ephemeral, quirks=Quirks(**quirks))
        return Friends(stage, count)

    return meet


async def test_free_calls_are_found_in_the_first_idle_quarter_of_an_hour(meet):
    friends = await meet(ephemeral_counted=False)
    await friends.deal()
    assert not friends.panels_name_the_turn
    await friends.finish()
    await friends.stage.advance(30)
    assert [(m.text, m.buttons) for m in friends.left_over] == [("This game is over.", [])]
    said = len(friends.group.shown)

    await friends.stage.advance(QUARTER_HOUR - 30)

    assert friends.finding == findings.FREE
    assert not friends.left_over
    assert len(friends.group.shown) == said
    await friends.deal()
    assert friends.panels_name_the_turn


@pytest.mark.parametrize("quirks", [{}, {"window": "fixed"}, {"held_back_seconds": 8}])
async def test_counted_calls_are_found_and_not_tried_again_for_a_week(meet, quirks):
    friends = await meet(**quirks)
    await friends.play_a_game()
    await friends.stage.advance(QUARTER_HOUR)
    assert friends.finding == findings.COUNTED
    assert friends.telegram.floods_caused + friends.telegram.meter.held_back == 1
    assert not friends.left_over
    edits = friends.trial_edits

    await friends.stage.restart(down_for=6 * DAY)
    await friends.play_a_game()
    assert not friends.left_over
    await friends.stage.advance(QUARTER_HOUR)
    assert friends.trial_edits == edits

    friends.telegram.quirks.ephemeral_counted = False
    await friends.stage.restart(down_for=DAY)
    await friends.play_a_game()
    await friends.stage.advance(QUARTER_HOUR)
    assert friends.finding == findings.FREE


@pytest.mark.parametrize(
    ("counted", "edit"), [(True, 10), (True, 20), (True, 21), (False, 45), (False, 70)]
)
async def test_a_game_that_opens_in_or_after_the_trial_is_prompt_and_meets_no_429(
    meet, counted, edit
):
    friends = await meet(ephemeral_counted=counted)
    stage = friends.stage
    await friends.play_a_game()
    await friends.wait_for_edit(edit)
    edits, floods, asked = friends.trial_edits, stage.telegram.floods_caused, stage.clock.seconds()

    await play.open_table(stage, friends.users[:1], friends.group)
    assert stage.clock.seconds() - asked <= 8
    assert not any("is over" in message.text for message in friends.left_over)
    await friends.deal()
    await friends.play(4)

    assert (friends.trial_edits, stage.telegram.floods_caused) == (edits, floods)


async def test_the_trial_gives_way_to_a_message_and_starts_again_later(meet):
    friends = await meet(ephemeral_counted=False)
    await friends.play_a_game()
    await friends.wait_for_edit(5)
    await friends.stage.say(friends.users[0], friends.group, "/top")
    await friends.stage.advance(60)
    assert friends.trial_edits == 5
    await friends.stage.advance(400)
    assert friends.finding == findings.FREE


async def test_there_is_no_trial_while_a_lobby_is_open_in_another_topic(meet):
    friends = await meet()
    friends.group.is_forum = True
    [other] = friends.stage.people(1)
    friends.telegram.join(other, friends.group)
    topic = friends.telegram.add_topic(friends.group, "Cards", by=other)
    await friends.deal()
    await friends.stage.say(other, friends.group, "/play", thread=topic)
    await friends.finish()
    await friends.stage.advance(400)
    assert friends.stage.find(other, friends.group, "Join")
    assert friends.trial_edits == 0


async def test_a_stray_429_early_in_the_trial_only_puts_it_off(meet):
    friends = await meet(ephemeral_counted=False)
    await friends.play_a_game()
    await friends.wait_for_edit(3)
    friends.telegram.faults.fail_next(error=too_many_requests(1))
    await friends.stage.advance(500)
    assert friends.finding == findings.FREE


async def test_a_panel_that_can_no_longer_be_edited_proves_nothing(meet):
    friends = await meet(ephemeral_counted=False, ephemeral_edit_seconds=200)
    await friends.play_a_game()
    await friends.stage.advance(QUARTER_HOUR)
    assert (friends.finding, friends.trial_edits, friends.left_over) == (None, 1, [])


async def test_a_restart_leaves_no_panel_behind(meet):
    friends = await meet()
    await friends.play_a_game()
    await friends.wait_for_edit(2)
    await friends.stage.restart()
    assert not friends.left_over


@pytest.mark.parametrize("setting", ["counted", "free"])
async def test_the_other_settings_make_no_trial_and_heed_no_finding(meet, setting):
    friends = await meet(ephemeral=setting, ephemeral_counted=False)
    await friends.find(findings.FREE if setting == "counted" else findings.SUSPECTED)
    await friends.deal()
    assert friends.panels_name_the_turn == (setting == "free")
    await friends.finish()
    assert not friends.left_over


async def test_a_429_in_play_sends_it_back_and_costs_nobody_time(meet):
    """Situation 25."""
    friends = await meet(4, ephemeral_counted=False)
    stage, users, group, rng = friends.stage, friends.users, friends.group, Random(0)
    await friends.find(findings.FREE)
    await friends.deal()
    stage.telegram.quirks.ephemeral_counted, stage.telegram.quirks.bursts_capped = True, False

    while friends.finding != findings.SUSPECTED:
        await play.tap_once(stage, users, group, rng)

    board = await stage.until(
        lambda: (b := stage.find(users[0], group, "My hand")) and "cost nobody" in b.text and b
    )
    await stage.advance(board.changed_at + 59 - stage.clock.timestamp())
    assert not any(seat.timeouts for seat in play.match_of(stage, users[0]).seats)
    await stage.restart()
    await friends.play(6)
    assert not friends.panels_name_the_turn
    assert stage.telegram.floods_caused == 1


async def test_calls_that_are_held_back_send_it_back_without_a_429(meet):
    friends = await meet(4, held_back_seconds=60)
    await friends.find(findings.FREE)
    await friends.deal()
    stage, users, group = friends.stage, friends.users, friends.group

    await play.play_out(stage, users, group, until=lambda: friends.finding != findings.FREE)

    assert friends.finding == findings.SUSPECTED
    assert stage.telegram.floods_caused == 0


async def test_a_brief_429_and_slow_uploads_in_brisk_play_change_nothing(meet):
    friends = await meet(4, ephemeral_counted=False, upload_seconds=2.1)
    await friends.find(findings.FREE)
    await friends.deal()
    await friends.play(10)
    friends.telegram.faults.fail_next("editEphemeralMessageText", error=too_many_requests(1))
    await friends.play(6)
    assert any(call.status == 429 for call in friends.telegram.calls)
    assert friends.finding == findings.FREE


async def test_a_finding_of_play_or_of_an_earlier_release_lasts_until_the_next_trial(meet):
    friends = await meet(ephemeral_counted=False)
    await friends.find("ephemeral calls count")
    await friends.stage.restart()
    await friends.play_a_game()
    await friends.stage.advance(QUARTER_HOUR)
    assert friends.finding == findings.FREE


async def test_play_that_contradicts_the_trial_twice_is_believed_for_a_week(meet):
    friends = await meet()
    for name in (findings.SUSPECTED, findings.FREE, findings.SUSPECTED):
        await friends.stage.advance(60)
        await friends.find(name)
    found = friends.stage.read(findings.latest)
    assert found.next_trial == friends.stage.clock.now() + timedelta(days=7)
    assert found.free_until is None


async def test_a_table_in_play_follows_a_finding_and_its_expiry(meet):
    friends = await meet(ephemeral_counted=False)
    await friends.deal()
    await friends.play(3)
    await friends.find(findings.FREE)
    await friends.stage.advance(5)
    assert friends.panels_name_the_turn
    await friends.finish()
    assert friends.telegram.floods_caused == 0

    await friends.stage.restart(down_for=30 * DAY - 300)
    await friends.deal()
    assert friends.panels_name_the_turn
    await friends.finish()
    await friends.stage.advance(300)
    await friends.deal()
    assert not friends.panels_name_the_turn
