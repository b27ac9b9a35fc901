"""The set-up dialogue. It is Monday 1 March 2027, 19:00 in Budapest."""

import pytest

from ladder import groups
from tests.tgbot.tournaments.evening import enter, organise, tap, texts, wait_for
from tgbot.language import speak


@pytest.fixture
async def club(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    known = await stage.write(groups.meet, group.id, group.title, "en")
    await stage.write(groups.update, known.id, time_zone="Europe/Budapest")
    return anna, bela, group


async def reply(stage, user, group, text):
    return await stage.say(user, group, text, reply_to=stage.last(user, group))


async def on_the_schedule(stage, user, group, *labels):
    await stage.say(user, group, "/tournaments")
    await tap(stage, user, group, "1. ", *labels)
    await stage.advance(3)
    return stage.last(user, group)


def zone_of(stage, group):
    return stage.read(groups.info_at, group.id).time_zone


@pytest.mark.parametrize(
    ("code", "line", "morning_or_evening"),
    [
        ("en", "swiss, saturday at 7:30 Warsaw time", "Every Saturday at 19:30"),
        ("hu", "svájci, szombatonta fél 8-kor, lengyel idő szerint", "szombat"),
        ("pl", "szwajcarski, w soboty o 7:30 czasu polskiego", "sobota"),
        ("ro", "elvețian, sâmbăta la 7:30 ora Poloniei", "sâmbătă"),
    ],
)
async def test_an_hour_in_doubt_is_asked_about_in_each_language(
    stage, code, line, morning_or_evening
):
    (anna,) = stage.people(1)
    group = stage.group([anna])
    known = await stage.write(groups.meet, group.id, group.title, code)
    await stage.write(groups.update, known.id, language=code)

    message = await stage.say(anna, group, f"/tournament {line}")
    assert "07:30" in message.buttons[0].label
    assert morning_or_evening in message.buttons[1].label
    await tap(stage, anna, group, "19:30", speak(code).say("Save"))

    assert f"19:30 ({speak(code).city('Europe/Warsaw')})" in message.text
    assert zone_of(stage, group) == "Europe/Warsaw"


async def test_a_time_alone_keeps_the_days_chosen_so_far(stage, club):
    anna, _, group = club
    await stage.say(anna, group, "/tournament")
    await tap(stage, anna, group, "Today")

    for text, shown in (
        ("09:30", "in the past"),
        ("9:30", "Once, on 1 Mar 2027 at 21:30"),
        ("17.04.", "Once, on 17 Apr 2027 at …\nAt what time?"),
        ("19.10", "Once, on 17 Apr 2027 at 19:10"),
        ("saturday at 7:30", "Which do you mean?"),
        ("19:30", "Every Saturday at 19:30"),
        ("9pm", "Every Saturday at 21:00"),
        ("in 15 minutes", "Once, on 1 Mar 2027 at 19:1"),
    ):
        assert shown in (await reply(stage, anna, group, text)).text


async def test_a_drafts_zone_becomes_the_groups_only_when_it_is_saved(stage, club):
    anna, _, group = club
    await organise(stage, anna, group, "fri 20:00")

    message = await on_the_schedule(stage, anna, group, "Edit", "Time zone", "New York")
    assert "changes the group’s time zone: Budapest → New York" in message.text
    await tap(stage, anna, group, "Cancel")
    assert zone_of(stage, group) == "Europe/Budapest"

    await on_the_schedule(stage, anna, group, "Edit", "Time zone", "New York", "Save")
    assert zone_of(stage, group) == "America/New_York"


async def test_an_edit_that_keeps_its_own_zone_leaves_the_groups_alone(stage, club):
    anna, _, group = club
    await organise(stage, anna, group, "fri 20:00")
    await stage.say(anna, group, "/settings Tokyo")

    await on_the_schedule(stage, anna, group, "Edit", "Save")

    assert zone_of(stage, group) == "Asia/Tokyo"


async def test_editing_a_paused_schedule_promises_no_dates_and_offers_to_resume(stage, club):
    anna, _, group = club
    await organise(stage, anna, group, "fri 20:00")

    message = await on_the_schedule(stage, anna, group, "Pause", "Edit")
    assert "is paused" in message.text
    assert "5 Mar" not in message.text
    await tap(stage, anna, group, "Save")
    assert "is paused" in message.text

    await on_the_schedule(stage, anna, group, "Edit", "Day and time", "only the time", "21:00")
    message = stage.find(anna, group, "Save and resume")
    button = message.button("Save and resume")
    for _ in range(2):
        await stage.press(anna, message, button)
    assert "paused" not in message.text
    await stage.until(lambda: "Fri 5 Mar 21:00" in texts(stage, anna, group), seconds=60)


async def test_the_preview_says_when_saving_moves_players_who_have_signed_up(stage, club):
    anna, bela, group = club
    await organise(stage, anna, group, "fri 20:00")
    await enter(stage, bela, group, "Sign up")

    assert "moves" not in (await on_the_schedule(stage, anna, group, "Edit")).text
    assert "Those signed up (1) stay in" in (await reply(stage, anna, group, "21:00")).text


async def test_a_set_up_says_when_it_ends_unsaved_changes_but_not_on_a_second_tap(stage, club):
    anna, _, group = club
    await organise(stage, anna, group, "fri 20:00")
    message = await on_the_schedule(stage, anna, group)
    edit = message.button("Edit")
    await stage.press(anna, message, edit)
    formats = message.button("Format")

    await stage.press(anna, message, edit)
    assert "replaces" not in message.text
    await stage.press(anna, message, formats)
    await tap(stage, anna, group, "Swiss")
    await stage.press(anna, message, edit)
    assert "Knockout · Hungarian" in message.text
    assert "replaces an earlier set-up" in message.text
    assert "replaces an earlier set-up" in (await stage.say(anna, group, "/tournament")).text


async def test_a_change_of_variant_says_that_house_rules_do_not_come_along(stage, club):
    anna, _, group = club
    message = await stage.say(anna, group, "/tournament fri 20:00")
    await tap(stage, anna, group, "Variant", "House rules")
    await stage.press(anna, message, message.buttons[0])
    await tap(stage, anna, group, "Done", "Variant")

    assert "starts without the house rules" in message.text
    assert "house rules no longer apply" in (await reply(stage, anna, group, "polish")).text


async def test_a_fortnightly_schedule_keeps_its_weeks_through_edits_and_a_restart(stage, club):
    anna, _, group = club
    message = await stage.say(anna, group, "/tournament")
    await tap(stage, anna, group, "Every two weeks", "12 Mar", "20:00")
    assert "Every other Friday at 20:00, from 12 Mar 2027" in message.text
    assert "• Fri 12 Mar 20:00\n• Fri 26 Mar 20:00\n• Fri 9 Apr 20:00" in message.text
    await tap(stage, anna, group, "Save")
    await stage.restart()

    await on_the_schedule(stage, anna, group, "Edit")
    for text, first in (
        ("21:00", "Fri 12 Mar 21:00"),
        ("every other sat 18:00", "Sat 13 Mar 18:00"),
    ):
        assert f"(Budapest)\n• {first}" in (await reply(stage, anna, group, text)).text
    await tap(stage, anna, group, "Save")
    await wait_for(stage, "2027-03-13T18:00")

    assert "Next: Sat 27 Mar 18:00" in (await stage.say(anna, group, "/tournaments")).text


async def test_every_button_on_the_way_can_be_tapped_twice(stage, club):
    anna, _, group = club
    message = await stage.say(anna, group, "/tournament")

    for label in ("Several", "Tuesday", "Friday", "Continue", "19:30", "Format", "Swiss", "Done"):
        button = message.button(label)
        for _ in range(2):
            await stage.press(anna, message, button)
        await stage.advance(6)

    assert "Swiss" in message.text
    assert "Every Tuesday, Friday at 19:30" in message.text
