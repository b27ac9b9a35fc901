"""An arena as its players live it."""

from dataclasses import replace

import pytest

from core import make_rules
from ladder.tournaments.arena import scoring
from ladder.tournaments.arena.scoring import Score
from ladder.tournaments.arena.views import ArenaView
from ladder.tournaments.formats.format import MOST_ENTRANTS, Progress
from ladder.tournaments.models import Phase
from ladder.tournaments.plan import LONGEST_NAME, Plan, System
from tests.harness.clock import START
from tests.harness.play import deal, match_of, panel_of, play_out
from tests.harness.stage import has_button
from tests.tgbot.tournaments.evening import concede, enter, organise, resign, tap, texts, wait_for
from tests.tgbot.tournaments.test_standings import view_of
from tgbot.language import CODES, speak
from tgbot.language.text import length
from tgbot.tournaments.screens import group_screen, own_screen
from tgbot.tournaments.setup.request import read_request

HOW = "After each game I deal you the next, until you pause."


async def begin(stage, users, group):
    await stage.say(users[0], group, "/tournament now arena 20")
    for user in users:
        await enter(stage, user, group, "Ready")
    await stage.advance(181)


def opponent(stage, user):
    match = match_of(stage, user)
    return match and next(s.person.name for s in match.seats if s.person.name != user.name)


def ending(stage, user):
    return stage.find(user, user.private, "Record")


async def test_an_evening_of_coming_and_going_across_restarts(stage):
    anna, bela, cili, dani = users = [*stage.people(3, started=True), *stage.people(1)]
    group = stage.group(users)
    await organise(stage, anna, group, "arena 20 min, today 19:15")
    await enter(stage, cili, group, "Sign up")
    await wait_for(stage, "2027-03-01 18:06")
    assert HOW in texts(stage, anna, group)
    assert HOW in stage.last(cili, cili.private).text
    for user in (anna, bela):
        await enter(stage, user, group, "Ready")
    await wait_for(stage, "2027-03-01 18:15:01")
    await play_out(stage, [anna, bela])
    winner, loser = (anna, bela) if "Anna wins" in ending(stage, anna).text else (bela, anna)
    assert "Arena +2 · 2 points in all" in ending(stage, winner).text
    assert "Unless you pause, I deal again in 10 s" in ending(stage, loser).text
    assert "New games until 18:35 UTC" in ending(stage, loser).text

    await tap(stage, loser, loser.private, "Pause")
    assert "Unless you pause" not in ending(stage, loser).text
    await stage.restart(down_for=30)
    await tap(stage, cili, cili.private, "Join")
    await stage.advance(11)
    assert (opponent(stage, winner), opponent(stage, loser)) == ("Cili", None)
    await concede(stage, cili)
    assert "Your next game counts double." in ending(stage, winner).text
    await tap(stage, cili, group, "Pause")
    await enter(stage, dani, group, "Join")
    await stage.advance(11)
    await concede(stage, dani)
    assert "Arena +4 · 8 points in all" in ending(stage, winner).text
    await tap(stage, winner, winner.private, "Pause")
    await stage.advance(4)
    assert f"1. {winner.name} · 8 points 🔥 ⏸" in texts(stage, anna, group)

    await wait_for(stage, "2027-03-01 18:35:10")
    paused = ending(stage, winner)
    come_back = paused.button("Come back")
    await tap(stage, loser, loser.private, "Come back")
    await stage.restart()
    await stage.advance(25)
    assert "Time is up" in texts(stage, anna, group)
    assert "Time is up" in (await stage.press(winner, paused, come_back)).text
    await concede(stage, loser)
    await stage.advance(5)
    assert "Time is up" in ending(stage, dani).text
    assert "Your place: 2 of 4." in stage.last(dani, dani.private).text
    (final,) = [m for m in stage.seen(anna, group) if "8 points" in m.text]
    assert f"{winner.name} is the champion!" in final.text
    assert not final.buttons
    assert "Arena · Hungarian · 4 players" in (await stage.say(anna, group, "/champions")).text
    at_home = await stage.say(winner, winner.private, "/champions")
    assert "Your titles in groups: Card night ×1" in at_home.text
    assert "Nobody has won a public tournament yet" in at_home.text


async def test_a_loss_on_time_pauses_and_says_so(stage):
    anna, bela = users = stage.people(2, started=True)
    await begin(stage, users, stage.group(users))
    await play_out(stage, [anna])
    assert "You ran out of time, so I have paused you." in ending(stage, bela).text
    await stage.advance(60)
    assert match_of(stage, anna) is None
    await tap(stage, bela, bela.private, "Come back")
    assert opponent(stage, anna) == "Béla"
    assert has_button(ending(stage, bela), "Pause")


