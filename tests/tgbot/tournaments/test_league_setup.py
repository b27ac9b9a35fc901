"""Setting a league up in the chat. It is Monday 1 March 2027, 19:00 in Budapest."""

from datetime import date

import pytest
from sqlmodel import select

from ladder import groups
from ladder.tournaments.models import Series
from ladder.tournaments.plan import League, System
from tests.harness.stage import has_button
from tests.tgbot.tournaments.evening import organise, tap
from tests.tgbot.tournaments.test_setup import on_the_schedule, reply


@pytest.fixture
async def club(stage):
    (anna,) = stage.people(1)
    group = stage.group([anna])
    known = await stage.write(groups.meet, group.id, group.title, "en")
    await stage.write(groups.update, known.id, time_zone="Europe/Budapest")
    return anna, group


def saved(stage):
    def read(session):
        return [(row.system, row.schedule, row.league) for row in session.exec(select(Series))]

    return stage.read(read)


async def test_a_typed_league_is_asked_for_its_hour_and_outlasts_a_restart(stage, club):
    anna, group = club
    line = "/tournament league, round robin, one round a week from 16 March until 8 June"
    assert "At what time?" in (await stage.say(anna, group, line)).text
    await stage.restart()
    await tap(stage, anna, group, "18:00")

    preview = " ".join(stage.last(anna, group).text.split())
    assert "16 Mar – 8 Jun 2027 (Budapest) · 12 rounds" in preview
    assert "2. Tue 23 Mar 18:00 – Tue 30 Mar 18:00" in preview
    assert "12. Tue 1 Jun 18:00 – Tue 8 Jun 18:00" in preview
    assert "Sign-up closes when the first round begins: Tue 16 Mar 18:00" in preview
    assert "More than 12 are split" in preview
    assert "end early (players → rounds: 8 → 7, 14 → 7, 24 → 11, 40 → 9)" in preview
    assert "played once" in preview
    await tap(stage, anna, group, "Save")
    assert saved(stage) == [(System.ROUND_ROBIN, "2027-03-16 18:00", League(7, date(2027, 6, 8)))]


async def test_a_league_is_tapped_together_then_edited_paused_and_deleted(stage, club):
    anna, group = club
    await stage.say(anna, group, "/tournament")
    await tap(stage, anna, group, "A league", "A date", "April", "Tue 6 Apr", "19:30", "7 rounds")
    await tap(stage, anna, group, "Every two weeks", "Repeat the league", "Format")
    assert not has_button(stage.last(anna, group), "Knockout")
    await tap(stage, anna, group, "Swiss", "Done", "Save")
    start = System.SWISS, "2027-04-06 19:30"
    assert saved(stage) == [(*start, League(14, date(2027, 7, 12), recurs=True))]

    await on_the_schedule(
        stage, anna, group, "Edit", "Last day", "A date", "June", "28 Jun", "Save"
    )
    assert saved(stage) == [(*start, League(14, date(2027, 6, 28), recurs=True))]
    page = await on_the_schedule(stage, anna, group, "Pause")
    assert "6 Apr – 28 Jun 2027 · 🔁 Repeats ⏸ Paused" in " ".join(page.text.split())
    await on_the_schedule(stage, anna, group, "Delete", "Yes, delete")
    assert "No tournament is planned" in (await stage.say(anna, group, "/tournaments")).text


async def test_a_last_day_in_doubt_is_asked_about_and_one_that_does_not_fit_is_not_saved(
    stage, club
):
    anna, group = club
    page = await stage.say(anna, group, "/tournament one round a week tomorrow 18:00 until 5/6")
    assert [button.label for button in page.buttons[:2]] == ["5 Jun 2027", "6 May 2027"]
    for ending, cause in (
        ("until 20 March", "has room for 2"),
        ("for 60 weeks", "has room for 60"),
        ("until 1 March 2027", "is before the first"),
    ):
        page = await reply(stage, anna, group, ending)
        assert (cause in page.text, has_button(page, "Save")) == (True, False)
    for data in ("ts|1", "tse|1|nonsense", "ts|1", "tse|1|", "ts|1", "tc|1|round_days|3"):
        await stage.advance(2)
        await stage.answered(stage.telegram.send_data(anna, page, f"1|{data}"))
    assert saved(stage) == []
    await tap(stage, anna, group, "Back", "One evening instead")
    assert has_button(stage.last(anna, group), "A league over weeks")


async def test_a_league_is_neither_public_nor_started_now(make_stage):
    stage = await make_stage()
    (anna,) = stage.people(1)
    await stage.restart(owners=[anna.id])
    public = await stage.say(anna, anna.private, "/tournament one round a week for 5 weeks")
    assert "A league is played in a group" in public.text
    for line in ("liga now", "one round a week now"):
        answer = await stage.say(anna, stage.group([anna]), f"/tournament {line}")
        assert "cannot start now" in answer.text


async def test_a_weekly_evening_ends_with_its_last_day(stage, club):
    anna, group = club
    await organise(stage, anna, group, "swiss every Friday 20:00 until 12 March")
    assert "until 12 Mar 2027" in (await stage.say(anna, group, "/tournaments")).text
    await on_the_schedule(stage, anna, group, "Skip", "Yes, skip")
    await on_the_schedule(stage, anna, group, "Edit")
    await reply(stage, anna, group, "until 6 March")
    assert "was skipped" in (await tap(stage, anna, group, "Save")).text
    await stage.restart()
    assert "Fri 12 Mar" in (await stage.say(anna, group, "/tournaments")).text
    await on_the_schedule(stage, anna, group, "Skip", "Yes, skip")
    assert "No tournament is planned" in (await stage.say(anna, group, "/tournaments")).text
