"""Taps around the deal, while the screens are still catching up with it."""

from tests.harness import play


async def test_each_late_tap_is_told_where_its_sender_stands(stage):
    anna, bela, cili = users = stage.people(3)
    lobby = await play.open_table(stage, [anna, bela], stage.group(users))
    buttons = {label: lobby.button(label) for label in ("Start", "Leave", "Join")}
    await stage.press(anna, lobby, "Start")

    async def toast(user, label):
        return (await stage.press(user, lobby, buttons[label])).text

    assert await toast(anna, "Start") == await toast(cili, "Leave") == "The cards are dealt."
    assert "you are in. To leave now, tap Resign" in await toast(bela, "Leave")
    assert "Join the next game" in await toast(cili, "Join")
    assert play.match_of(stage, bela).game.places == (None, None)


async def test_no_toast_points_to_a_hand_that_is_not_drawn_yet(make_stage):
    stage = await make_stage(paced=True)
    users = stage.people(4)
    group = stage.group(users)
    board = await play.deal(stage, users, group)
    first, pointed = play.mover(stage, users, group), []
    waiting = [user for user in users if user is not first]

    def note(press):
        if press.user in waiting:
            has_cards = play.panel_of(stage, press.user, group) is not None
            pointed.append((press.text.partition(".")[0], has_cards))

    stage.telegram.on_answer.append(note)
    for user in waiting:
        stage.telegram.restart_app(user)
        stage.telegram.press(user, board, "My hand")
    await stage.advance(11)

    assert ("Your hand is on its way", False) in pointed
    assert ("Your hand is below", False) not in pointed
