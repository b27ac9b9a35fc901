from datetime import UTC, datetime

import pytest

from core.rules import make_rules
from ladder.tournaments.plan import Plan
from tests.tgbot.tournaments.evening import tap, texts
from tgbot.tournaments.setup.naming import split_name, split_title, whole_name


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Friday Cup knockout every Friday 20:00", "Friday Cup"),
        ("friday cup knockout every friday 20:00", "friday cup"),
        ("Monday League, every Friday at 20:00", "Monday League"),
        ("Polish Cup tomorrow", "Polish Cup"),
        ("Big Winter Swiss every Friday 20:00", "Big Winter Swiss"),
        ("Polish Swiss every Friday 20:00", None),
        ("Friday Swiss 20:00", None),
        ("Every Friday Knockout at 20:00", None),
        ("every Friday knockout 20:00", None),
        ("Hungarian, Cup, every Friday 20:00", None),
    ],
)
def test_a_name_without_quotes_is_told_from_the_settings(line, name):
    now = datetime(2027, 3, 1, tzinfo=UTC)
    assert split_title(line, Plan(make_rules("hungarian")), now)[1] == name


def test_a_name_keeps_the_quotes_inside_it():
    assert split_name('“Béla’s "big" cup” fri 20:00') == ("fri 20:00", 'Béla’s "big" cup')
    assert whole_name("„Friday Cup”") == "Friday Cup"
    assert whole_name('"Us" and "them"') == '"Us" and "them"'


async def test_the_set_up_shows_the_name_as_it_was_typed(stage):
    [anna] = stage.people(1)
    group = stage.group([anna])
    await stage.say(anna, group, "/tournament Friday Cup knockout every Friday 20:00")
    await tap(stage, anna, group, "Budapest")
    assert "Friday Cup" in stage.last(anna, group).text

    await tap(stage, anna, group, "Name")
    preview = await stage.say(anna, group, 'Béla’s "big" cup', reply_to=stage.last(anna, group))

    assert 'Béla’s "big" cup' in preview.text
    assert "20:00" in preview.text


async def test_only_an_admin_names_a_tournament_that_starts_now(stage):
    anna, bela = users = stage.people(2)
    group = stage.group(users)

    refusal = await stage.say(bela, group, '/tournament now "Send me money"')
    await stage.say(anna, group, '/tournament now "Quickie"')

    assert refusal.text.startswith("Only admins can name")
    assert "money" not in texts(stage, anna, group)
    assert "Quickie" in texts(stage, anna, group)
