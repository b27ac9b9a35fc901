from ladder.posts import Post
from tgbot.delivery.screens import Screen


async def test_a_tap_from_before_a_menu_became_a_picture_edits_its_caption(stage):
    (anna,) = stage.people(1)
    message = await stage.say(anna, anna.private, "/play")
    assert message.photo
    stage.app.services.replies.edit(Post(anna.id, message.id, has_photo=False), Screen("Later"))
    await stage.settle()
    assert message.text == "Later"
