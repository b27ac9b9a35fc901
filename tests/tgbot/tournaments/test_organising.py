import re
from dataclasses import fields
from random import Random
from zoneinfo import ZoneInfo

import pytest

from core import make_rules
from ladder import groups
from ladder.tournaments.plan import Plan, System
from ladder.tournaments.schedule.parser import parse_schedule
from tests.harness.clock import START
from tests.tgbot.tournaments.evening import enter, organise, tap, texts, wait_for
from tgbot.delivery.buttons import Action, encode
from tgbot.language import CODES, speak
from tgbot.tournaments import actions
from tgbot.tournaments.setup.request import read_request
from tgbot.tournaments.setup.when import Page


@pytest.fixture
async def club(stage):
    """An admin, a member and their group, whose time zone is known."""
    anna, bela = users = stage.people(2)
    group = stage.group(users)
    known = await stage.write(groups.meet, group.id, group.title, "en")
    await stage.write(groups.update, known.id, time_zone="Europe/Budapest")
    return anna, bela, group


async def reply(stage, user, group, text):
    return await stage.say(user, group, text, reply_to=stage.last(user, group))


@pytest.mark.parametrize(
    ("line", "system", "variant", "best_of", "schedule"),
    [
        (
            "Swiss, Hungarian, every Friday at 20:00",
            System.SWISS,
            "hungarian",
            1,
            "every Friday at 20:00",
        ),
        ("mon,wed 19.30 Round-Robin tel aviv", System.ROUND_ROBIN, "telaviv", 1, "mon wed 19.30"),
        ("best of 3 romanian 2 fri 8pm", System.KNOCKOUT_DUELS, "romanian2", 3, "fri 8pm"),
        ("svájci magyar péntek 20:00", System.SWISS, "hungarian", 1, "péntek 20:00"),
        ("duels - daily 21h", System.KNOCKOUT_DUELS, "polish", 1, "- daily 21h"),
        ("swiss - fri 8pm", System.SWISS, "polish", 1, "- fri 8pm"),
        ("bo4 fri 8pm", System.KNOCKOUT_TABLES, "polish", 1, "bo4 fri 8pm"),
    ],
)
def test_one_line_names_format_variant_and_schedule_in_any_order(
    line, system, variant, best_of, schedule
):
    request = read_request(line, Plan(make_rules("polish")))
    assert request.plan == Plan(make_rules(variant), system, best_of)
    assert request.schedule.lstrip("- ") == schedule.lstrip("- ")


@pytest.mark.parametrize("code", CODES)
def test_the_example_of_a_schedule_is_understood_in_every_language(code):
    example = speak(code).say_as("an example that the bot must understand", "Friday 20:00")
    assert str(parse_schedule(example, ZoneInfo("UTC"), START)) == "fri 20:00"


async def test_three_taps_make_a_tournament_and_the_preview_says_when_and_how_long(stage, club):
    anna, _, group = club
    message = await stage.say(anna, group, "/tournament")

    await tap(stage, anna, group, "Friday", "20:00")
    for expected in (
        "Knockout · Hungarian\nTables of up to four",
        "30 s a turn · at most 10 min a game",
        "Every Friday at 20:00 (Budapest)\n• Fri 5 Mar 20:00\n• Fri 12 Mar 20:00\n• Fri 19 Mar",
        "8 players · 2 rounds · 21 min",
    ):
        assert expected in message.text
    save = message.button("Save")
    await stage.press(anna, message, save)

    assert "closed" in (await stage.press(anna, message, save)).text
    assert texts(stage, anna, group).count("Nobody has signed up yet") == 1


@pytest.mark.parametrize(
    ("taps", "schedule"),
    [
        (["Tomorrow", "Other times", "09:00"], "Once, on 2 Mar 2027 at 09:00"),
        (["A date", "14 Mar", "18:00"], "Once, on 14 Mar 2027 at 18:00"),
        (["Several", "Monday", "Wednesday", "Continue", "19:30"], "Every Monday, Wednesday at"),
        (["Monthly", "First week", "Sunday", "17:00"], "The first Sunday of each month at 17:00"),
        (["Monthly", "15", "17:00"], "Day 15 of each month at 17:00"),
    ],
)
async def test_every_kind_of_schedule_can_be_tapped_in(stage, club, taps, schedule):
    anna, _, group = club
    message = await stage.say(anna, group, "/tournament")
    await tap(stage, anna, group, *taps)
    assert schedule in message.text


async def test_the_time_zone_is_asked_for_once_and_the_line_is_kept_meanwhile(stage):
    (anna,) = stage.people(1)
    group = stage.group([anna])

    assert "time zone" in (await stage.say(anna, group, "/tournament piątek 20:00")).text
    assert "no time zone called “Atlantis”" in (await reply(stage, anna, group, "Atlantis")).text
    assert "Friday at 20:00 (Warsaw)" in (await reply(stage, anna, group, "Warszawa")).text
    assert "(Warsaw)" in (await stage.say(anna, group, "/tournament daily 21h")).text
    assert len(stage.seen(anna, group)) == 1


