import pytest

from tests.harness import play


def menu(stage, user, chat):
    return {entry["command"] for entry in stage.telegram.menu(user, chat)}


async def test_a_group_is_welcomed_once_with_commands_that_reach_this_bot(stage):
    users = stage.people(2)
    group = stage.group(users, bot=None)

    stage.telegram.add_bot(group, by=users[0])
    stage.telegram.add_bot(group, by=users[0], admin=True)
    await stage.settle()

    (welcome,) = stage.seen(users[1], group)
    assert "/play@makao_sandbox_bot" in welcome.text
    await stage.press(users[1], welcome, "Open a table")
    assert "1. Béla · host" in stage.find(users[0], group, "Join").text


@pytest.mark.menus
async def test_menus_and_help_differ_by_chat(stage):
    admin, member = users = stage.people(2)
    group = stage.group(users)

    assert {"play", "table", "leave", "stop", "rules", "top"} < menu(stage, member, group)
    assert "settings" in menu(stage, admin, group) - menu(stage, member, group)
    assert "ranked" in menu(stage, member, member.private) - menu(stage, member, group)
    assert "/play@makao_sandbox_bot ·" in (await stage.say(member, group, "/help")).text
    assert "/play ·" in (await stage.say(member, member.private, "/help")).text


async def test_help_points_to_the_mark_that_every_table_has(stage):
    (anna,) = stage.people(1)

    text = (await stage.say(anna, stage.group([anna]), "/help")).text

    assert text.startswith("When ▶️ marks your name")  # a group's hand may light no card


async def test_start_leads_to_a_game_in_one_tap(stage):
    (anna,) = stage.people(1)

    await stage.press(anna, await stage.say(anna, anna.private, "/start"), "Play the computer")

    assert "Practice" in play.panel_of(stage, anna).text


async def test_stray_text_in_private_is_pointed_to_help(stage):
    (anna,) = stage.people(1)

    for text in ("hello", "/nonsense"):
        assert "/help" in (await stage.say(anna, anna.private, text)).text


async def test_settings_are_the_defaults_of_the_next_lobby(stage):
    users = stage.people(2)
    group = stage.group(users)
    page = await stage.say(users[0], group, "/settings")

    steps = ("Variant", "Polish", "House rules", "Easier", "Back", "Clock", "24 h", "Time zone")
    for label in (*steps, "Warsaw"):
        await stage.press(users[0], page, label)
    await play.open_table(stage, users[1:], group)

    match = play.match_of(stage, users[1])
    assert (match.rules.name, match.rules.house_rules) == ("polish", {"stacking": "free"})
    assert (match.turn_seconds, match.group.time_zone) == (24 * 3600, "Europe/Warsaw")


async def test_settings_are_for_admins(stage):
    admin, member = users = stage.people(2)
    group = stage.group(users)
    page = await stage.say(admin, group, "/settings", disguise="anonymous admin")

    press = await stage.press(member, page, "Card pictures")
    reply = await stage.say(member, group, "/settings Tokyo")

    assert press.text == reply.text == "Only a group’s admins can change this."
    assert page.button("✓ Card pictures")
    assert "“Atlantis”" in (await stage.say(admin, group, "/settings Atlantis")).text


async def test_the_link_that_adds_the_bot_gets_one_hello_whether_or_not_it_was_there(stage):
    (anna,) = stage.people(1)
    group = stage.group([anna], bot=None)
    url = (await stage.say(anna, anna.private, "/start")).button("Add me to a group").url

    for hellos in (1, 2):
        stage.telegram.follow_to_group(anna, url, group)
        await stage.settle()
        assert ["Hello!" in message.text for message in stage.seen(anna, group)] == [True] * hellos
