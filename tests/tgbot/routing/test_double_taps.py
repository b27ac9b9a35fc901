"""A menu is redrawn between the two halves of a double tap."""

from tests.harness import play

STRAY = "That looked like a double tap. Tap again if you meant it."


async def tap_twice(stage, user, message, label, seconds_apart=0.25):
    """The second tap is on whatever is then in the same place. Returns its toast."""
    button = message.button(label)
    ((row, across),) = [
        (number, (buttons.index(button) + 0.5) / len(buttons))
        for number, buttons in enumerate(message.rows)
        if button in buttons
    ]
    await stage.press(user, message, button)
    await stage.advance(seconds_apart)
    under_finger = message.rows[row][int(across * len(message.rows[row]))]
    assert under_finger != button
    return (await stage.answered(stage.telegram.press(user, message, under_finger))).text


async def lobby_of_one(stage):
    (anna,) = users = stage.people(1)
    return anna, await stage.say(anna, stage.group(users), "/play")


async def test_a_double_tap_on_rules_picks_no_variant(stage):
    anna, lobby = await lobby_of_one(stage)
    assert await tap_twice(stage, anna, lobby, "Rules") == STRAY
    assert play.match_of(stage, anna).rules.name == "hungarian"


async def test_a_double_tap_changes_a_house_rule_once_and_two_slow_taps_twice(stage):
    anna, lobby = await lobby_of_one(stage)
    for label in ("Rules", "House rules"):
        await stage.press(anna, lobby, label)
    assert await tap_twice(stage, anna, lobby, lobby.buttons[0].label) == STRAY
    changed = play.match_of(stage, anna).rules.house_rules
    assert len(changed) == 1
    assert await tap_twice(stage, anna, lobby, lobby.buttons[0].label, 0.7) == "Changed."


async def test_a_double_tap_leaves_a_ranked_choice_ticked(stage):
    (anna,) = stage.people(1)
    menu = await stage.say(anna, anna.private, "/ranked")
    assert await tap_twice(stage, anna, menu, "Polish") == STRAY
    assert menu.button("Polish").label == "✓ Polish"


async def test_quick_taps_on_different_buttons_all_count(stage):
    (anna,) = stage.people(1)
    menu = await stage.say(anna, anna.private, "/ranked")
    for label in ("Polish", "Standard"):
        await stage.answered(stage.telegram.press(anna, menu, label))
    assert sum(button.label.startswith("✓") for button in menu.buttons) == 4


async def test_two_quick_taps_add_two_computers(stage):
    anna, lobby = await lobby_of_one(stage)
    await tap_twice(stage, anna, lobby, "Add computer")
    assert len(play.match_of(stage, anna).seats) == 3
