"""What a group hears of the bot, and what is left of it afterwards."""

from itertools import cycle

import pytest
from sqlmodel import select

from ladder.passing_posts import PassingPost
from tests.harness.play import deal, match_of, panel_of
from tests.tgbot.tournaments.evening import organise, tap, wait_for

MINUTE = 60


@pytest.fixture
def club(stage):
    users = stage.people(3, started=True)
    return stage.group(users), *users


def record(stage, group):
    """Every message that the bot posts for the whole group from now on, deleted or not."""
    posted = {}

    def note(message):
        if message.chat is group and message.sender.is_bot and not message.receiver:
            posted[message] = None

    stage.telegram.on_message.append(note)
    return posted


def sounds(posted):
    return [message.text for message in posted if not message.is_silent]


async def restart(stage):
    await stage.advance(0)  # a heartbeat, or the time since the last would be given back
    await stage.restart()


def rows(stage):
    return stage.read(lambda session: session.exec(select(PassingPost.id)).all())


async def test_a_member_who_sends_every_command_for_fifty_seconds_makes_one_sound(make_stage):
    stage = await make_stage(paced=True)
    anna, pest = stage.people(2, started=True)
    group = stage.group([anna, pest])
    posted = record(stage, group)

    for name, _ in zip(cycle(stage.app.routes.commands), range(25), strict=False):
        await stage.say(pest, group, f"/{name}")
        await stage.advance(2)
    await stage.advance(MINUTE)

    assert len(posted) >= 15
    assert len(sounds(posted)) == 1


async def test_a_member_who_presses_every_button_too_makes_one_sound_in_three_minutes(stage, club):
    group, anna, pest, _ = club
    posted, pressed = record(stage, group), set()
    special = ["/challenge Anna", "/challenge Anna polish", "/tournament now", "/play", "/leave"]
    began = stage.clock.seconds()

    for text in [*(f"/{name}" for name in stage.app.routes.commands), *special]:
        await stage.say(pest, group, text, mention=[anna] if "Anna" in text else [])
        for _ in range(8):
            buttons = [(m, b) for m in stage.seen(pest, group) for b in m.buttons if b.data]
            for message, button in [each for each in buttons if each[1].label not in pressed][:1]:
                pressed.add(button.label)
                await stage.press(pest, message, button)

    assert len(pressed) > 30
    assert stage.clock.seconds() - began < 3 * MINUTE
    assert len(sounds(posted)) == 1


async def test_games_against_the_computer_that_are_stopped_are_silent_and_go(stage, club):
    group, _, pest, _ = club
    posted = record(stage, group)

    for _ in range(3):
        await stage.say(pest, group, "/play")
        await tap(stage, pest, group, "Add computer", "Start")
        assert match_of(stage, pest).game
        await stage.say(pest, group, "/table")
        await stage.say(pest, group, "/stop")
        assert match_of(stage, pest) is None
    await stage.advance(11 * MINUTE)

    assert len(sounds(posted)) == 1
    assert stage.seen(pest, group) == []


async def test_a_lobby_makes_a_sound_again_after_three_minutes(stage, club):
    group, anna, bela, _ = club
    first = await stage.say(anna, group, "/play")
    await stage.say(anna, group, "/leave")
    await stage.advance(3 * MINUTE + 1)
    second = await stage.say(bela, group, "/play")

    assert (first.is_silent, second.is_silent) == (False, False)
    assert ("The lobby is closed" in first.text, first.deleted) == (True, True)


async def test_a_refusal_goes_after_a_minute_and_help_after_ten_across_restarts(stage, club):
    group, _, bela, _ = club
    refusal = await stage.say(bela, group, "/settings")
    help_page = await stage.say(bela, group, "/help")
    await stage.advance(50)
    await restart(stage)
    assert stage.seen(bela, group) == [refusal, help_page]

    await stage.advance(20)
    assert stage.seen(bela, group) == [help_page]
    await stage.restart(down_for=60 * MINUTE)
    await stage.advance(9 * MINUTE)

    assert (stage.seen(bela, group), rows(stage)) == ([], [])


async def test_a_removal_that_a_crash_cuts_short_is_made_later(stage, club, monkeypatch):
    group, _, bela, _ = club
    refusal = await stage.say(bela, group, "/settings")
    with monkeypatch.context() as patch:
        patch.setattr("tgbot.delivery.messenger.Messenger.delete", lambda *_: None)
        await stage.advance(MINUTE + 1)
    await restart(stage)
    assert not refusal.deleted

    await stage.advance(6 * MINUTE)

    assert (refusal.deleted, rows(stage)) == (True, [])


