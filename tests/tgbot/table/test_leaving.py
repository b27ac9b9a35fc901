import pytest

from ladder.matches.models import Departure, EndReason, Status
from tests.harness import play
from tests.ladder.ratings.league import credit_moves


async def by_command(game, user):
    await game.stage.press(user, await game.stage.say(user, game.group, "/leave"), "Resign")


async def by_button(game, user):
    await game.tap(user, "Resign", "Resign")


async def by_leaving_the_group(game, user):
    game.stage.telegram.leave(user, game.group)
    await game.stage.settle()


async def by_a_ban(game, user, admin=None):
    game.stage.telegram.ban(user, game.group, by=admin or game.stage.people(1)[0])
    await game.stage.settle()


@pytest.mark.parametrize("leave", [by_command, by_button, by_leaving_the_group])
async def test_an_attack_lapses_with_the_player_who_faced_it(game, leave):
    """Situation 3."""
    anna, bela, cili = game.users
    await game.tap(anna, "▸ 🔔 VII")

    await leave(game, bela)

    assert game.state.places == (None, 3, None)
    assert (await game.tap(cili, "Draw")).text.startswith("You drew 🍃 VIII\n")


async def test_leaving_out_of_turn_does_not_disturb_the_mover(game):
    """Situation 3."""
    anna, _, cili = game.users
    card, deadline = game.panel(anna).button("▸ 🔔 IX"), game.match.deadline
    await game.stage.advance(5)

    await by_command(game, cili)

    assert game.match.deadline == deadline
    assert (await game.tap(anna, card)).text.startswith("You played 🔔 IX\n")


async def duel_under_way(make_game):
    """Anna, the admin, and Béla have played enough for it to count."""
    game = await make_game(hands=("9B 10B KB 9L 10A", "9A 10L KL 8H 9H"))
    await game.stage.write(credit_moves, game.id)
    return game


async def test_an_admin_who_removes_their_opponent_from_the_group_forfeits(make_game):
    game = await duel_under_way(make_game)
    anna, bela = game.users

    await by_a_ban(game, bela, anna)

    ending = game.stage.find(anna, game.group, "Rematch").text
    assert "Anna · forfeits for removing an opponent from the group · 1480" in ending


async def test_a_removal_by_another_admin_is_no_way_out_of_a_loss(make_game):
    game = await make_game(hands=("9B", "9A 10L KL 8H 9H"))
    await game.stage.write(credit_moves, game.id)
    anna, bela = game.users
    game.group.statuses[anna.id] = "member"

    await by_a_ban(game, bela)
    await game.play_out()

    ending = game.stage.find(anna, game.group, "Rematch").text
    assert "Béla · taken out by an admin · 1480" in ending
    assert "Anna · 1520" in ending


async def test_at_a_table_of_three_the_admin_who_removes_somebody_is_last(game):
    await by_a_ban(game, game.users[1], game.users[0])

    assert game.state.places == (3, None, None)
    assert game.match.seats[1].departure is Departure.KICKED


async def test_resign_asks_first(game):
    await game.tap(game.users[0], "Resign", "Back")

    assert game.match.seats[0].departure is None
    assert play.lit(game.panel(game.users[0]))


async def test_whoever_left_cannot_join_again(game):
    """Situation 8."""
    bela = game.users[1]
    await by_command(game, bela)

    press = game.stage.telegram.send_data(bela, game.board, f"1|j|{game.id}")

    assert (await game.stage.answered(press)).text.startswith("You left this game")
    assert (await game.stage.press(bela, game.board, "My hand")).text == "You are out of this game."


async def unrated_game(stage, count):
    """The group's admin does not play."""
    admin, *users = stage.people(count + 1)
    group = stage.group([admin, *users])
    lobby = await play.open_table(stage, users, group)
    for label in ("Rules", "✓ Rated", "Start"):
        await stage.press(users[0], lobby, label)
    return users, group, play.match_of(stage, users[0]).id


