"""Whatever arrives gets a polite answer. The stage fails any test that logs a traceback."""

from dataclasses import fields
from random import Random

import pytest

from tests.harness import play
from tgbot.delivery.buttons import Action
from tgbot.routing.router import COMMANDS_PER_MINUTE

APOLOGY = "Something went wrong"
WORDS = [
    *("", " ", "0", "1", "2", "-1", "999999999", "9" * 40, "١", "1e9", "nan", "true", "|", "%s"),
    *("{0}", "{name}", "<b>", "&", "'; --", "\x00", "\u202e", "😀", "ß", "a" * 30, "../x", "_"),
    *(
        "9B",
        "XR",
        "XR=KH",
        "UA",
        "H",
        "any",
        "!",
        "hungarian",
        "plawno",
        "hard",
        "variant",
        "clock",
    ),
    *(
        "packs",
        "rated",
        "Europe/Budapest",
        "hu",
        "main",
        "zone",
        "every",
        "friday",
        "25:61",
        "20:00",
    ),
    *("31/02", "0001-01-01", "9999-12-31", "tomorrow", "first", "swiss", "@nobody", "global", "3"),
]


@pytest.fixture
async def store(stage):
    """A game, a lobby and a finished match, so that made-up ids hit something."""
    users = stage.people(3, started=True)
    groups = [stage.group(users) for _ in range(3)]
    await play.deal(stage, users, groups[0])
    await play.open_table(stage, users[:2], groups[1], "plawno")
    await play.deal(stage, users[:2], groups[2])
    await stage.press(users[1], await stage.say(users[1], groups[2], "/leave"), "Resign")
    await stage.say(users[0], groups[0], "/settings Budapest")
    await stage.say(users[0], groups[0], "/tournament fri 20:00")
    return users, groups


def made_up_data(rng):
    kind = rng.choice(list(Action._by_code.values()))
    pools = {int: ["0", "1", "1", "2", "2", "3", "4", "-1", "999999999"], bool: "01", str: WORDS}
    values = [rng.choice(pools[f.type] if rng.random() < 0.95 else WORDS) for f in fields(kind)]
    data = "|".join(["1", kind.code, *values]) if rng.random() < 0.95 else rng.choice(WORDS)
    return data.encode()[:64].decode(errors="ignore") or "?"


@pytest.mark.parametrize("seed", range(2))
async def test_arbitrary_callback_data_is_answered(stage, store, seed):
    """Situation 22."""
    (users, groups), rng = store, Random(seed)
    places = [stage.last(users[0], group) for group in groups[1:]]
    places.append(stage.find(users[0], groups[0], "My hand"))
    private = {user: await stage.say(user, user.private, "/help") for user in users}

    for _ in range(25):
        presses = [
            stage.telegram.send_data(user, rng.choice([*places, private[user]]), made_up_data(rng))
            for user in rng.choices(users, k=10)
        ]
        for press in presses:
            assert APOLOGY not in (await stage.answered(press)).text, press.data


@pytest.mark.parametrize("seed", range(2))
async def test_arbitrary_commands_and_schedules_are_answered(stage, store, seed):
    (users, groups), rng = store, Random(seed)
    names = [*stage.app.routes.commands, *["tournament"] * 6]
    links = [f"{kind}-" for kind in stage.app.routes.links]

    for _ in range(90):
        user, name = rng.choice(users), rng.choice(names)
        chat = user.private if name == "start" else rng.choice([*groups, user.private])
        words = " ".join(rng.choices(WORDS, k=rng.randrange(4)))
        calls = len(stage.telegram.calls)
        text = f"/{name} {rng.choice(links) if name == 'start' else ''}{words}"
        await stage.say(user, chat, text)
        said = [c for c in stage.telegram.calls[calls:] if c.method.startswith(("send", "edit"))]
        said = [call for call in said if "ephemeral_message_parameters" not in call.params]
        assert said, text
        assert not any(APOLOGY in str(call.params) or call.status == 400 for call in said), text
        await stage.advance(2)


@pytest.mark.parametrize(
    "update",
    [
        {"message": {"message_id": 1}},
        {"message": "text"},
        {"callback_query": {"id": "1", "from": None}},
        {"my_chat_member": {"chat": {}, "new_chat_member": {"status": "emperor"}}},
        {"a_kind_from_the_future": {"x": 1}},
    ],
)
async def test_the_update_after_one_that_cannot_be_parsed_is_handled(stage, update):
    """Situation 22."""
    (anna,) = stage.people(1)
    stage.telegram.updates.push(update)

    assert "Welcome" in (await stage.say(anna, anna.private, "/start")).text


async def test_a_flood_of_commands_is_refused_once_and_slows_nobody_else(stage):
    anna, bela = stage.people(2)

    for _ in range(COMMANDS_PER_MINUTE + 10):
        await stage.say(anna, anna.private, "/table")

    assert len(stage.seen(anna, anna.private)) == COMMANDS_PER_MINUTE + 1
    assert "Give me a minute" in stage.last(anna, anna.private).text
    assert "Welcome" in (await stage.say(bela, bela.private, "/start")).text
    await stage.advance(60)
    assert "Welcome" in (await stage.say(anna, anna.private, "/start")).text
