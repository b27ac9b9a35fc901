import pytest

from ladder.matches.lobby import TABLES_PER_PLAYER
from tests.harness import play
from tests.harness.stage import has_button


@pytest.fixture
def users(stage):
    return stage.people(3)


@pytest.fixture
def group(stage, users):
    return stage.group(users)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("/PLAY", "Hungarian"),
        ("/play@makao_sandbox_bot Magyar", "Hungarian"),
        ("/play  Pławno", "Pławno"),
        ("/play tel-aviv", "Tel Aviv"),
        ("/play London", "Tel Aviv"),
        ("/play hungarain", "Hungarian"),
        ("/play Romanian 2", "Romanian 2"),
        ("/play român", "Romanian"),
        ("/play lengyel", "Polish"),
    ],
)
async def test_play_understands_names_as_people_type_them(stage, users, group, typed, name):
    """Situation 23."""
    lobby = await stage.say(users[0], group, typed)

    assert lobby.text.startswith(f"🃏 Makaó · {name}\n")


async def test_an_unknown_variant_gets_the_choices(stage, users, group):
    """Situation 23."""
    reply = await stage.say(users[0], group, "/play <b>poker")
    assert "“<b>poker”" in reply.text

    await stage.press(users[1], reply, "Polish")

    assert "1. Béla · host" in stage.find(users[0], group, "Join").text


async def test_an_edited_command_does_nothing(stage, users, group):
    """Situation 23."""
    stage.telegram.edit(stage.telegram.say(users[0], group, "hello"), "/play")
    await stage.settle()

    assert not stage.seen(users[0], group)


async def test_a_second_play_brings_the_one_table_down(stage, users, group):
    first = await play.open_table(stage, users[:2], group)

    second = await stage.say(users[2], group, "/play")

    assert first.deleted
    assert second.text == first.text


@pytest.mark.parametrize("disguise", ["anonymous admin", "channel", "linked channel"])
async def test_a_lobby_opened_by_nobody_is_hosted_by_the_first_to_join(
    stage, users, group, disguise
):
    """Situation 16."""
    lobby = await stage.say(users[0], group, "/play", disguise=disguise)
    assert "Players: 0 of 12" in lobby.text

    await stage.press(users[1], lobby, "Join")

    assert "1. Béla · host" in lobby.text


async def test_outsiders_get_no_seat_and_no_panel(stage, users, group):
    """Situation 9."""
    lobby = await play.open_table(stage, users[:1], group)
    match_id = play.match_of(stage, users[0]).id
    (outsider,) = stage.people(1)
    stage.telegram.ban(users[2], group, by=users[0])

    for user in (outsider, users[2]):
        reply = await stage.say(user, user.private, f"/start private-{match_id}")
        assert reply.text == "You have no seat at this table."
        forged = stage.telegram.send_data(user, reply, lobby.button("Join").data)
        for press in (await stage.answered(forged), await stage.press(user, lobby, "Join")):
            assert press.text.startswith("Only members")
    assert "Players: 1 of 12" in lobby.text


async def test_the_host_picks_the_variant_and_house_rules(stage, users, group):
    lobby = await play.open_table(stage, users[:2], group)

    for label in ("Rules", "Romanian", "30 s", "House rules", "Powers"):
        await stage.press(users[0], lobby, label)
    assert has_button(lobby, "Jokers")
    assert not has_button(lobby, "Queens")
    for label in ("Harder", "Done"):
        await stage.press(users[0], lobby, label)

    match = play.match_of(stage, users[0])
    assert match.rules.house_rules == {"stacking": "match", "sevens_own_suit": True}
    assert lobby.text.startswith("🃏 Makaó · Romanian · house rules\nRated · 30 s a turn")


async def test_guests_read_the_rules_but_do_not_run_the_table(stage, users, group):
    lobby = await play.open_table(stage, users[:2], group, "plawno")

    for label in ("Add computer", "Start"):
        assert (await stage.press(users[1], lobby, label)).text == "Only the host can do that."
    assert "Only the host changes" in (await stage.press(users[1], lobby, "Rules")).text

    for user in users:
        press = await stage.press(user, lobby, "How to play")
        assert "Pławno" in (await stage.follow(user, press.url)).text
    await stage.advance(61)
    await stage.press(users[1], lobby, "Start")
    assert has_button(lobby, "My hand")


async def test_a_big_table_is_advised_to_end_at_the_first_player_out(stage, users, group):
    lobby = await play.open_table(stage, users, group, "standard")
    await stage.press(users[0], lobby, "Add computer")
    assert "hundreds of turns" not in lobby.text
    await stage.press(users[0], lobby, "Add computer")

    await stage.press(users[0], lobby, "End when the first player is out")

    assert play.match_of(stage, users[0]).rules.house_rules == {"play_on": False}
    assert "Unrated" in lobby.text