async def test_a_private_chat_keeps_its_answers_and_hears_them(stage, club):
    _, anna, _, _ = club
    help_page = await stage.say(anna, anna.private, "/help")
    await stage.advance(11 * MINUTE)

    assert (help_page.is_silent, help_page.deleted) == (False, False)


async def test_a_copy_replaces_a_list_at_once_and_another_list_once_it_is_read(stage, club):
    group, anna, bela, _ = club
    await stage.say(anna, group, "/top")
    copy = await stage.say(bela, group, "/top")
    await stage.advance(1)
    assert stage.seen(anna, group) == [copy]

    other = await stage.say(bela, group, "/top season")
    await stage.advance(20)
    assert stage.seen(anna, group) == [copy, other]
    await stage.advance(15)
    assert stage.seen(anna, group) == [other]


async def test_a_list_stays_while_somebody_pages_through_it(stage, club):
    group, anna, pest, _ = club
    top = await stage.say(anna, group, "/top")
    for label in ["Season", "Ratings"] * 4:
        await stage.press(anna, top, label)
        await stage.say(pest, group, "/top")
        await stage.advance(100)
        assert not top.deleted
    await restart(stage)
    await stage.advance(30)

    assert top.deleted


async def test_a_refused_member_does_not_displace_an_admins_menu(stage, club):
    group, anna, pest, _ = club
    menu = await stage.say(anna, group, "/settings")
    await stage.say(pest, group, "/settings")
    await stage.advance(5 * MINUTE)

    assert stage.seen(anna, group) == [menu]


async def test_each_topic_has_its_own_lists(stage):
    (anna,) = stage.people(1)
    forum = stage.group([anna], kind="forum")
    cards = stage.telegram.add_topic(forum, "Cards", by=anna)
    both = [await stage.say(anna, forum, "/top", thread=each) for each in (None, cards)]
    await stage.advance(MINUTE)

    assert stage.seen(anna, forum) == both


async def test_a_result_makes_a_sound_and_stays_with_its_record(stage, club):
    group, anna, bela, _ = club
    await deal(stage, [anna, bela], group)
    for _ in ("asked", "confirmed"):
        await stage.press(bela, panel_of(stage, bela, group) or stage.last(bela, group), "Resign")
        await stage.advance(2)
    result = stage.find(anna, group, "Record")
    await stage.press(anna, result, "Record")
    file = stage.last(anna, group)
    await stage.advance(60 * MINUTE)

    assert stage.seen(anna, group) == [result, file]
    assert (result.is_silent, file.is_silent) == (False, True)


async def test_a_challenge_and_a_tournament_that_came_to_nothing_go(stage, club):
    group, anna, bela, _ = club
    await stage.say(bela, group, "/challenge Anna", mention=[anna])
    await tap(stage, anna, group, "Decline")
    await stage.say(bela, group, "/tournament now")
    assert len(stage.seen(anna, group)) == 2
    await stage.advance(15 * MINUTE)

    assert stage.seen(anna, group) == []


async def test_a_lobby_does_not_silence_the_call_to_a_scheduled_tournament(stage, club):
    group, anna, pest, _ = club
    await organise(stage, anna, group, "today 20:00")
    await wait_for(stage, "2027-03-01T18:30")

    for _ in range(30):
        await stage.say(pest, group, "/play")
        await stage.advance(MINUTE - 1)
        if call := stage.find(anna, group, "Ready"):
            break

    assert not call.is_silent


async def test_a_list_that_has_become_a_set_up_stays(stage, club):
    group, anna, _, _ = club
    await stage.say(anna, group, '/tournament "Cup" daily 12:00')
    await tap(stage, anna, group, "Budapest", "Save")
    listing = await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "Cup", "Edit")
    await stage.advance(15 * MINUTE)

    assert (listing.deleted, listing.button("Save").label) == (False, "Save")


async def test_an_announcement_that_is_too_old_to_delete_loses_its_buttons(stage, club):
    group, anna, *_ = club
    await organise(stage, anna, group, "every thursday 20:00")
    old = await stage.until(lambda: stage.find(anna, group, "Sign up"))

    await wait_for(stage, "2027-03-04T18:55")

    assert stage.find(anna, group, "Ready") not in (None, old)
    assert (old.deleted, list(old.content.buttons)) == (False, [])