async def test_in_an_unrated_game_a_computer_can_take_over(stage):
    users, group, match_id = await unrated_game(stage, 2)

    for label in ("Resign", "Let a computer play"):
        await stage.press(users[1], play.panel_of(stage, users[1], group), label)
    await play.play_out(stage, users[:1], group)

    match = stage.read(play.queries.view, match_id)
    assert (match.ending, match.seats[1].departure) == (EndReason.PLAYED_OUT, Departure.REPLACED)
    assert "🤖 Cili" in stage.last(users[0], group).text


async def test_in_a_rated_game_no_computer_takes_over(game):
    press = game.stage.telegram.send_data(game.users[0], game.board, f"1|qc|{game.id}")

    assert "cannot take over" in (await game.stage.answered(press)).text
    assert game.match.seats[0].level is None


async def test_when_only_computers_are_left_the_table_finishes_at_once(stage):
    (anna,) = stage.people(1)
    group = stage.group([anna])
    lobby = await play.open_table(stage, [anna], group, "polish")
    for label in ("Add computer", "Add computer", "Add computer", "Start"):
        await stage.press(anna, lobby, label)

    ending = await stage.say(anna, group, "/leave")

    assert "4. Anna · resigned" in ending.text
    assert "🏆 🤖 Computer" in ending.text


async def test_an_admin_who_is_not_playing_can_stop_a_rated_game(game):
    """Situation 6."""
    (admin,) = game.stage.people(1)
    game.group.statuses[admin.id] = "administrator"

    question = await game.stage.say(admin, game.group, "/stop")
    assert "Anna – Béla – Cili" in question.text
    assert game.match.status is Status.PLAYING
    await game.stage.press(admin, question, "Stop the game")

    assert "stopped and is void" in game.stage.last(admin, game.group).text
    assert game.match.status is Status.VOID


@pytest.mark.parametrize("disguise", [None, "channel"])
async def test_a_bystander_cannot_stop_a_game(game, disguise):
    """Situation 6."""
    (bystander,) = game.stage.people(1)
    game.stage.telegram.join(bystander, game.group)

    reply = await game.stage.say(bystander, game.group, "/stop", disguise=disguise)

    assert reply.text.startswith("Only an admin")
    assert game.match.status is Status.PLAYING


async def test_stop_from_a_seated_admin_of_a_rated_game_is_a_resignation_and_only_that(game):
    """Situation 6."""
    stage, anna = game.stage, game.users[0]
    await stage.press(anna, await stage.say(anna, game.group, "/stop"), "Resign")

    assert (await stage.say(anna, game.group, "/stop")).text == "You are out of this game."
    assert game.match.status is Status.PLAYING
    assert game.state.places == (3, None, None)


async def test_the_host_alone_can_stop_an_unrated_game(stage):
    """Situation 6."""
    (host, guest), group, _ = await unrated_game(stage, 2)

    assert (await stage.say(guest, group, "/stop")).text.startswith("Only an admin")
    assert "is void" in (await stage.say(host, group, "/stop")).text


@pytest.mark.parametrize("silence", ["mute_bot", "remove_bot"])
async def test_a_player_who_silences_the_bot_resigns(game, silence):
    getattr(game.stage.telegram, silence)(game.group, by=game.users[0])
    await game.stage.settle()

    assert game.state.places == (3, None, None)


async def test_leave_in_private_asks_about_each_lobby_by_name(stage):
    anna, _ = users = stage.people(2)
    for title in ("Work", "Home"):
        await play.open_table(stage, users, stage.group(users, title))

    await stage.say(anna, anna.private, "/leave")
    await stage.advance(3)
    (question,) = (each for each in stage.seen(anna, anna.private) if "Work" in each.text)
    await stage.press(anna, question, "Leave")

    assert play.match_of(stage, anna).group.title == "Home"


async def test_leave_in_private_asks_before_it_resigns_a_groups_game(game):
    cili = game.users[2]

    question = await game.stage.say(cili, cili.private, "/leave")
    await game.tap(game.users[0], "▸ 🔔 IX")

    assert "Card night" in question.text
    assert "Resign?" in question.text
    assert game.state.places == (None, None, None)