async def test_add_computer_arriving_twice_adds_one(stage, users, group):
    lobby = await play.open_table(stage, users[:1], group)
    button = lobby.button("Add computer")

    for _ in range(2):
        await stage.press(users[0], lobby, button)
    await stage.press(users[0], lobby, "Level: medium")

    assert lobby.text.endswith("1. Anna · host\n2. 🤖 Computer · hard")


async def test_the_next_in_line_hosts_and_the_last_to_leave_closes_it(stage, users, group):
    lobby = await play.open_table(stage, users[:2], group)

    await stage.press(users[0], lobby, "Leave")
    assert "1. Béla · host" in lobby.text
    assert "It takes two" in (await stage.press(users[1], lobby, "Start")).text
    await stage.press(users[1], lobby, "Leave")

    assert "The lobby is closed." in lobby.text


async def test_rules_that_seat_fewer_than_are_there_are_refused(stage):
    users = stage.people(11)
    lobby = await play.open_table(stage, users, stage.group(users))
    await stage.press(users[0], lobby, "Rules")

    press = await stage.press(users[0], lobby, "Polish")

    assert "the limit would be 10" in press.text


async def test_a_player_sits_at_only_so_many_tables(stage, users):
    for _ in range(TABLES_PER_PLAYER + 1):
        reply = await stage.say(users[0], stage.group(users), "/play")

    assert "most tables allowed (8)" in reply.text


async def test_everyone_who_taps_rematch_lands_in_one_lobby(make_game):
    game = await make_game(["9S", "8H 6H"], "7S", "", variant="polish")
    anna, bela = game.users
    await game.tap(anna, "▸ ♠️ 9")
    ending = game.stage.last(anna, game.group)

    for user in (bela, anna):
        await game.stage.press(user, ending, "Rematch")

    lobby = game.stage.find(anna, game.group, "Join")
    assert lobby.text.startswith("🃏 Makaó · Polish\nRated")
    assert lobby.text.endswith("1. Béla · host\n2. Anna")


async def test_rules_are_those_of_the_table_with_a_page_of_tips(make_game):
    game = await make_game(options={"catch_penalty": 1, "open_cards": True})
    anna = game.users[0]

    page = await game.stage.say(anna, game.group, "/rules")
    rules = page.text
    await game.stage.press(anna, page, "Playing tips")
    assert page.text != rules
    await game.stage.press(anna, page, "Rules")

    assert page.text == rules
    assert rules != (await game.stage.say(anna, game.group, "/rules hungarian")).text


async def test_a_guest_who_asks_for_another_variant_is_told_why_not(stage, users, group):
    await play.open_table(stage, users[:2], group)

    await stage.say(users[1], group, "/play polish")

    reply, lobby = stage.seen(users[2], group)
    assert reply.text.startswith("A lobby is already open here (Hungarian).")
    assert lobby.text.startswith("🃏 Makaó · Hungarian")


async def test_the_host_changes_the_variant_by_naming_another(stage, users, group):
    await play.open_table(stage, users[:2], group)

    await stage.say(users[0], group, "/play polish")

    (lobby,) = stage.seen(users[2], group)
    assert lobby.text.startswith("🃏 Makaó · Polish")
    assert "2. Béla" in lobby.text


async def test_a_level_typed_in_a_group_is_not_dropped_in_silence(stage, users, group):
    await stage.say(users[0], group, "/play hard")

    assert any("use “Add computer”" in each.text for each in stage.seen(users[0], group))


async def test_a_lobby_keeps_house_rules_through_another_variant_and_a_restart(stage, users, group):
    lobby = await play.open_table(stage, users[:1], group, "romanian")
    for label in ("Rules", "House rules", "Harder", "Back", "Polish"):
        await stage.press(users[0], lobby, label)
    assert not play.match_of(stage, users[0]).rules.house_rules

    await stage.restart()
    for label in ("Rules", "Romanian"):
        await stage.press(users[0], lobby, label)

    rules = play.match_of(stage, users[0]).rules
    assert rules.house_rules == {"stacking": "match", "sevens_own_suit": True}


async def test_a_group_keeps_house_rules_through_another_variant_and_a_restart(stage, users, group):
    page = await stage.say(users[0], group, "/settings")
    for label in ("Variant", "Polish", "House rules", "Easier", "Back"):
        await stage.press(users[0], page, label)
    before = page.text
    for label in ("Variant", "Standard"):
        await stage.press(users[0], page, label)
    assert "•" not in page.text

    await stage.restart()
    for label in ("Variant", "Polish"):
        await stage.press(users[0], page, label)

    assert "•" in page.text
    assert page.text == before


@pytest.mark.parametrize("rated", [True, False])
async def test_a_rematch_with_a_computer_keeps_the_rated_switch(stage, users, group, rated):
    anna = users[0]
    lobby = await play.open_table(stage, [anna], group)
    for label in ("Add computer", "Rules", *([] if rated else ["✓ Rated"]), "Start"):
        await stage.press(anna, lobby, label)

    await stage.press(anna, await stage.say(anna, group, "/stop"), "Rematch")

    assert play.match_of(stage, anna).rated is rated
