"""The commands know all that their sender is in."""

from dataclasses import asdict

import pytest

from ladder import players, whereabouts
from ladder.matches import queries
from tests.harness import play
from tests.harness.company import seated_with, sit_aside, tap, win_a_game
from tests.tgbot.tournaments.evening import concede, texts
from tests.tgbot.tournaments.test_arena import begin, ending


@pytest.fixture
async def between_games(stage):
    """Anna's next game of an arena is due in 10 s."""
    users = stage.people(2, started=True)
    group = stage.group(users)
    await begin(stage, users, group)
    await concede(stage, users[0])
    return users[0], group


@pytest.fixture
async def club(stage):
    """Anna and Béla play at the group's table."""
    users = stage.people(4, started=True)
    group = stage.group(users)
    await play.deal(stage, users[:2], group)
    return *users, group


async def open_side_lobby(stage, user, group, variant=""):
    await stage.say(user, group, f"/play {variant}")
    await tap(stage, user, group, "Another table")


@pytest.mark.parametrize("in_group", [False, True])
async def test_between_arena_games_the_commands_name_it_and_leave_pauses(
    stage, between_games, in_group
):
    anna, group = between_games
    chat = group if in_group else anna.private
    for command in ("/table", "/stop"):
        assert "Arena · Hungarian" in (await stage.say(anna, chat, command)).text
    assert "You are paused" in (await stage.say(anna, chat, "/leave")).text
    await stage.advance(20)
    assert play.match_of(stage, anna) is None
    assert "You are paused" in ending(stage, anna).text


async def test_each_of_several_places_has_its_way_out_and_a_cost_is_asked_about(
    stage, between_games
):
    anna, _ = between_games
    await stage.say(anna, anna.private, "/ranked")
    await tap(stage, anna, anna.private, "Find a match")
    listing = await stage.say(anna, anna.private, "/leave")
    assert [button.label for button in listing.buttons] == ["1. Leave the queue", "2. Pause"]
    for label in ("Leave the queue", "Pause", "Withdraw"):
        await stage.advance(1)
        await stage.press(anna, listing, label)
    assert "cannot come back" in listing.text
    await stage.advance(1)
    await stage.press(anna, listing, "Withdraw")
    assert listing.text == "You are at no table, and are waiting for nothing."
    assert not stage.find(anna, anna.private, "Leave the queue")


async def test_a_group_is_not_told_where_else_its_member_plays(stage, between_games):
    anna, _ = between_games
    other = stage.group([anna], "Work")
    answer = await stage.say(anna, other, "/table")
    assert answer.text == "Anna, our private chat shows all that you are in."
    assert "Card night" in (await stage.follow(anna, answer.buttons[0].url)).text


async def test_whereabouts_hold_no_telegram_id(stage, between_games):
    anna, group = between_games
    await play.open_table(stage, [anna], group)
    player_id = stage.read(lambda session: players.find(session, anna.id).id)
    where = stage.read(whereabouts.of, player_id, stage.clock.now())
    assert (len(where.tables), len(where.waits)) == (1, 1)
    assert not any(str(abs(each.id)) in str(asdict(where)) for each in (anna, group))


async def test_a_promised_seat_is_kept_for_someone_alone_in_a_side_lobby(stage, club):
    anna, bela, cili, _, group = club
    await tap(stage, cili, group, "Deal me in next")
    await open_side_lobby(stage, cili, group)
    await win_a_game(stage, [anna, bela], group)
    assert play.match_of(stage, cili).has_board
    assert len(stage.read(queries.boards_in, play.match_of(stage, cili).group.id, None)) == 1


async def test_whoever_plays_at_a_side_table_is_told_that_the_promised_seat_is_gone(stage, club):
    anna, bela, cili, dani, group = club
    await tap(stage, cili, group, "Deal me in next")
    await sit_aside(stage, [cili, dani], group)
    await win_a_game(stage, [anna, bela], group)
    assert "I no longer keep you a seat" in texts(stage, cili)


async def test_rules_are_those_of_the_quoted_table_or_else_of_the_senders(stage, club):
    anna, _, cili, dani, group = club
    await open_side_lobby(stage, cili, group, "polish")
    lobby = stage.find(dani, group, "Join")
    assert "Polish" in (await stage.say(cili, group, "/rules")).text
    assert "Hungarian" in (await stage.say(dani, group, "/rules")).text
    assert "Polish" in (await stage.say(anna, group, "/rules", reply_to=lobby)).text


@pytest.mark.parametrize("asker", [2, 3])
async def test_a_left_over_side_lobby_does_not_keep_anyone_from_the_free_table(stage, club, asker):
    anna, bela, cili, _, group = club
    await open_side_lobby(stage, cili, group)
    await win_a_game(stage, [anna, bela], group)
    await stage.say(club[asker], group, "/play")
    assert play.match_of(stage, club[asker]).has_board
    assert seated_with(stage, club[asker]) == [club[asker].name]


async def test_forget_calls_a_lobby_a_lobby(stage):
    users = stage.people(1, started=True)
    await play.open_table(stage, users, stage.group(users))
    assert "seat in a lobby" in (await stage.say(users[0], users[0].private, "/forget")).text