async def test_only_another_game_is_warned_of_on_coming_back(stage):
    anna, bela, cili = users = stage.people(3, started=True)
    group = stage.group(users)
    await begin(stage, [anna, bela], group)
    assert "Your game in hand goes on." in (await tap(stage, anna, group, "Pause")).text
    assert "You are in" in (await tap(stage, anna, group, "come back")).text
    await resign(stage, anna)
    await tap(stage, anna, anna.private, "Pause")
    await deal(stage, [cili, anna], stage.group([cili, anna], "Elsewhere"))
    await tap(stage, anna, anna.private, "Come back")
    await stage.advance(11)
    assert "You are in another timed game." in texts(stage, anna)
    assert match_of(stage, bela) is None
    await tap(stage, anna, anna.private, "Play in both")
    assert opponent(stage, bela) == "Anna"


async def test_stop_leaving_and_a_removal_from_the_group_change_nothing(stage):
    anna, bela, cili, admin = users = stage.people(4, started=True)
    group = stage.group(users, admins=[admin])
    await begin(stage, [anna, bela, cili], group)
    await stage.say(admin, group, "/stop")
    stage.telegram.leave(anna, group)
    await stage.advance(1)
    assert opponent(stage, anna) == "Béla"
    stage.telegram.ban(bela, group, by=admin)
    await stage.advance(12)
    assert opponent(stage, anna) == "Béla"
    assert panel_of(stage, bela)
    assert "withdrew" not in texts(stage, cili, group)


async def test_it_is_set_up_by_buttons(stage):
    (anna,) = users = stage.people(1, started=True)
    group = stage.group(users)
    await stage.say(anna, group, "/tournament swiss bo3 every friday 20:00")
    await tap(stage, anna, group, "Budapest", "Format", "Arena", "For 1 h", "Done", "Save")
    await stage.advance(3)
    assert "Duels for 1 h" in stage.find(anna, group, "Sign up").text
    await stage.say(anna, group, "/tournaments")
    await tap(stage, anna, group, "Arena in 3 minutes", "20 min")
    assert "Duels for 20 min" in stage.find(anna, group, "Ready").text
    assert "How long should it last?" not in texts(stage, anna, group)


@pytest.mark.parametrize("line", ["now arena 45", "arena 45 min friday 20:00", "now arena bo3"])
async def test_terms_that_an_arena_does_not_have_are_named(stage, line):
    users = stage.people(1, started=True)
    group = stage.group(users)
    await stage.say(users[0], group, f"/tournament {line}")
    assert "An arena lasts 20, 30 or 60 minutes" in texts(stage, users[0], group)
    assert not stage.find(users[0], group, "Ready")


@pytest.mark.parametrize(
    ("line", "minutes", "schedule"),
    [
        ("arena 60 every friday 20:00", 60, "every friday 20:00"),
        ("20-minute arena in 60 minutes", 20, "in 60 minutes"),
        ("arena in 20 minutes", 30, "in 20 minutes"),
        ("arena 20:00", 30, "20:00"),
        ("arena 20 March 19:00", 30, "20 March 19:00"),
        ("arena for an hour, tomorrow at 20", 60, "tomorrow at 20"),
        ("aréna 20 perc múlva", 30, "20 perc múlva"),
        ("60 perces aréna pénteken 20 órakor", 60, "pénteken 20 órakor"),
        ("arena 20 minut za 60 minut", 20, "za 60 minut"),
        ("arenă de 20 de minute vineri la ora 20", 20, "vineri la ora 20"),
    ],
)
def test_a_typed_length_is_told_from_the_schedule(line, minutes, schedule):
    request = read_request(line, Plan(make_rules("hungarian")))
    assert (request.plan.system, request.plan.minutes) == (System.ARENA, minutes)
    assert request.schedule == schedule


@pytest.mark.parametrize("code", CODES)
def test_the_standings_of_a_full_arena_fit_their_message(code):
    seeds = range(1, MOST_ENTRANTS + 1)
    plan = Plan(make_rules("hungarian"), System.ARENA, name="🃏" * LONGEST_NAME)
    scores = {seed: Score(points=120, wins=30, games=30, streak=30) for seed in seeds}
    view = replace(
        view_of(Plan(plan.rules, System.SWISS), Progress(len(seeds), len(seeds)), Phase.RUNNING),
        plan=plan,
        standings=tuple(scoring.standings(scores, ())),
        arena=ArenaView(START, scores, frozenset(seeds)),
    )
    for shown in (view, replace(view, phase=Phase.FINISHED, champion_seed=1)):
        own = own_screen(shown, shown.entrants[-1].person.id, speak(code))
        assert "256. " in own.text
        assert max(length(own.text), length(group_screen(shown, speak(code)).text)) <= 4096
