"""A message that Telegram refuses for what is in it."""

from tgbot.delivery.jobs import Address, Priority
from tgbot.delivery.screens import Screen
from tgbot.language.text import Markup


async def test_it_is_logged_and_sent_again_in_plain_text(stage):
    """Situation 29."""
    (anna,) = stage.people(1, started=True)
    when = "vineri, 10 septembrie 2027, 20:00 (București)"
    screen = Screen(Markup(f'<tg-time unix="1820595600" format="wDt">{when}</tg-time>'))

    stage.app.services.live.show("x", Address(anna.id), lambda: screen, priority=Priority.MESSAGE)
    await stage.settle()

    assert stage.last(anna, anna.private).text == when
    assert "entity_date_too_long" in stage.errors.lines.pop().lower()