async def test_typed_schedules_are_asked_about_and_a_bad_one_loses_nothing(stage, club):
    anna, _, group = club

    message = await stage.say(anna, group, "/tournament swiss 04/05/2027 18:00")
    assert "5 Apr 2027" in message.buttons[1].label
    await tap(stage, anna, group, "4 May 2027")
    for text, remark in (
        ("every <b>fridya 20:00", "I did not understand “<b>fridya”"),
        ("fri " * 60, "too long"),
        ("today 10:00", "in the past"),
    ):
        message = await reply(stage, anna, group, text)
        assert remark in message.text
        assert "Once, on 4 May 2027 at 18:00" in message.text

    assert "At what time?" in (await reply(stage, anna, group, "vineri")).text
    await stage.restart()
    message = await reply(stage, anna, group, "19:45")
    assert "Swiss" in message.text
    assert "Every Friday at 19:45" in message.text


async def test_an_admin_edits_skips_pauses_resumes_and_deletes(stage, club):
    anna, bela, group = club
    await organise(stage, anna, group, "fri 20:00")
    await enter(stage, bela, group, "Sign up")
    announcement = stage.last(anna, group)

    async def do(*labels):
        await stage.say(anna, group, "/tournaments")
        await tap(stage, anna, group, "1. ", *labels)
        await stage.advance(3)

    await do("Edit", "Format", "Swiss", "Done", "Day and time", "Saturday", "18:00", "Save")
    assert "Swiss · Hungarian\n📅 Sat 6 Mar 18:00" in announcement.text
    assert "Signed up (1): Béla" in announcement.text
    assert "has moved" in stage.last(bela, bela.private).text
    await do("Skip the next", "Yes, skip")
    assert "skipped" in announcement.text
    assert "Next: Sat 13 Mar" in stage.last(anna, group).text
    await do("Pause")
    assert "Paused" in stage.last(anna, group).text
    await tap(stage, anna, group, "Resume")
    assert "Sat 13 Mar" in stage.find(anna, group, "Withdraw").text
    await do("Delete", "Yes, delete")
    assert "No tournament is planned" in stage.last(anna, group).text
    assert not stage.find(anna, group, "Withdraw")


async def test_a_skipped_evening_stays_off_when_the_hour_is_edited(stage, club):
    anna, _, group = club
    await organise(stage, anna, group, "every friday 20:00")
    await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "1. ", "Skip the next", "Yes, skip", "Edit")
    await reply(stage, anna, group, "friday 21:00")
    preview = stage.find(anna, group, "Save").text
    await tap(stage, anna, group, "Save")

    assert re.findall("• Fri (.*)", preview) == ["12 Mar 21:00", "19 Mar 21:00", "26 Mar 21:00"]
    assert "Fri 12 Mar 21:00" in (await stage.say(anna, group, "/tournaments")).text


async def test_a_schedule_pauses_in_a_group_that_is_no_longer_served(stage, club):
    anna, _, group = club
    await organise(stage, anna, group, "daily 20:00")
    posted = len(stage.seen(anna, group))

    await stage.restart(allowed_chats=frozenset([-7]))
    await wait_for(stage, "2027-03-03T12:00")
    assert len(stage.seen(anna, group)) == posted

    await stage.restart(allowed_chats=frozenset())
    assert "Paused" in (await stage.say(anna, group, "/tournaments")).text


async def test_only_admins_organise_and_only_members_enter(stage, club):
    anna, bela, group = club
    (stranger,) = stage.people(1)
    assert "admins" in (await stage.say(bela, group, "/tournament fri 20:00")).text
    await stage.say(anna, group, "/tournament fri 20:00", disguise="anonymous admin")
    assert "admins" in (await tap(stage, bela, group, "Save")).text
    assert "admins" in (await reply(stage, bela, group, "daily 10:00")).text
    await tap(stage, anna, group, "Save")
    await stage.say(bela, group, "/tournaments")
    await tap(stage, bela, group, "1. ")
    for label in ("Edit", "Skip the next", "Pause", "Delete"):
        assert "admins" in (await tap(stage, bela, group, label)).text

    link = (await tap(stage, bela, group, "Sign up")).url

    assert "You are signed up" in (await stage.follow(bela, link)).text
    assert "for the members" in (await stage.follow(stranger, link)).text
    forwarded = link.replace(actions.SHOW_LINK, actions.READY_LINK)
    assert "for the members" in (await stage.follow(stranger, forwarded)).text


async def test_made_up_presses_are_all_answered_without_a_fault(stage, club):
    anna, _, group = club
    await organise(stage, anna, group, "fri 20:00")
    message = await stage.say(anna, group, "/tournament daily 20:00")
    rng = Random(0)
    values = {
        int: [2, 2, 2, 2, 1, 1, 0, -1, 999_999_999],
        bool: [False, True],
        str: [*Page, *System, "", "variant", "clock", "cap", "best_of", "multi", "3", "-1", "<"],
    }
    kinds = [
        kind
        for kind in vars(actions).values()
        if isinstance(kind, type) and issubclass(kind, Action) and hasattr(kind, "code")
    ]
    kinds.remove(actions.Discard)
    kinds.remove(actions.Edit)
    for kind in rng.choices(kinds + [actions.Configure, actions.TurnPage] * 6, k=80):
        action = kind(*(rng.choice(values[field.type]) for field in fields(kind)))
        press = await stage.answered(stage.telegram.send_data(anna, message, encode(action)))
        assert "went wrong" not in press.text
