"""A row that cannot be read harms only what it belongs to."""

import pytest

from ladder.matches.models import Status
from ladder.tournaments import views
from tests import databases
from tests.harness import play
from tests.tgbot.tournaments.evening import enter, let_the_first_win, texts
from tgbot.doctor.damage import unreadable_rows

CUT_SNAPSHOT = "UPDATE matches SET snapshot = substr(snapshot, 1, 50) WHERE id = 1"


@pytest.fixture
async def tables(stage):
    """The players and the group of each of two games."""
    made = []
    for _ in range(2):
        users = stage.people(2, started=True)
        made.append((users, stage.group(users)))
        await play.deal(stage, *made[-1])
    return made


def damage(stage, statement):
    return databases.execute(stage.app.services.settings.database_url, statement)


def logged(stage):
    lines, stage.errors.lines = stage.errors.lines, []
    return [line.partition(" cannot be read")[0] for line in lines]


@pytest.mark.parametrize(
    ("statement", "row"),
    [
        (CUT_SNAPSHOT, "Row 1 of matches"),
        ("""UPDATE groups SET options = '{"gone": 1}' WHERE id = 1""", "Row 1 of groups"),
        ("UPDATE groups SET time_zone = 'Europe/Nowhere' WHERE id = 1", "Row 1 of groups"),
        ("INSERT INTO notices VALUES (99, 'welcome', '{', 1, NULL, NULL)", "Row 99 of notices"),
        ("INSERT INTO notices VALUES (99, 'nope', '{}', 1, NULL, NULL)", "Row 99 of notices"),
    ],
)
async def test_it_is_named_once_and_the_other_table_keeps_its_clock(stage, tables, statement, row):
    damage(stage, statement)
    await stage.restart(down_for=10)
    await stage.advance(65)

    assert sum(seat.timeouts for seat in play.match_of(stage, tables[1][0][0]).seats) == 1
    assert logged(stage) == [row]
    [found] = unreadable_rows(stage.app.services.settings, stage.database)
    assert str(found).startswith(row)
    assert stage.app.services.store.unreadable == {found}


@pytest.mark.parametrize("restarts", [False, True])
async def test_stop_clears_a_damaged_table_and_leaves_its_snapshot(stage, tables, restarts):
    users, group = tables[0]
    mover = play.mover(stage, users, group)
    damage(stage, CUT_SNAPSHOT)
    if restarts:
        await stage.restart()

    assert "/stop" in (await stage.press(mover, play.panel_of(stage, mover, group), "Draw")).text
    await stage.say(users[1], group, "/stop")

    stored = damage(stage, "SELECT status, length(snapshot) FROM matches WHERE id = 1")
    assert stored == [(Status.VOID, 50)]
    assert not stage.find(users[0], group, "My hand")
    assert await play.deal(stage, users, group)
    assert logged(stage) == ["Row 1 of matches"]


@pytest.mark.parametrize(
    ("sit_down", "change"),
    [
        (play.open_table, """options = '{"gone": 1}'"""),
        (play.open_table, "options = '{'"),
        (play.deal, "variant = 'gone', snapshot = replace(snapshot, 'hungarian', 'gone')"),
    ],
)
async def test_stop_clears_a_table_whose_rules_are_unknown(stage, sit_down, change):
    """Situation 30."""
    users = stage.people(2, started=True)
    group = stage.group(users)
    await sit_down(stage, users, group)
    damage(stage, f"UPDATE matches SET {change}")
    stored = damage(stage, "SELECT variant, options, snapshot FROM matches")
    await stage.restart()

    assert "/stop" in (await stage.say(users[1], group, "/play")).text
    await stage.say(users[1], group, "/stop")

    assert damage(stage, "SELECT variant, options, snapshot FROM matches") == stored
    assert not stage.find(users[0], group, "Join")
    assert await play.deal(stage, users, group)
    assert logged(stage) == ["Row 1 of matches"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_damaged_tournament_game_is_void_and_the_round_goes_on(stage, restarts):
    admin, *players = users = stage.people(5, started=True)
    group = stage.group(users)
    await stage.say(admin, group, "/tournament now swiss")
    for user in players:
        await enter(stage, user, group, "Ready")
    await stage.advance(181)
    damage(stage, CUT_SNAPSHOT)
    if restarts:
        await stage.restart()
    else:
        await stage.advance(61)
    await let_the_first_win(stage, users)

    await stage.until(lambda: damage(stage, "SELECT round FROM tournaments") == [(2,)], step=5)

    stored = damage(stage, "SELECT status, length(snapshot) FROM matches WHERE id = 1")
    assert stored == [(Status.VOID, 50)]
    told = [text for user in users if "was damaged, so it is void" in (text := texts(stage, user))]
    assert sum("you both get this round’s point" in text for text in told) == 2
    assert not any("You lose this round" in text for text in told)
    standings = stage.read(views.tournament, 1).standings
    assert sorted(each.points for each in standings) == [0, 1, 1, 1]
    assert set(logged(stage)) == {"Row 1 of matches"}
