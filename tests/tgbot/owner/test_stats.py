"""The owner's `/stats`, and the same totals as metrics."""

import pytest

from ladder import activity
from tests.harness import play
from tests.tgbot.owner.ownership import make_owner
from tests.tgbot.process.test_monitoring import samples
from tests.tgbot.tournaments.evening import tap
from tgbot.process.monitoring import Monitor


async def play_a_game(stage, users, group):
    await play.deal(stage, users, group)
    for _ in ("asked", "confirmed"):
        await stage.press(users[0], play.panel_of(stage, users[0], group), "Resign")


def menu(stage, user):
    return {entry["command"] for entry in stage.telegram.menu(user, user.private)}


async def test_a_new_bot_has_a_chart_of_nothing(stage, owner):
    shown = await stage.say(owner, owner.private, "/stats")
    assert "In all\n0 players · 0 groups · 0 games" in shown.text
    assert shown.photo


async def test_each_player_and_group_counts_once_a_day_and_once_a_week(stage, owner):
    users = stage.people(3, started=True)
    group = stage.group(users)
    for _ in range(2):
        await play_a_game(stage, users[:2], group)
    await stage.restart(down_for=24 * 3600)
    await play_a_game(stage, users[1:], group)

    shown = await stage.say(owner, owner.private, "/stats")
    by_day = shown.photo
    await stage.press(owner, shown, "By week")

    assert shown.photo != by_day
    assert "Today\n2 players · 1 group · 1 game\n" in shown.text
    assert "Yesterday\n2 players · 1 group · 2 games\n" in shown.text
    assert "This week\n3 players · 1 group · 3 games\n" in shown.text
    assert "Last week\n0 players" in shown.text


async def test_the_totals_are_metrics(make_stage):
    stage = await make_stage(metrics_listen="0")
    users = stage.people(2)
    await play_a_game(stage, users, stage.group(users))
    await stage.restart()
    await play_a_game(stage, users, stage.group(users))
    async with Monitor(stage.app) as monitor:
        value = {sample.name: sample.value for sample in await samples(monitor)}
    names = "makao_players", "makao_groups", "makao_games_total", "makao_deals_stopped"
    assert [value[name] for name in names] == [2, 2, 2, 0]


async def test_a_long_history_is_counted_in_the_background(stage, owner, monkeypatch):
    monkeypatch.setattr(activity, "RESULTS_IN_A_BATCH", 1)
    users = stage.people(2)
    group = stage.group(users)
    with monkeypatch.context() as patch:
        patch.setattr(activity, "is_behind", lambda _: False)
        for _ in range(12):
            await play_a_game(stage, users, group)
            await stage.advance(10)
    await stage.restart()
    assert "still counting" in (await stage.say(owner, owner.private, "/stats")).text
    await stage.advance(5)
    assert stage.read(activity.totals).games == 12


async def test_nobody_else_sees_the_figures_and_no_group_does(stage, owner):
    [other] = stage.people(1)
    group = stage.group([other, owner])
    await stage.settle()

    assert "whoever runs this bot" in (await stage.say(other, other.private, "/stats")).text
    assert "whoever runs this bot" in (await stage.say(other, group, "/stats")).text
    assert "in private" in (await stage.say(owner, group, "/stats")).text


@pytest.mark.parametrize("labels", [["By week"], ["Stop new games"], ["Stop new", "Stop without"]])
async def test_a_former_owners_buttons_do_nothing(stage, owner, labels):
    await stage.say(owner, owner.private, "/stats")
    for label in labels[:-1]:
        await tap(stage, owner, owner.private, label)
    await make_owner(stage, replaces_owners=True)
    assert "whoever runs this bot" in (await tap(stage, owner, owner.private, labels[-1])).text


@pytest.mark.menus
async def test_it_is_in_the_menus_of_the_owners_alone(stage, owner):
    [listed, other] = stage.people(2)
    await stage.say(listed, listed.private, "/start")
    await stage.restart(owners=frozenset([listed.id]))
    await stage.advance(61)
    await stage.advance(1)
    assert menu(stage, owner) == menu(stage, listed) == menu(stage, other) | {"stats"}
    assert "stats" not in menu(stage, other)

    successor = await make_owner(stage, replaces_owners=True)
    assert menu(stage, successor) - menu(stage, owner) == {"stats"}
